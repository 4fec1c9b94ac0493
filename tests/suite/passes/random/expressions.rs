//! Random expressions whose values every target must agree on. Integers wrap, no divisor is 0 or -1, indices are in
//! range, and floats are whole numbers small enough to stay exact.

use super::generator::Generator;
use super::types::{BOOL, INT, OUTER, RECORD, STEP, TRIPLE, Ty, UINT};

const INTEGERS: [&str; 12] =
    ["int", "int", "int", "uint", "uint", "uint", "int8_t", "uint8_t", "int16_t", "uint16_t", "int64_t", "uint64_t"];
const FLOATS: [&str; 4] = ["float", "float", "half", "double"];

impl Generator {
    pub fn any_type(&mut self) -> Ty {
        let (integer, float, count) = (self.dice.pick(&INTEGERS), self.dice.pick(&FLOATS), 2 + self.dice.below(3));
        match self.dice.below(20) {
            0 | 1 => self.dice.pick(&[OUTER, OUTER, RECORD, TRIPLE, TRIPLE, STEP]),
            2 => {
                let (rows, columns) = self.dice.pick(&[(2, 2), (2, 3), (3, 2), (3, 3), (1, 3), (4, 2), (2, 4)]);
                Ty::Matrix(self.dice.pick(&[integer, float, float, "bool"]), rows, columns)
            }
            3..=5 => Ty::Vector(integer, count),
            6 => Ty::Vector(float, count),
            7 | 8 => Ty::Vector(float, 1),
            9 => Ty::Vector("bool", self.dice.pick(&[1, 1, count])),
            _ => Ty::Vector(integer, 1),
        }
    }

    pub fn constant(&mut self, ty: Ty) -> String {
        let (small, bits) = (self.dice.below(9) as i64 - 3, self.dice.bits());
        match ty {
            BOOL => (small > 0).to_string(),
            Ty::Vector(scalar @ ("half" | "float" | "double"), 1) => format!("{scalar}({small}.0)"),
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
            Ty::Named(name) => return format!("make{name}({})", part(self, INT)),
            Ty::Matrix(scalar, rows, columns) => vec![Ty::Vector(scalar, columns); rows],
            Ty::Vector(scalar, _) if self.dice.one_in(3) => vec![Ty::Vector(scalar, 1)],
            Ty::Vector(scalar, count @ 3..) if self.dice.one_in(2) => {
                vec![Ty::Vector(scalar, count - 1), Ty::Vector(scalar, 1)]
            }
            Ty::Vector(scalar, count) => vec![Ty::Vector(scalar, 1); count],
        };
        format!("{ty}({})", parts.into_iter().map(|ty| part(self, ty)).collect::<Vec<_>>().join(", "))
    }

    /// A float leaf is within its type's limit.
    fn leaf(&mut self, ty: Ty) -> String {
        if self.dice.one_in(6) {
            return self.constant(ty);
        }
        if ty == UINT && self.dice.one_in(8) {
            return self.nearby_input();
        }
        match (self.find_place(|place| place.ty == ty), ty) {
            (Some(place), _) => place.text,
            (None, Ty::Vector(scalar, 1)) => {
                let source = self.find_place(|place| place.ty.is_integer() && place.ty.is_scalar());
                let source = source.map_or("thread".into(), |place| place.text);
                match scalar {
                    "bool" => format!("(({source} & 2) == 0)"),
                    "half" | "float" | "double" => format!("{scalar}({source} & 7)"),
                    _ => format!("{scalar}({source})"),
                }
            }
            (None, _) => self.built(ty, Self::leaf),
        }
    }

    /// At an index that goes up or down with the thread's, or that only seems to.
    fn nearby_input(&mut self) -> String {
        let (id, offset) = (self.dice.pick(&["thread", "index"]), self.dice.below(16));
        let index = match self.dice.below(6) {
            0 => format!("{id} * 2 + {offset}"),
            1 => format!("64 + {offset} - {id}"),
            2 => format!("({id} << 1) - {id} + {offset}"),
            3 => format!("uint8_t({id} + 241 + {offset}) & 63"),
            4 => format!("max(int({id}) - {offset}, 0)"),
            _ => format!("{id} + {offset}"),
        };
        format!("inputBuffer[{index}]")
    }

    /// What may be kept in a variable.
    pub fn value(&mut self, ty: Ty, depth: u32) -> String {
        let value = self.expression(ty, depth);
        match (ty.float_limit(), ty.scalar()) {
            (Some(limit), scalar) if depth > 0 => format!("clamp({value}, {scalar}(-{limit}), {scalar}({limit}))"),
            _ => value,
        }
    }

    pub fn expression(&mut self, ty: Ty, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(6)) else { return self.leaf(ty) };
        match self.dice.below(14) {
            0 => format!(
                "({} ? {} : {})",
                self.expression(BOOL, depth),
                self.conditional(ty, depth),
                self.conditional(ty, depth)
            ),
            1 => format!(
                "choose<{ty}>({}, {}, {})",
                self.expression(BOOL, depth),
                self.expression(ty, depth),
                self.leaf(ty)
            ),
            2 | 3 => self.call_giving(ty, depth).unwrap_or_else(|| self.expression(ty, depth + 1)),
            4 if !ty.is_scalar() => self.built(ty, |generator, part| generator.expression(part, depth)),
            _ if matches!(ty, Ty::Named(_)) => self.leaf(ty),
            5 if !ty.is_scalar() => {
                format!(
                    "select({}, {}, {})",
                    self.expression(ty.with_scalar("bool"), depth),
                    self.leaf(ty),
                    self.leaf(ty)
                )
            }
            _ if ty.scalar() == "bool" => self.condition(ty, depth),
            6 => self.product(ty),
            _ if ty.float_limit().is_some() => self.real(ty, depth),
            9 if self.allows_waves() && self.dice.one_in(2) => self.reduction(ty, depth),
            7 | 8 if ty.is_scalar() => format!("{ty}({})", self.impure(depth)),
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
                    self.conditional(ty, depth)
                )
            }
            1 => {
                let operator = self.dice.pick(&["&", "|", "^", "==", "!="]);
                format!("({} {operator} {})", self.expression(ty, depth), self.expression(ty, depth))
            }
            3 if ty == BOOL => {
                format!("{}({})", self.dice.pick(&["any", "all"]), self.expression(Ty::Vector("bool", 3), depth))
            }
            4 | 5 => format!("(({} & {compared}(3)) != {compared}(1))", self.expression(compared, depth)),
            choice => {
                let compared = if choice == 6 { ty.with_scalar(self.dice.pick(&FLOATS)) } else { compared };
                let comparison = self.dice.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("({} {comparison} {})", self.expression(compared, depth), self.expression(compared, depth))
            }
        }
    }

    /// Of leaves, so that floats stay exact.
    fn product(&mut self, ty: Ty) -> String {
        let (scalar, inner) = (ty.scalar(), 2 + self.dice.below(2));
        let (name, left, right) = match ty {
            Ty::Vector(_, 1) => ("dot", Ty::Vector(scalar, inner), Ty::Vector(scalar, inner)),
            Ty::Vector(_, count) if self.dice.one_in(2) => {
                ("mul", Ty::Vector(scalar, inner), Ty::Matrix(scalar, inner, count))
            }
            Ty::Vector(_, count) => ("mul", Ty::Matrix(scalar, count, inner), Ty::Vector(scalar, inner)),
            Ty::Matrix(_, rows @ 2.., columns) if self.dice.one_in(3) => {
                return format!("transpose({})", self.leaf(Ty::Matrix(scalar, columns, rows)));
            }
            Ty::Matrix(_, rows, columns) => {
                ("mul", Ty::Matrix(scalar, rows, inner), Ty::Matrix(scalar, inner, columns))
            }
            Ty::Named(_) => unreachable!("it has no scalar"),
        };
        format!("{name}({}, {})", self.leaf(left), self.leaf(right))
    }

    fn real(&mut self, ty: Ty, depth: u32) -> String {
        let (choice, scalar) = (self.dice.below(10), ty.scalar());
        if choice == 0 {
            let from = ty.with_scalar(self.dice.pick(&["half", "float", "double", "int", "int16_t", "uint64_t"]));
            return format!("{ty}({} % {}(8))", self.expression(from, depth), from.scalar());
        }
        let first = self.expression(ty, depth);
        match choice {
            1 => format!("({} * {} - {first})", self.leaf(ty), self.leaf(ty)),
            2 => format!("mad({}, {}, {first})", self.leaf(ty), self.leaf(ty)),
            3 | 4 => format!("{}({first}, {})", self.dice.pick(&["min", "max", "step"]), self.expression(ty, depth)),
            5 => format!("{ty}({}({first}))", self.dice.pick(&["abs", "saturate", "-", "sign"])),
            6 => format!("{}({first} * {scalar}(0.25))", self.dice.pick(&["floor", "ceil", "trunc", "round"])),
            7 => format!("(frac({first} * {scalar}(0.25)) * {scalar}(4))"),
            _ => format!("({first} {} {})", self.dice.pick(&["+", "-"]), self.expression(ty, depth)),
        }
    }

    fn conversion(&mut self, ty: Ty, depth: u32) -> String {
        let halves = [("uint", "uint16_t"), ("int", "int16_t"), ("uint64_t", "uint"), ("int64_t", "int")];
        let half = halves.into_iter().find(|&(whole, _)| ty == Ty::Vector(whole, 1));
        if let Some((_, half)) = half.filter(|_| self.dice.one_in(4)) {
            return format!("bit_cast<{ty}>({})", self.expression(Ty::Vector(half, 2), depth));
        }
        let from = match self.any_type() {
            Ty::Named(_) => ty.with_scalar("bool"),
            other => ty.with_scalar(other.scalar()),
        };
        let value = self.expression(from, depth);
        // A negative float has no unsigned value.
        if from.float_limit().is_some() {
            format!("{ty}({}({value}))", ty.with_scalar("int"))
        } else {
            format!("{ty}({value})")
        }
    }

    fn integer(&mut self, ty: Ty, depth: u32) -> String {
        let choice = self.dice.below(13);
        if choice < 2 {
            return self.conversion(ty, depth);
        }
        let left = self.expression(ty, depth);
        let right = if self.dice.one_in(12) { left.clone() } else { self.expression(ty, depth) };
        match choice {
            2 => format!("({}({left}))", self.dice.pick(&["~", "-", "~", "-", "abs"])),
            3 => format!("{}({left}, {right})", self.dice.pick(&["min", "max"])),
            4 => {
                let sign = if ty.scalar().starts_with('u') { "" } else { self.dice.pick(&["", "-"]) };
                format!("({left} {} {sign}(({right} & {ty}(7)) + {ty}(2)))", self.dice.pick(&["/", "%"]))
            }
            5 => format!("({left} {} {right})", self.dice.pick(&["<<", ">>"])),
            6 if matches!(ty, Ty::Vector(..)) => {
                format!(
                    "{ty}({}({left}))",
                    self.dice.pick(&["countbits", "reversebits", "firstbithigh", "firstbitlow"])
                )
            }
            7 if matches!(ty, Ty::Vector("int" | "uint", _)) => format!("bytes.Load<{ty}>({})", self.byte_offset()),
            _ => format!("({left} {} {right})", self.dice.pick(&["+", "-", "*", "&", "|", "^", "+"])),
        }
    }

    /// A scalar integer that comes of a side effect, or depends on one.
    fn impure(&mut self, depth: u32) -> String {
        let counter = self.find_place(|place| place.is_mutable && place.ty.is_integer() && place.ty.is_scalar());
        let stepped = self.find_place(|place| place.is_mutable && [OUTER, STEP].contains(&place.ty));
        match (self.dice.below(10), counter, stepped) {
            (0, Some(counter), _) if self.dice.one_in(2) => format!("{}++", counter.text),
            (0, Some(counter), _) => format!("--{}", counter.text),
            (1, Some(counter), _) => {
                format!("({} {} {})", counter.text, self.dice.pick(&["-=", "="]), self.expression(counter.ty, depth))
            }
            (2 | 3, _, Some(stepped)) if stepped.ty == STEP => {
                format!("{}.step({})", stepped.text, self.expression(INT, depth))
            }
            (2 | 3, _, Some(outer)) => {
                let part = self.dice.pick(&["", ".inner"]);
                format!("stepTwice({}{part}, {})", outer.text, self.expression(INT, depth))
            }
            (4, ..) => format!("makeTriple({})[{}]", self.expression(INT, depth), self.index(3)),
            (5, ..) if self.dice.one_in(2) => format!("bump(outputBuffer, {})", self.expression(UINT, depth)),
            (6..=8, ..) if self.allows_waves() => self.wave(depth),
            _ => format!("note({})", self.expression(UINT, depth)),
        }
    }

    fn wave(&mut self, depth: u32) -> String {
        let votes = ["ActiveAnyTrue", "ActiveAllTrue", "ActiveCountBits", "PrefixCountBits", "ReadLaneFirst"];
        match self.dice.below(8) {
            0 => self.dice.pick(&["WaveIsFirstLane()", "WaveGetLaneIndex()"]).into(),
            1 => format!("WaveActiveBallot({}).x", self.expression(BOOL, depth)),
            2 | 3 => format!("Wave{}({})", self.dice.pick(&votes), self.expression(BOOL, depth)),
            4 => format!("WaveActiveAllEqual({})", self.expression(INT, depth)),
            5 => format!("WaveReadLaneAt({}, WaveActiveMax(WaveGetLaneIndex()))", self.expression(UINT, depth)),
            _ => self.reduction(UINT, depth),
        }
    }

    fn reduction(&mut self, ty: Ty, depth: u32) -> String {
        let whole = ["Sum", "Product", "Min", "Max", "BitAnd", "BitXor", "BitOr"].map(|name| format!("Active{name}"));
        let names = [&whole[..], &["PrefixSum", "PrefixProduct", "ReadLaneFirst"].map(String::from)].concat();
        format!("Wave{}({})", self.dice.pick(&names), self.expression(ty, depth))
    }
}
