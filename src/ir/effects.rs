//! What an instruction does beyond giving its result. Every pass that removes, merges or moves one asks here.

use super::{Access, Op, RayOp, RegionId, Resource, Space, StageOp, TextureAction, TextureOp, TextureOperands};
use super::{Arena, AtomicOp, Binary, BufferOp, Builtin, Decoration, Definitions, Function, FunctionId, Inst, Module};
use super::{Decorations, Type, Value};

/// How far a `WRITES_` flag sits above its `READS_` flag.
const WRITE_SHIFT: u32 = 8;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u32 {
        const READS_FUNCTION = 1;
        const READS_PRIVATE = 1 << 1;
        const READS_WORKGROUP = 1 << 2;
        /// Buffers, read-only ones too, writable textures and device pointers: the host may alias any of them.
        const READS_DEVICE = 1 << 3;
        /// Outputs, payloads, hit attributes and the stage's own state.
        const READS_STAGE = 1 << 4;
        const READS = 0b11111;

        const WRITES_FUNCTION = 1 << WRITE_SHIFT;
        const WRITES_PRIVATE = 1 << (1 + WRITE_SHIFT);
        const WRITES_WORKGROUP = 1 << (2 + WRITE_SHIFT);
        const WRITES_DEVICE = 1 << (3 + WRITE_SHIFT);
        const WRITES_STAGE = 1 << (4 + WRITE_SHIFT);
        const WRITES = 0b11111 << WRITE_SHIFT;

        /// Reads what cannot change during the invocation: parameters, inputs, constant buffers, sampled textures.
        const READS_FIXED = 1 << 16;
        /// Its answer depends on which lanes reach it, as a wave operation's or a derivative's does.
        const CONVERGENT = 1 << 17;
        const BARRIER = 1 << 18;
        const ENDS_INVOCATION = 1 << 19;
        /// An integer division, or an access through an index: not to be run where the source would not run it.
        const MAY_TRAP = 1 << 20;
    }
}

impl Effects {
    pub fn reading(space: Space) -> Effects {
        match space {
            Space::Function => Effects::READS_FUNCTION,
            Space::Private => Effects::READS_PRIVATE,
            Space::Workgroup => Effects::READS_WORKGROUP,
            Space::Constant | Space::Specialization => Effects::empty(),
            Space::Parameter | Space::Handle | Space::Uniform | Space::Input => Effects::READS_FIXED,
            Space::ReadOnlyStorage | Space::Storage | Space::Device | Space::Image => Effects::READS_DEVICE,
            Space::Output
            | Space::TaskPayload
            | Space::RayPayload
            | Space::IncomingRayPayload
            | Space::CallableData
            | Space::IncomingCallableData
            | Space::HitAttribute => Effects::READS_STAGE,
        }
    }

    pub fn writing(space: Space) -> Effects {
        Effects::from_bits_retain((Effects::reading(space) & Effects::READS).bits() << WRITE_SHIFT)
    }

    /// Whether it must run even though nothing uses its result.
    pub fn is_observable(self) -> bool {
        self.intersects(Effects::WRITES | Effects::BARRIER | Effects::ENDS_INVOCATION)
    }

    /// Whether the result depends on the arguments' bits alone, and nothing else happens.
    pub fn is_read_none(self) -> bool {
        Effects::MAY_TRAP.contains(self)
    }

    /// The `READS_` flags of the memory that this writes.
    pub fn invalidated_reads(self) -> Effects {
        Effects::from_bits_retain((self & Effects::WRITES).bits() >> WRITE_SHIFT)
    }

    const DEVICE: Effects = Effects::READS_DEVICE.union(Effects::WRITES_DEVICE);
    const STAGE: Effects = Effects::READS_STAGE.union(Effects::WRITES_STAGE);
    const WORKGROUP: Effects = Effects::READS_WORKGROUP.union(Effects::WRITES_WORKGROUP);
    const FUNCTION: Effects = Effects::READS_FUNCTION.union(Effects::WRITES_FUNCTION);
}

/// The effects of calling each reachable function, inferred bottom-up. It stays valid while passes only take effects
/// away; a function added later counts as having them all.
pub struct EffectAnalysis {
    calls: Arena<FunctionId, Effects>,
    /// Whether anything is `volatile` or `globallycoherent`.
    has_volatile: bool,
    shares_pointees: bool,
}

impl EffectAnalysis {
    pub fn new(module: &Module) -> Self {
        let mut analysis = EffectAnalysis::unknown(module);
        for id in module.reachable_functions() {
            analysis.update(&module.defs, id, &module.functions[id]);
        }
        analysis
    }

    /// For a pass that itself goes through the functions, callees first, and calls [`Self::update`] on each.
    pub fn unknown(module: &Module) -> Self {
        let has_volatile = module.declarations().any(is_marked);
        EffectAnalysis {
            calls: module.functions.table(Effects::all()),
            has_volatile,
            shares_pointees: has_volatile && module.shares_pointees(),
        }
    }

    pub fn update(&mut self, defs: &Definitions, id: FunctionId, function: &Function) {
        let mut effects = Effects::empty();
        if function.has_body() {
            function.visit_insts(function.body, &mut |_, inst| effects |= self.seen_by_caller(defs, function, inst));
        } else {
            let params = function.params.iter().map(|param| Value::Local(param.local));
            effects = through_pointers(defs, function, params);
            if function.decorations.contains(&Decoration::NoSideEffect) {
                effects |= Effects::READS | Effects::READS_FIXED | Effects::CONVERGENT | Effects::MAY_TRAP;
            } else if !function.decorations.contains(&Decoration::ReadNone) {
                effects = Effects::all();
            }
        }
        while self.calls.get(id).is_none() {
            self.calls.push(Effects::all());
        }
        self.calls[id] = effects;
    }

    /// Takes calls of an analysed function to have these effects, and gives those that they had.
    pub fn assume(&mut self, function: FunctionId, effects: Effects) -> Effects {
        std::mem::replace(&mut self.calls[function], effects)
    }

    pub fn has_volatile(&self) -> bool {
        self.has_volatile
    }

    /// What a caller can see: the function's own variables are left out.
    pub fn of_function(&self, function: FunctionId) -> Effects {
        self.calls.get(function).copied().unwrap_or(Effects::all())
    }

    /// Of the instruction itself: one with regions has none.
    #[inline(always)]
    pub fn of_inst(&self, defs: &Definitions, function: &Function, inst: &Inst) -> Effects {
        let space = || inst.args.first().and_then(|&first| defs.space_of(function, first));
        let reads = || space().map_or(Effects::READS, Effects::reading);
        let writes = || space().map_or(Effects::WRITES, Effects::writing);
        let pointers = || through_pointers(defs, function, inst.args.iter().copied());
        match inst.op {
            Op::Binary(Binary::Divide | Binary::Remainder) => division(defs, function, inst),
            Op::ExtractDynamic => Effects::MAY_TRAP,
            Op::Load if self.is_volatile(defs, function, inst.args[0]) => reads() | writes() | Effects::MAY_TRAP,
            Op::Load if is_in_read_only_buffer(defs, function, inst.args[0]) => {
                Effects::READS_FIXED | Effects::MAY_TRAP
            }
            Op::Load => reads() | indexing(function, inst.args[0]),
            Op::Store | Op::StoreSwizzle(_) => writes() | indexing(function, inst.args[0]),
            Op::Atomic(AtomicOp::Store) => writes() | Effects::MAY_TRAP,
            // An atomic load counts as a write too, since two of them may give different answers.
            Op::Atomic(_) => reads() | writes() | Effects::MAY_TRAP,
            Op::Buffer(op) => buffer(defs, function, inst, op, self.is_volatile(defs, function, inst.args[0])),
            Op::Texture(op) if op.action == TextureAction::Load && self.is_volatile(defs, function, inst.args[0]) => {
                texture(defs, function, inst, op) | pointers() | Effects::DEVICE
            }
            Op::Texture(op) => texture(defs, function, inst, op) | pointers(),
            Op::Barrier(_) => {
                Effects::BARRIER | Effects::CONVERGENT | Effects::WORKGROUP | Effects::DEVICE | Effects::STAGE
            }
            Op::Wave(_) | Op::Derivative(_) => Effects::CONVERGENT,
            Op::Stage(op) => stage(op) | pointers(),
            Op::Ray(op) if op >= RayOp::QueryFlags => reads(),
            Op::Ray(op) => ray(op) | pointers(),
            Op::SystemValue(Builtin::HelperInvocation | Builtin::RayTmax) => Effects::READS_STAGE,
            // Tracing a ray may move the invocation to another wave.
            Op::SystemValue(Builtin::SubgroupLocalInvocationId | Builtin::SubgroupId) => Effects::READS_STAGE,
            Op::SystemValue(_) => Effects::READS_FIXED,
            Op::Printf => Effects::WRITES_DEVICE,
            Op::Call(callee) => self.of_function(callee),
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Bitcast | Op::Math(_) => {
                Effects::empty()
            }
            // Nothing moves or merges what has no result, and removing dead code has a rule for this.
            Op::Describe(_) => Effects::empty(),
            Op::Construct | Op::Splat | Op::Extract(_) | Op::Insert(_) | Op::Swizzle(_) => Effects::empty(),
            Op::Variable | Op::FieldPointer(_) | Op::ElementPointer | Op::OffsetPointer | Op::NonUniform => {
                Effects::empty()
            }
            Op::If { .. } | Op::Loop { .. } | Op::Switch(_) | Op::Block(_) => Effects::empty(),
        }
    }

    /// Whether another invocation's writes must be seen without a barrier, so that no two reads are the same.
    fn is_volatile(&self, defs: &Definitions, function: &Function, place: Value) -> bool {
        if !self.has_volatile || defs.space_of(function, place) == Some(Space::Function) {
            return false;
        }
        let takes_marked_field = |step: &Inst| {
            let (Op::FieldPointer(index) | Op::Extract(index)) = step.op else { return false };
            let whole = defs.types.without_pointer(defs.type_of(function, step.args[0]));
            defs.types.as_struct(whole).is_some_and(|owner| is_marked(&owner.fields[index as usize].decorations))
        };
        let is_shared = |(space, pointee)| match space {
            Space::Device => self.shares_pointees,
            Space::Storage | Space::Workgroup => defs.types.has_field_with(pointee, Decoration::is_sharing),
            _ => false,
        };
        defs.types.as_pointer(defs.type_of(function, place)).is_some_and(is_shared)
            || function.steps_to_root(place).any(takes_marked_field)
            || match function.root(place) {
                Value::Global(global) => is_marked(&defs.globals[global].decorations),
                // A resource that was passed or chosen may turn out to be the marked one.
                _ => match defs.types[defs.type_of(function, place)] {
                    Type::Pointer(space, _) => matches!(space, Space::Storage | Space::Image | Space::Workgroup),
                    Type::Resource(Resource::Texture(texture)) => texture.access != Access::Read,
                    Type::Resource(Resource::Buffer(buffer)) => buffer.access != Access::Read,
                    _ => false,
                },
            }
    }

    /// Of every instruction under `region`. Exits are not effects.
    pub fn of_region(&self, defs: &Definitions, function: &Function, region: RegionId) -> Effects {
        let mut effects = Effects::empty();
        function.visit_insts(region, &mut |_, inst| effects |= self.of_inst(defs, function, inst));
        effects
    }

    /// [`Self::of_inst`] without what it does to the function's own variables.
    pub fn seen_by_caller(&self, defs: &Definitions, function: &Function, inst: &Inst) -> Effects {
        let effects = self.of_inst(defs, function, inst);
        let is_foreign = |&arg: &Value| {
            defs.space_of(function, arg) == Some(Space::Function) && function.root_variable(arg).is_none()
        };
        if effects.intersects(Effects::FUNCTION) && !inst.args.iter().any(is_foreign) {
            effects - Effects::FUNCTION
        } else {
            effects
        }
    }
}

/// Reading and writing whatever the pointers among `values` point to.
fn through_pointers(defs: &Definitions, function: &Function, values: impl Iterator<Item = Value>) -> Effects {
    let spaces = values.filter_map(|value| defs.space_of(function, value));
    spaces.map(|space| Effects::reading(space) | Effects::writing(space)).collect()
}

fn is_marked(decorations: &Decorations) -> bool {
    decorations.iter().any(Decoration::is_sharing)
}

fn indexing(function: &Function, mut pointer: Value) -> Effects {
    loop {
        match function.definition(pointer).map(|inst| (&inst.op, &inst.args[..])) {
            Some((Op::FieldPointer(_), &[whole]) | (Op::ElementPointer, &[whole, Value::Constant(_)])) => {
                pointer = whole
            }
            Some((Op::Variable | Op::Buffer(BufferOp::Contents), _)) => return Effects::empty(),
            None if matches!(pointer, Value::Global(_)) => return Effects::empty(),
            _ => return Effects::MAY_TRAP,
        }
    }
}

fn division(defs: &Definitions, function: &Function, inst: &Inst) -> Effects {
    let divisor = inst.args[1];
    let is_float = defs.types.scalar_of(defs.type_of(function, divisor)).is_some_and(|scalar| scalar.is_float());
    if is_float || defs.as_number(divisor).is_some_and(|number| number.to_int() > 0) {
        Effects::empty()
    } else {
        Effects::MAY_TRAP
    }
}

/// As in Direct3D, nothing that a shader writes lies in a buffer that it may only read.
fn is_read_only(defs: &Definitions, function: &Function, buffer: Value) -> bool {
    let ty = defs.type_of(function, buffer);
    matches!(defs.types[ty], Type::Resource(Resource::Buffer(buffer)) if buffer.access == Access::Read)
}

fn is_in_read_only_buffer(defs: &Definitions, function: &Function, pointer: Value) -> bool {
    let is_entry = |step: &Inst| matches!(step.op, Op::Buffer(_)) && is_read_only(defs, function, step.args[0]);
    defs.space_of(function, pointer) == Some(Space::Storage)
        && function.definition(function.base_pointer(pointer)).is_some_and(is_entry)
}

fn buffer(defs: &Definitions, function: &Function, inst: &Inst, op: BufferOp, is_volatile: bool) -> Effects {
    match op {
        BufferOp::Contents | BufferOp::Element | BufferOp::BytePointer | BufferOp::Stride => Effects::empty(),
        BufferOp::Length => Effects::READS_FIXED,
        BufferOp::LoadBytes if !is_volatile => {
            let is_fixed = is_read_only(defs, function, inst.args[0]);
            Effects::MAY_TRAP | if is_fixed { Effects::READS_FIXED } else { Effects::READS_DEVICE }
        }
        _ => Effects::DEVICE | Effects::MAY_TRAP,
    }
}

fn texture(defs: &Definitions, function: &Function, inst: &Inst, op: TextureOp) -> Effects {
    let is_writable = matches!(
        defs.types[defs.type_of(function, inst.args[0])],
        Type::Resource(Resource::Texture(texture)) if texture.access != Access::Read
    );
    let reads = if is_writable { Effects::READS_DEVICE } else { Effects::READS_FIXED } | Effects::MAY_TRAP;
    let is_explicit = op.operands.intersects(TextureOperands::LEVEL | TextureOperands::GRADIENTS);
    match op.action {
        TextureAction::TexelPointer => Effects::empty(),
        TextureAction::Size | TextureAction::Levels | TextureAction::Samples => Effects::READS_FIXED,
        TextureAction::Store => Effects::WRITES_DEVICE | Effects::MAY_TRAP,
        TextureAction::Sample if !is_explicit => reads | Effects::CONVERGENT,
        TextureAction::Lod | TextureAction::LodUnclamped => reads | Effects::CONVERGENT,
        _ => reads,
    }
}

fn stage(op: StageOp) -> Effects {
    match op {
        StageOp::IsResident => Effects::empty(),
        StageOp::IsHelperLane => Effects::READS_STAGE,
        StageOp::InterpolateAtCentroid
        | StageOp::InterpolateAtSample
        | StageOp::InterpolateAtOffset
        | StageOp::AttributeAtVertex => Effects::READS_FIXED,
        StageOp::EmitVertex | StageOp::EndPrimitive | StageOp::SetMeshOutputCounts => Effects::STAGE,
        StageOp::Discard => Effects::STAGE | Effects::WRITES_DEVICE,
        StageOp::DispatchMesh => Effects::all() - Effects::FUNCTION,
        _ => Effects::BARRIER | Effects::CONVERGENT | Effects::STAGE | Effects::DEVICE,
    }
}

fn ray(op: RayOp) -> Effects {
    match op {
        // These run other shaders, after which the lanes of a wave may have changed.
        RayOp::Trace | RayOp::Call => Effects::STAGE | Effects::DEVICE,
        RayOp::ReportHit | RayOp::IgnoreHit | RayOp::AcceptHitAndEndSearch => {
            Effects::STAGE | Effects::DEVICE | Effects::ENDS_INVOCATION
        }
        _ => Effects::READS_FIXED,
    }
}
