//! Built-in variables, derivatives, and the operations of the raster stages.

use rspirv::spirv::{
    BuiltIn, Capability, Decoration as Mark, ExecutionMode, GlslStd450Op as Glsl, Op as Spv, StorageClass, Word,
};

use super::Emitter;
use super::coherence::Sharing;
use super::memory::Place;
use super::types::Shape;
use super::writer::Words;
use crate::ir::{
    Builtin, Decoration, Derivative, Extent, GlobalId, Named, Op, Scalar, Space, Stage, StageOp, TypeId, Value,
};

impl Emitter<'_> {
    pub fn decorate_builtin(&mut self, variable: Word, builtin: Builtin) {
        let Ok(code) = builtin.name().parse::<BuiltIn>() else {
            self.unsupported(format_args!("the built-in `{}`", builtin.name()));
            return;
        };
        self.out.decorate(variable, Mark::BuiltIn, &[code as Word]);
        if let Some(capability) = self.builtin_capability(builtin) {
            self.out.require(capability);
        }
        if self.may_change(builtin) && !self.out.has_vulkan_memory_model {
            self.out.decorate(variable, Mark::Volatile, &[]);
        }
        match builtin {
            Builtin::FragStencilRef => self.mode(ExecutionMode::StencilRefReplacingEXT, &[]),
            Builtin::RayGeometryIndex | Builtin::HitTriangleVertexPositions if self.target.uses_nv_ray_tracing() => {
                self.error("NV ray tracing has no geometry index and no triangle positions");
            }
            _ => {}
        }
    }

    /// An invocation may come back from a ray call in another wave, and reporting a hit shortens the ray.
    pub fn may_change(&self, builtin: Builtin) -> bool {
        let stage = self.entry.point.stage;
        match builtin {
            Builtin::SubgroupSize | Builtin::SubgroupLocalInvocationId => stage.is_ray_tracing(),
            Builtin::RayTmax => stage == Stage::Intersection,
            Builtin::HelperInvocation => self.out.minor >= 6,
            _ => false,
        }
    }

    fn builtin_capability(&self, builtin: Builtin) -> Option<Capability> {
        use Capability as C;
        let stage = self.entry.point.stage;
        let precedes_geometry = matches!(stage, Stage::Vertex | Stage::Hull | Stage::Domain);
        Some(match builtin {
            Builtin::ClipDistance => C::ClipDistance,
            Builtin::CullDistance => C::CullDistance,
            Builtin::PointSize if stage == Stage::Geometry => C::GeometryPointSize,
            Builtin::PointSize if matches!(stage, Stage::Hull | Stage::Domain) => C::TessellationPointSize,
            Builtin::BaseVertex | Builtin::BaseInstance | Builtin::DrawIndex => C::DrawParameters,
            Builtin::DeviceIndex => C::DeviceGroup,
            Builtin::ViewIndex => C::MultiView,
            Builtin::PrimitiveId | Builtin::Layer if stage == Stage::Fragment => C::Geometry,
            Builtin::Layer | Builtin::ViewportIndex if precedes_geometry && self.out.minor < 5 => {
                C::ShaderViewportIndexLayerEXT
            }
            Builtin::Layer if precedes_geometry => C::ShaderLayer,
            Builtin::ViewportIndex if precedes_geometry => C::ShaderViewportIndex,
            Builtin::ViewportIndex if stage != Stage::Mesh => C::MultiViewport,
            Builtin::SampleId | Builtin::SamplePosition => C::SampleRateShading,
            Builtin::FragStencilRef => C::StencilExportEXT,
            Builtin::FullyCovered => C::FragmentFullyCoveredEXT,
            Builtin::BaryCoord | Builtin::BaryCoordNoPersp => C::FragmentBarycentricKHR,
            Builtin::ShadingRate | Builtin::PrimitiveShadingRate => C::FragmentShadingRateKHR,
            Builtin::FragSize | Builtin::FragInvocationCount => C::FragmentDensityEXT,
            Builtin::SubgroupSize | Builtin::SubgroupLocalInvocationId => C::GroupNonUniform,
            Builtin::NumSubgroups | Builtin::SubgroupId => C::GroupNonUniform,
            Builtin::HitTriangleVertexPositions => C::RayTracingPositionFetchKHR,
            _ => return None,
        })
    }

    pub fn system_value(&mut self, builtin: Builtin, ty: TypeId) -> Word {
        if builtin == Builtin::WorkgroupSize {
            return self.workgroup_size(self.shape(ty));
        }
        // A stage may have only one variable for each built-in.
        let globals = &self.module.defs.globals;
        let is_same = |&&id: &&GlobalId| {
            globals[id].space == Space::Input && globals[id].decorations.contains(&Decoration::Builtin(builtin))
        };
        if let Some(&varying) = self.entry.point.varyings.iter().find(is_same) {
            let value = self.load_value(Value::Global(varying));
            return self.convert(value, self.shape(globals[varying].ty), self.shape(ty).scalar);
        }
        let variable = self.builtin_input(builtin.name(), ty, |emitter, new| emitter.decorate_builtin(new, builtin));
        let sharing = if self.may_change(builtin) { Sharing::VOLATILE } else { Sharing::empty() };
        self.load(&Place { sharing, ..Place::whole(variable, StorageClass::Input, ty) })
    }

    /// The entry point's variable for a built-in that no parameter declares. `decorate` sees it once.
    pub fn builtin_input(&mut self, name: &str, ty: TypeId, decorate: impl FnOnce(&mut Self, Word)) -> Word {
        let declared = self.ty(ty);
        let (variable, is_new) = self.entry_variable(name, StorageClass::Input, declared);
        if is_new {
            decorate(self, variable);
            if self.entry.point.stage == Stage::Fragment && self.shape(ty).scalar.is_integer() {
                self.out.decorate(variable, Mark::Flat, &[]);
            }
        }
        variable
    }

    fn workgroup_size(&mut self, shape: Shape) -> Word {
        let components = self.module.functions[self.entry.point.function].group_size().map(|extent| {
            let scalar = match extent {
                Extent::Fixed(_) => Scalar::U32,
                Extent::Specialized(global) => self.shape(self.module.defs.globals[global].ty).scalar,
            };
            let count = self.extent(extent);
            self.convert(count, Shape::one(scalar), shape.scalar)
        });
        self.assemble(shape, &components)
    }

    pub fn derivative(&mut self, op: Derivative, arg: Value) -> Word {
        self.require_derivatives();
        if !matches!(op, Derivative::X | Derivative::Y | Derivative::Width) {
            self.out.require(Capability::DerivativeControl);
        }
        let op = match op {
            Derivative::X => Spv::DPdx,
            Derivative::Y => Spv::DPdy,
            Derivative::CoarseX => Spv::DPdxCoarse,
            Derivative::CoarseY => Spv::DPdyCoarse,
            Derivative::FineX => Spv::DPdxFine,
            Derivative::FineY => Spv::DPdyFine,
            Derivative::Width => Spv::Fwidth,
        };
        self.plain(op, self.type_of(arg), &[arg], &[])
    }

    pub fn require_derivatives(&mut self) {
        if !self.enable_derivatives() {
            self.error("derivatives need a fragment shader, or a thread group whose size is a multiple of 4");
        }
    }

    /// Demotion needs a device feature that only Vulkan 1.3 promises, so before SPIR-V 1.6 it must be asked for, or
    /// matter to the result.
    fn demotes(&self) -> bool {
        self.out.minor >= 6 || self.needs_helpers || self.target.has_capability("SPV_EXT_demote_to_helper_invocation")
    }

    pub fn stage_operation(&mut self, op: StageOp, args: &[Value], ty: TypeId) -> Option<Word> {
        match op {
            StageOp::Discard if self.entry.point.stage != Stage::Fragment => {
                self.error("only a fragment shader can discard");
            }
            // A loop's step may not end the invocation.
            StageOp::Discard if self.demotes() || self.body.is_in_continuing() => {
                self.out.require(Capability::DemoteToHelperInvocation);
                self.effect(Spv::DemoteToHelperInvocation, &[]);
            }
            StageOp::Discard => self.terminate(Spv::Kill, &[]),
            StageOp::IsHelperLane if self.demotes() && self.out.minor < 6 => {
                self.out.require(Capability::DemoteToHelperInvocation);
                return Some(self.plain(Spv::IsHelperInvocationEXT, ty, &[], &[]));
            }
            StageOp::IsHelperLane => return Some(self.system_value(Builtin::HelperInvocation, ty)),
            StageOp::IsResident => {
                self.out.require(Capability::SparseResidency);
                return Some(self.plain(Spv::ImageSparseTexelsResident, ty, args, &[]));
            }
            StageOp::InterpolateAtCentroid => return Some(self.interpolate(Glsl::InterpolateAtCentroid, args)),
            StageOp::InterpolateAtSample => return Some(self.interpolate(Glsl::InterpolateAtSample, args)),
            StageOp::InterpolateAtOffset => return Some(self.interpolate(Glsl::InterpolateAtOffset, args)),
            StageOp::BeginInterlock | StageOp::EndInterlock if self.entry.is_raster_ordered => {}
            StageOp::BeginInterlock => self.interlock(Spv::BeginInvocationInterlockEXT),
            StageOp::EndInterlock => self.interlock(Spv::EndInvocationInterlockEXT),
            StageOp::EmitVertex => self.effect(Spv::EmitVertex, &[]),
            StageOp::EndPrimitive => self.effect(Spv::EndPrimitive, &[]),
            StageOp::SetMeshOutputCounts => return self.plain_effect(Spv::SetMeshOutputsEXT, args),
            StageOp::DispatchMesh => {
                let operands = self.operands(args);
                self.end_invocation(Spv::EmitMeshTasksEXT, &operands);
            }
            StageOp::AttributeAtVertex => return Some(self.unsupported("reading this value at a vertex")),
        }
        None
    }

    /// A loop's step must lead back to its start.
    pub fn end_invocation(&mut self, op: Spv, operands: &[Word]) {
        if self.body.is_in_continuing() {
            self.unsupported("ending the shader in a loop's step");
        }
        self.terminate(op, operands);
    }

    fn interpolate(&mut self, op: Glsl, args: &[Value]) -> Word {
        let pointer =
            self.body.function.definition(args[0]).filter(|inst| inst.op == Op::Load).map(|load| load.args[0]);
        let is_input = |&pointer: &Value| self.space_of(pointer) == Some(Space::Input);
        let Some(pointer) = pointer.filter(is_input).filter(|_| self.shape_of(args[0]).scalar == Scalar::F32) else {
            return self.error("only a 32-bit float input of the fragment shader can be evaluated at another place");
        };
        self.out.require(Capability::InterpolationFunction);
        let operands: Words = [pointer].iter().chain(&args[1..]).map(|&arg| self.operand(arg)).collect();
        let ty = self.ty(self.type_of(args[0]));
        self.extended(op, ty, &operands)
    }
}
