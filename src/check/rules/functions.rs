//! The rules for declarations of functions, constructors, subscripts and accessors.

use crate::check::Checker;
use crate::ir::Direction;
use crate::model::{DeclId, Kind, Mode, Param, Ty};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::sites::Sites;

impl<'a> Checker<'a> {
    pub(super) fn check_function(&mut self, id: DeclId) {
        let (decl, signature) = (self.decls[id], self.signature(id));
        self.check_exposure(id, signature.result);
        if decl.kind == Kind::Accessor {
            self.check_accessor(id);
        } else {
            (0..signature.params.len()).for_each(|index| self.check_param(id, signature.params, index));
        }
        let in_extension = decl.parent.is_some_and(|parent| self.decls[parent].kind == Kind::Extension);
        if decl.kind == Kind::Constructor && in_extension && signature.params.is_empty() {
            self.error(decl.span, "a constructor without parameters belongs in the struct itself, not in an extension");
        }
        if decl.ast.has_attribute(AttributeKind::NoDiscard) && signature.result == Ty::VOID {
            self.error(decl.span, "`[NoDiscard]` needs a result to guard");
        }
        if signature.throws.is_some() && self.is_differentiable(id, Direction::Forward) {
            self.error(decl.span, "a function that throws cannot be differentiable");
        }
        if decl.ast.has_modifier(ModifierKind::Override) && !self.has_namesake_requirement(id) {
            self.error(decl.span, format!("`{}` is marked `override`, but no interface of its type has it", decl.name));
        }
        self.body(id);
    }

    fn check_param(&mut self, function: DeclId, params: &[Param<'a>], index: usize) {
        let Param { ty, mode, ast, .. } = params[index];
        self.check_variable(ast, ty, Sites::PARAMETER);
        self.check_exposure(function, ty);
        let has_default = ast.initializer().is_some();
        let follows_default = params[..index].last().is_some_and(|before| before.ast.initializer().is_some());
        let problem = match mode {
            Mode::Out | Mode::InOut if has_default => "an `out` or `inout` parameter takes no default",
            _ if has_default => {
                self.default_argument(function, index as u32);
                return;
            }
            // A parameter with a semantic may follow one with a default, since the pipeline always supplies it.
            _ if follows_default && ast.annotations.is_empty() => {
                "this parameter needs a default too, as the one before it has"
            }
            Mode::In
                if self.types.as_named(ty).is_some()
                    && self.is_unsized(ty)
                    && !ast.has_modifier(ModifierKind::Uniform) =>
            {
                "a struct that ends in an array without a length cannot be passed by value"
            }
            _ => return,
        };
        self.error(ast.name.span, problem);
    }

    fn check_accessor(&mut self, id: DeclId) {
        let decl = self.decls[id];
        match decl.ast.params() {
            [] => {}
            // The parser takes the lone word in `set(value)` for a type, though it is the parameter's name.
            [only] if decl.name == "set" => {
                let Some(written) = only.written_type().filter(|_| !only.name.text.is_empty()) else { return };
                let (given, Some(wanted)) = (self.blank_body().type_expr(written), self.signature(id).params.last())
                else {
                    return;
                };
                if given != wanted.ty && !self.types.has_error(given) && !self.types.has_error(wanted.ty) {
                    self.error(
                        written.span,
                        format!("the new value is a `{}`, not a `{}`", self.show(wanted.ty), self.show(given)),
                    );
                }
            }
            _ => self.error(decl.span, "only `set` takes a parameter, and just one: the new value"),
        }
    }

    fn has_namesake_requirement(&mut self, member: DeclId) -> bool {
        let Some(this) = self.owner(member).map(|owner| self.self_type(owner)) else { return false };
        let decl = self.decls[member];
        self.supertypes(this).iter().any(|&interface| {
            let required = self.types.as_named(interface).map(|named| self.own_members(named.decl, decl.name));
            required.into_iter().flatten().any(|required| {
                self.decls[required].is_variadic || self.decls[required].ast.params().len() <= decl.ast.params().len()
            })
        })
    }
}
