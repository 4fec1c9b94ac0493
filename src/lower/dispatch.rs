//! Whatever depends on the type that an interface value holds is done in a dispatcher: a function that switches on the
//! tag. All such uses that are alike share one, and it gains a case whenever lowering meets another type.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::functions::{Instance, Passing};
use super::passing::{Operand, Passed, Receiver};
use super::places::{Place, Step};
use super::{Code, Frame, Lowerer};
use crate::ir::{Case, Decoration, ExitKind, Function, FunctionId, Op, Scalar, TypeId, Value};
use crate::model::{Decl, DeclId, DeclRef, Mode, Ty};
use crate::syntax::attributes::AttributeKind;

/// A generic function gets a copy for each combination of types that its arguments may hold, within these budgets.
/// Beyond them it gets one copy, which takes variants and dispatches inside itself.
const MAX_COMBINATIONS: usize = 64;
const MAX_COPIES_IN_ALL: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Call(DeclId),
    /// Reads a constant that is a member of a generic type.
    Read(DeclId),
    /// Gives the value of the one type argument, an integer formula.
    Formula,
    /// Gives the default value of the result's type.
    Default,
    /// The next three take two types: the one that a value has, and the one that is asked for.
    Erase,
    Is,
    As,
}

/// Its opened types are numbered in the order that `types` names them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Task<'a> {
    action: Action,
    types: &'a [Ty],
    operands: SmallVec<[(Ty, Passing); 4]>,
    result: Ty,
}

struct Dispatcher<'a> {
    function: FunctionId,
    /// The first opened type, which it switches on.
    opened: Ty,
    /// Taken while a case is added.
    code: Option<Code<'a>>,
    cases: ThinVec<Case>,
    /// It has no cases, and calls one copy of a generic function.
    forwards: bool,
}

#[derive(Default)]
pub struct Dispatchers<'a> {
    all: IndexMap<Task<'a>, Dispatcher<'a>, FxBuildHasher>,
    copies: usize,
}

impl Dispatchers<'_> {
    /// Each dispatcher, with the calls that it has so far.
    pub fn calls(&self) -> impl Iterator<Item = (FunctionId, &[(FunctionId, crate::source::Span)])> {
        self.all.values().filter_map(|it| Some((it.function, &it.code.as_ref()?.uses.callees[..])))
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// Does `action` through a dispatcher if `types` name a type that only an interface value knows.
    pub(super) fn dispatch(
        &mut self,
        action: Action,
        types: &[Ty],
        operands: &[Operand<'a>],
        result: Ty,
    ) -> Option<Value> {
        let renaming = self.renaming(types);
        let &(_, opened) = renaming.first()?;
        let mut operands = operands.to_vec();
        let tags: Vec<_> = renaming.iter().map(|pair| self.tag_at_call(pair.0, &mut operands, result)).collect();
        let mut passed = self.pass_to_dispatcher(action, types, &operands);
        let (types, result) = (self.all_replaced(types, &renaming), self.replaced(result, &renaming));
        let kinds =
            operands.iter().zip(&passed.passing).map(|(operand, &how)| (self.replaced(operand.ty, &renaming), how));
        let task = Task { action, types, operands: kinds.collect(), result };
        passed.values.extend(tags);
        let function = match self.dispatchers.all.get(&task) {
            Some(known) => known.function,
            None => self.new_dispatcher(task, opened, &passed.values),
        };
        let value = self.call_function(function, &passed.values);
        self.copy_back(&passed.copies);
        Some(value)
    }

    fn pass_to_dispatcher(&mut self, action: Action, types: &[Ty], operands: &[Operand<'a>]) -> Passed<'a> {
        let mut passed = Passed::default();
        if let Action::Call(decl) = action {
            passed = self.pass(DeclRef { decl, args: self.model.alloc_slice(types) }, operands, Receiver::Function);
        } else {
            passed.values = operands.iter().map(|operand| self.read(&operand.place)).collect();
            passed.passing = passed.values.iter().map(|&value| Passing::Value(self.type_of(value))).collect();
        }
        for (passing, &value) in passed.passing.iter_mut().zip(&passed.values) {
            if let (Some(_), Value::Constant(text)) = (self.module.defs.as_string(value), value) {
                *passing = Passing::Constant(text);
            }
        }
        passed
    }

    /// `args` are those of its first call: the operands, and then the tags.
    fn new_dispatcher(&mut self, task: Task<'a>, opened: Ty, args: &[Value]) -> FunctionId {
        let (verb, params) = match task.action {
            Action::Call(decl) => (self.model.decl(decl).name, self.model.signature(decl).all().collect()),
            Action::Read(decl) => (self.model.decl(decl).name, Vec::new()),
            Action::Formula => ("value", Vec::new()),
            Action::Default => ("default", Vec::new()),
            Action::Is => ("is", Vec::new()),
            Action::Erase | Action::As => ("as", Vec::new()),
        };
        let name = format!("{}.{verb}", self.model.show(self.interface_of(opened)));
        let mut function = Function::new(name.into(), self.ir_type(task.result), self.code.span);
        for (index, &arg) in args.iter().enumerate() {
            let param = params.get(index).filter(|_| index < task.operands.len());
            let name = param.map_or(if index < task.operands.len() { "value" } else { "tag" }, |it| it.ast.name.text);
            let decorations = Vec::from_iter(param.filter(|param| param.mode == Mode::Out).map(|_| Decoration::Out));
            function.add_param(self.type_of(arg), (!name.is_empty()).then(|| name.into()), decorations, function.span);
        }
        // No target has strings, so a parameter of that type must not outlive the call.
        let takes_string = args.iter().any(|&arg| self.module.defs.as_string(arg).is_some());
        function.decorations.extend(takes_string.then_some(Decoration::ForceInline));
        let (id, code) = (self.module.functions.push(function.clone()), Some(Code::new(function, self.code.depth + 1)));
        self.dispatchers
            .all
            .insert(task, Dispatcher { function: id, opened, code, cases: ThinVec::new(), forwards: false });
        id
    }

    /// Gives each dispatcher a case for each type that has turned up. Says whether there was any to add.
    pub(super) fn extend_dispatchers(&mut self) -> bool {
        let mut has_grown = false;
        for index in 0..self.dispatchers.all.len() {
            let Dispatcher { opened, forwards, ref cases, .. } = self.dispatchers.all[index];
            let (interface, done) = (self.interface_of(opened), cases.len());
            if forwards || done == self.variants.count(interface) || self.has_failed() {
                continue;
            }
            has_grown = true;
            let Some((task, _)) = self.dispatchers.all.get_index(index) else { continue };
            let task = task.clone();
            if done == 0 && self.is_over_budget(&task) {
                self.dispatchers.all[index].forwards = true;
                self.in_dispatcher(index, &task, |lowerer, operands| lowerer.call_one_copy(&task, &operands));
                continue;
            }
            while let Some(holds) = self.variants.held(interface, self.dispatchers.all[index].cases.len()) {
                let case = self
                    .in_dispatcher(index, &task, |lowerer, operands| lowerer.case_for(&task, opened, holds, operands));
                self.dispatchers.all[index].cases.push(case);
            }
        }
        has_grown
    }

    fn is_over_budget(&mut self, task: &Task<'a>) -> bool {
        let Action::Call(decl) = task.action else { return false };
        if !self.model.can_stay_generic(DeclRef { decl, args: task.types }) {
            return false;
        }
        let renaming = self.renaming(task.types);
        let counts: Vec<_> = renaming.iter().map(|pair| self.variants.count(self.interface_of(pair.0))).collect();
        let combinations = counts.iter().copied().fold(1, usize::saturating_mul);
        let is_over = counts.len() > 1 && combinations > MAX_COMBINATIONS
            || self.dispatchers.copies.saturating_add(combinations) > MAX_COPIES_IN_ALL;
        self.dispatchers.copies += if is_over { 0 } else { counts[0] };
        is_over
    }

    /// Goes on writing a dispatcher. `write` gets its parameters as operands.
    fn in_dispatcher<T>(
        &mut self,
        index: usize,
        task: &Task<'a>,
        write: impl FnOnce(&mut Self, Vec<Operand<'a>>) -> T,
    ) -> T {
        let code = self.dispatchers.all[index].code.take().expect("one dispatcher is written at a time");
        let mut params = code.function.params.iter().map(|param| Value::Local(param.local));
        let operand = |(&(ty, passing), param)| match passing {
            Passing::Address(_) => Operand { place: Place::Pointer(param), ty },
            Passing::Constant(constant) => Operand { place: Place::Value(Value::Constant(constant)), ty },
            Passing::Value(_) | Passing::Unboxed(_) => Operand { place: Place::Value(param), ty },
        };
        let operands = task.operands.iter().zip(&mut params).map(operand).collect();
        let frame = Frame { tags: params.collect(), ..Frame::default() };
        let outer = std::mem::replace(&mut self.code, code);
        let written = self.in_frame(frame, |lowerer| write(lowerer, operands));
        self.dispatchers.all[index].code = Some(std::mem::replace(&mut self.code, outer));
        written
    }

    fn call_one_copy(&mut self, task: &Task<'a>, operands: &[Operand<'a>]) {
        let Action::Call(decl) = task.action else { return };
        let callee = DeclRef { decl, args: task.types };
        let mut passed = self.pass(callee, operands, Receiver::Function);
        passed.values.extend_from_slice(&self.frame.tags);
        let function = self.instance(Instance { callee, passing: passed.passing }, task.result);
        let value = self.call_function(function, &passed.values);
        self.copy_back(&passed.copies);
        self.give_back(value);
    }

    fn give_back(&mut self, value: Value) {
        let value = Some(self.storable(value)).filter(|_| self.code.function.result != TypeId::VOID);
        self.exit(ExitKind::Return, value.as_slice());
    }

    fn case_for(&mut self, task: &Task<'a>, opened: Ty, holds: Ty, mut operands: Vec<Operand<'a>>) -> Case {
        let region = self.code.function.add_region();
        (self.code.region, self.code.is_reached) = (region, true);
        for operand in &mut operands {
            let (boxed, ty) = (operand.ty, self.settled(operand.ty, opened, holds));
            if ty != boxed {
                let whole = Box::new(operand.place.clone());
                *operand = Operand { place: Place::Part(whole, Step::Unbox { boxed, opened, holds }), ty };
            }
        }
        let (types, result) =
            (self.all_replaced(task.types, &[(opened, holds)]), self.settled(task.result, opened, holds));
        let value = self.perform(task.action, types, operands, result);
        let value = self.rebox(value, task.result, opened, holds);
        self.give_back(value);
        Case { values: vec![self.variants.tag(self.interface_of(opened), holds).into()], is_default: false, region }
    }

    /// `types` may still name other opened types, which leads to the next dispatcher.
    fn perform(&mut self, action: Action, types: &'a [Ty], operands: Vec<Operand<'a>>, result: Ty) -> Value {
        match action {
            Action::Call(decl) => self.invoke(DeclRef { decl, args: types }, operands),
            Action::Read(decl) => {
                let place = self.global_place(DeclRef { decl, args: types });
                self.read(&place)
            }
            Action::Formula => self.formula_value(types[0], result.as_scalar().unwrap_or(Scalar::I32)),
            Action::Default => self.default_value(result),
            Action::Is => self.test_type(types[0], types[1]),
            Action::Erase | Action::As => {
                let value = self.read(&operands[0].place);
                if action == Action::As {
                    self.cast(value, types[0], result)
                } else {
                    self.erase(value, types[0], result)
                }
            }
        }
    }

    /// Puts each dispatcher's cases into a switch. The last also stands for any tag that is not known.
    pub(super) fn finish_dispatchers(&mut self) {
        for (task, dispatcher) in std::mem::take(&mut self.dispatchers.all) {
            let Dispatcher { function: id, opened, code: Some(code), mut cases, forwards } = dispatcher else {
                continue;
            };
            let Code { mut function, uses, .. } = code;
            let interface = self.interface_of(opened);
            let named = self.model.as_named(interface).map(|named| self.model.decl(named.decl));
            let must_be_known = |decl: &Decl| decl.ast.has_attribute(AttributeKind::Specialize);
            if let Some(decl) = named.filter(must_be_known).filter(|_| self.variants.count(interface) > 1) {
                let problem = "is marked `[Specialize]`, but which type it holds here is known only at run time";
                self.error_at(function.span, format!("`{}` {problem}", decl.name));
            }
            function.decorations.extend((cases.len() < 2).then_some(Decoration::ForceInline));
            match &mut cases[..] {
                [] if forwards || self.variants.count(interface) > 0 => {}
                // This is reported where the value is made.
                [] if self.variants.made_from_bytes.iter().any(|made| made.0 == interface) => {}
                [] => self.report_no_implementer(interface, function.span),
                [only] => function.regions[function.body] = std::mem::take(&mut function.regions[only.region]),
                [.., last] => {
                    (last.values, last.is_default) = (Vec::new(), true);
                    let tag = Value::Local(function.params[task.operands.len()].local);
                    let switch = function.add_inst(Op::Switch(cases), [tag][..].into(), function.span);
                    function.regions[function.body].insts.push(switch);
                }
            }
            self.module.functions[id] = function;
            self.uses.insert(id, uses);
        }
    }
}
