//! The rules for generic parameters and constraints, where they are declared.

use crate::check::Checker;
use crate::model::{DeclId, Kind, Ty, TyKind};
use crate::syntax::ast::{self, ConstraintKind, GenericParamKind};

impl<'a> Checker<'a> {
    pub(super) fn check_generics(&mut self, id: DeclId) {
        let decl = self.decls[id];
        if decl.ast.generics.is_none() {
            return;
        }
        if matches!(decl.kind, Kind::Variable | Kind::Field | Kind::Namespace | Kind::Property | Kind::BufferBlock) {
            return self.error(decl.span, format!("{} cannot be generic", super::describe(decl.kind)));
        }
        for constraint in self.constraints(id) {
            if constraint.kind == ConstraintKind::Conforms && !self.types.is_dependent(constraint.subject) {
                self.error(
                    constraint.span,
                    format!(
                        "`{}` does not depend on a generic parameter, so it takes no constraint",
                        self.show(constraint.subject)
                    ),
                );
            }
        }
        for (position, &param) in decl.own_params().iter().enumerate() {
            let Some(written) = self.param_syntax(param) else { continue };
            let problem = self
                .bad_value_type(param, written)
                .or_else(|| self.bad_order(id, position, written))
                .or_else(|| self.bad_default(id, position));
            problem.into_iter().for_each(|problem| self.error(written.name.span, problem));
        }
    }

    fn bad_value_type(&mut self, param: Ty, written: &ast::GenericParam<'a>) -> Option<String> {
        let (GenericParamKind::Value(declared), TyKind::Param(id, _)) = (written.kind, self.types[param]) else {
            return None;
        };
        let (ty, name) = (self.type_of(id), written.name.text);
        let is_allowed = match self.tag_type(ty).as_scalar() {
            Some(scalar) => !scalar.is_float(),
            None => declared.is_some() && (self.types.has_error(ty) || self.is_abstract(ty)),
        };
        (!is_allowed).then(|| {
            format!("the generic value `{name}` needs an integer, `bool` or enum type, as in `let {name} : int`")
        })
    }

    fn bad_order(&mut self, id: DeclId, position: usize, written: &ast::GenericParam<'a>) -> Option<String> {
        let (decl, ast::Name { text: name, span }) = (self.decls[id], written.name);
        if decl.own_params()[..position].iter().any(|&earlier| self.show(earlier) == name) {
            return Some(format!("there are two generic parameters named `{name}`"));
        }
        if !written.is_pack && decl.own_params()[..position].iter().any(|&earlier| self.is_pack(earlier)) {
            return Some(format!("`{name}` follows a pack; packs come last among generic parameters"));
        }
        let mut own_bounds = self.constraints(id).iter().filter(|constraint| constraint.span.start == span.start);
        own_bounds.any(|constraint| self.uses_params_from(constraint.bound, decl.outer + position + 1)).then(|| {
            format!("the constraint on `{name}` may use only the parameters before it; move it to a `where` clause")
        })
    }

    fn bad_default(&mut self, id: DeclId, position: usize) -> Option<String> {
        let decl = self.decls[id];
        let param = decl.own_params()[position];
        let default = self.param_default(id, param)?;
        if self.is_pack(param) {
            return Some("a pack takes no default".into());
        }
        if decl.kind == Kind::Extension {
            return Some("an extension's generic parameters are inferred, so they take no defaults".into());
        }
        if self.uses_params_from(default, decl.outer + position) {
            return Some(format!("the default of `{}` may use only the parameters before it", self.show(param)));
        }
        let args: Vec<_> = decl.params.iter().map(|&other| if other == param { default } else { Ty::ERROR }).collect();
        // The default of a function's generic parameter is checked only at a call that relies on it.
        let is_checked = !self.types.is_dependent(default) && !decl.kind.is_callable();
        self.wrong_sort(param, default).or_else(|| is_checked.then(|| self.broken_constraint(id, &args))?)
    }

    fn uses_params_from(&self, ty: Ty, first: usize) -> bool {
        self.types
            .find_dependent(ty, &|kind| matches!(*kind, TyKind::Param(_, index) if index as usize >= first))
            .is_some()
    }
}
