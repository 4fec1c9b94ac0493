//! Shader parameters, specialisation constants, statics and named constants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::functions::MAX_INSTANCE_DEPTH;
use super::places::{Binding, Place, is_immutable};
use super::{Frame, Lowerer};
use crate::check::tree::{Expr, ExprKind, Local, LocalId};
use crate::check::{DeclId, DeclRef, IntOp, Kind, Storage, Ty, TyKind};
use crate::ir::{BufferOp, ConstantId, Exit, Id, Number, Unary};
use crate::ir::{
    Decoration, ExitKind, Function, FunctionId, GlobalId, Initializer, Op, Scalar, Space, Type, TypeId, Value,
};

/// How a use reaches a global.
#[derive(Clone, Copy)]
enum Home {
    Address(GlobalId),
    Constant(Value),
    /// Cheap and without effects, so each use works it out and the optimiser folds it.
    Getter(FunctionId),
}

/// A variable and, if its first value is not constant, the flag that says whether it has one.
type LocalStatic = (GlobalId, Option<GlobalId>);

#[derive(Default)]
pub struct Globals<'a> {
    /// `None` while its initialiser is being lowered.
    homes: FxHashMap<DeclRef<'a>, Option<Home>>,
    getters: FxHashSet<FunctionId>,
    formulas: FxHashMap<Ty, GlobalId>,
    /// A function's own statics, by its generic arguments and the local.
    in_functions: FxHashMap<(&'a [Ty], *const Local<'a>), LocalStatic>,
    /// What stores the first value of each static whose value is not constant.
    pub initializers: FxHashMap<GlobalId, FunctionId>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn declare_parameters(&mut self) {
        // All get their ids first: one's type may name a later specialisation constant.
        let mut declared = Vec::new();
        for &decl in &self.program.parameters {
            let source = self.checker.decls[decl];
            let is_constant = self.checker.storage(decl) == Storage::SpecializationConstant;
            let space = if is_constant { Space::Specialization } else { Space::Parameter };
            let id = self.module.defs.add_global(source.name.into(), space, TypeId::I32, source.span);
            self.globals.homes.insert(DeclRef { decl, args: &[] }, Some(Home::Address(id)));
            declared.push((!is_constant, decl, id));
        }
        declared.sort();
        for (_, decl, id) in declared {
            self.define_parameter(DeclRef { decl, args: &[] }, id);
        }
    }

    fn define_parameter(&mut self, parameter: DeclRef<'a>, id: GlobalId) {
        let (decl, space, ty) = (
            self.checker.decls[parameter.decl],
            self.module.defs.globals[id].space,
            self.checker.type_of(parameter.decl),
        );
        self.code.span = decl.span;
        let ty = self.ir_type(ty);
        self.module.defs.retype_global(id, space, ty);
        let mut decorations = self.decorations(decl.ast, parameter);
        decorations.extend((decl.kind == Kind::BufferBlock).then_some(Decoration::BareFields));
        self.module.defs.globals[id].decorations = decorations;
        if space == Space::Specialization {
            let scratch = Function::new(decl.name.into(), ty, decl.span);
            let value = self.in_function(scratch, |lowerer| lowerer.initial_value(parameter)).1;
            match value.unwrap_or_else(|| self.module.defs.zero(ty)) {
                Value::Constant(default) => {
                    self.module.defs.globals[id].initializer = Some(Initializer::Constant(default))
                }
                _ => self.error("the default of a specialisation constant must be a plain constant"),
            }
        }
    }

    fn initial_value(&mut self, variable: DeclRef<'a>) -> Option<Value> {
        let checked = self.checker.initializer(variable.decl)?;
        Some(self.initializer_value(&checked, variable, None))
    }

    /// The value of an initialiser that belongs to `owner`, written into the current function.
    pub(super) fn initializer_value(
        &mut self,
        checked: &crate::check::tree::Initializer<'a>,
        owner: DeclRef<'a>,
        this: Option<Value>,
    ) -> Value {
        self.diagnostics.extend(checked.unsupported.clone());
        let site = self.checker.decls[owner.decl].is_library().then_some(self.code.span);
        let mut frame = Frame::new(owner.args, checked.locals, site);
        if let Some((slot, this)) = frame.bindings.first_mut().zip(this) {
            *slot = Some(Binding::Address(this));
        }
        self.in_frame(frame, |lowerer| lowerer.value(&checked.root))
    }

    pub(super) fn global_place(&mut self, global: DeclRef<'a>) -> Place<'a> {
        let global = self.concrete_ref(global);
        let home = match self.globals.homes.get(&global) {
            Some(&Some(home)) => home,
            Some(None) => {
                let (name, ty) = (self.checker.decls[global.decl].name, self.checker.type_of_ref(global));
                let ty = self.ir_type(ty);
                return Place::Value(self.fail(ty, format!("`{name}` is used to work out its own first value")));
            }
            None => {
                self.globals.homes.insert(global, None);
                let home = self.new_home(global);
                self.globals.homes.insert(global, Some(home));
                home
            }
        };
        match home {
            Home::Constant(value) => Place::Value(value),
            Home::Getter(getter) => Place::Value(self.call_function(getter, &[])),
            Home::Address(id) => {
                self.code.uses.statics.extend(self.globals.initializers.contains_key(&id).then_some(id));
                Place::Pointer(Value::Global(id))
            }
        }
    }

    fn new_home(&mut self, global: DeclRef<'a>) -> Home {
        let (decl, declared) = (self.checker.decls[global.decl], self.checker.type_of_ref(global));
        let (ty, storage) = (self.ir_type(declared), self.checker.storage(global.decl));
        if let Some(number) = self.checker.known_number(global) {
            return Home::Constant(self.module.defs.number(number));
        }
        if self.code.depth > MAX_INSTANCE_DEPTH {
            return Home::Constant(
                self.fail(ty, format!("`{}` depends on too long a chain of other constants", decl.name)),
            );
        }
        let scratch = Function::new(format!("initialize_{}", decl.name).into(), TypeId::VOID, decl.span);
        let (mut code, value) = self.in_function(scratch, |lowerer| {
            lowerer.code.depth += 1;
            let has_default = storage == Storage::Variable(Space::Private) && lowerer.has_defaults(declared);
            lowerer.initial_value(global).or_else(|| has_default.then(|| lowerer.default_value(declared)))
        });
        let is_table = matches!(self.module.defs.types[ty], Type::Array(..));
        let is_cheap = !is_table && code.uses.statics.is_empty() && self.is_pure(&code.function);
        let space = match (storage, value) {
            (Storage::Variable(space), _) => space,
            (Storage::Varying { .. }, _) => Space::Private,
            (_, None) => {
                return Home::Constant(
                    self.fail(ty, format!("no module gives the `extern` constant `{}` a value", decl.name)),
                );
            }
            (_, Some(Value::Constant(_))) if is_table => Space::Constant,
            (_, Some(constant @ Value::Constant(_))) => return Home::Constant(constant),
            (_, Some(value)) if is_cheap => {
                code.function.result = ty;
                code.function.regions[code.region].exit =
                    Exit { kind: ExitKind::Return, args: [value][..].into(), span: decl.span };
                code.function.decorations.push(Decoration::ForceInline);
                let getter = self.add_function(code);
                self.globals.getters.insert(getter);
                return Home::Getter(getter);
            }
            _ => Space::Private,
        };
        let id = self.module.defs.add_global(decl.name.into(), space, ty, decl.span);
        if !matches!(storage, Storage::Varying { .. }) {
            self.module.defs.globals[id].decorations = self.decorations(decl.ast, global);
        }
        match value {
            Some(Value::Constant(constant)) if code.function.insts.len() == 0 || space == Space::Constant => {
                self.module.defs.globals[id].initializer = Some(Initializer::Constant(constant))
            }
            Some(value) => {
                std::mem::swap(&mut self.code, &mut code);
                self.store(Value::Global(id), value);
                self.build().exit(ExitKind::Return, &[]);
                std::mem::swap(&mut self.code, &mut code);
                code.function.decorations.push(Decoration::ForceInline);
                let initializer = self.add_function(code);
                self.globals.initializers.insert(id, initializer);
            }
            None => {}
        }
        Home::Address(id)
    }

    /// Whether running `function` again, at any time, gives the same result and does nothing else.
    fn is_pure(&self, function: &Function) -> bool {
        function.insts.iter().all(|(_, inst)| match inst.op {
            Op::Call(callee) => {
                self.module.functions[callee].decorations.contains(&Decoration::ReadNone)
                    || self.globals.getters.contains(&callee)
            }
            Op::Load => {
                let space = self.module.defs.types.as_pointer(self.module.defs.type_of(function, inst.args[0]));
                space.is_some_and(|(space, _)| is_immutable(space) || space == Space::Function)
            }
            Op::Buffer(op) => op == BufferOp::Contents,
            Op::Texture(_)
            | Op::Atomic(_)
            | Op::Wave(_)
            | Op::Derivative(_)
            | Op::Stage(_)
            | Op::Ray(_)
            | Op::Printf => false,
            Op::Store | Op::StoreSwizzle(_) | Op::Barrier(_) => false,
            _ => true,
        })
    }

    /// A `static` inside a function. A first value that is not constant is stored when control first passes it.
    pub(super) fn local_static(&mut self, local: LocalId, space: Space, init: Option<&Expr<'a>>) -> Value {
        let info = self.local(local);
        let (key, ty) =
            ((self.frame.args, std::ptr::from_ref(&self.frame.locals[local.index()])), self.lower_type(info.ty));
        let (id, flag) = match self.globals.in_functions.get(&key) {
            Some(&known) => known,
            None => {
                let span = self.code.span;
                let id = self.module.defs.add_global(info.name.into(), space, ty, span);
                let mut flag = None;
                if let Some(init) = init {
                    let constant = self.constant_value(init);
                    let holder = if constant.is_some() {
                        id
                    } else {
                        *flag.insert(self.module.defs.add_global(
                            format!("{}_is_set", info.name).into(),
                            Space::Private,
                            TypeId::BOOL,
                            span,
                        ))
                    };
                    let constant =
                        constant.unwrap_or_else(|| self.module.defs.constants.number(Number::from_bool(false)));
                    self.module.defs.globals[holder].initializer = Some(Initializer::Constant(constant));
                }
                *self.globals.in_functions.entry(key).or_insert((id, flag))
            }
        };
        if let (Some(flag), Some(init)) = (flag.map(Value::Global), init) {
            let is_set = self.build().load(flag);
            let is_unset = self.unary(Unary::Not, is_set);
            self.branch(is_unset, |lowerer, is_taken| {
                if is_taken {
                    let (value, yes) = (lowerer.value(init), lowerer.module.defs.number(Number::from_bool(true)));
                    lowerer.store(Value::Global(id), value);
                    lowerer.store(flag, yes);
                }
                None
            });
        }
        Value::Global(id)
    }

    /// The value of `expr` if it is a constant; nothing is left of the attempt otherwise.
    fn constant_value(&mut self, expr: &Expr<'a>) -> Option<ConstantId> {
        let mut is_closed = true;
        let mut pending = vec![*expr];
        while let Some(part) = pending.pop() {
            if let ExprKind::Local(local) = part.kind {
                is_closed &= matches!(self.frame.bindings[local.index()], Some(Binding::Value(Value::Constant(_))));
            }
            part.for_each_operand(|operand| pending.push(*operand));
        }
        let scratch = Function::new("".into(), TypeId::VOID, expr.span);
        let (code, value) = is_closed.then(|| self.in_function(scratch, |lowerer| lowerer.value(expr)))?;
        if let (Value::Constant(constant), 0) = (value, code.function.insts.len()) { Some(constant) } else { None }
    }

    /// The specialisation constant that has the value of `formula`.
    pub(super) fn specialized(&mut self, formula: Ty) -> Option<GlobalId> {
        match self.checker.types[formula] {
            TyKind::SpecializationConstant(decl) => return self.specialization_constant(decl),
            TyKind::Operation(..) => {}
            _ => {
                self.report_unknown();
                return None;
            }
        }
        if let Some(&known) = self.globals.formulas.get(&formula) {
            return Some(known);
        }
        let span = self.code.span;
        let (code, ()) = self.in_function(Function::new("length".into(), TypeId::I32, span), |lowerer| {
            let value = lowerer.formula_value(formula, Scalar::I32);
            lowerer.build().exit(ExitKind::Return, &[value]);
        });
        let (function, id) = (
            self.add_function(code),
            self.module.defs.add_global("length".into(), Space::Specialization, TypeId::I32, span),
        );
        self.module.defs.globals[id].initializer = Some(Initializer::Computed(function));
        self.globals.formulas.insert(formula, id);
        Some(id)
    }

    fn specialization_constant(&self, decl: DeclId) -> Option<GlobalId> {
        if let Some(Some(Home::Address(id))) = self.globals.homes.get(&DeclRef { decl, args: &[] }) {
            Some(*id)
        } else {
            None
        }
    }

    /// A generic argument or a formula of specialisation constants, as a `scalar`.
    pub(super) fn formula_value(&mut self, formula: Ty, scalar: Scalar) -> Value {
        let value = match self.checker.types[formula] {
            TyKind::Int(value) => return self.module.defs.int(scalar, value.into()),
            TyKind::SpecializationConstant(decl) => {
                let place = self.global_place(DeclRef { decl, args: &[] });
                self.read(&place)
            }
            TyKind::Operation(op @ (IntOp::SizeOf | IntOp::AlignOf), _, &[measured, _]) => {
                let ty = self.ir_type(measured);
                let bytes =
                    self.leaves(ty).map(|leaves| if op == IntOp::SizeOf { leaves.bytes } else { self.alignment(ty) });
                let Some(bytes) = bytes else {
                    return self.fail(TypeId::scalar(scalar), "this type has no size that a shader can know");
                };
                return self.module.defs.int(scalar, bytes.into());
            }
            TyKind::Operation(op, inner, operands) => {
                let mut operand = |index: usize, scalar| self.formula_value(operands[index], scalar);
                match op {
                    IntOp::Convert => operand(0, inner),
                    IntOp::Unary(op) => {
                        let a = operand(0, inner);
                        self.unary(op, a)
                    }
                    IntOp::Binary(op) => {
                        let (a, b) = (operand(0, inner), operand(1, inner));
                        self.binary(op, a, b)
                    }
                    IntOp::Compare(op) => {
                        let (a, b) = (operand(0, inner), operand(1, inner));
                        self.compare(op, a, b)
                    }
                    _ => {
                        let (condition, a, b) = (operand(0, Scalar::Bool), operand(1, inner), operand(2, inner));
                        self.select(condition, a, b)
                    }
                }
            }
            _ => {
                self.report_unknown();
                return self.module.defs.int(scalar, 0);
            }
        };
        self.convert(value, TypeId::scalar(scalar))
    }
}
