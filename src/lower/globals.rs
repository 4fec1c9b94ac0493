//! Shader parameters, specialisation constants, statics and named constants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dispatch::Action;
use super::functions::MAX_INSTANCE_DEPTH;
use super::places::{Binding, Place, is_immutable};
use super::{Code, Lowerer};
use crate::ir::{
    BufferOp, Decoration, Exit, ExitKind, Function, FunctionId, GlobalId, Initializer, Op, Space, Type, TypeId, Value,
};
use crate::model::{DeclId, DeclRef, Kind, Storage, Ty, tree};

/// How a use reaches a global.
#[derive(Clone, Copy)]
enum Home {
    Address(GlobalId),
    Constant(Value),
    /// Cheap and without effects, so each use works it out and the optimiser folds it.
    Getter(FunctionId),
}

#[derive(Default)]
pub struct Globals<'a> {
    /// `None` while its initialiser is being lowered.
    homes: FxHashMap<DeclRef<'a>, Option<Home>>,
    getters: FxHashSet<FunctionId>,
    /// GLSL's built-in variables, in the order of their first use.
    pub builtins: Vec<(DeclId, GlobalId)>,
    pub formulas: FxHashMap<Ty, GlobalId>,

    /// What stores the first value of each static whose value is not constant.
    pub initializers: FxHashMap<GlobalId, FunctionId>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn declare_parameters(&mut self) {
        // All get their ids first: one's type may name a later specialisation constant.
        let mut declared = Vec::new();
        for &decl in &self.program.parameters {
            let source = self.model.decl(decl);
            let is_constant = self.model.storage(decl) == Storage::SpecializationConstant;
            let space = if is_constant { Space::Specialization } else { Space::Parameter };
            let id = self.module.defs.add_global(source.name.into(), space, TypeId::I32, source.span);
            self.globals.homes.insert(DeclRef { decl, args: &[] }, Some(Home::Address(id)));
            declared.push((!is_constant, decl, id));
        }
        declared.sort();
        for (_, decl, id) in declared {
            self.define_parameter(DeclRef { decl, args: &[] }, id);
        }
        if let Some(ty) = self.program.measured.map(|ty| self.ir_type(ty)) {
            self.module.defs.add_global("".into(), Space::Parameter, ty, self.code.span);
        }
    }

    fn define_parameter(&mut self, parameter: DeclRef<'a>, id: GlobalId) {
        let (decl, space, ty) =
            (self.model.decl(parameter.decl), self.module.defs.globals[id].space, self.model.type_of(parameter.decl));
        self.code.span = decl.span;
        let ty = self.ir_type(ty);
        self.module.defs.retype_global(id, space, ty);
        let mut decorations = self.decorations(decl.ast, parameter);
        self.check_bound(decl.ast, ty, &decorations);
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
        let checked = self.model.initializer(variable.decl)?;
        Some(self.initializer_value(&checked, variable, None))
    }

    /// The value of an initialiser that belongs to `owner`, written into the current function.
    pub(super) fn initializer_value(
        &mut self,
        checked: &tree::Initializer<'a>,
        owner: DeclRef<'a>,
        this: Option<Value>,
    ) -> Value {
        self.diagnostics.extend(checked.unsupported.clone());
        let site = self.model.decl(owner.decl).is_library().then_some(self.code.span);
        let mut frame = self.inner_frame(owner.args, checked.locals, site);
        if let Some((slot, this)) = frame.bindings.first_mut().zip(this) {
            *slot = Some(Binding::Address(this));
        }
        self.in_frame(frame, |lowerer| lowerer.value(&checked.root))
    }

    pub(super) fn global_place(&mut self, global: DeclRef<'a>) -> Place<'a> {
        let global = self.concrete_ref(global);
        if global.args.iter().any(|&arg| self.is_open(arg)) {
            return Place::Value(self.open_constant(global));
        }
        let home = match self.globals.homes.get(&global) {
            Some(&Some(home)) => home,
            Some(None) => {
                let (name, ty) = (self.model.decl(global.decl).name, self.model.type_of_ref(global));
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

    /// A static member of a type that only an interface value knows.
    fn open_constant(&mut self, member: DeclRef<'a>) -> Value {
        let ty = self.model.type_of_ref(member);
        let is_constant = self.model.storage(member.decl) == Storage::Constant;
        is_constant.then(|| self.dispatch(Action::Read(member.decl), member.args, &[], ty)).flatten().unwrap_or_else(
            || {
                let lowered = self.ir_type(ty);
                self.fail(lowered, "not supported: a `static` variable of a type that is known only at run time")
            },
        )
    }

    fn new_home(&mut self, global: DeclRef<'a>) -> Home {
        let (decl, declared) = (self.model.decl(global.decl), self.model.type_of_ref(global));
        let (ty, storage) = (self.ir_type(declared), self.model.storage(global.decl));
        if let Some(number) = self.model.known_number(global) {
            let value = self.module.defs.number(number);
            return self.named_constant(global.decl, value);
        }
        if self.code.depth > MAX_INSTANCE_DEPTH {
            return Home::Constant(
                self.fail(ty, format!("`{}` depends on too long a chain of other constants", decl.name)),
            );
        }
        let scratch = Function::new(format!("initialize_{}", decl.name).into(), TypeId::VOID, decl.span);
        let (code, value) = self.in_function(scratch, |lowerer| {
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
                self.error_at(decl.span, format!("no module gives the `extern` constant `{}` a value", decl.name));
                return Home::Constant(self.module.defs.undefined(ty));
            }
            (_, Some(Value::Constant(_))) if is_table => Space::Constant,
            (_, Some(constant @ Value::Constant(_))) => return self.named_constant(global.decl, constant),
            (_, Some(value)) if is_cheap => return self.getter(code, value, ty),
            _ => Space::Private,
        };
        let id = self.module.defs.add_global(decl.name.into(), space, ty, decl.span);
        if !matches!(storage, Storage::Varying { .. }) {
            self.module.defs.globals[id].decorations = self.decorations(decl.ast, global);
        } else if decl.is_library() {
            self.globals.builtins.push((global.decl, id));
        }
        match value {
            Some(Value::Constant(constant)) if code.function.insts.len() == 0 || space == Space::Constant => {
                self.module.defs.globals[id].initializer = Some(Initializer::Constant(constant))
            }
            Some(value) => self.add_initializer(code, id, value),
            None => {}
        }
        Home::Address(id)
    }

    /// Leaves a global that nothing refers to, from which a printer can give the value its name again.
    fn named_constant(&mut self, id: DeclId, value: Value) -> Home {
        let (decl, ty, defs) = (self.model.decl(id), self.type_of(value), &mut self.module.defs);
        if let Value::Constant(constant) = value
            && self.target.language.has_named_constants()
            && !decl.is_library()
            && defs.types.scalar_of(ty).is_some()
        {
            let global = defs.add_global(decl.name.into(), Space::Constant, ty, decl.span);
            defs.globals[global].initializer = Some(Initializer::Constant(constant));
        }
        Home::Constant(value)
    }

    /// Finishes `code`, which works out `value`, as a function that returns it.
    fn getter(&mut self, mut code: Code<'a>, value: Value, ty: TypeId) -> Home {
        code.function.result = ty;
        code.function.regions[code.region].exit =
            Exit { kind: ExitKind::Return, args: [value][..].into(), span: code.function.span };
        code.function.decorations.push(Decoration::ForceInline);
        let getter = self.add_function(code);
        self.globals.getters.insert(getter);
        Home::Getter(getter)
    }

    /// Finishes `code`, which works out `value`, as a function that stores it in `global`.
    fn add_initializer(&mut self, code: Code<'a>, global: GlobalId, value: Value) {
        let outer = std::mem::replace(&mut self.code, code);
        self.store(Value::Global(global), value);
        self.build().exit(ExitKind::Return, &[]);
        self.code.function.decorations.push(Decoration::ForceInline);
        let code = std::mem::replace(&mut self.code, outer);
        let initializer = self.add_function(code);
        self.globals.initializers.insert(global, initializer);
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

    pub(super) fn specialization_constant(&self, decl: DeclId) -> Option<GlobalId> {
        if let Some(Some(Home::Address(id))) = self.globals.homes.get(&DeclRef { decl, args: &[] }) {
            Some(*id)
        } else {
            None
        }
    }
}
