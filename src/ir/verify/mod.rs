//! Checks the rules of the IR: here declarations, scopes and exits; in `operations`, each instruction's types.

mod intrinsics;
mod operations;

pub use operations::is_well_typed;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::ir::{
    Arena, BufferType, Case, Constant, ConstantId, ConstantKind, Definitions, Exit, ExitKind, Function, FunctionId,
    Global, Initializer, Inst, InstId, LocalId, Module, Number, Op, Origin, RegionId, Resource, Space, StructId, Type,
    TypeId, Types, Value, print_type,
};
use crate::source::{Diagnostic, Span};

/// How deep structs and arrays may nest.
const MAX_TYPE_DEPTH: u32 = 1024;

type Checked<T = ()> = Result<T, Diagnostic>;

fn require(holds: bool, span: Span, message: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Diagnostic::error(span, message())) }
}

/// The first rule that a declaration or a reachable function breaks.
pub fn verify(module: &Module) -> Checked {
    let mut depths = module.defs.types.structs.table(None);
    for (id, definition) in module.defs.types.structs.iter() {
        let is_finite = depth(&module.defs.types, Type::Struct(id), MAX_TYPE_DEPTH, &mut depths).is_some();
        require(is_finite, definition.span, || format!("`{}` contains itself or nests too deep", definition.name))?;
    }
    let mut constants = FxHashSet::default();
    module.defs.globals.iter().try_for_each(|(_, global)| verify_global(module, global, &mut constants))?;
    let mut finished = module.functions.table(false);
    for id in module.reachable_functions() {
        let function = &module.functions[id];
        let mut verifier = Verifier {
            module,
            function,
            finished: &finished,
            constants: &mut constants,
            visible: function.locals.table(false),
            placed: function.regions.table(false),
            defined: function.insts.table(false),
            constructs: function.insts.table(None),
            continuing_depth: 0,
        };
        verifier.function().map_err(|mut fault| {
            fault.span = fault.span.or(function.span);
            fault.with_note(format!("in function `{}`", function.name))
        })?;
        finished[id] = true;
    }
    Ok(())
}

/// `None` where it is more than `limit`.
fn depth(types: &Types, ty: Type, limit: u32, known: &mut Arena<StructId, Option<u32>>) -> Option<u32> {
    let inner_limit = limit.checked_sub(1)?;
    match ty {
        Type::Array(element, _) | Type::Resource(Resource::Buffer(BufferType { element, .. })) => {
            Some(1 + depth(types, types[element], inner_limit, known)?)
        }
        Type::Struct(id) if known[id].is_none() => {
            let mut fields =
                types.structs[id].fields.iter().map(|field| depth(types, types[field.ty], inner_limit, known));
            known[id] = Some(1 + fields.try_fold(0, |deepest, depth| Some(depth?.max(deepest)))?);
            known[id]
        }
        Type::Struct(id) => known[id].filter(|&depth| depth <= limit),
        _ => Some(0),
    }
}

fn verify_global(module: &Module, global: &Global, constants: &mut FxHashSet<ConstantId>) -> Checked {
    let (defs, name) = (&module.defs, &global.name);
    let is_in_step = defs.types.as_pointer(global.pointer) == Some((global.space, global.ty));
    require(is_in_step, global.span, || format!("the address of `{name}` has the wrong type"))?;
    let fits = match global.initializer {
        Some(Initializer::Constant(constant)) => {
            verify_constant(module, constant, global.span, constants)?;
            defs.constants[constant].ty == global.ty
        }
        Some(Initializer::Computed(id)) => {
            let function = &module.functions[id];
            global.space == Space::Specialization && function.params.is_empty() && function.result == global.ty
        }
        None => global.space != Space::Constant,
    };
    require(fits, global.span, || format!("`{name}` needs an initializer of its own type"))
}

fn verify_constant(module: &Module, id: ConstantId, span: Span, verified: &mut FxHashSet<ConstantId>) -> Checked {
    let Definitions { types, constants, .. } = &module.defs;
    let Constant { ty, kind } = &constants[id];
    let fits = match kind {
        ConstantKind::Number(number) => *ty == TypeId::scalar(number.scalar),
        ConstantKind::Composite(_) if !verified.insert(id) => true,
        ConstantKind::Composite(parts) => {
            parts.iter().try_for_each(|&part| verify_constant(module, part, span, verified))?;
            operations::are_parts(types, types[*ty], parts.iter().map(|&part| types[constants[part].ty]))
        }
        ConstantKind::Zero => matches!(types[*ty], Type::Array(..) | Type::Struct(_) | Type::Pointer(..)),
        ConstantKind::Undefined => true,
        ConstantKind::String(_) => types[*ty] == Type::String,
    };
    require(fits, span, || format!("a constant does not fit its type `{}`", print_type(module, *ty)))
}

struct Verifier<'m> {
    module: &'m Module,
    function: &'m Function,
    /// Callees come first, so a call to any other function is recursive.
    finished: &'m Arena<FunctionId, bool>,
    constants: &'m mut FxHashSet<ConstantId>,
    visible: Arena<LocalId, bool>,
    placed: Arena<RegionId, bool>,
    defined: Arena<InstId, bool>,
    /// For each enclosing construct, how many `continuing` regions enclose it.
    constructs: Arena<InstId, Option<u32>>,
    continuing_depth: u32,
}

/// The exit that a region alone may take.
#[derive(Clone, Copy)]
enum Ending {
    Ordinary,
    Repeat(InstId),
    MayFallInto(RegionId),
}

impl Verifier<'_> {
    fn function(&mut self) -> Checked {
        let function = self.function;
        let has_none = function.regions[function.body].params.is_empty();
        require(has_none, function.span, || "a function's body lists no parameters of its own".into())?;
        for param in &function.params {
            self.define(param.local, Origin::Parameter(function.body), param.span)?;
        }
        self.region(function.body, Ending::Ordinary)
    }

    fn define(&mut self, local: LocalId, origin: Origin, span: Span) -> Checked {
        let is_new = !std::mem::replace(&mut self.visible[local], true);
        let local = &self.function.locals[local];
        require(is_new && local.origin == origin, span, || "a value's origin is not where it is defined".into())?;
        require(local.ty != TypeId::VOID, span, || "a value cannot be void".into())
    }

    fn uses(&mut self, args: &[Value], user: &dyn std::fmt::Display, span: Span) -> Checked {
        args.iter().enumerate().try_for_each(|(index, &arg)| match arg {
            Value::Local(local) => require(self.visible.get(local) == Some(&true), span, || {
                format!("argument {} of `{user}` is not visible there", index + 1)
            }),
            Value::Constant(constant) => verify_constant(self.module, constant, span, self.constants),
            Value::Global(_) => Ok(()),
        })
    }

    fn types_of<'a>(&'a self, locals: &'a [LocalId]) -> impl Iterator<Item = TypeId> + Clone + 'a {
        locals.iter().map(|&local| self.function.locals[local].ty)
    }

    fn type_list(&self, types: impl Iterator<Item = TypeId>) -> String {
        format!("({})", types.map(|ty| print_type(self.module, ty)).collect::<Vec<_>>().join(", "))
    }

    fn passes(&self, args: &[Value], wanted: impl Iterator<Item = TypeId> + Clone, span: Span) -> Checked {
        let given = args.iter().map(|&arg| self.module.defs.type_of(self.function, arg));
        require(given.clone().eq(wanted.clone()), span, || {
            format!("expected values of types {}, found {}", self.type_list(wanted), self.type_list(given))
        })
    }

    fn passes_to(&self, args: &[Value], region: RegionId, span: Span) -> Checked {
        self.passes(args, self.types_of(&self.function.regions[region].params), span)
    }

    fn region(&mut self, id: RegionId, ending: Ending) -> Checked {
        let region = &self.function.regions[id];
        let is_new = !std::mem::replace(&mut self.placed[id], true);
        require(is_new, region.exit.span, || "a region belongs to two constructs".into())?;
        region.params.iter().try_for_each(|&param| self.define(param, Origin::Parameter(id), region.exit.span))?;
        region.insts.iter().try_for_each(|&inst| self.inst(inst))?;
        self.exit(&region.exit, ending)?;
        let results = region.insts.iter().flat_map(|&inst| &self.function.insts[inst].results);
        results.chain(&region.params).for_each(|&local| self.visible[local] = false);
        Ok(())
    }

    fn inst(&mut self, id: InstId) -> Checked {
        let inst = &self.function.insts[id];
        let is_new = !std::mem::replace(&mut self.defined[id], true);
        require(is_new, inst.span, || format!("`{}` sits in two places", inst.op))?;
        self.uses(&inst.args, &inst.op, inst.span)?;
        if inst.op.has_regions() {
            self.constructs[id] = Some(self.continuing_depth);
            self.construct(id, inst)?;
            self.constructs[id] = None;
        } else {
            self.operation(inst)?;
        }
        inst.results.iter().try_for_each(|&result| self.define(result, Origin::Result(id), inst.span))
    }

    fn operation(&self, inst: &Inst) -> Checked {
        if let Op::Call(id) = inst.op {
            let callee = &self.module.functions[id];
            require(self.finished[id], inst.span, || format!("`{}` calls itself", callee.name))?;
            self.passes(&inst.args, callee.params.iter().map(|param| callee.locals[param.local].ty), inst.span)?;
            let fits = self.types_of(&inst.results).eq(Some(callee.result).filter(|&ty| ty != TypeId::VOID));
            return require(fits, inst.span, || format!("this is not the type that `{}` returns", callee.name));
        }
        let (defs, types) = (&self.module.defs, &self.module.defs.types);
        let args: SmallVec<[Type; 4]> = inst.args.iter().map(|&arg| types[defs.type_of(self.function, arg)]).collect();
        let result = types[self.function.result_type(inst)];
        require(inst.results.len() <= 1 && is_well_typed(types, &inst.op, &args, result), inst.span, || {
            let args = self.type_list(inst.args.iter().map(|&arg| self.module.defs.type_of(self.function, arg)));
            format!("`{}` cannot take {args} and give {}", inst.op, self.type_list(self.types_of(&inst.results)))
        })
    }

    fn construct(&mut self, id: InstId, inst: &Inst) -> Checked {
        match inst.op {
            Op::Loop { body, continuing } => {
                self.passes_to(&inst.args, body, inst.span)?;
                self.region(body, Ending::Ordinary)?;
                let carried = &self.function.regions[body].params;
                carried.iter().for_each(|&param| self.visible[param] = true);
                self.continuing_depth += 1;
                self.region(continuing, Ending::Repeat(id))?;
                self.continuing_depth -= 1;
                carried.iter().for_each(|&param| self.visible[param] = false);
                Ok(())
            }
            Op::Switch(ref cases) => self.switch(inst, cases),
            _ => {
                let condition = matches!(inst.op, Op::If { .. }).then_some(TypeId::BOOL);
                self.passes(&inst.args, condition.into_iter(), inst.span)?;
                inst.op.regions().try_for_each(|region| {
                    self.passes_to(&[], region, inst.span)?;
                    self.region(region, Ending::Ordinary)
                })
            }
        }
    }

    fn switch(&mut self, inst: &Inst, cases: &[Case]) -> Checked {
        let defs = &self.module.defs;
        let scalar = match inst.args.first().map(|&selector| defs.types[defs.type_of(self.function, selector)]) {
            Some(Type::Scalar(scalar)) if scalar.is_integer() => scalar,
            _ => return Err(Diagnostic::error(inst.span, "a switch selects on an integer")),
        };
        let defaults = cases.iter().filter(|case| case.is_default).count();
        require(defaults == 1, inst.span, || "a switch has exactly one default".into())?;
        let mut seen = FxHashSet::default();
        for (index, case) in cases.iter().enumerate() {
            for &bits in &case.values {
                let is_valid = seen.insert(bits) && Number::from_bits(scalar, bits).bits == bits;
                require(is_valid, inst.span, || format!("case {bits} is repeated or too wide"))?;
            }
            self.passes_to(&inst.args[1..], case.region, inst.span)?;
            let ending = cases.get(index + 1).map_or(Ending::Ordinary, |next| Ending::MayFallInto(next.region));
            self.region(case.region, ending)?;
        }
        Ok(())
    }

    fn exit(&mut self, exit: &Exit, ending: Ending) -> Checked {
        self.uses(&exit.args, &"exit", exit.span)?;
        let (function, span) = (self.function, exit.span);
        let misplaced = |message: &str| Err(Diagnostic::error(span, message));
        let encloses = |target| self.constructs.get(target) == Some(&Some(self.continuing_depth));
        match (exit.kind, ending) {
            (ExitKind::Repeat(target), Ending::Repeat(owner)) if target == owner => {
                function.insts[owner].op.regions().take(1).try_for_each(|body| self.passes_to(&exit.args, body, span))
            }
            (ExitKind::Repeat(_), _) | (_, Ending::Repeat(_)) => {
                misplaced("a `continuing` region, and no other, ends by repeating its loop")
            }
            (ExitKind::Leave(target) | ExitKind::Continue(target), _) if !encloses(target) => {
                misplaced("an exit must name a construct around it, and cannot leave a `continuing` region")
            }
            (ExitKind::Leave(target), _) => {
                self.passes(&exit.args, self.types_of(&function.insts[target].results), span)
            }
            (ExitKind::Continue(target), _) => match function.insts[target].op {
                Op::Loop { continuing, .. } => self.passes_to(&exit.args, continuing, span),
                _ => misplaced("only a loop can be continued"),
            },
            (ExitKind::FallThrough, Ending::MayFallInto(next)) => self.passes_to(&exit.args, next, span),
            (ExitKind::FallThrough, _) => misplaced("only a case that another follows can fall through"),
            (ExitKind::Return, _) if self.continuing_depth > 0 => misplaced("a `continuing` region cannot return"),
            (ExitKind::Return, _) => {
                self.passes(&exit.args, Some(function.result).filter(|&ty| ty != TypeId::VOID).into_iter(), span)
            }
            (ExitKind::Unreachable, _) => self.passes_to(&exit.args, function.body, span),
        }
    }
}
