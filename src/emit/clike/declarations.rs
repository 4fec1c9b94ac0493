//! A global's declaration in parts, so that a template can change one of them. `docs/templates.md` describes them.

use serde::Serialize;

use super::{Dialect, Printer};
use crate::ir::TypeId;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Binding {
    /// The letter of a register, where the language has them.
    pub class: Option<char>,
    /// A descriptor set, or a register space.
    pub set: u32,
    pub index: u32,
}

#[derive(Debug, Default, Serialize)]
pub struct Declaration {
    /// What stands in GLSL's `layout(...)`, apart from the binding.
    pub layout: Vec<String>,
    pub qualifiers: String,
    /// Of an array, its element's.
    #[serde(rename = "type")]
    pub ty: String,
    pub name: String,
    /// `[4][2]`
    pub lengths: String,
    pub binding: Option<Binding>,
    pub value: Option<String>,
}

impl Declaration {
    /// All but the layout and the binding, which each language writes in its own way.
    pub fn common_text(&self) -> String {
        let words = [&self.qualifiers, &self.ty].into_iter().filter(|word| !word.is_empty());
        let mut text: String = words.flat_map(|word| [word, " "]).chain([&*self.name, &self.lengths]).collect();
        text.extend(self.value.iter().flat_map(|value| [" = ", value]));
        text
    }
}

impl<D: Dialect> Printer<'_, D> {
    pub fn declaration_in_parts(&mut self, qualifiers: &str, ty: TypeId, name: &str) -> Declaration {
        let (element, lengths) = D::array_parts(self, ty);
        let (qualifiers, ty) = (qualifiers.trim_end().to_owned(), D::type_name(self, element));
        Declaration { qualifiers, ty, name: name.to_owned(), lengths, ..Declaration::default() }
    }
}
