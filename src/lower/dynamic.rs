//! Using interface values. Where the type held is known, it is used directly. Elsewhere a tag says which it is, and
//! whatever depends on that goes through a dispatcher.

use super::dispatch::Action;
use super::passing::Operand;
use super::places::{Binding, Place};
use super::{Frame, Lowerer};
use crate::ir::{Builder, Compare, Id, Number, Scalar, TypeId, Value};
use crate::model::tree::{Expr, ExprKind, Local, LocalId};
use crate::model::{DeclRef, Opener, Ty, TyKind};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Box,
    Unbox,
}

/// Opened types, each with the name that another function knows it by.
pub type Renaming = Vec<(Ty, Ty)>;

impl<'a> Lowerer<'_, 'a> {
    /// Whether the type is not settled until the program runs.
    pub(super) fn is_open(&self, ty: Ty) -> bool {
        self.model.find_opened(ty).is_some()
    }

    /// Evaluates an interface-typed `expr` as the type that it holds, if that is known; else evaluates nothing.
    pub(super) fn unboxed(&mut self, expr: &Expr<'a>) -> Option<(Ty, Value)> {
        match expr.kind {
            ExprKind::Local(local) => match self.frame.bindings[local.index()] {
                Some(Binding::Unboxed(holds, value)) => Some((holds, value)),
                _ => None,
            },
            ExprKind::Erase(inner) => self.unboxed(inner).or_else(|| {
                let ty = self.concrete(inner.ty);
                (!self.is_variant(ty) && !self.is_open(ty)).then(|| (ty, self.value(inner)))
            }),
            _ => None,
        }
    }

    pub(super) fn define_unboxed(&mut self, local: LocalId, holds: Ty, value: Value) {
        if self.local(local).needs_storage {
            let interface = self.concrete(self.local(local).ty);
            let boxed = self.erase(value, holds, interface);
            return self.define_local(local, boxed);
        }
        self.name(value, self.local(local).name);
        self.bind(local, Binding::Unboxed(holds, value));
    }

    /// `holder` is the hidden local that the opened type belongs to, if it gets its value here.
    pub(super) fn open(&mut self, value: &Expr<'a>, holder: Option<LocalId>, opened: Ty) -> Place<'a> {
        if let Some((holds, value)) = self.unboxed(value) {
            holder.into_iter().for_each(|holder| self.bind(holder, Binding::Unboxed(holds, value)));
            return Place::Value(value);
        }
        let place = self.place(value);
        let Some(holder) = holder else {
            self.note_opening(opened, &place, None);
            return place;
        };
        // The type may be needed where this code has not run, as for the `none` in `c ? pick().make() : none`.
        let (boxed, variable) = (self.read(&place), self.outermost_variable(TypeId::U32));
        let tag = self.tag_of(boxed);
        self.store(variable, tag);
        self.bind(holder, Binding::Tag(variable));
        self.note_opening(opened, &place, Some(boxed));
        if matches!(place, Place::Pointer(_)) { place } else { Place::Read(boxed, Box::new(place)) }
    }

    /// One that all code from here to the end of the function can see.
    fn outermost_variable(&mut self, ty: TypeId) -> Value {
        let body = self.code.function.body;
        let variable = Builder { region: body, ..self.build() }.variable(ty);
        // The instruction before it may be the construct that is being filled.
        if let [.., before, new] = &mut self.code.function.regions[body].insts[..] {
            std::mem::swap(before, new);
        }
        variable
    }

    /// The value that says which type `opened` is.
    pub(super) fn tag_for(&mut self, opened: Ty) -> Value {
        let binding = match self.model.kind(opened) {
            TyKind::Opened(_, Opener::Given(index)) => return self.frame.tags[index as usize],
            TyKind::Opened(_, Opener::Local(local)) => self.frame.bindings.get(local.index()).copied().flatten(),
            _ => None,
        };
        let boxed = match binding {
            Some(Binding::Tag(variable)) => return self.build().load(variable),
            Some(Binding::Address(pointer)) => self.build().load(pointer),
            Some(Binding::Value(value)) => value,
            Some(Binding::Unboxed(..)) | None => {
                let name = self.model.show(opened);
                let advice = "keep the interface value in a `let` and use that";
                return self.fail(TypeId::U32, format!("no value here says which type `{name}` is; {advice}"));
            }
        };
        self.tag_of(boxed)
    }

    /// The opened types in `types`, in order, each with its name in a function that is given their tags.
    pub(super) fn renaming(&mut self, types: &[Ty]) -> Renaming {
        let mut renaming = Renaming::new();
        for &ty in types {
            while let Some(opened) =
                self.model.find_opened_besides(ty, &|it| renaming.iter().any(|known| known.0 == it))
            {
                let interface = self.model.erased(opened);
                if self.is_open(interface) {
                    let name = self.model.show(interface);
                    self.error(format!(
                        "not supported: using a `{name}`, whose own arguments are known only at run time"
                    ));
                }
                let given = TyKind::Opened(interface, Opener::Given(renaming.len() as u32));
                renaming.push((opened, self.model.intern(given)));
            }
        }
        renaming
    }

    pub(super) fn replaced(&mut self, ty: Ty, pairs: &[(Ty, Ty)]) -> Ty {
        self.model.rewrite(ty, &|part, _| pairs.iter().find(|pair| pair.0 == part).map(|pair| pair.1))
    }

    pub(super) fn all_replaced(&mut self, types: &[Ty], pairs: &[(Ty, Ty)]) -> &'a [Ty] {
        let types: Vec<_> = types.iter().map(|&ty| self.replaced(ty, pairs)).collect();
        self.model.alloc_slice(&types)
    }

    /// For reading other checked code in the middle of the current function, with these generic arguments.
    pub(super) fn inner_frame(&mut self, args: &'a [Ty], locals: &'a [Local<'a>], site: Option<Span>) -> Frame<'a> {
        let renaming = self.renaming(args);
        let args = if renaming.is_empty() { args } else { self.all_replaced(args, &renaming) };
        Frame { tags: renaming.iter().map(|pair| self.tag_for(pair.0)).collect(), ..Frame::new(args, locals, site) }
    }

    /// An interface as a generic argument, as in `Box<IShape>`, is opened by nobody. This gives the type that `value`,
    /// a variant of the type `ty`, holds; any other type is given back.
    fn held_type(&mut self, value: Value, ty: Ty) -> Ty {
        match self.model.kind(ty) {
            TyKind::Associated(member @ DeclRef { args: [around @ .., this], .. }) => {
                let args = [around, &[self.held_type(value, *this)]].concat();
                self.model.associated(DeclRef { args: self.model.alloc_slice(&args), ..member })
            }
            _ if self.model.is_interface(ty) => {
                let (tag, opener) = (self.tag_of(value), Opener::Given(self.frame.tags.len() as u32));
                self.frame.tags.push(tag);
                self.model.intern(TyKind::Opened(ty, opener))
            }
            _ => ty,
        }
    }

    /// Where a requirement is asked of an interface itself, asks it of what the first such argument holds.
    pub(super) fn open_implementer(&mut self, callee: DeclRef<'a>, operands: &mut [Operand<'a>]) -> DeclRef<'a> {
        let is_unopened = |this: &Ty| self.model.is_interface(self.variant_root(*this));
        let Some(this) = self.model.implementer(callee).filter(is_unopened) else { return callee };
        let own_type = self.model.owner(callee.decl).map(|interface| self.model.self_type(interface));
        let (mut args, mut opened) = (callee.args.to_vec(), None);
        for (param, operand) in self.model.signature(callee.decl).all().zip(operands) {
            if Some(param.ty) == own_type {
                self.box_operand(operand, this);
                operand.ty = *opened.get_or_insert_with(|| {
                    let value = self.read(&operand.place);
                    operand.place = Place::Read(value, Box::new(operand.place.clone()));
                    self.held_type(value, this)
                });
            }
        }
        match (opened, own_type.map(|own| self.model.kind(own))) {
            (Some(opened), Some(TyKind::Param(_, position))) => args[position as usize] = opened,
            _ => {
                let name = self.model.show(this);
                self.error(format!(
                    "no value here says which type this `{name}` is, so its static members are unknown"
                ));
            }
        }
        DeclRef { args: self.model.alloc_slice(&args), ..callee }
    }

    /// Makes a real interface value of an operand that was kept as the type that it holds.
    pub(super) fn box_operand(&mut self, operand: &mut Operand<'a>, declared: Ty) {
        if self.model.is_interface(declared) && !self.is_variant(operand.ty) {
            let value = self.read(&operand.place);
            *operand = Operand { place: Place::Value(self.erase(value, operand.ty, declared)), ty: declared };
        }
    }

    pub(super) fn erase_expr(&mut self, value: &Expr<'a>, interface: Ty) -> Value {
        let (ty, value) = self.evaluate_held(value);
        let interface = self.concrete(interface);
        self.erase(value, ty, interface)
    }

    pub(super) fn erase(&mut self, value: Value, from: Ty, interface: Ty) -> Value {
        if self.representative(from) == interface {
            return value;
        }
        let from = self.held_type(value, from);
        let operand = Operand { place: Place::Value(value), ty: from };
        let dispatched = self.dispatch(Action::Erase, &[from, interface], &[operand], interface);
        dispatched.unwrap_or_else(|| self.wrap(value, interface, from))
    }

    pub(super) fn settled(&mut self, ty: Ty, opened: Ty, holds: Ty) -> Ty {
        self.replaced(ty, &[(opened, holds)])
    }

    /// A value of the type `boxed`, as that type is when `opened` is `holds`.
    pub(super) fn unbox(&mut self, value: Value, boxed: Ty, opened: Ty, holds: Ty) -> Value {
        self.recast(value, boxed, (opened, holds), Direction::Unbox)
    }

    /// The reverse of [`Self::unbox`].
    pub(super) fn rebox(&mut self, value: Value, boxed: Ty, opened: Ty, holds: Ty) -> Value {
        self.recast(value, boxed, (opened, holds), Direction::Box)
    }

    fn recast(&mut self, value: Value, boxed: Ty, (opened, holds): (Ty, Ty), direction: Direction) -> Value {
        let boxed = self.model.without_conditional(boxed);
        let plain = self.settled(boxed, opened, holds);
        match direction {
            _ if plain == boxed => value,
            Direction::Box if self.variant_root(boxed) == opened => self.wrap(value, boxed, holds),
            Direction::Unbox if self.variant_root(boxed) == opened => self.unwrap(value, boxed, holds),
            _ => {
                let (to, types) = (
                    self.ir_type(if direction == Direction::Box { boxed } else { plain }),
                    self.model.stored_types(boxed),
                );
                if types.is_empty() && self.module.defs.types.part_count(to) != Some(0) {
                    return self.fail(
                        to,
                        format!("a `{}` cannot pass through a call on an interface value", self.model.show(boxed)),
                    );
                }
                let is_bare_pointer = direction == Direction::Box && self.model.is_optional_pointer(plain);
                let parts =
                    if is_bare_pointer { [value, self.is_not_null(value)][..].into() } else { self.parts(value) };
                let parts = parts.into_iter().zip(types.into_iter().cycle());
                let parts: Vec<_> = parts.map(|(part, ty)| self.recast(part, ty, (opened, holds), direction)).collect();
                self.construct(&parts, to)
            }
        }
    }

    fn evaluate_held(&mut self, value: &Expr<'a>) -> (Ty, Value) {
        self.unboxed(value).unwrap_or_else(|| {
            let lowered = self.value(value);
            (self.concrete(value.ty), lowered)
        })
    }

    pub(super) fn is_expr(&mut self, value: Option<&Expr<'a>>, from: Ty, to: Ty) -> Value {
        let evaluated = value.map(|value| self.evaluate_held(value));
        let (from, to) = (evaluated.map_or_else(|| self.concrete(from), |evaluated| evaluated.0), self.concrete(to));
        let from = evaluated.filter(|_| from != to).map_or(from, |(_, value)| self.held_type(value, from));
        self.test_type(from, to)
    }

    /// Whether the tag of `from` alone says if it is `to`.
    fn is_told_by_tag(&self, from: Ty, to: Ty) -> bool {
        matches!(self.model.kind(from), TyKind::Opened(..)) && !self.is_variant(to) && !self.is_open(to)
    }

    pub(super) fn test_type(&mut self, from: Ty, to: Ty) -> Value {
        if self.is_told_by_tag(from, to) {
            let (tag, wanted) = (self.tag_for(from), self.tag_value(self.interface_of(from), to));
            return self.compare(Compare::Equal, tag, wanted);
        }
        (from != to).then(|| self.dispatch(Action::Is, &[from, to], &[], Ty::BOOL)).flatten().unwrap_or_else(|| {
            let is_so = from == to || self.model.is_interface(to) && self.model.conforms(from, to);
            self.module.defs.int(Scalar::Bool, is_so.into())
        })
    }

    pub(super) fn as_expr(&mut self, value: &Expr<'a>, optional: Ty) -> Value {
        let ((from, value), optional) = (self.evaluate_held(value), self.concrete(optional));
        self.cast(value, from, optional)
    }

    pub(super) fn cast(&mut self, value: Value, from: Ty, optional: Ty) -> Value {
        let (to, lowered) = (self.model.stored_types(optional)[0], self.ir_type(optional));
        let from = if from == to { from } else { self.held_type(value, from) };
        let operand = Operand { place: Place::Value(value), ty: from };
        if from != to
            && !self.is_told_by_tag(from, to)
            && let Some(dispatched) = self.dispatch(Action::As, &[from, optional], &[operand], optional)
        {
            return dispatched;
        }
        let is_so = self.test_type(from, to);
        let held = match self.module.defs.as_number(is_so).map(Number::is_true) {
            Some(false) => return self.module.defs.zero(lowered),
            _ if from == to => value,
            _ if self.model.is_interface(to) => self.erase(value, from, to),
            _ => self.unwrap(value, from, to),
        };
        self.construct(&[held, is_so], lowered)
    }
}
