//! Entry points and their execution modes. Each entry point is followed by the functions that it calls, less those
//! that it shares with an earlier one.

use indexmap::IndexSet;
use rspirv::spirv::{Capability, ExecutionMode as Mode, ExecutionModel, Op as Spv, StorageClass, Word};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Emitter;
use super::shared_functions::References;
use super::types::Holds;
use super::writer::{Words, literal};
use crate::ir::{
    Decoration, EntryPoint, Extent, FunctionId, GlobalId, Initializer, Module, Role, Space, Stage, Value,
    find_decoration,
};
use crate::passes::preserved;
use crate::target::Denormals;

/// The entry point being written.
pub struct State<'m> {
    pub point: &'m EntryPoint,
    decorations: &'m [Decoration],
    /// In the order of their first calls, which is the order that they are written in.
    functions: Vec<(FunctionId, Word)>,
    function_ids: FxHashMap<FunctionId, Word>,
    interface: IndexSet<Word, FxBuildHasher>,
    /// Of the function being written.
    references: References,
    modes: Vec<Mode>,
    /// By name, those that no global of the IR stands for.
    pub variables: FxHashMap<String, Word>,
    pub hit_attributes: Option<GlobalId>,
    /// It uses a raster-ordered resource, so the whole of it is one critical section.
    pub is_raster_ordered: bool,
}

impl<'m> State<'m> {
    pub fn new(module: &'m Module, point: &'m EntryPoint) -> Self {
        State {
            point,
            decorations: &module.functions[point.function].decorations,
            functions: Vec::new(),
            function_ids: FxHashMap::default(),
            interface: IndexSet::default(),
            references: References::default(),
            modes: Vec::new(),
            variables: FxHashMap::default(),
            hit_attributes: None,
            is_raster_ordered: false,
        }
    }

    fn has_mode(&self, name: &str) -> bool {
        self.decorations.iter().any(|decoration| matches!(decoration, Decoration::Mode(mode) if **mode == *name))
    }
}

impl<'m> Emitter<'m> {
    pub fn entry_point(&mut self, point: &'m EntryPoint) {
        self.entry = State::new(self.module, point);
        self.entry.is_raster_ordered = self.module.is_raster_ordered(point);
        self.span = self.module.functions[point.function].span;
        let id = self.function_id(point.function);
        let model = self.execution_model();
        self.stage_modes();
        self.denormal_modes(id);
        self.entry.decorations.iter().for_each(|decoration| self.attribute_mode(decoration));
        for &varying in &point.varyings {
            let global = &self.module.defs.globals[varying];
            if global.space != Space::Input && !global.decorations.contains(&Decoration::BareFields) {
                self.global_variable(varying, None);
            }
        }
        preserved(self.module, self.target).into_iter().for_each(|resource| _ = self.global_variable(resource, None));
        let mut written = 0;
        while let Some(&(function, id)) = self.entry.functions.get(written) {
            self.function(id, &self.module.functions[function]);
            let references = std::mem::take(&mut self.entry.references);
            self.shared_functions.add(point.stage, function, id, references);
            written += 1;
        }

        let keeps_name = self.target.use_entry_point_name || self.module.entry_points.len() > 1;
        let mut operands = literal(if keeps_name { &point.name } else { "main" });
        operands.extend(self.entry.interface.iter().copied());
        self.out.entry_points.push(Spv::EntryPoint, &[model as Word, id], &operands);
    }

    pub fn function_id(&mut self, function: FunctionId) -> Word {
        let id = *self.entry.function_ids.entry(function).or_insert_with(|| {
            if let Some((id, variables)) = self.shared_functions.find(self.entry.point.stage, function) {
                self.entry.interface.extend(variables);
                return id;
            }
            let id = self.out.id();
            self.entry.functions.push((function, id));
            id
        });
        self.entry.references.callees.push(id);
        id
    }

    pub fn add_to_interface(&mut self, variable: Word, class: StorageClass) {
        if self.out.minor >= 4 || matches!(class, StorageClass::Input | StorageClass::Output) {
            self.entry.interface.insert(variable);
            self.entry.references.variables.push(variable);
        }
    }

    fn execution_model(&mut self) -> ExecutionModel {
        use ExecutionModel as Model;
        let rays = if self.target.uses_nv_ray_tracing() { Capability::RayTracingNV } else { Capability::RayTracingKHR };
        let (model, capability) = match self.entry.point.stage {
            Stage::Vertex => (Model::Vertex, Capability::Shader),
            Stage::Hull => (Model::TessellationControl, Capability::Tessellation),
            Stage::Domain => (Model::TessellationEvaluation, Capability::Tessellation),
            Stage::Geometry => (Model::Geometry, Capability::Geometry),
            Stage::Fragment => (Model::Fragment, Capability::Shader),
            Stage::Compute => (Model::GLCompute, Capability::Shader),
            Stage::Amplification => (Model::TaskEXT, Capability::MeshShadingEXT),
            Stage::Mesh => (Model::MeshEXT, Capability::MeshShadingEXT),
            Stage::RayGeneration => (Model::RayGenerationKHR, rays),
            Stage::Intersection => (Model::IntersectionKHR, rays),
            Stage::AnyHit => (Model::AnyHitKHR, rays),
            Stage::ClosestHit => (Model::ClosestHitKHR, rays),
            Stage::Miss => (Model::MissKHR, rays),
            Stage::Callable => (Model::CallableKHR, rays),
        };
        self.out.require(capability);
        model
    }

    /// Each mode is declared once.
    pub fn mode(&mut self, mode: Mode, operands: &[Word]) {
        if self.entry.modes.contains(&mode) {
            return;
        }
        self.entry.modes.push(mode);
        match mode {
            Mode::PostDepthCoverage => self.out.require(Capability::SampleMaskPostDepthCoverage),
            Mode::PixelInterlockOrderedEXT => self.out.require(Capability::FragmentShaderPixelInterlockEXT),
            Mode::QuadDerivativesKHR | Mode::RequireFullQuadsKHR => self.out.require(Capability::QuadControlKHR),
            Mode::DerivativeGroupQuadsKHR => self.out.require(Capability::ComputeDerivativeGroupQuadsKHR),
            Mode::DerivativeGroupLinearKHR => self.out.require(Capability::ComputeDerivativeGroupLinearKHR),
            Mode::Shader64BitIndexingEXT => {
                self.out.require(Capability::Shader64BitIndexingEXT);
                self.out.extension("SPV_EXT_shader_64bit_indexing");
            }
            Mode::MaximallyReconvergesKHR => self.out.extension("SPV_KHR_maximal_reconvergence"),
            _ => {}
        }
        let op = if mode == Mode::LocalSizeId { Spv::ExecutionModeId } else { Spv::ExecutionMode };
        let function = self.function_id(self.entry.point.function);
        self.out.modes.push(op, &[function, mode as Word], operands);
    }

    fn denormal_modes(&mut self, function: Word) {
        for (bits, denormals) in [16, 32, 64].into_iter().zip(self.target.denormals) {
            let (mode, capability) = match denormals {
                Some(Denormals::Preserve) => (Mode::DenormPreserve, Capability::DenormPreserve),
                Some(Denormals::FlushToZero) => (Mode::DenormFlushToZero, Capability::DenormFlushToZero),
                None => continue,
            };
            self.out.require(capability);
            self.out.modes.push(Spv::ExecutionMode, &[function, mode as Word, bits], &[]);
        }
    }

    /// Those that a stage has even without an attribute.
    fn stage_modes(&mut self) {
        match self.entry.point.stage {
            Stage::Fragment => self.mode(Mode::OriginUpperLeft, &[]),
            Stage::Geometry => {
                let count = find_decoration!(self.entry.decorations, Decoration::Instances(count) => *count);
                self.mode(Mode::Invocations, &[count.unwrap_or(1)]);
            }
            _ if self.entry.point.stage.has_groups() => {
                match self.module.functions[self.entry.point.function].group_size() {
                    [Extent::Fixed(x), Extent::Fixed(y), Extent::Fixed(z)] => self.mode(Mode::LocalSize, &[x, y, z]),
                    size => {
                        let size: Words = size.into_iter().map(|extent| self.extent(extent)).collect();
                        self.mode(Mode::LocalSizeId, &size);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn extent(&mut self, extent: Extent) -> Word {
        match extent {
            Extent::Fixed(count) => self.uint(count),
            Extent::Specialized(global) => self.specialized_constant(global),
        }
    }

    fn attribute_mode(&mut self, decoration: &Decoration) {
        let stage = self.entry.point.stage;
        let tessellates = matches!(stage, Stage::Hull | Stage::Domain);
        let (mode, operand) = match *decoration {
            Decoration::EarlyDepthStencil if stage == Stage::Fragment => (Mode::EarlyFragmentTests, None),
            Decoration::MaxVertexCount(count) if matches!(stage, Stage::Geometry | Stage::Mesh) => {
                (Mode::OutputVertices, Some(count))
            }
            Decoration::OutputControlPoints(count) if tessellates => (Mode::OutputVertices, Some(count)),
            Decoration::MaxPrimitiveCount(count) => (Mode::OutputPrimitivesEXT, Some(count)),
            Decoration::Role(Role::Point) => (Mode::InputPoints, None),
            Decoration::Role(Role::Line) => (Mode::InputLines, None),
            Decoration::Role(Role::Triangle) => (Mode::Triangles, None),
            Decoration::Role(Role::LineAdjacency) => (Mode::InputLinesAdjacency, None),
            Decoration::Role(Role::TriangleAdjacency) => (Mode::InputTrianglesAdjacency, None),
            Decoration::Domain(ref name)
            | Decoration::Partitioning(ref name)
            | Decoration::OutputTopology(ref name)
                if tessellates || matches!(stage, Stage::Geometry | Stage::Mesh) =>
            {
                return self.named_mode(name);
            }
            Decoration::Mode(ref name) => return self.named_mode(name),
            _ => return,
        };
        self.mode(mode, operand.as_slice());
    }

    fn named_mode(&mut self, name: &str) {
        let mode = match (name, self.entry.point.stage) {
            ("tri", _) => Mode::Triangles,
            ("quad", _) => Mode::Quads,
            ("isoline", _) => Mode::Isolines,
            // Vulkan has no spacing in powers of two.
            ("integer" | "pow2", _) => Mode::SpacingEqual,
            ("fractional_even", _) => Mode::SpacingFractionalEven,
            ("fractional_odd", _) => Mode::SpacingFractionalOdd,
            ("triangle_cw", _) => Mode::VertexOrderCw,
            ("triangle_ccw", _) => Mode::VertexOrderCcw,
            ("point", Stage::Geometry | Stage::Mesh) => Mode::OutputPoints,
            ("point", _) => Mode::PointMode,
            ("line", Stage::Geometry) => Mode::OutputLineStrip,
            ("line", Stage::Mesh) => Mode::OutputLinesEXT,
            ("line", _) => return,
            ("triangle", Stage::Geometry) => Mode::OutputTriangleStrip,
            ("triangle", Stage::Mesh) => Mode::OutputTrianglesEXT,
            ("depthreplacing", _) => Mode::DepthReplacing,
            ("depthgreater", _) => Mode::DepthGreater,
            ("depthless", _) => Mode::DepthLess,
            ("postdepthcoverage", _) => {
                self.mode(Mode::EarlyFragmentTests, &[]);
                Mode::PostDepthCoverage
            }
            ("maximallyreconverges", _) => Mode::MaximallyReconvergesKHR,
            ("shader64bitindexing", _) => Mode::Shader64BitIndexingEXT,
            ("quadderivatives", _) => Mode::QuadDerivativesKHR,
            ("requirefullquads", _) => Mode::RequireFullQuadsKHR,
            ("derivativegroupquad", _) => Mode::DerivativeGroupQuadsKHR,
            ("derivativegrouplinear", _) => Mode::DerivativeGroupLinearKHR,
            _ => {
                self.unsupported(format_args!("`{name}` on this stage"));
                return;
            }
        };
        self.mode(mode, &[]);
    }

    /// Whether the stage's invocations form quads. A thread group does so where its size allows.
    pub fn enable_derivatives(&mut self) -> bool {
        if !self.entry.point.stage.has_groups() {
            return self.entry.point.stage == Stage::Fragment;
        }
        if self.entry.has_mode("derivativegroupquad") || self.entry.has_mode("derivativegrouplinear") {
            return true;
        }
        let Some(mode) = self.module.functions[self.entry.point.function].implied_derivative_group() else {
            return false;
        };
        self.attribute_mode(&Decoration::Mode(mode.into()));
        true
    }

    /// An address is no constant, so it cannot be a variable's initialiser.
    pub fn find_initial_addresses(&mut self) {
        for (id, global) in self.module.defs.globals.iter() {
            if let Some(Initializer::Constant(first)) = global.initializer
                && self.holds(global.ty).contains(Holds::POINTER)
            {
                self.initial_addresses.push((id, first));
            }
        }
    }

    /// The first instructions of the entry function.
    pub fn enter_stage(&mut self) {
        for (global, first) in self.initial_addresses.clone() {
            self.store_value(Value::Global(global), Value::Constant(first));
        }
        if self.entry.is_raster_ordered {
            self.interlock(Spv::BeginInvocationInterlockEXT);
        }
    }

    /// What comes before each return from the entry function.
    pub fn leave_stage(&mut self) {
        if self.entry.is_raster_ordered {
            self.interlock(Spv::EndInvocationInterlockEXT);
        }
    }

    pub fn interlock(&mut self, op: Spv) {
        self.mode(Mode::PixelInterlockOrderedEXT, &[]);
        self.effect(op, &[]);
    }
}
