//! Calls. A pointer or a large value is passed as its offset in the frame, and a result comes back through the frame.

use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::{Callee, Scalarizer};
use crate::ir::{Args, FunctionId, Op, Space, Type, TypeId, Value};

impl Scalarizer<'_, '_> {
    pub fn take_parameters(&mut self) {
        for param in &self.source.params {
            let ty = self.source.locals[param.local].ty;
            let is_large = self.is_large(ty);
            let scalars = self.leaf_scalars(if is_large { TypeId::U32 } else { ty }).into_iter();
            let add = |scalar| self.out.function.add_param(TypeId::scalar(scalar), None, Vec::new(), param.span);
            let leaves = scalars.map(add).collect();
            self.define(param.local, Flat::Leaves(leaves));
        }
        // Only now, since asking for the frame adds a parameter.
        for param in &self.source.params {
            if self.is_large(self.source.locals[param.local].ty) {
                let index = self.leaf(Value::Local(param.local));
                self.values[param.local] = Place { index, ..self.in_frame(0) }.into();
            }
        }
    }

    pub fn call(&mut self, callee: FunctionId, args: &[Value], ty: TypeId) -> Flat {
        let Some(Callee { id, inputs, result, may_end_invocation }) = self.shader.callees.get(&callee) else {
            return self.call_foreign(callee, args, ty);
        };
        let (id, inputs, result, may_end_invocation) = (*id, inputs.clone(), *result, *may_end_invocation);
        let mut leaves = Args::new();
        let mut loans = Vec::new();
        for &arg in args {
            match (self.kind(self.type_of(arg)), self.flat(arg)) {
                (_, Flat::Leaves(own)) => leaves.extend(own),
                (Type::Pointer(Space::Device, _), _) => leaves.push(self.leaf(arg)),
                (Type::Pointer(..), _) => {
                    let loan = self.lend(arg);
                    leaves.push(self.frame_offset(loan.place));
                    loans.push(loan);
                }
                (_, Flat::Place(place)) => {
                    let place = if place.memory == Memory::Private { place } else { self.copy_of(arg) };
                    leaves.push(self.frame_offset(place));
                }
            }
        }
        leaves.extend(inputs.into_iter().map(|input| self.input(input)));
        self.out.effect(Op::Call(id), &leaves);
        loans.into_iter().for_each(|loan| self.repay(loan));
        if may_end_invocation {
            self.return_if_ended();
        }
        if ty == TypeId::VOID {
            return Flat::nothing();
        }
        let place = self.in_frame(result);
        self.load(place, ty)
    }

    /// What `pointer` points to, as a place in the frame: a copy, if it is not there already.
    pub fn lend(&mut self, pointer: Value) -> Loan {
        let (owner, ty) = (self.place(pointer), self.pointee(self.type_of(pointer)));
        if owner.memory == Memory::Private {
            return Loan { place: owner, ty, owner: None };
        }
        self.lend_copy(pointer)
    }

    pub fn lend_copy(&mut self, pointer: Value) -> Loan {
        let (owner, ty) = (self.place(pointer), self.pointee(self.type_of(pointer)));
        let place = self.temporary(ty);
        self.copy(place, owner, ty);
        Loan { place, ty, owner: Some(owner) }
    }

    pub fn repay(&mut self, loan: Loan) {
        if let Some(owner) = loan.owner {
            self.copy(owner, loan.place, loan.ty);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Loan {
    pub place: Place,
    pub ty: TypeId,
    owner: Option<Place>,
}
