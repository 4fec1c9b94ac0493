//! The rules for declarations of variables and fields.

use crate::check::Checker;
use crate::ir::Space;
use crate::model::tree::ExprKind;
use crate::model::{DeclId, Kind, Storage, Ty, TyKind};
use crate::source::Warning;
use crate::syntax::ast::{self, Annotation, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::sites::Sites;

const UNUSED_VALUE: &str =
    "is a shader parameter, so the host sets it and this value is not used; declare it `static` to keep the value";

fn is_push_constant(decl: &ast::Decl) -> bool {
    decl.has_attribute(AttributeKind::PushConstant)
}

impl<'a> Checker<'a> {
    /// Applies the rules that variables, fields and parameters have in common.
    pub(super) fn check_variable(&mut self, decl: &'a ast::Decl<'a>, ty: Ty, site: Sites) {
        self.check_declared_attributes(decl, site);
        self.check_modifiers(decl, site);
        let is_block = |checker: &mut Self, part| checker.head_name(part) == Some("ParameterBlock");
        let is_starred = decl.written_type().is_some_and(|written| matches!(written.kind, ast::ExprKind::PointerTo(_)));
        let kind = self.types[ty];
        let problem = match kind {
            TyKind::Void if decl.written_type().is_some() => "cannot have the type `void`",
            TyKind::Array(..) if self.contains(ty, &is_block) => {
                "is an array, so it cannot hold a parameter block, which is a descriptor set of its own"
            }
            _ if is_starred
                && (decl.has_modifier(ModifierKind::Const) || decl.has_modifier(ModifierKind::Constexpr)) =>
            {
                "cannot be a `const T*`: write `const Ptr<T>` for a fixed pointer, \
                 or `Ptr<T, Access.Read>` for one that only reads"
            }
            _ if decl.has_modifier(ModifierKind::GroupShared) && decl.initializer().is_some() => {
                "is `groupshared`, so it takes no initial value; have one thread store it, then use a barrier"
            }
            _ if site == Sites::LOCAL && !decl.annotations.is_empty() => {
                "is local, so it takes no semantic, register or width"
            }
            _ if decl.has_modifier(ModifierKind::Volatile) && self.language_version() >= 2026 => {
                "is `volatile`, which Slang 2026 does not have"
            }
            _ if site != Sites::FIELD && decl.bit_width().is_some() => "is no field, so it cannot have a width in bits",
            _ => return,
        };
        self.error(decl.name.span, format!("`{}` {problem}", decl.name.text));
    }

    pub fn check_local_variable(&mut self, decl: &'a ast::Decl<'a>, ty: Ty) {
        if self.decls[self.here.scope].is_library() {
            return;
        }
        self.check_variable(decl, ty, Sites::LOCAL);
        let kind = self.types[ty];
        let problem = match kind {
            TyKind::Array(_, None) if decl.initializer().is_none() => "needs an array length",
            TyKind::Named(_) if self.is_atomic(ty) && !decl.has_modifier(ModifierKind::GroupShared) => {
                "is an `Atomic`, so it belongs in a buffer or in `groupshared` memory"
            }
            TyKind::Named(_) if self.is_unsized(ty) => "has no fixed size, so it can only be in a buffer",
            _ if decl.has_modifier(ModifierKind::GroupShared) && !decl.has_modifier(ModifierKind::Static) => {
                "is `groupshared` inside a function, so it must also be `static`"
            }
            _ => return,
        };
        self.error(decl.name.span, format!("`{}` {problem}", decl.name.text));
    }

    pub(super) fn check_member_variable(&mut self, id: DeclId) {
        let (decl, ty) = (self.decls[id], self.type_of(id));
        self.check_variable(decl.ast, ty, decl.kind.site());
        self.check_exposure(id, ty);
        let has_value = self.initializer(id).is_some();
        if decl.kind == Kind::Field {
            return self.check_payload_access(id);
        }
        if let Some(attribute) = decl.ast.specialization_attribute()
            && (self.tag_type(ty).as_scalar().is_none() && ty != Ty::ERROR || is_push_constant(decl.ast))
        {
            self.error(attribute.name.span, "a specialisation constant must be a scalar, and no push constant");
        }
        match self.bad_storage(id, ty, has_value) {
            Some(problem) => self.error(decl.span, format!("`{}` {problem}", decl.name)),
            None if has_value && self.storage(id) == Storage::Parameter => {
                self.warn(Warning::UnusedInitialValue, decl.span, format!("`{}` {UNUSED_VALUE}", decl.name))
            }
            None => {}
        }
    }

    fn bad_storage(&mut self, id: DeclId, ty: Ty, has_value: bool) -> Option<&'static str> {
        let (ast, storage, is_required) = (self.decls[id].ast, self.storage(id), self.is_requirement(id));
        let is_opaque =
            |checker: &mut Self, part| checker.is_resource(part) && checker.head_name(part) != Some("RayQuery");
        Some(match storage {
            _ if is_required && storage != Storage::Constant => "is in an interface, so it must be `static const`",
            _ if is_required && has_value => "is in an interface, so each implementation gives its value",
            _ if is_required => return None,
            _ if ast.has_modifier(ModifierKind::Static)
                && (storage == Storage::SpecializationConstant || is_push_constant(ast)) =>
            {
                "is set by the host, so it cannot be `static`"
            }
            Storage::Constant if !has_value && !ast.has_modifier(ModifierKind::Extern) => {
                "is constant, so it needs a value"
            }
            Storage::Constant
                if !ast.has_modifier(ModifierKind::Static)
                    && !matches!(ast.kind, DeclKind::Variable { is_let: true, .. }) =>
            {
                "must be `static const` to keep its value; without `static` it is a shader parameter"
            }
            Storage::Constant => return self.bad_constant(id),
            Storage::Variable(Space::Private | Space::Workgroup)
                if !matches!(self.types[ty], TyKind::Array(_, Some(_))) && self.is_unsized(ty) =>
            {
                "needs an array length"
            }
            Storage::Variable(Space::Private) if self.owner(id).is_none() && self.contains(ty, &is_opaque) => {
                "holds a resource, so it must be a shader parameter or a local, not `static`"
            }
            Storage::Parameter if has_value && ast.has_modifier(ModifierKind::Uniform) => UNUSED_VALUE,
            _ => return None,
        })
    }

    /// Says what is wrong with a constant's initialiser. A static member's may read anything that does not change, but
    /// a global's only other constants.
    fn bad_constant(&mut self, id: DeclId) -> Option<&'static str> {
        let is_global = self.owner(id).is_none();
        let value = self.initializer(id)?.root;
        let is_at_run_time = value.any_part(|part| match part.kind {
            ExprKind::Global(&global) => match self.storage(global.decl) {
                Storage::Variable(_) | Storage::Varying { .. } => true,
                Storage::Parameter => is_global,
                Storage::Constant | Storage::SpecializationConstant => false,
            },
            ExprKind::Call(&(callee, _)) => {
                let callee = &self.decls[callee.decl];
                is_global
                    && callee.kind == Kind::Function
                    && !callee.is_library()
                    && !callee.name.starts_with("operator")
            }
            _ => false,
        });
        if is_at_run_time {
            return Some(
                "is `static const`, so its value cannot come from a variable, a shader parameter or a function; \
                 leave out `const`",
            );
        }

        self.constant_of(self.own_ref(id));
        None
    }

    fn check_payload_access(&mut self, field: DeclId) {
        let (decl, mut has_access) = (self.decls[field], false);
        for annotation in decl.ast.annotations {
            let Annotation::PayloadAccess { access, stages } = annotation else { continue };
            has_access = true;
            for stage in
                stages.iter().filter(|stage| !matches!(stage.text, "caller" | "anyhit" | "closesthit" | "miss"))
            {
                self.error(stage.span, format!("`{}` takes `caller`, `anyhit`, `closesthit` and `miss`", access.text));
            }
        }
        if !has_access
            && decl.parent.is_some_and(|owner| self.decls[owner].ast.has_attribute(AttributeKind::RayPayload))
        {
            self.error(
                decl.span,
                "each field of a `[raypayload]` says who uses it, as in `: read(caller) : write(miss)`",
            );
        }
    }
}
