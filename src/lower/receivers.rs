//! An interface variable is opened where it is located, but a call that may change it reads it only after the other
//! arguments, which may have given it another type.

use super::Lowerer;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{Compare, Value};
use crate::model::tree::LocalId;
use crate::model::{Opener, Ty, TyKind};

/// Where a variable was last opened.
#[derive(Clone, Copy)]
pub struct Opening {
    pub variable: Value,
    /// What it held then, unless the opened type's local has that.
    pub value: Option<Value>,
    /// `Code::writes` at that point.
    pub writes: usize,
}

impl<'a> Lowerer<'_, 'a> {
    fn opener(&self, opened: Ty) -> Option<(Ty, LocalId)> {
        match self.model.kind(opened) {
            TyKind::Opened(interface, Opener::Local(local)) => Some((interface, local)),
            _ => None,
        }
    }

    pub(super) fn note_opening(&mut self, opened: Ty, place: &Place<'a>, value: Option<Value>) {
        if let (&Place::Pointer(variable), Some((_, local))) = (place, self.opener(opened)) {
            self.frame.openings.insert(local, Opening { variable, value, writes: self.code.writes });
        }
    }

    /// The tag for `opened` in a call. It is that of the variable's present value, unless the result or another operand
    /// depends on the type that was opened; a variable that has lost that type then gives way to its earlier value.
    pub(super) fn tag_at_call(&mut self, opened: Ty, operands: &mut [Operand<'a>], result: Ty) -> Value {
        let Some((interface, local)) = self.opener(opened) else { return self.tag_for(opened) };
        let opening = self.frame.openings.get(&local).copied().filter(|opening| opening.writes != self.code.writes);
        let Some(Opening { variable, value, .. }) = opening else { return self.tag_for(opened) };
        let is_variable = |it: &Operand| it.ty == opened && matches!(it.place, Place::Pointer(at) if at == variable);
        if !operands.iter().any(is_variable) {
            return self.tag_for(opened);
        }
        let present = self.read(&Place::Pointer(variable));
        let present_tag = self.tag_of(present);
        let others = Vec::from_iter(operands.iter().filter(|it| !is_variable(it)).map(|it| it.ty).chain([result]));
        if self.renaming(&others).iter().all(|pair| pair.0 != opened) {
            return present_tag;
        }
        let earlier = value.unwrap_or_else(|| {
            let twin = self.local_place(local, interface);
            self.read(&twin)
        });
        let tag = self.tag_for(opened);
        let is_same = self.compare(Compare::Equal, present_tag, tag);
        let chosen = self.select(is_same, present, earlier);
        for operand in operands.iter_mut().filter(|it| is_variable(it)) {
            operand.place = Place::Read(chosen, Box::new(Place::Pointer(variable)));
        }
        tag
    }
}
