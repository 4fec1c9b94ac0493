//! The values of named constants and enum cases.

use crate::check::Checker;
use crate::ir::{Binary, Number, Scalar};
use crate::model::{Constant, DeclId, DeclList, DeclRef, IntOp, Kind, Storage, Ty, TyKind};
use crate::syntax::ast::DeclKind;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

impl<'a> Checker<'a> {
    pub fn known_number(&mut self, declared: DeclRef<'a>) -> Option<Number> {
        self.constant_of(declared)?.as_number()
    }

    /// The value of a scalar constant or an enum case.
    pub fn constant_of(&mut self, declared: DeclRef<'a>) -> Option<Constant> {
        let id = declared.decl;
        let constant = self.remember(id, |known| &mut known.constants, None, |checker| checker.find_constant(id))?;
        let typed = if self.decls[id].kind == Kind::EnumCase { self.decls[id].parent? } else { id };
        let ty = self.type_of_ref(DeclRef { decl: typed, ..declared });
        Some(self.substitute_constant(constant, ty, declared.args))
    }

    pub fn find_constant(&mut self, id: DeclId) -> Option<Constant> {
        let decl = self.decls[id];
        let DeclKind::EnumCase { value } = decl.ast.kind else {
            return match self.storage(id) {
                Storage::SpecializationConstant => {
                    let is_float = self.type_of(id).as_scalar().is_some_and(Scalar::is_float);
                    (!is_float).then(|| Constant::Formula(self.types.intern(TyKind::SpecializationConstant(id))))
                }
                // Until a module is linked that exports it, types can only name it, as they do a specialisation
                // constant.
                Storage::Constant
                    if decl.ast.initializer().is_none() && decl.ast.has_modifier(ModifierKind::Extern) =>
                {
                    let is_integer = self.type_of(id).as_scalar().is_some_and(|scalar| !scalar.is_float());
                    is_integer.then(|| Constant::Formula(self.types.intern(TyKind::SpecializationConstant(id))))
                }
                Storage::Constant => {
                    let value = self.initializer(id)?.root;
                    self.blank_body().operand_component(&value, &[], 0)
                }
                Storage::Parameter | Storage::Variable(_) | Storage::Varying { .. } => None,
            };
        };
        let parent = decl.parent?;
        let scalar = self.type_of(parent).as_scalar()?;
        if let Some(written) = value {
            let value = self.blank_body().value(written);
            let argument = self.blank_body().integer_argument(value);
            return Some(self.substitute_constant(Constant::Formula(argument), Ty::scalar(scalar), &[]));
        }
        let is_flags = self.decls[parent].ast.has_attribute(AttributeKind::Flags);
        let cases = &self.tables[self.decls[parent].table?].in_order;
        let position = cases.binary_search(&id).ok()?;
        let has_value = |&case: &DeclId| matches!(self.decls[case].ast.kind, DeclKind::EnumCase { value: Some(_) });
        let is_known = |case: &DeclId| has_value(case) || self.known.constants.get(case).is_some_and(Option::is_some);
        // Working forwards from the last case that is known keeps a long enum from recursing once for each case.
        let first = cases[..position].iter().rposition(is_known).unwrap_or(0);
        let mut previous = None;
        for case in DeclList::from_slice(&cases[first..position]) {
            previous = Some(self.constant_of(self.own_ref(case))?);
        }
        let one = Constant::Number(Number::from_int(scalar, 1));
        match previous {
            None => Some(Constant::Number(Number::from_int(scalar, is_flags.into()))),
            Some(Constant::Number(Number { bits: 0, .. })) => Some(one),
            Some(previous) => {
                let op = if is_flags { Binary::ShiftLeft } else { Binary::Add };
                self.combine(IntOp::Binary(op), scalar, &[previous, one])
            }
        }
    }
}
