//! The rules for declarations of variables and fields.

use super::Checker;
use super::decls::{DeclId, Kind};
use super::headers::Storage;
use super::tree::ExprKind;
use super::types::{Ty, TyKind};
use crate::ir::Space;
use crate::syntax::ast::{self, Annotation};

const UNUSED_INITIALIZER_WARNING: u32 = 31225;

impl<'a> Checker<'a> {
    /// For any variable, local or not.
    pub(super) fn check_variable(&mut self, decl: &'a ast::Decl<'a>, ty: Ty) {
        let ast::Name { text: name, span } = decl.name;
        if ty == Ty::VOID && decl.written_type().is_some() {
            self.error(span, format!("`{name}` cannot have the type `void`"));
        }
        if decl.has_modifier("groupshared") && decl.initializer().is_some() {
            self.error(
                span,
                "a `groupshared` variable takes no initial value; have one thread store it, then use a barrier",
            );
        }
        let is_block = |checker: &mut Self, part| checker.head_name(part) == Some("ParameterBlock");
        if matches!(self.types[ty], TyKind::Array(element, _) if element.as_scalar().is_none())
            && self.contains(ty, &is_block)
        {
            self.error(span, "each parameter block is a descriptor set of its own, so an array cannot hold one");
        }
    }

    pub(super) fn check_member_variable(&mut self, id: DeclId) {
        let (decl, ty) = (self.decls[id], self.type_of(id));
        self.check_variable(decl.ast, ty);
        self.check_exposure(id, ty);
        let has_value = self.initializer(id).is_some();
        if decl.kind == Kind::Field {
            return self.check_payload_access(id);
        }
        let (storage, is_required) = (self.storage(id), self.is_requirement(id));
        let is_unsized = matches!(self.types[ty], TyKind::Array(_, None));
        let problem = match storage {
            _ if is_required && storage != Storage::Constant => "is in an interface, so it must be `static const`",
            _ if is_required && has_value => "is in an interface, so each implementation gives its value",
            Storage::Constant if !has_value && !is_required && !decl.ast.has_modifier("extern") => {
                "is constant, so it needs a value"
            }
            Storage::Constant if !decl.ast.has_modifier("static") => {
                "must be `static const` to keep its value; without `static` it is a shader parameter"
            }
            Storage::Constant if self.reads_variable(id) => {
                "is `static const`, so its value cannot come from a variable"
            }
            Storage::Constant => {
                self.constant_of(self.own_ref(id));
                return;
            }
            Storage::Variable(Space::Private | Space::Workgroup) if is_unsized => "needs an array length",
            Storage::SpecializationConstant if self.tag_type(ty).as_scalar().is_none() && ty != Ty::ERROR => {
                "is a specialisation constant, so it must be a scalar"
            }
            Storage::Parameter if has_value => {
                let message = format!(
                    "`{}` is a shader parameter, so the host sets it and this value is not used; declare it `static` to keep the value",
                    decl.name
                );
                return self.warn(UNUSED_INITIALIZER_WARNING, decl.span, message);
            }
            _ => return,
        };
        self.error(decl.span, format!("`{}` {problem}", decl.name));
    }

    fn reads_variable(&mut self, id: DeclId) -> bool {
        let mut pending = Vec::from_iter(self.initializer(id).map(|checked| checked.root));
        while let Some(part) = pending.pop() {
            if matches!(part.kind, ExprKind::Global(global) if matches!(self.storage(global.decl), Storage::Variable(_)))
            {
                return true;
            }
            part.for_each_operand(|operand| pending.push(*operand));
        }
        false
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
        if !has_access && decl.parent.is_some_and(|owner| self.decls[owner].ast.has_attribute("raypayload")) {
            self.error(
                decl.span,
                "each field of a `[raypayload]` says who uses it, as in `: read(caller) : write(miss)`",
            );
        }
    }
}
