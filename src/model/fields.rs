//! What a struct stores: its base, its fields, and the integers that its bit-fields share.

use super::decls::DeclId;
use super::types::Ty;

/// One stored member. Its type is in terms of the struct's own generic parameters.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub ty: Ty,
    /// `None` for the base, and for the storage of bit-fields.
    pub field: Option<DeclId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub offset: u32,
    pub width: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub decl: DeclId,
    pub slot: u32,
    pub bits: Option<Bits>,
}

#[derive(Default)]
pub struct Fields<'a> {
    /// Stored in the first slot.
    pub base: Option<Ty>,
    pub slots: &'a [Slot],
    /// In declaration order.
    pub members: &'a [Member],
    /// The same, by their ids. A library struct's fields get theirs in the order that they are looked up in.
    pub by_id: &'a [Member],
}

impl Fields<'_> {
    pub fn member(&self, field: DeclId) -> Member {
        self.by_id[self.by_id.partition_point(|member| member.decl < field)]
    }
}
