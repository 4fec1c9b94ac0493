//! Questions that many passes ask of a function or a module.

use std::cell::Ref;
use std::hash::BuildHasher;
use std::mem::discriminant;

use rustc_hash::FxBuildHasher;

use super::{Access, Decorations, EntryPoint, Parameter, Resource, Space, Stage, Type, Types};
use super::{Arena, Decoration, Extent, Function, FunctionId, Global, Initializer, LocalId, Module, Op, Region};
use super::{Definitions, Inst, RegionId, TypeId, Value, find_decoration};

impl Types {
    /// Whether `ty` holds, at any depth, a field with a decoration that `wanted` picks.
    pub fn has_field_with(&self, ty: TypeId, wanted: impl Fn(&Decoration) -> bool) -> bool {
        self.contains(ty, &|part| match *part {
            Type::Struct(id) => self.structs[id].fields.iter().any(|field| field.decorations.iter().any(&wanted)),
            _ => false,
        })
    }
}

impl Global {
    pub fn is_heap(&self) -> bool {
        self.decorations.iter().any(|decoration| matches!(decoration, Decoration::Heap(_)))
    }
}

impl Module {
    /// Whether a pointer, or a field that one reaches, is declared coherent or volatile. Pointers can be cast, stored
    /// and passed anywhere, so all that any of them reaches is then taken to be both.
    pub fn shares_pointees(&self) -> bool {
        let is_marked = |decorations: &Decorations| decorations.iter().any(Decoration::is_sharing);
        if !self.declarations().any(is_marked) {
            return false;
        }
        let types = &self.defs.types;
        let is_marked_pointer = |decorations: &Decorations, ty| {
            is_marked(decorations) && types.contains(ty, &|part| matches!(part, Type::Pointer(Space::Device, _)))
        };
        let reaches_marked_field =
            |ty| matches!(ty, Type::Pointer(Space::Device, to) if types.has_field_with(to, Decoration::is_sharing));
        let mut fields = types.structs.iter().flat_map(|(_, definition)| &definition.fields);
        self.defs.globals.iter().any(|(_, global)| is_marked_pointer(&global.decorations, global.ty))
            || fields.any(|field| is_marked_pointer(&field.decorations, field.ty))
            || self.functions.iter().any(|(_, function)| {
                let is_marked_parameter =
                    |param: &Parameter| is_marked_pointer(&param.decorations, function.locals[param.local].ty);
                is_marked(&function.decorations) || function.params.iter().any(is_marked_parameter)
            })
            || types.iter().any(reaches_marked_field)
    }

    pub fn mentions_precise(&self) -> bool {
        let mut insts = self.functions.iter().flat_map(|(_, function)| function.insts.iter());
        self.declarations().any(|decorations| decorations.contains(&Decoration::Precise))
            || insts.any(|(_, inst)| inst.decorations.contains(&Decoration::Precise))
    }

    /// The decorations of every global, field, function and parameter.
    pub fn declarations(&self) -> impl Iterator<Item = &Decorations> {
        let globals = self.defs.globals.iter().map(|(_, global)| &global.decorations);
        let fields = self.defs.types.structs.iter().flat_map(|(_, definition)| &definition.fields);
        let functions = self.functions.iter().flat_map(|(_, function)| {
            function.params.iter().map(|param| &param.decorations).chain([&function.decorations])
        });
        globals.chain(fields.map(|field| &field.decorations)).chain(functions)
    }

    /// Whether it is a fragment shader that reaches a bound raster-ordered resource.
    pub fn is_raster_ordered(&self, entry: &EntryPoint) -> bool {
        let is_ordered = |global| match self.defs.types.innermost(self.defs.globals[global].ty) {
            Type::Resource(Resource::Buffer(buffer)) => buffer.access == Access::RasterOrdered,
            Type::Resource(Resource::Texture(texture)) => texture.access == Access::RasterOrdered,
            _ => false,
        };
        let mut is_used = false;
        if entry.stage == Stage::Fragment && self.defs.globals.ids().any(is_ordered) {
            for function in self.functions_reached_from([entry.function]).into_iter().map(|id| &self.functions[id]) {
                function.visit_uses(function.body, &mut |value| {
                    is_used |= matches!(value, Value::Global(global) if is_ordered(global));
                });
            }
        }
        is_used
    }

    /// What the entry points reach, each callee before its callers. Patch functions and those that compute a
    /// specialisation constant count as reached.
    pub fn reachable_functions(&self) -> Vec<FunctionId> {
        let computed = self.defs.globals.iter().filter_map(|(_, global)| match global.initializer {
            Some(Initializer::Computed(function)) => Some(function),
            _ => None,
        });
        self.functions_reached_from(computed.chain(self.entry_points.iter().map(|entry| entry.function)))
    }

    /// `roots` and what they call, each callee before its callers.
    pub fn functions_reached_from(&self, roots: impl IntoIterator<Item = FunctionId>) -> Vec<FunctionId> {
        let mut seen = self.functions.table(false);
        let mut order = Vec::new();
        // A call chain may be far deeper than the stack. `true` marks a function whose callees are done.
        let mut pending: Vec<_> = roots.into_iter().map(|root| (root, false)).collect();
        pending.reverse();
        while let Some((id, is_finished)) = pending.pop() {
            if is_finished {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                pending.push((id, true));
                let first = pending.len();
                let function = &self.functions[id];
                pending.extend(find_decoration!(function.decorations, Decoration::PatchFunction(id) => (*id, false)));
                pending.extend(function.operations().iter().filter_map(|(op, _)| match *op {
                    Op::Call(callee) if !seen[callee] => Some((callee, false)),
                    _ => None,
                }));
                pending[first..].reverse();
            }
        }
        order
    }
}

impl Function {
    /// Of an entry point.
    pub fn group_size(&self) -> [Extent; 3] {
        self.declared_group_size().unwrap_or([Extent::Fixed(1); 3])
    }

    pub fn declared_group_size(&self) -> Option<[Extent; 3]> {
        find_decoration!(self.decorations, Decoration::GroupSize(size) => *size)
    }

    /// The mode by which an entry point's threads form quads where it names none, if its size allows one.
    pub fn implied_derivative_group(&self) -> Option<&'static str> {
        // The host is trusted with a specialised size.
        let [x, y, z] = self.group_size().map(|extent| if let Extent::Fixed(count) = extent { count } else { 2 });
        if x % 2 == 0 && y % 2 == 0 {
            return Some("derivativegroupquad");
        }
        (x.wrapping_mul(y).wrapping_mul(z) % 4 == 0).then_some("derivativegrouplinear")
    }

    /// `region` and every region under it, each before those nested in it.
    pub fn visit_regions<'f>(&'f self, region: RegionId, visit: &mut impl FnMut(RegionId, &'f Region)) {
        visit(region, &self.regions[region]);
        for op in self.regions[region].insts.iter().map(|&inst| &self.insts[inst].op).filter(|op| op.has_regions()) {
            op.regions().for_each(|nested| self.visit_regions(nested, visit));
        }
    }

    /// Every argument of an instruction or an exit under `region`.
    pub fn visit_uses(&self, region: RegionId, visit: &mut impl FnMut(Value)) {
        self.visit_regions(region, &mut |_, region| {
            let args = region.insts.iter().flat_map(|&inst| &self.insts[inst].args);
            args.chain(&region.exit.args).for_each(|&arg| visit(arg));
        });
    }

    /// How many arguments of instructions and exits name each value.
    pub fn use_counts(&self) -> Arena<LocalId, u32> {
        let mut counts = self.locals.table(0);
        self.visit_uses(self.body, &mut |value| {
            if let Value::Local(local) = value {
                counts[local] += 1;
            }
        });
        counts
    }

    /// Each operation in the body with the type of its result, in order, most repeats left out; one construct of each
    /// kind stands for all. It is kept until the function changes, so that the many passes with nothing to do need not
    /// walk the body to learn that.
    pub fn operations(&self) -> Ref<'_, Vec<(Op, TypeId)>> {
        if self.insts.take_change() | self.regions.take_change() | self.locals.take_change() {
            let mut operations = self.operations.borrow_mut();
            operations.clear();
            operations.reserve(self.insts.len().min(64) / 2);
            // By a byte of its hash, the latest to be listed.
            let mut listed = [None; 256];
            self.visit_insts(self.body, &mut |_, inst| {
                let (op, kind) = (Some(&inst.op).filter(|op| !op.has_regions()), discriminant(&inst.op));
                let ty = op.and(inst.results.first()).map_or(TypeId::VOID, |&result| self.locals[result].ty);
                let latest = &mut listed[usize::from(FxBuildHasher.hash_one((kind, op, ty)) as u8)];
                let is_same = |(other, other_type): &(Op, TypeId)| {
                    *other_type == ty && op.map_or(discriminant(other) == kind, |op| op == other)
                };
                if !latest.is_some_and(|index: u32| is_same(&operations[index as usize])) {
                    *latest = Some(operations.len() as u32);
                    operations.push((inst.op.clone(), ty));
                }
            });
        }
        self.operations.borrow()
    }

    /// Whether the body has an operation that `wanted` picks.
    pub fn mentions(&self, wanted: impl Fn(&Op) -> bool) -> bool {
        self.operations().iter().any(|(op, _)| wanted(op))
    }

    /// For each value that is used only by `Extract`, the parts that are taken from it, in order and each once.
    pub fn extracted_parts(&self) -> Arena<LocalId, Option<Vec<u32>>> {
        let (mut parts, counts) = (self.locals.table(Some(Vec::new())), self.use_counts());
        self.visit_insts(self.body, &mut |_, inst| {
            if let (&Op::Extract(part), &[Value::Local(whole)]) = (&inst.op, &inst.args[..]) {
                parts[whole].get_or_insert_default().push(part);
            }
        });
        for (local, parts) in parts.iter_mut() {
            parts.take_if(|parts| parts.len() < counts[local] as usize);
            parts.iter_mut().for_each(|parts| {
                parts.sort_unstable();
                parts.dedup();
            });
        }
        parts
    }

    /// Where a pointer's chain of fields and elements starts.
    pub fn base_pointer(&self, mut pointer: Value) -> Value {
        while let Some(inst) = self.definition(pointer)
            && matches!(inst.op, Op::FieldPointer(_) | Op::ElementPointer)
        {
            pointer = inst.args[0];
        }
        pointer
    }

    /// `VOID` where it has none.
    pub fn result_type(&self, inst: &Inst) -> TypeId {
        inst.results.first().map_or(TypeId::VOID, |&result| self.locals[result].ty)
    }

    /// Whether two pointers may share memory, as far as this function shows.
    pub fn may_overlap(&self, defs: &Definitions, first: Value, second: Value) -> bool {
        let steps = || self.path_to(defs, first).into_iter().zip(self.path_to(defs, second));
        self.base_pointer(first) == self.base_pointer(second)
            && steps().all(|steps| !matches!(steps, (Some(one), Some(other)) if one != other))
    }

    /// The fields and elements that lead from [`Self::base_pointer`] to `pointer`; `None` where it is no constant.
    pub fn path_to(&self, defs: &Definitions, mut pointer: Value) -> Vec<Option<u32>> {
        let mut path = Vec::new();
        while let Some(step) = self.definition(pointer) {
            path.push(match step.op {
                Op::FieldPointer(index) => Some(index),
                Op::ElementPointer => defs.as_number(step.args[1]).map(|index| index.to_int() as u32),
                _ => break,
            });
            pointer = step.args[0];
        }
        path.reverse();
        path
    }

    /// The `Variable` of this function that `pointer` points into.
    pub fn root_variable(&self, pointer: Value) -> Option<LocalId> {
        let base = self.base_pointer(pointer);
        match (base, self.definition(base)) {
            (Value::Local(local), Some(inst)) if matches!(inst.op, Op::Variable) => Some(local),
            _ => None,
        }
    }

    /// The global, variable or parameter that a pointer or a resource comes from: through fields and elements, from a
    /// pointer into a buffer to the buffer, and from a resource to the place that it was loaded from. A device pointer
    /// likewise leads to the place that held it.
    pub fn root(&self, value: Value) -> Value {
        self.steps_to_root(value).last().map_or(value, |step| step.args[0])
    }

    /// The instructions between `value` and its [`Self::root`], last first.
    pub fn steps_to_root(&self, value: Value) -> impl Iterator<Item = &Inst> {
        let step = |value| {
            self.definition(value).filter(|inst| match inst.op {
                Op::OffsetPointer | Op::NonUniform | Op::Load | Op::Extract(_) | Op::ExtractDynamic => true,
                ref op => op.leads_to_pointer(),
            })
        };
        std::iter::successors(step(value), move |inst| step(inst.args[0]))
    }
}
