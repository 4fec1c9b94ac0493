//! Removes everything that holds no data, which GLSL cannot declare. A pointer into such a thing points nowhere: loads
//! through it give zero, and stores do nothing.

use rustc_hash::FxHashMap;

use crate::ir::{
    Arena, Args, Builder, Constant, ConstantId, ConstantKind, Definitions, Function, FunctionId, Global, GlobalId, Id,
    Initializer, Inst, InstId, Length, LocalId, Module, Op, Rewrite, Space, Struct, StructId, Type, TypeId, Types,
    Value,
};

pub fn remove(module: &mut Module) {
    let types = &module.defs.types;
    let has_empty_struct = types.structs.iter().any(|(_, definition)| definition.fields.is_empty());
    if !has_empty_struct && !types.iter().any(|ty| matches!(ty, Type::Array(_, Length::Fixed(0)))) {
        return;
    }
    let mut remover = Remover::new(module);
    let functions = module.reachable_functions();
    for (_, definition) in module.defs.types.structs.iter_mut() {
        definition.fields.retain(|field| !remover.is_empty[field.ty.index()]);
    }
    let erased_globals = remover.globals(&mut module.defs);
    module.entry_points.iter_mut().for_each(|entry| entry.varyings.retain(|&global| !erased_globals[global]));
    for id in functions {
        if remover.concerns(&module.defs, &module.functions[id], &erased_globals) {
            remover.function(&mut module.defs, &mut module.functions[id], &erased_globals);
        }
    }
}

struct Remover {
    /// By type.
    is_empty: Vec<bool>,
    /// By type: whether it, or what it points to, is empty or has an empty field.
    is_affected: Vec<bool>,
    /// For each field as it was, its new index.
    fields: Arena<StructId, Vec<u32>>,
    constants: FxHashMap<ConstantId, ConstantId>,
    has_body: Arena<FunctionId, bool>,
}

/// An empty one stays, as a `u32`, since the stages that share it must still name it.
fn is_payload(space: Space) -> bool {
    space >= Space::TaskPayload
}

fn is_empty(types: &Types, ty: Type, known: &mut Arena<StructId, Option<bool>>) -> bool {
    match ty {
        Type::Array(element, length) => length == Length::Fixed(0) || is_empty(types, types[element], known),
        Type::Struct(id) => {
            let mut fields = types.structs[id].fields.iter();
            let answer = known[id].unwrap_or_else(|| fields.all(|field| is_empty(types, types[field.ty], known)));
            *known[id].insert(answer)
        }
        _ => false,
    }
}

impl Remover {
    fn new(module: &Module) -> Self {
        let (types, mut has_body) = (&module.defs.types, module.functions.table(false));
        module.functions.iter().for_each(|(id, function)| has_body[id] = function.has_body());
        let mut known = types.structs.table(None);
        let is_empty: Vec<_> = types.iter().map(|ty| is_empty(types, ty, &mut known)).collect();
        let mut fields = types.structs.table(Vec::new());
        for (id, definition) in types.structs.iter() {
            let mut kept = 0;
            for field in &definition.fields {
                fields[id].push(kept);
                kept += u32::from(!is_empty[field.ty.index()]);
            }
        }
        let has_empty_field = |it: &Struct| it.fields.iter().any(|field| is_empty[field.ty.index()]);
        let held = (0..is_empty.len()).map(|index| types.without_pointer(TypeId::from_index(index)));
        let is_affected =
            held.map(|ty| is_empty[ty.index()] || types.as_struct(ty).is_some_and(has_empty_field)).collect();
        Remover { is_empty, is_affected, fields, constants: FxHashMap::default(), has_body }
    }

    fn concerns(&self, defs: &Definitions, function: &Function, erased_globals: &Arena<GlobalId, bool>) -> bool {
        let is_affected = |ty: TypeId| self.is_affected.get(ty.index()) != Some(&false);
        let inst_args = function.insts.iter().flat_map(|(_, inst)| &inst.args);
        let mut args = inst_args.chain(function.regions.iter().flat_map(|(_, region)| &region.exit.args));
        is_affected(function.result)
            || function.locals.iter().any(|(_, local)| is_affected(local.ty))
            || args.any(|&arg| match arg {
                Value::Local(_) => false,
                Value::Global(global) => erased_globals[global] || is_affected(defs.globals[global].pointer),
                // A constant lists its parts at every depth.
                Value::Constant(constant) => {
                    let ty = defs.constants[constant].ty;
                    is_affected(ty) || matches!(defs.types[ty], Type::Struct(_) | Type::Array(..))
                }
            })
    }

    /// Whether values of `ty` go: empty ones, and the addresses of those, but for a user's pointer.
    fn is_erased(&self, types: &Types, ty: TypeId) -> bool {
        let held = types.as_pointer(ty).filter(|&(space, _)| space != Space::Device).map_or(ty, |(_, pointee)| pointee);
        self.is_empty.get(held.index()) == Some(&true)
    }

    fn constant(&mut self, defs: &mut Definitions, id: ConstantId) -> ConstantId {
        let Constant { ty, kind: ConstantKind::Composite(parts) } = &defs.constants[id] else { return id };
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let (ty, mut parts) = (*ty, parts.clone());
        parts.retain(|&part| !self.is_erased(&defs.types, defs.constants[part].ty));
        parts.iter_mut().for_each(|part| *part = self.constant(defs, *part));
        let new = defs.constants.intern(ty, ConstantKind::Composite(parts));
        self.constants.insert(id, new);
        new
    }

    /// Gives which ones no code may refer to any more.
    fn globals(&mut self, defs: &mut Definitions) -> Arena<GlobalId, bool> {
        let mut erased = defs.globals.table(false);
        for id in defs.globals.ids() {
            let Global { space, ty, initializer, .. } = defs.globals[id];
            if let Some(Initializer::Constant(first)) = initializer {
                defs.globals[id].initializer = Some(Initializer::Constant(self.constant(defs, first)));
            }
            erased[id] = self.is_erased(&defs.types, ty);
            if erased[id] && is_payload(space) {
                defs.retype_global(id, space, TypeId::U32);
            }
        }
        erased
    }

    fn function(&mut self, defs: &mut Definitions, function: &mut Function, erased_globals: &Arena<GlobalId, bool>) {
        if !function.has_body() {
            self.keep_payload_parameters(&mut defs.types, function);
        }
        let mut nowhere = function.locals.table(false);
        function.rewrite(defs, |builder, id| self.inst(builder, id, erased_globals, &mut nowhere));
        let Function { params, regions, locals, insts, result, .. } = function;
        let is_kept = |defs: &Definitions, local: LocalId| !self.is_erased(&defs.types, locals[local].ty);
        params.retain(|param| is_kept(defs, param.local));
        regions.iter_mut().for_each(|(_, region)| region.params.retain(|&param| is_kept(defs, param)));
        insts.iter_mut().for_each(|(_, inst)| inst.results.retain(|result| is_kept(defs, *result)));
        if self.is_erased(&defs.types, *result) {
            *result = TypeId::VOID;
        }
        for region in function.regions.ids() {
            let mut args = std::mem::take(&mut function.regions[region].exit.args);
            args.retain(|arg| !self.is_erased(&defs.types, defs.type_of(function, *arg)));
            for arg in &mut args {
                if let Value::Local(local) = *arg
                    && nowhere.get(local) == Some(&true)
                {
                    *arg = defs.undefined(function.locals[local].ty);
                }
            }
            self.update_constants(defs, &mut args);
            function.regions[region].exit.args = args;
        }
    }

    fn keep_payload_parameters(&self, types: &mut Types, spelled: &mut Function) {
        for param in &spelled.params {
            let ty = &mut spelled.locals[param.local].ty;
            if let Some((space, _)) = types.as_pointer(*ty)
                && is_payload(space)
                && self.is_erased(types, *ty)
            {
                *ty = types.pointer(space, TypeId::U32);
            }
        }
    }

    fn update_constants(&mut self, defs: &mut Definitions, args: &mut Args) {
        for arg in args {
            if let Value::Constant(constant) = arg {
                *constant = self.constant(defs, *constant);
            }
        }
    }

    fn inst(
        &mut self,
        builder: &mut Builder,
        id: InstId,
        erased_globals: &Arena<GlobalId, bool>,
        nowhere: &mut Arena<LocalId, bool>,
    ) -> Rewrite {
        let Inst { mut op, mut args, results, .. } = builder.function.insts[id].clone();
        let is_erased = |builder: &Builder, value: Value| match value {
            Value::Global(global) => erased_globals[global],
            _ => self.is_erased(&builder.defs.types, builder.type_of(value)),
        };
        let is_nowhere = |value: Value| matches!(value, Value::Local(local) if nowhere.get(local) == Some(&true));
        let result = results.first().map(|&result| Value::Local(result));
        let has_erased_result = result.is_some_and(|result| is_erased(builder, result));
        let has_erased_source = args.first().is_some_and(|&first| is_erased(builder, first) || is_nowhere(first));
        let points_to_empty = |value: &Value| {
            let pointer = builder.defs.types.as_pointer(builder.type_of(*value));
            pointer.is_some_and(|(_, pointee)| self.is_erased(&builder.defs.types, pointee))
        };
        let leads_nowhere = has_erased_source || args.first().into_iter().chain(&result).any(points_to_empty);
        match op {
            Op::Call(callee) if !self.has_body[callee] => args.retain(|arg| match *arg {
                Value::Global(global) if is_payload(builder.defs.globals[global].space) => true,
                arg => !is_erased(builder, arg),
            }),
            Op::Construct if has_erased_result => return Rewrite::Remove,
            Op::Call(_) | Op::If { .. } | Op::Loop { .. } | Op::Switch(_) | Op::Block(_) | Op::Construct => {
                args.retain(|arg| !is_erased(builder, *arg));
            }
            _ if has_erased_result => return Rewrite::Remove,
            Op::FieldPointer(_) | Op::ElementPointer if leads_nowhere => {
                nowhere[results[0]] = true;
                return Rewrite::Remove;
            }
            _ if has_erased_source && !matches!(op, Op::Ray(_)) => {
                let ty = result.map(|result| builder.type_of(result));
                return ty.map_or(Rewrite::Remove, |ty| Rewrite::Replace(builder.defs.zero(ty)));
            }
            Op::Insert(_) if is_erased(builder, args[1]) => {
                self.update_constants(builder.defs, &mut args);
                return Rewrite::Replace(args[0]);
            }
            Op::Store | Op::Buffer(_) if args.iter().any(|&arg| is_erased(builder, arg)) => return Rewrite::Remove,
            Op::Extract(ref mut index) | Op::Insert(ref mut index) | Op::FieldPointer(ref mut index) => {
                let ty = builder.type_of(args[0]);
                let whole = builder.defs.types.without_pointer(ty);
                if let Type::Struct(id) = builder.defs.types[whole] {
                    *index = self.fields[id][*index as usize];
                }
            }
            _ => {}
        }
        for arg in args.iter_mut().filter(|arg| !matches!(arg, Value::Global(_))) {
            if is_erased(builder, *arg) || is_nowhere(*arg) {
                *arg = stand_in(builder, *arg, is_nowhere(*arg));
            }
        }
        self.update_constants(builder.defs, &mut args);
        (builder.function.insts[id].op, builder.function.insts[id].args) = (op, args);
        Rewrite::Keep
    }
}

/// For an argument that its operation cannot do without.
fn stand_in(builder: &mut Builder, arg: Value, keeps_type: bool) -> Value {
    match builder.defs.types.as_pointer(builder.type_of(arg)) {
        Some((Space::Device, _)) => builder.defs.zero(builder.type_of(arg)),
        Some((_, pointee)) => builder.variable(if keeps_type { pointee } else { TypeId::U32 }),
        None => builder.defs.zero(TypeId::U32),
    }
}
