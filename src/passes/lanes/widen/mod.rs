//! Turns a scalar program into one for a wave. A value that varies becomes a vector with a component for each lane;
//! any other stays a scalar, which holds its first lane. At one lane nothing varies, and this is a plain copy.
//!
//! Whatever has an effect runs only while some lane is active, so a uniform store or load needs no mask.

mod control;
mod guards;
mod routines;
mod waves;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ranges::needless_checks;
use super::routines::{Program, Purity, Routine};
use super::scalarize::Thread;
use super::shapes::{Shape, Shapes};
use super::writer::Writer;
use crate::ir::{
    Arena, Args, Binary, ConstantKind, Decoration, Definitions, ExitKind, Function, FunctionId, InstId, LocalId,
    Number, Op, Scalar, Type, TypeId, Value,
};
use crate::source::Span;

/// Gives what the entry point becomes.
pub fn run(
    defs: &mut Definitions,
    scalars: &Program,
    thread: &Thread,
    lanes: u32,
    program: &mut Program,
) -> FunctionId {
    let functions = &thread.functions;
    // Otherwise the index counts along a row of groups, or the host gives it.
    let threads = thread.cooperates.then(|| thread.group_size.iter().product());
    let entry = *functions.last().expect("an entry point is a function");
    let mut params = FxHashMap::from_iter([(entry, Vec::new())]);
    let mut analysed = Vec::new();
    // A parameter's shape is what all its callers agree on.
    for &id in functions.iter().rev() {
        let (function, Some(own)) = (&scalars.functions[id], params.get(&id)) else { continue };
        let shapes = Shapes::new(defs, scalars, function, own, lanes);
        function.visit_insts(function.body, &mut |_, inst| match inst.op {
            Op::Call(callee) if scalars.routine(callee).is_none() => {
                let given = inst.args.iter().map(|&arg| shapes.of(defs, arg));
                let known = params.entry(callee).or_insert_with(|| given.clone().collect());
                known.iter_mut().zip(given).for_each(|(known, shape)| *known = known.join(shape));
            }
            _ => {}
        });
        analysed.push((id, shapes));
    }
    let mut callees = FxHashMap::default();
    for (id, shapes) in analysed.iter().rev() {
        let source = &scalars.functions[*id];
        let mut function = Function::new(source.name.clone(), TypeId::VOID, source.span);
        function.decorations.extend(source.decorations.iter().filter(|it| **it == Decoration::NoInline).cloned());
        let needless = needless_checks(defs, scalars, source, threads);
        let mut out = Writer::new(defs, &mut function, program);
        let mask_type = out.defs.types.vector(Scalar::Bool, lanes as u8);
        let mask = out.filled(mask_type, Number::from_bool(true));
        let (values, landings, idle) = (source.locals.table(None), FxHashMap::default(), ExitKind::Return);
        let mut widener = Widener {
            scalars,
            source,
            shapes,
            needless,
            callees: &callees,
            lanes,
            out,
            values,
            mask,
            everyone: mask,
            landings,
            idle,
            loops: 0,
        };
        widener.take_parameters(*id != entry);
        widener.body();
        callees.insert(*id, (program.functions.push(function), params.remove(id).unwrap_or_default()));
    }
    callees[&entry].0
}

struct Widener<'a> {
    scalars: &'a Program,
    source: &'a Function,
    shapes: &'a Shapes,
    /// The bounds checks that cannot fail.
    needless: FxHashSet<InstId>,
    /// What each function became, and the shapes of its parameters.
    callees: &'a FxHashMap<FunctionId, (FunctionId, Vec<Shape>)>,
    lanes: u32,
    out: Writer<'a>,
    values: Arena<LocalId, Option<Value>>,
    /// The active lanes.
    mask: Value,
    /// A mask that is known to hold all the lanes that have a thread.
    everyone: Value,
    landings: FxHashMap<ExitKind, control::Landing>,
    /// The jump to the nearest place where other lanes wait, for when none is left here.
    idle: ExitKind,
    /// How many loops are around the region in hand.
    loops: u32,
}

impl Widener<'_> {
    fn take_parameters(&mut self, takes_mask: bool) {
        for param in &self.source.params {
            let (ty, name) = (self.widened_type(param.local), self.source.locals[param.local].name.clone());
            self.values[param.local] = Some(self.out.function.add_param(ty, name, Vec::new(), param.span));
        }
        if takes_mask && self.lanes > 1 {
            let ty = self.out.type_of(self.mask);
            self.mask = self.out.function.add_param(ty, Some("mask".into()), Vec::new(), Span::NONE);
        }
    }

    fn shape(&self, value: Value) -> Shape {
        self.shapes.of(self.out.defs, value)
    }

    /// The lanes of a scalar, or an array of them.
    fn lanes_of(&mut self, ty: TypeId) -> TypeId {
        match self.out.defs.types[ty] {
            Type::Scalar(scalar) => self.out.defs.types.vector(scalar, self.lanes as u8),
            Type::Array(element, length) => {
                let element = self.lanes_of(element);
                self.out.defs.types.intern(Type::Array(element, length))
            }
            _ => ty,
        }
    }

    fn widened_type(&mut self, local: LocalId) -> TypeId {
        let ty = self.source.locals[local].ty;
        if self.shape(Value::Local(local)) == Shape::Varying { self.lanes_of(ty) } else { ty }
    }

    fn define(&mut self, local: LocalId, value: Value) {
        if let (Value::Local(new), Some(name)) = (value, &self.source.locals[local].name) {
            self.out.function.locals[new].name.get_or_insert_with(|| name.clone());
        }
        self.values[local] = Some(value);
    }

    /// As its own shape has it.
    fn value(&self, value: Value) -> Value {
        let Value::Local(local) = value else { return value };
        self.values[local].expect("a value is defined before it is used")
    }

    fn splat(&mut self, scalar: Value) -> Value {
        let ty = self.lanes_of(self.out.type_of(scalar));
        match self.out.known(scalar) {
            Some(number) => self.out.filled(ty, number),
            None if self.lanes == 1 => scalar,
            None => self.out.value(Op::Splat, &[scalar], ty),
        }
    }

    /// The constant whose lanes are `number(lane)`, for a wave whose size is fixed.
    fn per_lane(&mut self, scalar: Scalar, number: impl Fn(u32) -> u32) -> Value {
        let (ty, defs) = (self.lanes_of(TypeId::scalar(scalar)), &mut *self.out.defs);
        let parts = (0..self.lanes).map(|lane| defs.constants.number(Number::from_bits(scalar, number(lane).into())));
        let parts = parts.collect();
        Value::Constant(defs.constants.intern(ty, ConstantKind::Composite(parts)))
    }

    /// With every lane spelled out.
    fn vector(&mut self, value: Value) -> Value {
        let widened = self.value(value);
        let Shape::Linear { step, .. } = self.shape(value) else { return widened };
        let first = self.splat(widened);
        if step == 0 {
            return first;
        }
        let distances = self.steps(step);
        self.out.binary(Binary::Add, first, distances)
    }

    /// `lane * step`
    fn steps(&mut self, step: u32) -> Value {
        if self.lanes == 1 {
            return self.out.word(0);
        }
        let ty = self.lanes_of(TypeId::U32);
        let lanes = self.runtime("lane_index", &[], ty);
        self.out.with(Binary::Multiply, lanes, step)
    }

    fn shaped(&mut self, value: Value, shape: Shape) -> Value {
        if shape == Shape::Varying { self.vector(value) } else { self.value(value) }
    }

    fn in_lane(&mut self, value: Value, lane: Value) -> Value {
        let widened = self.value(value);
        match self.shape(value) {
            Shape::Linear { step: 0, .. } => widened,
            Shape::Linear { step, .. } => {
                let distance = self.out.with(Binary::Multiply, lane, step);
                self.out.binary(Binary::Add, widened, distance)
            }
            Shape::Varying => {
                let ty = self.out.defs.type_of(self.source, value);
                self.out.value(Op::ExtractDynamic, &[widened, lane], ty)
            }
        }
    }

    fn runtime(&mut self, name: &str, args: &[Value], ty: TypeId) -> Value {
        self.out.call(Routine::plain(name, Purity::Pure), args, ty)
    }

    fn instruction(&mut self, id: InstId) {
        let inst = &self.source.insts[id];
        self.out.span = inst.span;
        if inst.op.has_regions() {
            return self.construct(id);
        }
        let result = inst.results.first().copied();
        let ty = result.map_or(TypeId::VOID, |result| self.widened_type(result));
        let value = match inst.op {
            Op::Call(callee) => match self.scalars.routine(callee) {
                Some(routine) => self.routine(routine, id, ty),
                None => self.call(callee, &inst.args),
            },
            Op::Compare(_) if let Some(guard) = self.guard(id) => self.guarded_lanes(guard, ty),
            Op::Wave(op) => self.wave(op, &inst.args),
            Op::Math(_) if self.needless.contains(&id) => {
                self.shaped(inst.args[0], self.shape(Value::Local(inst.results[0])))
            }
            Op::Binary(op)
                if self.needless.contains(&id) && self.shape(Value::Local(inst.results[0])) == Shape::Varying =>
            {
                let args = self.operands(&inst.args, 0);
                self.runtime(if op == Binary::ShiftLeft { "short_shift_left" } else { "short_shift_right" }, &args, ty)
            }
            _ => {
                let shape = result.map_or(Shape::UNIFORM, |result| self.shape(Value::Local(result)));
                let keeps_condition = inst.op == Op::Select && self.shape(inst.args[0]).is_uniform();
                let shapes = (0..).map(|index| if keeps_condition && index == 0 { Shape::UNIFORM } else { shape });
                let args: Args = inst.args.iter().zip(shapes).map(|(&arg, shape)| self.shaped(arg, shape)).collect();
                self.out.value(inst.op.clone(), &args, ty)
            }
        };
        if let Some(result) = result {
            self.define(result, value);
        }
    }

    fn call(&mut self, callee: FunctionId, args: &[Value]) -> Value {
        let (callee, shapes) = &self.callees[&callee];
        let mut args: Args = args.iter().zip(shapes).map(|(&arg, &shape)| self.shaped(arg, shape)).collect();
        args.extend((self.lanes > 1).then_some(self.mask));
        self.out.value(Op::Call(*callee), &args, TypeId::VOID)
    }
}
