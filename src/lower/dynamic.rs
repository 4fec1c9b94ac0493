//! Using interface values. Where the type held is known, it is used directly; elsewhere a call becomes a switch over
//! the types that the value may hold.

use super::Lowerer;
use super::passing::Operand;
use super::places::{Binding, Place, Step};
use crate::ir::{Builder, Compare, Id, Number, Scalar, TypeId, Value};
use crate::model::tree::{Expr, ExprKind, LocalId};
use crate::model::{DeclId, DeclRef, Mode, Opener, Ty, TyKind};
use crate::syntax::attributes::AttributeKind;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Box,
    Unbox,
}

impl<'a> Lowerer<'_, 'a> {
    /// Evaluates an interface-typed `expr` as the type that it holds, if that is known; else evaluates nothing.
    pub(super) fn unboxed(&mut self, expr: &Expr<'a>) -> Option<(Ty, Value)> {
        match expr.kind {
            ExprKind::Local(local) => match self.frame.bindings[local.index()] {
                Some(Binding::Unboxed(holds, value)) => Some((holds, value)),
                _ => None,
            },
            ExprKind::Erase(inner) => self.unboxed(inner).or_else(|| {
                let ty = self.concrete(inner.ty);
                (!self.is_union(ty)).then(|| (ty, self.value(inner)))
            }),
            _ => None,
        }
    }

    pub(super) fn define_unboxed(&mut self, local: LocalId, holds: Ty, value: Value) {
        let interface = self.concrete(self.local(local).ty);
        if self.local(local).needs_storage {
            let boxed = self.erase(value, holds, interface);
            return self.define_local(local, boxed);
        }
        self.name(value, self.local(local).name);
        self.bind(local, Binding::Unboxed(holds, value));
        self.frame.opened.push((self.checker.types.intern(TyKind::Opened(interface, Opener::Local(local, 0))), holds));
    }

    pub(super) fn open(&mut self, value: &Expr<'a>, opened: Ty) -> Place<'a> {
        let opened = self.checker.substitute(opened, self.frame.args);
        if let Some((holds, value)) = self.unboxed(value) {
            self.frame.opened.push((opened, holds));
            return Place::Value(value);
        }
        let place = self.place(value);
        if !place.has_accessors() && self.is_union(opened) {
            self.save_tag(opened, &place);
        }
        place
    }

    /// The interface value may be gone, or hold another type, by the time that a call depends on `opened`.
    fn save_tag(&mut self, opened: Ty, place: &Place<'a>) {
        let variable = self.frame.tags.get(&opened).copied().unwrap_or_else(|| self.outermost_variable(TypeId::U32));
        self.frame.tags.insert(opened, variable);
        let boxed = self.read(place);
        let tag = self.tag_of(boxed);
        self.store(variable, tag);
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

    pub(super) fn erase_expr(&mut self, value: &Expr<'a>, interface: Ty) -> Value {
        let (ty, value) = self.evaluate_held(value);
        let interface = self.concrete(interface);
        self.erase(value, ty, interface)
    }

    pub(super) fn erase(&mut self, value: Value, from: Ty, interface: Ty) -> Value {
        if !self.is_union(from) {
            return self.box_value(value, interface, from);
        }
        if self.representative(from) == interface {
            return value;
        }
        let tag = self.tag_of(value);
        self.for_each_variant(tag, from, interface, |lowerer, owner, held| {
            let inner = lowerer.unbox_value(value, from, owner);
            lowerer.erase(inner, held, interface)
        })
    }

    /// Runs `lower` for whichever owner and held type a `ty` with this tag has; its values are of the type `result`.
    fn for_each_variant(
        &mut self,
        tag: Value,
        ty: Ty,
        result: Ty,
        mut lower: impl FnMut(&mut Self, Ty, Ty) -> Value,
    ) -> Value {
        let (union, result) = (self.union(ty), self.ir_type(result));
        if union.variants.is_empty() {
            return self.no_implementer(ty, result);
        }
        let interface = self.checker.types.as_named(self.interface_of(ty)).map(|named| self.checker.decls[named.decl]);
        if let Some(interface) =
            interface.filter(|decl| union.variants.len() > 1 && decl.ast.has_attribute(AttributeKind::Specialize))
        {
            self.error(format!(
                "`{}` is marked `[Specialize]`, but which type it holds here is known only at run time",
                interface.name
            ));
        }
        let tags: Vec<_> = union.variants.iter().map(|variant| variant.tag).collect();
        self.choose(tag, &tags, result, |lowerer, index| {
            lower(lowerer, union.variants[index].owner, union.variants[index].held)
        })
    }

    /// Makes the call if its generic arguments name the type that some interface value holds.
    pub(super) fn dispatch(&mut self, callee: DeclRef<'a>, operands: &mut [Operand<'a>]) -> Option<Value> {
        let callee = self.open_implementer(callee, operands);
        let opened = callee.args.iter().find_map(|&arg| self.checker.types.find_opened(arg))?;
        let result = self.checker.signature(callee.decl).result;
        let result = self.checker.substitute(result, callee.args);
        let Some(tag) = self.tag_for(opened, callee.decl, operands) else {
            let result = self.ir_type(result);
            return Some(self.unknown_type(opened, result));
        };
        Some(self.for_each_variant(tag, opened, result, |lowerer, holds, _| {
            let args: Vec<_> = callee.args.iter().map(|&arg| lowerer.settled(arg, opened, holds)).collect();
            let unboxed = |operand: &Operand<'a>| match lowerer.settled(operand.ty, opened, holds) {
                ty if ty == operand.ty => operand.clone(),
                ty => Operand {
                    place: Place::Part(
                        Box::new(operand.place.clone()),
                        Step::Unbox { boxed: operand.ty, opened, holds },
                    ),
                    ty,
                },
            };
            let operands = operands.iter().map(unboxed).collect();
            let value = lowerer.invoke(DeclRef { args: lowerer.checker.alloc_slice(&args), ..callee }, operands);
            lowerer.rebox(value, result, opened, holds)
        }))
    }

    /// In `Box<IShape>` the generic argument is the interface itself; its requirements are asked of what `this` holds.
    fn open_implementer(&mut self, callee: DeclRef<'a>, operands: &mut [Operand<'a>]) -> DeclRef<'a> {
        let Some(interface) = self.checker.implementer(callee).filter(|&this| self.checker.is_interface(this)) else {
            return callee;
        };
        let opened = self.checker.types.intern(TyKind::Opened(interface, Opener::Temporary(0)));
        let position = callee.args.iter().position(|&arg| arg == interface).unwrap_or(0);
        let mut args = callee.args.to_vec();
        args[position] = opened;
        for (param, operand) in self.checker.signature(callee.decl).all().zip(operands) {
            if self.checker.substitute(param.ty, &args) == opened {
                self.box_operand(operand, interface);
                operand.ty = opened;
            }
        }
        DeclRef { args: self.checker.alloc_slice(&args), ..callee }
    }

    /// Makes a real interface value of an operand that was kept as the type that it holds.
    pub(super) fn box_operand(&mut self, operand: &mut Operand<'a>, declared: Ty) {
        if self.checker.is_interface(declared) && !self.is_union(operand.ty) {
            let value = self.read(&operand.place);
            *operand = Operand { place: Place::Value(self.erase(value, operand.ty, declared)), ty: declared };
        }
    }

    /// The tag that says which type `opened` is in a call.
    fn tag_for(&mut self, opened: Ty, callee: DeclId, operands: &[Operand<'a>]) -> Option<Value> {
        let modes = self.checker.signature(callee).all().map(|param| param.mode).chain(std::iter::repeat(Mode::In));
        let inputs: Vec<_> = operands.iter().zip(modes).filter(|it| it.1 != Mode::Out).map(|it| it.0).collect();
        if let Some(carrier) = inputs.iter().find(|operand| self.union_root(operand.ty) == opened) {
            let boxed = self.read(&carrier.place);
            return Some(self.tag_of(boxed));
        }
        // An argument such as an `Optional<T>` has no tag, but was made when the tag was saved.
        let was_made_earlier = inputs.iter().any(|operand| self.checker.types.find_opened(operand.ty).is_some());
        let saved = if was_made_earlier { self.saved_tag(opened) } else { None };
        saved.or_else(|| self.present_tag(opened))
    }

    fn saved_tag(&mut self, opened: Ty) -> Option<Value> {
        self.frame.tags.get(&opened).copied().map(|saved| self.build().load(saved))
    }

    /// Keeps count as the checker does, so that a type taken before the assignment is not looked for in the variable.
    pub(super) fn note_assignment(&mut self, target: &Expr<'a>) {
        if let ExprKind::Local(local) = target.kind
            && self.local(local).assignments > 0
        {
            *self.frame.assignments.entry(local).or_default() += 1;
        }
    }

    /// For a type that is named here, as in `shape.Point`.
    fn present_tag(&mut self, opened: Ty) -> Option<Value> {
        // In a field's default, the variable is some other function's.
        let is_given = self.frame.args.iter().any(|&arg| self.checker.types.find_opened(arg).is_some());
        let is_replaced = |local, before| self.frame.assignments.get(&local).is_some_and(|&count| count > before);
        let local = match self.checker.types[opened] {
            TyKind::Opened(_, Opener::Local(local, before)) if !is_given && !is_replaced(local, before) => local,
            _ => return self.saved_tag(opened),
        };
        let boxed = match (*self.frame.bindings.get(local.index())?)? {
            Binding::Address(pointer) => self.build().load(pointer),
            Binding::Value(value) => value,
            Binding::Unboxed(..) => return None,
        };
        Some(self.tag_of(boxed))
    }

    /// A value of a type such as `shape.Point` that has its tag and nothing else yet.
    pub(super) fn blank_value(&mut self, ty: Ty) -> Value {
        let lowered = self.ir_type(ty);
        let zero = self.module.defs.zero(lowered);
        let opened = self.union_root(ty);
        match self.present_tag(opened) {
            Some(tag) => self.with_tag(zero, tag),
            None => self.unknown_type(opened, lowered),
        }
    }

    fn unknown_type(&mut self, opened: Ty, result: TypeId) -> Value {
        let name = self.checker.show(opened);
        self.fail(
            result,
            format!("no value here says which type `{name}` is; keep the interface value in a `let` and use that"),
        )
    }

    fn settled(&mut self, ty: Ty, opened: Ty, holds: Ty) -> Ty {
        self.checker.rewrite(ty, &|part, _| (part == opened).then_some(holds))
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
        let boxed = self.checker.without_conditional(boxed);
        let plain = self.settled(boxed, opened, holds);
        match direction {
            _ if plain == boxed => value,
            Direction::Box if self.union_root(boxed) == opened => self.box_value(value, boxed, holds),
            Direction::Unbox if self.union_root(boxed) == opened => self.unbox_value(value, boxed, holds),
            _ => {
                let (to, types) = (
                    self.ir_type(if direction == Direction::Box { boxed } else { plain }),
                    self.checker.stored_types(boxed),
                );
                if types.is_empty() && self.module.defs.types.part_count(to) != Some(0) {
                    return self.fail(
                        to,
                        format!("a `{}` cannot pass through a call on an interface value", self.checker.show(boxed)),
                    );
                }
                let is_bare_pointer = direction == Direction::Box && self.checker.is_optional_pointer(plain);
                let parts =
                    if is_bare_pointer { [value, self.is_not_null(value)][..].into() } else { self.parts(value) };
                let parts = parts.into_iter().zip(types.into_iter().cycle());
                let parts: Vec<_> = parts.map(|(part, ty)| self.recast(part, ty, (opened, holds), direction)).collect();
                self.construct(&parts, to)
            }
        }
    }

    pub(super) fn is_expr(&mut self, value: Option<&Expr<'a>>, from: Ty, to: Ty) -> Value {
        let evaluated = value.map(|value| self.evaluate_held(value));
        let (from, to) = (evaluated.map_or_else(|| self.concrete(from), |evaluated| evaluated.0), self.concrete(to));
        self.test_type(evaluated.map(|evaluated| evaluated.1), from, to)
    }

    fn evaluate_held(&mut self, value: &Expr<'a>) -> (Ty, Value) {
        self.unboxed(value).unwrap_or_else(|| {
            let lowered = self.value(value);
            (self.concrete(value.ty), lowered)
        })
    }

    fn test_type(&mut self, value: Option<Value>, from: Ty, to: Ty) -> Value {
        let is_so = match value.filter(|_| self.is_union(from) && from != to) {
            Some(boxed) => {
                let (union, tag) = (self.union(from), self.tag_of(boxed));
                let mut is_so = self.module.defs.number(Number::from_bool(false));
                for (index, variant) in union.variants.iter().filter(|variant| variant.held == to).enumerate() {
                    let wanted = self.module.defs.int(Scalar::U32, variant.tag.into());
                    let is_this = self.compare(Compare::Equal, tag, wanted);
                    is_so = if index == 0 { is_this } else { self.binary(crate::ir::Binary::Or, is_so, is_this) };
                }
                return is_so;
            }
            None => from == to || self.checker.is_interface(to) && self.checker.conforms(from, to),
        };
        self.module.defs.number(Number::from_bool(is_so))
    }

    pub(super) fn as_expr(&mut self, value: &Expr<'a>, optional: Ty) -> Value {
        let ((from, value), optional) = (self.evaluate_held(value), self.concrete(optional));
        let (to, lowered) = (self.checker.stored_types(optional)[0], self.ir_type(optional));
        let is_so = self.test_type(Some(value), from, to);
        if self.module.defs.as_number(is_so).is_some_and(|known| !known.is_true()) {
            return self.module.defs.zero(lowered);
        }
        let held = if from == to {
            value
        } else if self.checker.is_interface(to) {
            self.erase(value, from, to)
        } else {
            let owner =
                self.union(from).variants.iter().find(|variant| variant.held == to).map_or(to, |variant| variant.owner);
            self.unbox_value(value, from, owner)
        };
        self.construct(&[held, is_so], lowered)
    }
}
