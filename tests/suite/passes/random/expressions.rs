//! Random expressions whose values every target must agree on. Integers wrap, no divisor is 0 or -1, indices are in
//! range, and floats are whole numbers small enough to stay exact.

use std::fmt;

use super::generator::Generator;

const INTEGERS: [&str; 12] =
    ["int", "int", "int", "uint", "uint", "uint", "int8_t", "uint8_t", "int16_t", "uint16_t", "int64_t", "uint64_t"];

#[derive(Clone, Copy, PartialEq)]
pub enum Ty {
    /// With one component it is a scalar.
    Vector(&'static str, usize),
    Matrix(&'static str, usize, usize),
    Outer,
}

pub const BOOL: Ty = Ty::Vector("bool", 1);
pub const INT: Ty = Ty::Vector("int", 1);
pub const UINT: Ty = Ty::Vector("uint", 1);

impl Ty {
    pub fn scalar(self) -> &'static str {
        match self {
            Ty::Vector(scalar, _) | Ty::Matrix(scalar, ..) => scalar,
            Ty::Outer => "Outer",
        }
    }

    pub fn is_integer(self) -> bool {
        self.scalar().contains("int")
    }

    fn with_scalar(self, scalar: &'static str) -> Ty {
        match self {
            Ty::Vector(_, count) => Ty::Vector(scalar, count),
            Ty::Matrix(_, rows, columns) => Ty::Matrix(scalar, rows, columns),
            Ty::Outer => self,
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ty::Vector(_, 1) | Ty::Outer => out.write_str(self.scalar()),
            Ty::Vector(scalar, count) => write!(out, "vector<{scalar}, {count}>"),
            Ty::Matrix(scalar, rows, columns) => write!(out, "matrix<{scalar}, {rows}, {columns}>"),
        }
    }
}

/// A variable or a part of one. `#3` in its text stands for any index below 3.
#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub ty: Ty,
    pub is_mutable: bool,
}

impl Generator {
    pub fn any_type(&mut self) -> Ty {
        let (integer, [rows, columns]) = (self.dice.pick(&INTEGERS), [2 + self.dice.below(3), 2 + self.dice.below(2)]);
        match self.dice.below(16) {
            0 => Ty::Outer,
            1 => Ty::Matrix(self.dice.pick(&["int", "uint", "float", "float"]), rows.min(3), columns),
            2..=4 => Ty::Vector(integer, rows),
            5 => Ty::Vector("float", rows),
            6 => Ty::Vector("float", 1),
            7 => Ty::Vector("bool", self.dice.pick(&[1, 1, rows])),
            _ => Ty::Vector(integer, 1),
        }
    }

    pub fn index(&mut self, limit: usize) -> String {
        if self.dice.one_in(2) {
            self.dice.below(limit).to_string()
        } else {
            format!("{} % {limit}u", self.simple(UINT))
        }
    }

    /// A constant, or a variable without any index.
    fn simple(&mut self, ty: Ty) -> String {
        let places: Vec<_> = self.places.iter().filter(|place| place.ty == ty && !place.text.contains('#')).collect();
        if places.is_empty() { self.constant(ty) } else { self.dice.pick(&places).text.clone() }
    }

    /// Any place, or a row, component or swizzle of it.
    pub fn any_place(&mut self) -> Place {
        let recent = self.places.len().min(self.dice.pick(&[6, 100]));
        let mut place = self.places[self.places.len() - 1 - self.dice.below(recent)].clone();
        if let Some((before, after)) = place.text.split_once('#') {
            place.text = format!("{before}{}{}", self.index(after[..1].parse().unwrap()), &after[1..]);
        }
        while self.dice.one_in(2) {
            let (suffix, ty) = match place.ty {
                Ty::Matrix(scalar, rows, columns) if self.dice.one_in(4) => {
                    (format!("._m0{}_m{}0", columns - 1, rows - 1), Ty::Vector(scalar, 2))
                }
                Ty::Matrix(scalar, rows, columns) => (format!("[{}]", self.index(rows)), Ty::Vector(scalar, columns)),
                Ty::Vector(scalar, count @ 2..) if !place.text.contains("._m") && self.dice.one_in(3) => {
                    (format!("[{}]", self.index(count)), Ty::Vector(scalar, 1))
                }
                Ty::Vector(scalar, count @ 2..) => {
                    let (mut letters, taken) = ("xyzw"[..count].to_owned(), 1 + self.dice.below(count));
                    let picked: String = (0..taken).map(|_| letters.remove(self.dice.below(letters.len()))).collect();
                    (format!(".{picked}"), Ty::Vector(scalar, taken))
                }
                _ => break,
            };
            (place.text, place.ty) = (place.text + &suffix, ty);
        }
        place
    }

    pub fn find_place(&mut self, is_wanted: impl Fn(&Place) -> bool) -> Option<Place> {
        (0..12).map(|_| self.any_place()).find(is_wanted)
    }

    pub fn target_of(&mut self, ty: Ty) -> Option<String> {
        self.find_place(|place| place.is_mutable && place.ty == ty).map(|place| place.text)
    }

    fn constant(&mut self, ty: Ty) -> String {
        let (small, bits) = (self.dice.below(9) as i64 - 3, self.dice.bits());
        match ty {
            BOOL => (small > 0).to_string(),
            Ty::Vector("float", 1) => format!("({small}.0)"),
            Ty::Vector(scalar @ ("int64_t" | "uint64_t"), 1) if self.dice.one_in(3) => {
                format!("{scalar}({bits:#x}ull)")
            }
            Ty::Vector(scalar, 1) if self.dice.one_in(4) => {
                format!("{scalar}({:#x}u)", self.dice.pick(&[bits as u32, 1 << 31, u32::MAX >> 1, 0x80, 0xffff, 33]))
            }
            Ty::Vector(scalar, 1) => format!("{scalar}({small})"),
            _ => self.built(ty, Self::constant),
        }
    }

    /// A composite, from parts that `part` makes.
    fn built(&mut self, ty: Ty, part: impl Fn(&mut Self, Ty) -> String) -> String {
        let parts = match ty {
            Ty::Outer => return format!("makeOuter({})", part(self, INT)),
            Ty::Matrix(scalar, rows, columns) => vec![Ty::Vector(scalar, columns); rows],
            Ty::Vector(scalar, _) if self.dice.one_in(3) => vec![Ty::Vector(scalar, 1)],
            Ty::Vector(scalar, count @ 3..) if self.dice.one_in(2) => {
                vec![Ty::Vector(scalar, count - 1), Ty::Vector(scalar, 1)]
            }
            Ty::Vector(scalar, count) => vec![Ty::Vector(scalar, 1); count],
        };
        format!("{ty}({})", parts.into_iter().map(|ty| part(self, ty)).collect::<Vec<_>>().join(", "))
    }

    /// A float leaf is at most 64 in size.
    fn leaf(&mut self, ty: Ty) -> String {
        if self.dice.one_in(6) {
            return self.constant(ty);
        }
        match (self.find_place(|place| place.ty == ty), ty) {
            (Some(place), _) => place.text,
            (None, Ty::Vector(scalar, 1)) => {
                let source = self.find_place(|place| place.ty.is_integer() && matches!(place.ty, Ty::Vector(_, 1)));
                let source = source.map_or("thread".into(), |place| place.text);
                match scalar {
                    "bool" => format!("(({source} & 2) == 0)"),
                    "float" => format!("float({source} & 15)"),
                    _ => format!("{scalar}({source})"),
                }
            }
            (None, _) => self.built(ty, Self::leaf),
        }
    }

    /// What may be kept in a variable.
    pub fn value(&mut self, ty: Ty, depth: u32) -> String {
        let value = self.expression(ty, depth);
        if ty.scalar() == "float" && depth > 0 { format!("clamp({value}, -64.0, 64.0)") } else { value }
    }

    pub fn expression(&mut self, ty: Ty, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(6)) else { return self.leaf(ty) };
        match self.dice.below(14) {
            0 => format!(
                "({} ? {} : {})",
                self.expression(BOOL, depth),
                self.expression(ty, depth),
                self.expression(ty, depth)
            ),
            1 => format!(
                "choose<{ty}>({}, {}, {})",
                self.expression(BOOL, depth),
                self.expression(ty, depth),
                self.leaf(ty)
            ),
            2 | 3 => self.call_giving(ty, depth).unwrap_or_else(|| self.expression(ty, depth + 1)),
            4 if !matches!(ty, Ty::Vector(_, 1)) => self.built(ty, |generator, part| generator.expression(part, depth)),
            _ if ty == Ty::Outer => self.leaf(ty),
            5 if !matches!(ty, Ty::Vector(_, 1)) => {
                format!(
                    "select({}, {}, {})",
                    self.expression(ty.with_scalar("bool"), depth),
                    self.leaf(ty),
                    self.leaf(ty)
                )
            }
            _ if ty.scalar() == "bool" => self.condition(ty, depth),
            6 => self.product(ty),
            _ if ty.scalar() == "float" => self.real(ty, depth),
            7 | 8 if matches!(ty, Ty::Vector(_, 1)) => format!("{ty}({})", self.impure(depth)),
            _ => self.integer(ty, depth),
        }
    }

    fn condition(&mut self, ty: Ty, depth: u32) -> String {
        let compared = ty.with_scalar(if matches!(ty, Ty::Matrix(..)) { "int" } else { self.dice.pick(&INTEGERS) });
        match self.dice.below(9) {
            0 => format!("(!{})", self.expression(ty, depth)),
            1 | 2 if ty == BOOL => {
                format!(
                    "({} {} {})",
                    self.expression(ty, depth),
                    self.dice.pick(&["&&", "||"]),
                    self.expression(ty, depth)
                )
            }
            3 if ty == BOOL => {
                format!("{}({})", self.dice.pick(&["any", "all"]), self.expression(Ty::Vector("bool", 3), depth))
            }
            4 | 5 => format!("(({} & {compared}(3)) != {compared}(1))", self.expression(compared, depth)),
            choice => {
                let compared = if choice == 6 { ty.with_scalar("float") } else { compared };
                let comparison = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("({} {comparison} {})", self.expression(compared, depth), self.expression(compared, depth))
            }
        }
    }

    /// Of leaves, so that floats stay exact.
    fn product(&mut self, ty: Ty) -> String {
        let (scalar, inner) = (ty.scalar(), 2 + self.dice.below(2));
        let (name, left, right) = match ty {
            _ if !matches!(scalar, "int" | "uint" | "float") => return self.leaf(ty),
            Ty::Vector(_, 1) => ("dot", Ty::Vector(scalar, inner), Ty::Vector(scalar, inner)),
            Ty::Vector(_, count) if self.dice.one_in(2) => {
                ("mul", Ty::Vector(scalar, inner), Ty::Matrix(scalar, inner, count))
            }
            Ty::Vector(_, count) => ("mul", Ty::Matrix(scalar, count, inner), Ty::Vector(scalar, inner)),
            Ty::Matrix(_, rows, columns) if self.dice.one_in(3) => {
                return format!("transpose({})", self.leaf(Ty::Matrix(scalar, columns, rows)));
            }
            Ty::Matrix(_, rows, columns) => {
                ("mul", Ty::Matrix(scalar, rows, inner), Ty::Matrix(scalar, inner, columns))
            }
            Ty::Outer => unreachable!("it has no scalar"),
        };
        format!("{name}({}, {})", self.leaf(left), self.leaf(right))
    }

    fn real(&mut self, ty: Ty, depth: u32) -> String {
        let first = self.expression(ty, depth);
        match self.dice.below(6) {
            0 => format!("({} * {} - {first})", self.leaf(ty), self.leaf(ty)),
            1 => format!("{}({first}, {})", self.dice.pick(&["min", "max", "step"]), self.expression(ty, depth)),
            2 => format!("{}({first})", self.dice.pick(&["abs", "saturate", "-"])),
            3 => format!("{}({first} * 0.25)", self.dice.pick(&["floor", "ceil", "trunc"])),
            _ => format!("({first} {} {})", self.dice.pick(&["+", "-"]), self.expression(ty, depth)),
        }
    }

    fn integer(&mut self, ty: Ty, depth: u32) -> String {
        let is_matrix = matches!(ty, Ty::Matrix(..));
        let choice = self.dice.below(12);
        if choice < 2 {
            let from = if is_matrix { self.dice.pick(&["int", "uint", "float"]) } else { self.any_type().scalar() };
            return match ty.with_scalar(if from == "Outer" { "bool" } else { from }) {
                // A negative float has no unsigned value.
                real if from == "float" => format!("{ty}({}({}))", ty.with_scalar("int"), self.expression(real, depth)),
                from => format!("{ty}({})", self.expression(from, depth)),
            };
        }
        let (left, right) = (self.expression(ty, depth), self.expression(ty, depth));
        match choice {
            2 => format!("({}{left})", self.dice.pick(&["~", "-"])),
            3 => format!("{}({left}, {right})", self.dice.pick(&["min", "max"])),
            4 => {
                let sign = if ty.scalar().starts_with('u') { "" } else { self.dice.pick(&["", "-"]) };
                format!("({left} {} {sign}(({right} & {ty}(7)) + {ty}(2)))", self.dice.pick(&["/", "%"]))
            }
            5 => format!("({left} {} {right})", self.dice.pick(&["<<", ">>"])),
            6 if !is_matrix && matches!(ty.scalar(), "int" | "uint") => {
                format!(
                    "{ty}({}({left}))",
                    self.dice.pick(&["countbits", "reversebits", "firstbithigh", "firstbitlow"])
                )
            }
            _ => format!("({left} {} {right})", self.dice.pick(&["+", "-", "*", "&", "|", "^", "+"])),
        }
    }

    /// A scalar integer that comes of a side effect, or depends on one.
    fn impure(&mut self, depth: u32) -> String {
        let counter =
            self.find_place(|place| place.is_mutable && place.ty.is_integer() && matches!(place.ty, Ty::Vector(_, 1)));
        match (self.dice.below(8), counter, self.target_of(Ty::Outer)) {
            (0, Some(counter), _) => format!("{}++", counter.text),
            (1, Some(counter), _) => format!("({} -= {})", counter.text, self.expression(counter.ty, depth)),
            (2, _, Some(outer)) => {
                format!("stepTwice({outer}{}, {})", self.dice.pick(&["", ".inner"]), self.expression(INT, depth))
            }
            (3, ..) => format!("digest({})", self.expression(Ty::Outer, depth)),
            (4..=6, ..) if self.allows_waves => self.wave(depth),
            _ => format!("note({})", self.expression(UINT, depth)),
        }
    }

    fn wave(&mut self, depth: u32) -> String {
        let reductions =
            ["ActiveSum", "ActiveMin", "ActiveMax", "ActiveBitXor", "ActiveBitOr", "PrefixSum", "ReadLaneFirst"];
        let votes = ["ActiveAnyTrue", "ActiveAllTrue", "ActiveCountBits", "PrefixCountBits"];
        match self.dice.below(8) {
            0 => self.dice.pick(&["WaveIsFirstLane()", "WaveGetLaneIndex()"]).into(),
            1 => format!("WaveActiveBallot({}).x", self.expression(BOOL, depth)),
            2 | 3 => format!("Wave{}({})", self.dice.pick(&votes), self.expression(BOOL, depth)),
            _ => format!("Wave{}({})", self.dice.pick(&reductions), self.expression(UINT, depth)),
        }
    }
}
