//! GLSL gives offsets only to a block's own members, so a struct inside one gets fields that fill the gaps which
//! `[[vk::offset]]` leaves.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::blocks::next_place;
use crate::ir::{Args, Builder, ConstantId, ConstantKind, Decoration, Definitions, Field, Initializer, InstId, Module};
use crate::ir::{Op, Resource, Rewrite, Space, StructId, Type, TypeId, Value};
use crate::layout::bytes::Rules;
use crate::passes::{Context, Pass};

pub const PAD_STRUCTS: Pass = Pass { name: "pad-structs", run: pad_structs };

const WORD: u32 = 4;

#[derive(Default)]
struct Padder {
    /// For each field of each struct in a buffer, the types of those that go before it.
    fillers: IndexMap<StructId, Vec<Vec<TypeId>>>,
    constants: FxHashMap<ConstantId, ConstantId>,
}

fn pad_structs(module: &mut Module, context: &mut Context) {
    let defs = &mut module.defs;
    let has_offset = |field: &Field| field.decorations.iter().any(|it| matches!(it, Decoration::DeclaredOffset(_)));
    if !defs.types.structs.iter().any(|(_, definition)| definition.fields.iter().any(has_offset)) {
        return;
    }
    let mut padder = Padder::default();
    for id in defs.globals.ids() {
        let global = &defs.globals[id];
        let ty = if let Type::Array(element, _) = defs.types[global.ty] { element } else { global.ty };
        let (Space::Handle, Type::Resource(Resource::Buffer(buffer))) = (global.space, defs.types[ty]) else {
            continue;
        };
        let rules = Rules::buffer(context.target, &buffer);
        match defs.types.as_struct(buffer.element).filter(|_| buffer.holds_one()).map(|block| block.fields.clone()) {
            Some(members) => members.iter().for_each(|member| padder.find_gaps(defs, member.ty, rules)),
            None => padder.find_gaps(defs, buffer.element, rules),
        }
    }
    padder.fillers.retain(|_, fillers| fillers.iter().any(|before| !before.is_empty()));
    padder.update_code(module);
    padder.add_fields(&mut module.defs);
}

/// Words, and an array of them, that reach from `start` to `end`.
fn fill(defs: &mut Definitions, rules: Rules, start: u32, end: u32) -> Vec<TypeId> {
    let stride = rules.array_stride(defs, TypeId::U32);
    let (mut at, mut fillers) = (start.next_multiple_of(WORD), Vec::new());
    while end.saturating_sub(at) >= WORD {
        let count = if at % stride == 0 { (end - at) / stride } else { 0 };
        fillers.push(if count > 1 { defs.types.array(TypeId::U32, count) } else { TypeId::U32 });
        at += if count > 1 { count * stride } else { WORD };
    }
    fillers
}

impl Padder {
    fn find_gaps(&mut self, defs: &mut Definitions, ty: TypeId, rules: Rules) {
        let id = match defs.types[ty] {
            Type::Array(element, _) => return self.find_gaps(defs, element, rules),
            // A word would change the alignment of a narrower struct.
            Type::Struct(id) if !self.fillers.contains_key(&id) && rules.footprint(defs, ty).alignment >= WORD => id,
            _ => return,
        };
        let (mut end, mut fillers) = (0, Vec::new());
        for (field, offset) in defs.types.structs[id].fields.clone().iter().zip(rules.field_offsets(defs, id)) {
            self.find_gaps(defs, field.ty, rules);
            let has_gap = next_place(defs, field.ty, rules, rules.packing, end).0 < offset;
            fillers.push(if has_gap { fill(defs, rules, end, offset) } else { Vec::new() });
            end = next_place(defs, field.ty, rules, rules.packing, offset).1;
        }
        self.fillers.insert(id, fillers);
    }

    fn fillers_of(&self, defs: &Definitions, ty: TypeId) -> Option<&Vec<Vec<TypeId>>> {
        if let Type::Struct(id) = defs.types[ty] { self.fillers.get(&id) } else { None }
    }

    /// The parts of a value of type `ty`, with zeros for its fillers.
    fn with_zeros(&self, defs: &mut Definitions, ty: TypeId, parts: Args) -> Args {
        let Some(fillers) = self.fillers_of(defs, ty) else { return parts };
        let mut all = Args::new();
        for (before, part) in fillers.iter().zip(parts) {
            all.extend(before.iter().map(|&filler| defs.zero(filler)).chain([part]));
        }
        all
    }

    fn constant(&mut self, defs: &mut Definitions, id: ConstantId) -> ConstantId {
        let (ty, ConstantKind::Composite(parts)) = (defs.constants[id].ty, &defs.constants[id].kind) else { return id };
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let parts = parts.clone().into_iter().map(|part| Value::Constant(self.constant(defs, part))).collect();
        let parts = self.with_zeros(defs, ty, parts).into_iter().filter_map(Value::as_constant).collect();
        let padded = defs.constants.intern(ty, ConstantKind::Composite(parts));
        self.constants.insert(id, padded);
        padded
    }

    fn update_code(&mut self, module: &mut Module) {
        for id in module.reachable_functions() {
            let (defs, function) = (&mut module.defs, &mut module.functions[id]);
            let in_insts = function.insts.iter_mut().flat_map(|(_, inst)| &mut inst.args);
            for arg in in_insts.chain(function.regions.iter_mut().flat_map(|(_, region)| &mut region.exit.args)) {
                if let Value::Constant(constant) = arg {
                    *constant = self.constant(defs, *constant);
                }
            }
            function.rewrite(defs, |builder, inst| {
                self.update_inst(builder, inst);
                Rewrite::Keep
            });
        }
        for id in module.defs.globals.ids() {
            if let Some(Initializer::Constant(first)) = module.defs.globals[id].initializer {
                module.defs.globals[id].initializer =
                    Some(Initializer::Constant(self.constant(&mut module.defs, first)));
            }
        }
    }

    fn update_inst(&self, Builder { defs, function, .. }: &mut Builder, id: InstId) {
        let whole = function.insts[id].args.first().map(|&whole| defs.type_of(function, whole));
        let inst = &mut function.insts[id];
        match (&mut inst.op, whole) {
            (Op::Construct, _) => {
                inst.args = self.with_zeros(defs, function.locals[inst.results[0]].ty, std::mem::take(&mut inst.args));
            }
            (Op::Extract(index) | Op::Insert(index) | Op::FieldPointer(index), Some(whole)) => {
                let whole = defs.types.without_pointer(whole);
                if let Some(fillers) = self.fillers_of(defs, whole) {
                    *index += fillers[..=*index as usize].iter().flatten().count() as u32;
                }
            }
            _ => {}
        }
    }

    fn add_fields(&self, defs: &mut Definitions) {
        for (&id, fillers) in &self.fillers {
            let fields = &mut defs.types.structs[id].fields;
            for (before, field) in fillers.iter().zip(std::mem::take(fields)) {
                let filler =
                    |&ty: &TypeId| Field { name: "padding".into(), ty, decorations: Vec::new(), span: field.span };
                fields.extend(before.iter().map(filler));
                fields.push(field);
            }
        }
    }
}
