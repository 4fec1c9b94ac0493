//! Functions that the user spelled in C++. Each becomes a function of leaves, which runs once for each lane.

use super::super::routines::{Purity, Routine};
use super::Scalarizer;
use super::values::Flat;
use super::values::Leaves;
use super::values::carrier;
use crate::ir::{Args, Decoration, Function, FunctionId, Scalar, Space, Text, Type, TypeId, Value, find_decoration};

/// A scalar or a vector, as the spelling sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ForeignValue {
    pub scalar: Scalar,
    pub count: u32,
}

impl ForeignValue {
    pub fn carrier(self) -> Scalar {
        carrier(self.scalar)
    }
}

/// The n-th is called `::foreign_n`. It takes the leaves of each parameter and gives an array of the result's. For an
/// `out` or `inout` parameter it takes the address of each leaf.
#[derive(PartialEq, Eq)]
pub struct Foreign {
    pub pattern: Text,
    /// Each with whether it is passed by address.
    pub params: Vec<(ForeignValue, bool)>,
    pub result: Option<ForeignValue>,
}

impl Scalarizer<'_, '_> {
    fn foreign_value(&self, ty: TypeId) -> Option<ForeignValue> {
        match self.kind(ty) {
            Type::Scalar(scalar) => Some(ForeignValue { scalar, count: 1 }),
            Type::Vector(scalar, count) => Some(ForeignValue { scalar, count: count.into() }),
            _ => None,
        }
    }

    fn foreign_signature(&self, function: &Function, args: &[Value], ty: TypeId) -> Option<Foreign> {
        let pattern = find_decoration!(function.decorations, Decoration::Spelling(_, pattern) => pattern.clone())?;
        let param = |&arg: &Value| match self.kind(self.type_of(arg)) {
            Type::Pointer(Space::Device, _) => None,
            Type::Pointer(_, pointee) => Some((self.foreign_value(pointee)?, true)),
            _ => Some((self.foreign_value(self.type_of(arg))?, false)),
        };
        let result = if ty == TypeId::VOID { None } else { Some(self.foreign_value(ty)?) };
        Some(Foreign { pattern, params: args.iter().map(param).collect::<Option<_>>()?, result })
    }

    pub fn call_foreign(&mut self, callee: FunctionId, args: &[Value], ty: TypeId) -> Flat {
        let function = &self.shader.functions[callee];
        let Some(foreign) = self.foreign_signature(function, args, ty) else {
            return self.unsupported("a target intrinsic that takes or gives anything but scalars and vectors", ty);
        };
        let (mut leaves, mut loans) = (Args::new(), Vec::new());
        for (&arg, &(value, is_address)) in args.iter().zip(&foreign.params) {
            if !is_address {
                leaves.extend(self.leaves(arg));
                continue;
            }
            let loan = self.lend(arg);
            for index in 0..value.count {
                let place = if value.count > 1 { self.part(loan.place, loan.ty, index) } else { loan.place };
                leaves.push(self.private_address(place, TypeId::scalar(value.scalar)));
            }
            loans.push(loan);
        }
        let is_pure = function.decorations.contains(&Decoration::ReadNone) && loans.is_empty();
        let (result, known) = (foreign.result, &mut *self.shader.foreign);
        let number = known.iter().position(|other| *other == foreign).unwrap_or_else(|| {
            known.push(foreign);
            known.len() - 1
        });
        let routine =
            Routine::plain(format!("::foreign_{number}"), if is_pure { Purity::Pure } else { Purity::Writes });
        let results = match result {
            Some(result) => {
                let leaves = self.out.call_for(routine, &leaves, result.carrier(), result.count);
                leaves.into_iter().map(|leaf| self.normalized(leaf, result.scalar)).collect()
            }
            None => {
                self.out.call(routine, &leaves, TypeId::VOID);
                Leaves::new()
            }
        };
        loans.into_iter().for_each(|loan| self.repay(loan));
        results.into()
    }
}
