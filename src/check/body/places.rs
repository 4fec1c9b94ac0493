//! Which expressions can be written to, and their addresses.

use std::fmt::Display;

use super::BodyChecker;
use crate::ir::Space;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DEVICE, DeclId, DeclRef, GROUP_SHARED, Kind, Mode, READ_WRITE, Storage, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::modifiers::ModifierKind;

fn has_repeats<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().any(|(index, item)| items[..index].contains(item))
}

impl<'a> BodyChecker<'_, 'a> {
    /// Notes that `target` is written. If it cannot be, reports "cannot `action`" with the reason.
    pub fn require_writable(&mut self, target: &Expr<'a>, action: impl Display) {
        if let ExprKind::Local(local) = target.kind {
            self.note_new_value(local);
        }
        if let Err(reason) = self.mark_written(target) {
            self.report(Diagnostic::error(target.span, format!("cannot {action}: {reason}")));
        }
    }

    /// Reading through a `[mutating]` getter or a `ref` accessor may change the receiver, so it counts as a write.
    /// As in slangc, a receiver that cannot be written is copied for an accessor that says `[mutating]`.
    pub fn accessor_receiver(&mut self, storage: DeclId, receiver: Expr<'a>) -> Expr<'a> {
        if self.decls[storage].is_library() {
            return receiver;
        }
        if self.decls[storage].kind == Kind::Function {
            _ = self.mark_written(&receiver);
        }
        let mut is_copied = false;
        for reader in ["get", "ref"] {
            let mode = self.accessor(storage, reader).and_then(|reader| self.signature(reader).this).map(|it| it.mode);
            if mode.is_some_and(|mode| mode.writes() || reader == "ref") {
                is_copied |= self.mark_written(&receiver).is_err() && mode.is_some_and(Mode::writes);
            }
        }
        match is_copied {
            true => Expr { kind: ExprKind::Sequence(self.alloc_slice(&[receiver])), ..receiver },
            false => receiver,
        }
    }

    pub fn address_of(&mut self, target: Expr<'a>, span: Span) -> Expr<'a> {
        self.mark_unread(&target);
        let root = target.root().kind;
        let through = if let ExprKind::Dereference(pointer) = root { Some(pointer) } else { None };
        let (access, space, layout) = match through.map(|pointer| self.types[pointer.ty]) {
            Some(TyKind::Pointer { access, space, layout, .. }) => (access, space, layout),
            _ => {
                self.require_writable(&target, "take the address of this");
                self.note_address(&target);
                let shared = Storage::Variable(Space::Workgroup);
                let is_shared = matches!(root, ExprKind::Global(&global) if self.storage(global.decl) == shared);
                (
                    self.types.int(READ_WRITE),
                    self.types.int(if is_shared { GROUP_SHARED } else { DEVICE }),
                    self.default_layout(),
                )
            }
        };
        let ty = self.types.intern(TyKind::Pointer { pointee: target.ty, access, space, layout });
        Expr { kind: ExprKind::AddressOf(self.alloc(target)), ty, span }
    }

    /// What a `ref` accessor returns.
    pub fn require_place(&mut self, value: &Expr<'a>) {
        use ExprKind::{Access, Contents, Dereference, Error, Global, Local};
        if !matches!(value.root().kind, Local(_) | Global(_) | Dereference(_) | Contents(_) | Access(..) | Error) {
            self.error(value.span, "a reference must name a variable or a part of one, but this is a temporary value");
        }
        self.give_storage(value);
    }

    pub fn give_storage(&mut self, part: &Expr<'a>) {
        match part.root().kind {
            ExprKind::Local(local) => self.locals[local].needs_storage = true,
            // A `ref` accessor gives a place inside its receiver.
            ExprKind::Access(&(storage, [this, ..])) if self.accessor(storage.decl, "ref").is_some() => {
                self.give_storage(this)
            }
            _ => {}
        }
    }

    /// Notes that `target` gets a value without being read, or is looked at only for its type.
    pub fn mark_unread(&mut self, target: &Expr<'a>) {
        let root = target.root();
        if let ExprKind::Local(local) = root.kind {
            let local = &mut self.locals[local];
            local.is_set_first |= local.first_use == root.span;
        }
    }

    fn mark_written(&mut self, target: &Expr<'a>) -> Result<(), String> {
        match target.kind {
            _ if self.types.has_error(target.ty) => Ok(()),
            // An atomic and a ray query are changed by their own methods, even when reached through a constant.
            _ if matches!(self.intrinsic_of(target.ty), Some(("atomic" | "ray_query", _))) => {
                self.give_storage(target);
                Ok(())
            }
            ExprKind::Swizzle(_, swizzle) if has_repeats(swizzle.components()) => {
                Err("the swizzle repeats a component".into())
            }
            ExprKind::Cells(_, cells) if has_repeats(cells) => Err("the swizzle repeats a cell".into()),
            ExprKind::Field(_, field)
                if self.decls[field].ast.is_constant() && self.code_kind() != Kind::Constructor =>
            {
                Err(format!("`{}` is constant", self.decls[field].name))
            }
            ExprKind::Field(block, field)
                if matches!(block.kind, ExprKind::Contents(_))
                    && self.decls[field].ast.has_modifier(ModifierKind::ReadOnly) =>
            {
                Err(format!("`{}` is `readonly`", self.decls[field].name))
            }
            ExprKind::Local(id) if self.is_captured(id) => {
                Err(format!("the lambda has only a copy of `{}`", self.locals[id].name))
            }
            ExprKind::Local(id) => {
                let local = &mut self.locals[id];
                (local.is_written, local.needs_storage) = (true, true);
                match local.is_mutable {
                    true => Ok(()),
                    false if Some(id) == self.this => {
                        Err("this method may not change `this`; mark it `[mutating]`".into())
                    }
                    false => Err(format!("`{}` is constant", local.name)),
                }
            }
            ExprKind::Global(&global) => match self.storage(global.decl) {
                Storage::Variable(_) | Storage::Varying { .. } => Ok(()),
                Storage::Parameter => Err(format!(
                    "`{}` is a shader parameter; declare it `static` to get a variable",
                    self.decls[global.decl].name
                )),
                Storage::Constant | Storage::SpecializationConstant => {
                    Err(format!("`{}` is constant", self.decls[global.decl].name))
                }
            },
            ExprKind::Dereference(pointer) if self.allows_writes(pointer.ty) => Ok(()),
            ExprKind::Dereference(_) => Err("the pointer allows only reading".into()),
            ExprKind::Part(whole, _) if matches!(self.types[whole.ty], TyKind::Optional(_)) => {
                Err("an `Optional` changes only as a whole".into())
            }
            ExprKind::Contents(buffer)
                if matches!(self.intrinsic_of(buffer.ty), Some(("buffer.block.read_write", _))) =>
            {
                Ok(())
            }
            ExprKind::Contents(_) => Err("a constant buffer is read-only".into()),
            ExprKind::Access(&(storage, args)) => self.mark_accessed(storage, args),
            _ => target
                .container()
                .map_or(Err("it is a temporary value, not a variable".into()), |whole| self.mark_written(whole)),
        }
    }

    fn mark_accessed(&mut self, storage: DeclRef<'a>, args: &[Expr<'a>]) -> Result<(), String> {
        let decl = self.decls[storage.decl];
        let is_read_only =
            args.first().and_then(|this| self.intrinsic_of(this.ty)).is_some_and(|(kind, _)| kind.ends_with(".read"));
        let writer = match decl.kind {
            Kind::Function => Some(storage.decl),
            _ => self.accessor(storage.decl, "set").or_else(|| self.accessor(storage.decl, "ref")),
        };
        match (writer.filter(|_| !is_read_only), args.first()) {
            (None, Some(this)) if decl.is_library() => Err(format!("`{}` is read-only", self.show(this.ty))),
            (None, _) if decl.kind == Kind::Subscript => Err("the subscript has no `set`".into()),
            (None, _) => Err(format!("the property `{}` has no `set`", decl.name)),
            (Some(writer), this) => match (self.signature(writer).this.map(|this| this.mode), this) {
                (Some(Mode::InOut | Mode::Ref), Some(this)) => self.mark_written(this),
                // The place that a `ref` accessor gives may lie outside its receiver, which may then be constant.
                (Some(Mode::ConstRef), Some(this)) => {
                    self.give_storage(this);
                    _ = self.mark_written(this);
                    Ok(())
                }
                _ => Ok(()),
            },
        }
    }
}
