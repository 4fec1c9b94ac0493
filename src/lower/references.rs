//! `ref` accessors and functions that return a `Ref`. The address space of their result depends on the caller's, so
//! their bodies are written out in place. Most targets cannot keep an address in a variable, so a body that branches
//! notes which `return` it took, with that one's indices, and the caller works the address out again.

use super::Lowerer;
use super::calls::{MAX_INLINED_DEPTH, innermost};
use super::passing::{Operand, Passed, Receiver};
use super::places::{Place, Step};
use crate::check::Witness;
use crate::ir::{Access, BufferOp, Compare, Id, Op, RegionId, Resource, Scalar, Space, Type, TypeId, Value};
use crate::model::DeclRef;
use crate::model::tree::{Expr, JumpId, Stmt, StmtKind};

/// The `return`s of the branching body that is being written out.
pub struct Returns<'a> {
    /// Holds the number of the one that was taken.
    selector: Value,
    /// Where the body's block lies, and how many values the function had before it.
    outside: RegionId,
    earlier_values: usize,
    places: Vec<Place<'a>>,
    /// Numbers made inside the body, each with the variable that keeps it.
    kept: Vec<(Value, Value)>,
}

/// No body has so many constructs of its own.
fn whole_body() -> JumpId {
    JumpId::from_index(1 << 30)
}

impl<'a> Lowerer<'_, 'a> {
    /// The place that a `ref` accessor or a `__ref` function gives.
    pub(super) fn reference(&mut self, accessor: DeclRef<'a>, mut operands: Vec<Operand<'a>>) -> Place<'a> {
        let (decl, signature) = (self.model.decl(accessor.decl), self.model.signature(accessor.decl));
        let pointee = self.model.substitute(signature.result, accessor.args);
        let pointee = self.ir_type(pointee);
        let intrinsic = decl.ast.intrinsic_op().filter(|_| decl.is_library());
        if let Some(Operand { place: receiver @ Place::Pointer(_), .. }) = operands.first_mut()
            && signature.this.is_some()
            && self.is_read_only(receiver)
            && self.model.body(accessor.decl).is_some_and(|body| body.locals[0].is_written)
        {
            *receiver = Place::Value(self.read(receiver));
        }
        let passed =
            self.pass(accessor, &operands, if intrinsic.is_some() { Receiver::Operation } else { Receiver::Reference });
        if let Some(name) = intrinsic {
            let space = match (Op::from_name(name), self.kind_of(passed.values[0])) {
                (Some(Op::Buffer(BufferOp::Element)), Type::Resource(Resource::Buffer(buffer)))
                    if buffer.access == Access::Read =>
                {
                    Space::ReadOnlyStorage
                }
                (Some(Op::Texture(_)), _) => Space::Image,
                _ => Space::Storage,
            };
            let pointer = self.module.defs.types.pointer(space, pointee);
            return Place::Pointer(self.intrinsic(name, &passed.values, pointer));
        }
        // Its address space depends on the caller's, so it is written out in place.
        let body = match self.model.witness(accessor, self.code.span) {
            Witness::Forward(body) => Some(body),
            Witness::Default | Witness::Missing(_) => self.model.body(accessor.decl),
        };
        let is_direct = self.code.inlined < MAX_INLINED_DEPTH && !accessor.args.iter().any(|&arg| self.is_variant(arg));
        let Some(body) = body.filter(|_| is_direct) else {
            let problem = "not supported: a `ref` accessor that recurses or belongs to an interface value";
            return Place::Value(self.fail(pointee, problem));
        };
        let is_simple = |statement: &Stmt| matches!(statement.kind, StmtKind::Let(..) | StmtKind::Expr(_));
        let place = self.in_callee(accessor, &body, &passed, |lowerer| match innermost(&body.root) {
            [before @ .., Stmt { kind: StmtKind::Return(Some(target)), .. }] if before.iter().all(is_simple) => {
                before.iter().for_each(|statement| lowerer.statement(statement));
                lowerer.addressed(target)
            }
            _ => lowerer.chosen_place(&body.root, pointee),
        });
        self.copy_back(&passed.copies);
        self.through_copies(place, operands, &passed)
    }

    /// `place` may lie in the copy that was made of an operand without an address, such as a property.
    fn through_copies(&self, place: Place<'a>, operands: Vec<Operand<'a>>, passed: &Passed<'a>) -> Place<'a> {
        let is_local = |value| matches!(self.kind_of(value), Type::Pointer(Space::Function, _));
        let is_copied =
            |(value, place): &(Value, Place)| is_local(*value) && !matches!(place, Place::Pointer(_) | Place::Value(_));
        let places = operands.into_iter().map(|operand| operand.place);
        let copies: Vec<_> = passed.values.iter().copied().zip(places).filter(is_copied).collect();
        let is_elsewhere = matches!(place, Place::Pointer(pointer) if !is_local(pointer));
        if copies.is_empty() || is_elsewhere { place } else { Place::InCopies(Box::new(place), copies) }
    }

    fn chosen_place(&mut self, body: &Stmt<'a>, pointee: TypeId) -> Place<'a> {
        let first = self.module.defs.int(Scalar::I32, 0);
        let (selector, outside) = (self.temporary(first), self.code.region);
        let earlier_values = self.code.function.locals.len();
        self.frame.returns = Some(Returns { selector, outside, earlier_values, places: Vec::new(), kept: Vec::new() });
        self.breakable(whole_body(), &[], |lowerer| {
            lowerer.statement(body);
            if lowerer.code.is_reached {
                lowerer.error("this accessor can reach its end without returning a place");
            }
        });
        self.code.is_reached = true;
        let Some(mut returns) = self.frame.returns.take().filter(|it| !it.places.is_empty() && !self.has_failed())
        else {
            return Place::Value(self.module.defs.undefined(pointee));
        };
        let mut places = std::mem::take(&mut returns.places);
        for place in &mut places {
            self.for_each_value(place, &mut |lowerer, value| *value = lowerer.made_again(*value, &returns));
        }
        match <[_; 1]>::try_from(places) {
            Ok([only]) => only,
            Err(places) => Place::Choice(self.build().load(selector), places),
        }
    }

    /// `return target`, in a body that [`Self::chosen_place`] is writing out.
    pub(super) fn return_place(&mut self, target: &Expr<'a>) {
        let mut place = self.addressed(target);
        let Some(mut returns) = self.frame.returns.take() else { return };
        self.for_each_value(&mut place, &mut |lowerer, value| lowerer.keep(*value, &mut returns));
        let number = self.module.defs.int(Scalar::I32, returns.places.len() as i128);
        self.store(returns.selector, number);
        returns.places.push(place);
        self.frame.returns = Some(returns);
        self.jump(whole_body(), false);
    }

    fn for_each_value(&mut self, place: &mut Place<'a>, visit: &mut impl FnMut(&mut Self, &mut Value)) {
        match place {
            Place::Value(value) | Place::Pointer(value) => visit(self, value),
            Place::LaidOut(place) => visit(self, &mut place.base),
            Place::Read(value, inner) | Place::Part(inner, Step::Element(value)) => {
                visit(self, value);
                self.for_each_value(inner, visit);
            }
            Place::Part(inner, _) => self.for_each_value(inner, visit),
            Place::Accessors(_, operands) => {
                operands.iter_mut().for_each(|it| self.for_each_value(&mut it.place, visit))
            }
            Place::Choice(selector, places) => {
                visit(self, selector);
                places.iter_mut().for_each(|place| self.for_each_value(place, visit));
            }
            Place::InCopies(inner, copies) => {
                self.for_each_value(inner, visit);
                for (copy, original) in copies {
                    visit(self, copy);
                    self.for_each_value(original, visit);
                }
            }
        }
    }

    fn is_made_inside(value: Value, returns: &Returns) -> bool {
        matches!(value, Value::Local(local) if local.index() >= returns.earlier_values)
    }

    /// Stores whatever [`Self::made_again`] will need for `value`.
    fn keep(&mut self, value: Value, returns: &mut Returns<'a>) {
        let is_fixed = |part: &Type| matches!(part, Type::Resource(_) | Type::Pointer(..));
        let ty = self.type_of(value);
        if !Self::is_made_inside(value, returns) {
            return;
        }
        if matches!(self.kind_of(value), Type::Pointer(Space::Device, _))
            || !self.module.defs.types.contains(ty, &is_fixed)
        {
            // The variable goes in front of the block, which is the last thing outside so far.
            let inside = std::mem::replace(&mut self.code.region, returns.outside);
            let block = self.code.function.regions[returns.outside].insts.pop();
            let variable = self.build().variable(ty);
            self.code.function.regions[returns.outside].insts.extend(block);
            self.code.region = inside;
            self.build().store(variable, value);
            return returns.kept.push((value, variable));
        }
        let is_step = |op: &Op| {
            matches!(op, Op::FieldPointer(_) | Op::ElementPointer | Op::Load | Op::Extract(_) | Op::ExtractDynamic)
                || matches!(op, Op::Buffer(BufferOp::Element | BufferOp::Contents))
        };
        match self.code.function.definition(value).filter(|inst| is_step(&inst.op)).map(|inst| inst.args.clone()) {
            Some(args) => args.iter().for_each(|&arg| self.keep(arg, returns)),
            None => self.error("an accessor that branches can return only a place that outlives it"),
        }
    }

    fn made_again(&mut self, value: Value, returns: &Returns<'a>) -> Value {
        if let Some(&(_, variable)) = returns.kept.iter().find(|entry| entry.0 == value) {
            return self.build().load(variable);
        }
        let inst = self.code.function.definition(value).filter(|_| Self::is_made_inside(value, returns));
        let Some((op, args)) = inst.map(|inst| (inst.op.clone(), inst.args.clone())) else { return value };
        let (args, ty): (Vec<_>, _) =
            (args.iter().map(|&arg| self.made_again(arg, returns)).collect(), self.type_of(value));
        self.build().value(op, &args, ty)
    }

    /// Does `act` to the one of `places` that `selector` counts to.
    pub(super) fn for_chosen(
        &mut self,
        selector: Value,
        places: &[Place<'a>],
        act: &mut dyn FnMut(&mut Self, &Place<'a>) -> Option<Value>,
    ) -> Option<Value> {
        let (last, others) = places.split_last()?;
        if others.is_empty() {
            return act(self, last);
        }
        let number = self.module.defs.int(Scalar::I32, others.len() as i128);
        let is_last = self.compare(Compare::Equal, selector, number);
        self.branch(
            is_last,
            |lowerer, is_last| if is_last { act(lowerer, last) } else { lowerer.for_chosen(selector, others, act) },
        )
    }
}
