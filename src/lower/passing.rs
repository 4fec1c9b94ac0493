//! Arguments: how each is evaluated, and whether the callee gets a value, an address or a copy.

use smallvec::SmallVec;

use super::Lowerer;
use super::functions::Passing;
use super::numeric::Values;
use super::places::{Place, Step, is_immutable};
use crate::ir::{Op, Resource, Space, Type, TypeId, Value};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Mode, Ty};
use crate::syntax::modifiers::ModifierKind;

#[derive(Clone)]
pub struct Operand<'a> {
    pub place: Place<'a>,
    /// Not the parameter's type where that is an interface and the value is known to hold this.
    pub ty: Ty,
}

/// Arguments as the callee receives them.
#[derive(Default)]
pub struct Passed<'a> {
    pub values: Values,
    pub passing: SmallVec<[Passing; 4]>,
    /// Copies that go back to their place after the call.
    pub copies: Vec<(Value, Place<'a>)>,
}

/// What takes the arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Function,
    Operation,
    /// A body that is written out in place, and whose result may point into an argument.
    Reference,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn operands(&mut self, callee: DeclId, args: &[Expr<'a>]) -> Vec<Operand<'a>> {
        let modes = self.model.signature(callee).all().map(|param| param.mode).chain(std::iter::repeat(Mode::In));
        let mut operands = Vec::with_capacity(args.len());
        for (arg, mode) in args.iter().zip(modes) {
            self.for_each_element(arg, |lowerer, element| operands.push(lowerer.operand(element, mode)));
        }
        operands
    }

    fn operand(&mut self, arg: &Expr<'a>, mode: Mode) -> Operand<'a> {
        let place = match (mode, arg.kind) {
            (Mode::Out | Mode::InOut, ExprKind::Convert(inner)) => {
                let place = self.place(inner);
                Place::Part(Box::new(place), Step::Convert(self.lower_type(inner.ty), self.lower_type(arg.ty)))
            }
            (Mode::Out | Mode::InOut, _) => self.place(arg),
            (Mode::Ref | Mode::ConstRef, _) => self.addressed(arg),
            (Mode::In, _) => {
                if let Some((ty, value)) = self.unboxed(arg) {
                    return Operand { place: Place::Value(value), ty };
                }
                let place = self.place(arg);
                if self.stays_in_memory(&place, arg.ty) { place } else { Place::Value(self.read(&place)) }
            }
        };
        Operand { place, ty: self.concrete(arg.ty) }
    }

    /// An array that cannot change need not be copied, and an atomic must not be.
    pub(super) fn stays_in_memory(&mut self, place: &Place<'a>, ty: Ty) -> bool {
        let Place::Pointer(pointer) = *place else { return false };
        let Type::Pointer(space, pointee) = self.kind_of(pointer) else { return false };
        let is_aggregate = matches!(self.module.defs.types[pointee], Type::Struct(_) | Type::Array(..));
        if !is_aggregate || matches!(space, Space::Function | Space::Private) {
            return false;
        }
        let ty = self.concrete(ty);
        *self.types.staying_in_memory.entry((self.type_of(pointer), ty)).or_insert_with(|| match is_immutable(space) {
            true => self.module.defs.types.contains(pointee, &|part| matches!(part, Type::Array(..))),
            false => self.model.holds_atomic(ty),
        })
    }

    pub(super) fn pass(&mut self, callee: DeclRef<'a>, operands: &[Operand<'a>], receiver: Receiver) -> Passed<'a> {
        let is_intrinsic = receiver == Receiver::Operation;
        let (signature, mut passed) = (self.model.signature(callee.decl), Passed::default());
        let takes_rest = signature.params.last().is_some_and(|last| last.ty == Ty::REST);
        let has_body = self.model.has_body(callee.decl);
        let mut params = signature.all();
        for (index, operand) in operands.iter().enumerate() {
            let param = params.next();
            if param.is_none() && !takes_rest {
                break;
            }
            let (mode, declared) = param.map_or((Mode::In, Ty::REST), |param| (param.mode, param.ty));
            let address = match (mode, &operand.place) {
                (Mode::In, &Place::Pointer(pointer)) => {
                    (!is_intrinsic && self.stays_in_memory(&operand.place, operand.ty)).then_some(pointer)
                }
                (Mode::In, _) => None,
                (Mode::Ref | Mode::ConstRef, &Place::Pointer(pointer)) => Some(pointer),
                (_, &Place::Pointer(pointer)) if receiver == Receiver::Reference => Some(pointer),
                (_, &Place::Pointer(pointer)) if self.may_pass_directly(pointer, index, operands, is_intrinsic) => {
                    Some(pointer)
                }
                _ => Some(self.copy_in(operand, mode, &mut passed)),
            };
            let value = address.unwrap_or_else(|| self.read(&operand.place));
            if self.type_of(value) == TypeId::VOID && !is_intrinsic {
                self.error("an argument cannot be `void`");
            }
            let declared = self.model.substitute(declared, callee.args);
            let is_unboxed = self.model.is_interface(declared) && !self.is_variant(operand.ty);
            let value = if is_unboxed && address.is_none() { self.hashed_if_string(value) } else { value };
            let is_text = self.module.defs.as_string(value).is_some();
            if operand.ty == Ty::STRING && !is_text && !has_body && !self.model.is_requirement(callee.decl) {
                self.error("this string must be known while compiling; a variable keeps only a string's hash");
            }
            let is_constexpr = || has_body && param.is_some_and(|it| it.ast.has_modifier(ModifierKind::Constexpr));
            let keeps_constant =
                || is_text && !is_intrinsic && (has_body || self.model.is_requirement(callee.decl)) || is_constexpr();
            passed.passing.push(match value {
                _ if address.is_some() => Passing::Address(self.type_of(value)),
                _ if is_unboxed => Passing::Unboxed(operand.ty),
                Value::Constant(constant) if keeps_constant() => Passing::Constant(constant),
                _ => Passing::Value(self.type_of(value)),
            });
            passed.values.push(value);
        }
        passed
    }

    /// `out` and `inout` arguments are copies. Their own address does as well unless the callee might reach the same
    /// memory another way; memory shared between threads is never copied, since that would race.
    fn may_pass_directly(&self, pointer: Value, index: usize, operands: &[Operand<'a>], is_intrinsic: bool) -> bool {
        let Type::Pointer(space, pointee) = self.kind_of(pointer) else { return false };
        let is_query = |part: &Type| matches!(part, Type::Resource(Resource::RayQuery { .. }));
        let overlaps = |(other, operand): (usize, &Operand)| other != index && self.may_reach(&operand.place, pointer);
        match space {
            Space::Function => !operands.iter().enumerate().any(overlaps) && !self.is_component(pointer),
            // No target can copy a ray query.
            Space::Private => self.module.defs.types.contains(pointee, &is_query),
            _ => !is_intrinsic && !self.is_component(pointer),
        }
    }

    /// Whether reading or writing `place` may touch what `pointer` points to. An accessor touches its receiver.
    fn may_reach(&self, place: &Place, pointer: Value) -> bool {
        match place {
            Place::Value(_) | Place::LaidOut(_) => false,
            Place::Pointer(address) => self.code.function.may_overlap(&self.module.defs, pointer, *address),
            Place::Part(whole, _) | Place::Read(_, whole) => self.may_reach(whole, pointer),
            Place::Accessors(_, operands) => operands.iter().any(|operand| self.may_reach(&operand.place, pointer)),
            Place::Choice(_, all) => all.iter().any(|one| self.may_reach(one, pointer)),
            Place::InCopies(place, copies) => {
                self.may_reach(place, pointer) || copies.iter().any(|(_, origin)| self.may_reach(origin, pointer))
            }
        }
    }

    /// A row of a matrix is not contiguous in every layout.
    fn is_component(&self, pointer: Value) -> bool {
        let whole = self
            .code
            .function
            .definition(pointer)
            .filter(|inst| inst.op == Op::ElementPointer)
            .map(|inst| self.kind_of(inst.args[0]));
        matches!(whole, Some(Type::Pointer(_, whole)) if matches!(self.module.defs.types[whole], Type::Matrix { .. }))
    }

    pub(super) fn copy_back(&mut self, copies: &[(Value, Place<'a>)]) {
        for (copy, place) in copies {
            let changed = self.build().load(*copy);
            self.write(place, changed);
        }
    }

    fn copy_in(&mut self, operand: &Operand<'a>, mode: Mode, passed: &mut Passed<'a>) -> Value {
        let copy = match (mode, &operand.place) {
            // A getter is not called for `out`; memory is read, as a callee may leave part of its argument alone.
            (Mode::Out, Place::Accessors(..) | Place::Part(_, Step::Convert(..))) => {
                let ty = self.ir_type(operand.ty);
                self.build().variable(ty)
            }
            _ => {
                let value = self.read(&operand.place);
                self.temporary(value)
            }
        };
        passed.copies.extend(mode.writes().then(|| (copy, operand.place.clone())));
        copy
    }
}
