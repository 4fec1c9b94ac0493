//! The rules for declarations of structs, enums and extensions.

use crate::check::Checker;
use crate::model::{DeclId, Kind, Ty};
use crate::syntax::ast::DeclKind;
use crate::syntax::attributes::AttributeKind;

impl Checker<'_> {
    pub(super) fn check_bases(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let span = decl.ast.bases().first().map_or(decl.span, |base| base.span);
        for (position, &base) in self.bases(id).iter().enumerate() {
            if let Some(problem) = self.bad_base(id, base, position) {
                let name = if decl.name.is_empty() { "an extension".into() } else { format!("`{}`", decl.name) };
                self.error(span, format!("{name} {problem}"));
            }
        }
    }

    fn bad_base(&mut self, id: DeclId, base: Ty, position: usize) -> Option<&'static str> {
        let kind = self.decls[id].kind;
        let this = self.own_type(id);
        let is_struct = self.named_of_kind(base, Kind::Struct).is_some() && self.intrinsic_of(base).is_none();
        let declares = |checker: &Self, ty| checker.types.as_named(ty).is_some_and(|named| named.decl == id);
        let is_sealed =
            self.types.as_named(base).map(|named| &self.decls[named.decl]).is_some_and(|base| {
                base.module != self.decls[id].module && base.ast.has_attribute(AttributeKind::Sealed)
            });
        Some(match kind {
            _ if is_sealed => "cannot inherit from a type that another module marks `[sealed]`",
            Kind::Interface if self.supertypes(base).iter().any(|&other| declares(self, other)) => {
                "inherits from itself"
            }
            _ if self.is_interface(base) => return None,
            Kind::Struct if !is_struct => "takes only a struct and interfaces after its `:`",
            Kind::Struct if base == this || self.ancestors(base).contains(&this) => "inherits from itself",
            Kind::Struct if position > 0 => "may have one base struct, named first",
            Kind::Struct if self.language_version() >= 2026 => {
                "cannot inherit from a struct in Slang 2026; make the base a field"
            }
            Kind::Struct => return None,
            Kind::Enum if position == 0 && base.as_scalar().is_some_and(|scalar| !scalar.is_float()) => return None,
            Kind::Enum => "takes one integer type and then interfaces after its `:`",
            _ => "takes only interfaces here",
        })
    }

    pub(super) fn check_struct(&mut self, id: DeclId) {
        let (decl, this) = (self.decls[id], self.self_type(id));
        self.blank_body().attribute_usage(id);
        if self.stored_types(this).into_iter().any(|part| self.contains(part, &|_, inner| inner == this)) {
            return self.error(
                decl.span,
                format!("`{}` contains itself, so it has no size; use a pointer or an index", decl.name),
            );
        }
        self.check_field_order(id);
    }

    pub(super) fn check_field_order(&mut self, id: DeclId) {
        for slot in self.fields(id).slots.iter().rev().skip(1) {
            if self.is_unsized(slot.ty) {
                self.error(
                    self.decls[slot.field.unwrap_or(id)].span,
                    "only a struct's last field can be an array without a length, or hold one",
                );
            }
        }
    }

    pub(super) fn check_enum(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let is_class = matches!(decl.ast.kind, DeclKind::Enum { is_class: true, .. });
        if let Some(unscoped) = decl.ast.attribute(AttributeKind::UnscopedEnum).filter(|_| is_class) {
            self.error(unscoped.name.span, "an `enum class` is always scoped");
        }
        if is_class && decl.name.starts_with("__anonymous") {
            self.error(decl.span, "an `enum class` needs a name, or its cases cannot be reached");
        }
    }

    pub(super) fn check_extension(&mut self, id: DeclId) {
        let (decl, target, constraints) = (self.decls[id], self.type_of(id), self.constraints(id));
        let DeclKind::Extension { target: written, .. } = decl.ast.kind else { return };
        let mentions = |ty, param| self.types.find_dependent(ty, &|kind| *kind == self.types[param]).is_some();
        let is_inferred = |param| {
            mentions(target, param)
                || constraints
                    .iter()
                    .any(|constraint| mentions(constraint.bound, param) || mentions(constraint.subject, param))
        };
        let problem = match decl.own_params().iter().find(|&&param| !is_inferred(param)) {
            _ if self.types.has_error(target) => return,
            Some(&param) => format!("the extended type does not say what `{}` is", self.show(param)),
            None if self.is_interface(target) => {
                format!(
                    "an interface cannot be extended; extend the types that conform to it: `extension<T : {}> T`",
                    self.show(target)
                )
            }
            None if self.is_abstract(target) && constraints.is_empty() => {
                "an extension of every type needs a constraint".into()
            }
            None => return,
        };
        self.error(written.span, problem);
    }
}
