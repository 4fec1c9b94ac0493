//! Handles that code chooses as it runs: with `?:`, in a loop, from a local array or a `static`.
//!
//! No target can hold such a handle, so it becomes a code: a vector of which chain leads to it, then that chain's
//! indices. Whatever uses it becomes a `switch` over the chains whose codes can reach it.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::building::{rewrite_exits, switch_over};
use super::super::parameter_types;
use super::chains::{self, Chain, Constants};
use super::meetings::{Holder, Meetings};
use super::parts::{innermost_handle, with_innermost};
use crate::ir::{
    Args, BufferType, Builder, Definitions, Function, FunctionId, Inst, InstId, Module, Op, Resource, Rewrite, Scalar,
    Space, Type, TypeId, Types, Value,
};
use crate::source::Diagnostics;

pub fn resolve(module: &mut Module, diagnostics: &mut Diagnostics) {
    let with_bodies = module.functions.iter().filter(|(_, function)| function.has_body()).map(|(id, _)| id).collect();
    let deepest = module.defs.globals.iter().filter(|(_, global)| global.space == Space::Handle);
    let indices = deepest.map(|(_, global)| array_depth(&module.defs.types, global.ty)).max().unwrap_or(0);
    let code = Type::Vector(Scalar::U32, 1 + indices.clamp(1, 3) as u8);
    let mut functions = module.reachable_functions();
    functions.retain(|&id| module.functions[id].has_body());
    let Some(&current) = functions.first() else { return };
    let (made, meetings, chains, non_uniform) = Default::default();
    let mut choices = Choices { code, with_bodies, current, made, meetings, chains, non_uniform, diagnostics };
    for &id in &functions {
        choices.current = id;
        choices.encode_all(&mut module.defs, &mut module.functions[id]);
    }
    choices.number_chains(module, &functions);
    for &id in &functions {
        choices.current = id;
        choices.decode_all(&mut module.defs, &mut module.functions[id]);
        choices.retype(&mut module.defs, &mut module.functions[id]);
    }
    for id in module.defs.globals.ids() {
        let (space, ty) = (module.defs.globals[id].space, module.defs.globals[id].ty);
        if matches!(space, Space::Private | Space::Workgroup) && module.defs.globals[id].initializer.is_none() {
            let coded = choices.coded(&mut module.defs.types, ty);
            module.defs.retype_global(id, space, coded);
        }
    }
}

/// Pointers into buffers and groupshared memory have no code.
pub fn report_untraced_pointers(module: &Module, diagnostics: &mut Diagnostics) {
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        let is_placed = |ty| {
            let space = module.defs.types.as_pointer(ty).map(|(space, _)| space);
            space.is_some_and(|space| !matches!(space, Space::Function | Space::Device | Space::Output))
        };
        let message = "cannot tell which buffer or variable this refers to; it must be known when compiling";
        if function.has_body() && parameter_types(function).any(is_placed) {
            diagnostics.error(function.span, message);
        }
        function.visit_insts(function.body, &mut |_, inst| {
            if (inst.op == Op::Select || inst.op.has_regions())
                && inst.results.iter().any(|&result| is_placed(function.locals[result].ty))
            {
                diagnostics.error(inst.span, message);
            }
        });
    }
}

fn array_depth(types: &Types, ty: TypeId) -> u32 {
    if let Type::Array(element, _) = types[ty] { 1 + array_depth(types, element) } else { 0 }
}

/// What handles that can stand for each other share: a push-constant block is packed unlike other constant buffers.
fn family(builder: &Builder, handle: Value) -> Option<Resource> {
    innermost_handle(&builder.defs.types, builder.type_of(handle)).map(|resource| match resource {
        Resource::Buffer(buffer) => Resource::Buffer(BufferType { packing: None, ..buffer }),
        other => other,
    })
}

/// An instruction that makes the code of a chain, and has yet to be told the chain's number.
struct Code {
    function: FunctionId,
    inst: InstId,
    /// `None` for an array of codes.
    chain: Option<(Resource, Chain)>,
}

struct Choices<'d> {
    code: Type,
    with_bodies: FxHashSet<FunctionId>,
    current: FunctionId,
    made: Vec<Code>,
    meetings: Meetings,
    /// The chains of each family whose codes meet in one set of values. A code holds its chain's place here.
    chains: FxHashMap<(Holder, Resource), IndexSet<Chain>>,
    non_uniform: FxHashSet<Resource>,
    diagnostics: &'d mut Diagnostics,
}

impl Choices<'_> {
    /// Whether it needs a real handle or pointer, and does not just pass one on.
    fn is_use(&self, defs: &Definitions, function: &Function, inst: &Inst) -> bool {
        match inst.op {
            Op::Buffer(_) | Op::Texture(_) | Op::Ray(_) => true,
            Op::Call(callee) => !self.with_bodies.contains(&callee),
            _ => chains::is_step(defs, function, inst),
        }
    }

    fn encode_all(&mut self, defs: &mut Definitions, function: &mut Function) {
        function.rewrite(defs, |builder, id| {
            let inst = builder.function.insts[id].clone();
            if let (Op::NonUniform, Some(family)) = (&inst.op, inst.args.first().and_then(|&arg| family(builder, arg)))
            {
                self.non_uniform.insert(family);
                return Rewrite::Replace(inst.args[0]);
            }
            if !self.is_use(builder.defs, builder.function, &inst) {
                builder.function.insts[id].args = inst.args.iter().map(|&arg| self.encode(builder, arg)).collect();
            }
            Rewrite::Keep
        });
        rewrite_exits(defs, function, |builder, exit| {
            exit.args.iter_mut().for_each(|arg| *arg = self.encode(builder, *arg));
        });
    }

    /// The code of a handle that leads to a global; any other value as it is.
    fn encode(&mut self, builder: &mut Builder, value: Value) -> Value {
        let Some(family) = family(builder, value) else { return value };
        let ty = builder.type_of(value);
        let coded = self.coded(&mut builder.defs.types, ty);
        if matches!(value, Value::Constant(_)) {
            return builder.defs.zero(coded);
        }
        if !chains::is_rooted(builder.defs, builder.function, value) {
            return value;
        }
        let (mut parts, mut chain) = (Args::new(), None);
        if matches!(builder.defs.types[ty], Type::Array(..)) {
            let pointer = builder.function.definition(value).map_or(value, |load| load.args[0]);
            for index in 0..builder.defs.types.part_count(ty).unwrap_or(0) {
                let index = builder.defs.int(Scalar::U32, index.into());
                let element = builder.element_pointer(pointer, index);
                let element = builder.load(element);
                parts.push(self.encode(builder, element));
            }
        } else {
            let mut indices = Args::new();
            chain = Some((family, Chain::of(builder.defs, builder.function, value, Constants::Given, &mut indices)));
            parts.push(builder.defs.int(Scalar::U32, 0));
            parts.extend(indices.into_iter().map(|index| builder.convert(index, Scalar::U32)));
            let width = builder.defs.types.part_count(coded).unwrap_or(0) as usize;
            parts.resize(width.max(parts.len()), builder.defs.int(Scalar::U32, 0));
        }
        if builder.defs.types.part_count(coded) != Some(parts.len() as u32) {
            let message = "an array of resources without a length, or of over three dimensions, cannot be copied";
            self.diagnostics.error(builder.span, message);
        }
        let inst = builder.effect(Op::Construct, &parts);
        self.made.push(Code { function: self.current, inst, chain });
        Value::Local(builder.function.add_result(inst, coded))
    }

    fn number_chains(&mut self, module: &mut Module, functions: &[FunctionId]) {
        let holder = |module: &Module, code: &Code| {
            Holder::Local(code.function, module.functions[code.function].insts[code.inst].results[0])
        };
        self.meetings = Meetings::of(module, functions, &self.made.iter().map(|code| holder(module, code)).collect());
        for code in std::mem::take(&mut self.made) {
            let set = self.meetings.set_of(holder(module, &code));
            let Some((family, chain)) = code.chain else { continue };
            let number = self.chains.entry((set, family)).or_default().insert_full(chain).0;
            module.functions[code.function].insts[code.inst].args[0] = module.defs.int(Scalar::U32, number as i128);
        }
    }

    /// The chains that `code` may stand for, if there are any.
    fn candidates(&mut self, builder: &Builder, code: Value) -> Option<(Resource, IndexSet<Chain>)> {
        let (Value::Local(local), family) = (code, family(builder, code)?) else { return None };
        let set = self.meetings.set_of(Holder::Local(self.current, local));
        Some((family, self.chains.get(&(set, family))?.clone()))
    }

    fn decode_all(&mut self, defs: &mut Definitions, function: &mut Function) {
        function.rewrite(defs, |builder, id| {
            let inst = builder.function.insts[id].clone();
            if self.first_coded(builder, &inst).is_none() {
                Rewrite::Keep
            } else if chains::is_step(builder.defs, builder.function, &inst) {
                // Each use of its result takes the step again, from a real handle.
                Rewrite::Remove
            } else {
                Rewrite::Replace(self.dispatch(builder, inst))
            }
        });
    }

    /// An argument that is a code where a handle is needed, or a pointer that comes from a code.
    fn first_coded(&self, builder: &Builder, inst: &Inst) -> Option<usize> {
        let (defs, function) = (&*builder.defs, &*builder.function);
        inst.args.iter().position(|&arg| {
            let root = chains::walk_back(defs, function, arg).0;
            let is_needed = defs.space_of(function, arg).is_some() || self.is_use(defs, function, inst);
            is_needed && chains::is_handle_value(defs, function, root) && !inst.op.has_regions()
        })
    }

    /// Builds `inst` once for each handle that its coded arguments may be, and gives its result.
    fn dispatch(&mut self, builder: &mut Builder, inst: Inst) -> Value {
        let ty = builder.function.result_type(&inst);
        let Some(position) = self.first_coded(builder, &inst) else { return builder.value(inst.op, &inst.args, ty) };
        let mut further = Args::new();
        let mut rest = Chain::of(builder.defs, builder.function, inst.args[position], Constants::Given, &mut further);
        let Some((family, candidates)) = self.candidates(builder, rest.root) else {
            self.diagnostics
                .error(builder.span, "this resource is used, but no shader parameter is ever assigned to it");
            return builder.defs.undefined(ty);
        };
        let width = if let Type::Vector(_, width) = self.code { width } else { 0 };
        let code: Args =
            (0..width).map(|at| builder.value(Op::Extract(at.into()), &[rest.root], TypeId::U32)).collect();
        switch_over(builder, code[0], candidates.len(), ty, |builder, which| {
            let mut chain = candidates[which].clone();
            if self.non_uniform.contains(&family) {
                chain.mark_non_uniform();
            }
            rest.root = chain.follow(builder, &code[1..]);
            let mut inst = inst.clone();
            inst.args[position] = rest.follow(builder, &further);
            self.dispatch(builder, inst)
        })
    }

    fn retype(&self, defs: &mut Definitions, function: &mut Function) {
        for local in function.locals.ids() {
            let is_bound = |root| matches!(root, Value::Global(global) if defs.globals[global].space == Space::Handle);
            if !is_bound(chains::walk_back(defs, function, Value::Local(local)).0) {
                function.locals[local].ty = self.coded(&mut defs.types, function.locals[local].ty);
            }
        }
    }

    fn coded(&self, types: &mut Types, ty: TypeId) -> TypeId {
        match types[ty] {
            Type::Pointer(space, pointee) => {
                let pointee = self.coded(types, pointee);
                types.pointer(space, pointee)
            }
            _ if innermost_handle(types, ty).is_some() => with_innermost(types, ty, self.code),
            _ => ty,
        }
    }
}
