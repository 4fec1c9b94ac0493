//! The index of the standard library.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item(u32);

pub fn find(_name: &str) -> impl Iterator<Item = Item> + use<> {
    std::iter::empty()
}

pub fn extensions(_head: &str) -> impl Iterator<Item = Item> + use<> {
    std::iter::empty()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    std::iter::empty()
}

impl Item {
    pub fn name(self) -> &'static str {
        ""
    }

    pub fn members_named(self, _name: &str) -> impl Iterator<Item = Item> + use<> {
        std::iter::empty()
    }

    pub fn members(self) -> impl Iterator<Item = Item> + use<> {
        std::iter::empty()
    }

    pub fn has_bases(self) -> bool {
        false
    }
}
