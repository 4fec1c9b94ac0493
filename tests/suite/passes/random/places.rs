//! The variables that a random program has in scope, and random parts of them.

use super::generator::Generator;
use super::types::{Ty, UINT};

/// A variable or a part of one. `#3` in its text stands for any index below 3.
#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub ty: Ty,
    pub is_mutable: bool,
    pub is_whole: bool,
}

impl Generator {
    pub fn declare(&mut self, name: &str, ty: Ty, is_mutable: bool) {
        let place = |&(path, ty): &(&str, Ty)| Place {
            text: format!("{name}{path}"),
            ty,
            is_mutable,
            is_whole: path.is_empty(),
        };
        self.places.extend(ty.parts().iter().chain([&("", ty)]).map(place));
    }

    pub fn index(&mut self, limit: usize) -> String {
        match self.dice.below(16) {
            0..8 => self.dice.below(limit).to_string(),
            8 => format!("note({}) % {limit}u", self.simple(UINT)),
            9 => {
                let ty = self.dice.pick(&["uint8_t", "uint16_t", "int", "uint64_t"]);
                format!("{ty}({} % {limit}u)", self.simple(UINT))
            }
            _ => format!("{} % {limit}u", self.simple(UINT)),
        }
    }

    /// A constant, or a variable without any index.
    fn simple(&mut self, ty: Ty) -> String {
        let places: Vec<_> = self.places.iter().filter(|place| place.ty == ty && !place.text.contains('#')).collect();
        if places.is_empty() { self.constant(ty) } else { self.dice.pick(&places).text.clone() }
    }

    /// Any place, or a row, component or swizzle of it.
    fn any_place(&mut self) -> Place {
        let recent = self.places.len().min(self.dice.pick(&[6, 100]));
        let mut place = self.places[self.places.len() - 1 - self.dice.below(recent)].clone();
        while let Some((before, after)) = place.text.split_once('#') {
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

    /// Makes the places from `first` on show in the result, and takes them out of scope.
    pub fn observe(&mut self, first: usize) {
        for Place { text, ty, .. } in self.places.split_off(first).into_iter().filter(|place| place.is_whole) {
            let text = text.replace('#', "thread % ");
            let word = |scalar: String| match ty.scalar() {
                "int64_t" | "uint64_t" => format!("(uint({scalar} >> 32) * 5 + uint({scalar}))"),
                _ => format!("uint(int({scalar}))"),
            };
            let words = match ty {
                Ty::Named(name) => vec![format!("digest{name}({text})")],
                Ty::Vector(_, 1) => vec![word(text)],
                Ty::Vector(_, count) => (0..count).map(|index| word(format!("{text}[{index}]"))).collect(),
                Ty::Matrix(_, rows, columns) => {
                    (0..rows).map(|row| word(format!("{text}[{row}][{}]", (row + 1) % columns))).collect()
                }
            };
            let terms: Vec<_> = words.iter().zip([1, 3, 7, 13]).map(|(word, by)| format!("{word} * {by}")).collect();
            self.line(format!("note({});", terms.join(" + ")));
        }
    }
}
