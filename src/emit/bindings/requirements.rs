//! The device features and extensions that a SPIR-V module needs, by the Vulkan specification's names: those of its
//! capabilities, and those that the specification's rules for SPIR-V ask for beyond them.

use std::collections::BTreeSet;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, Op, StorageClass, Word};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::capabilities::{self, Need};

#[derive(Serialize)]
pub struct Requirements {
    /// The `x` of the least Vulkan 1.x.
    vulkan_minor: u32,
    pub features: BTreeSet<String>,
    pub extensions: BTreeSet<&'static str>,
}

/// What the module says of each id.
struct Index<'m> {
    definitions: FxHashMap<Word, &'m Instruction>,
    builtins: FxHashMap<Word, BuiltIn>,
    read_only: FxHashSet<Word>,
}

impl<'m> Index<'m> {
    fn new(module: &'m Module) -> Self {
        let definitions = module.all_inst_iter().filter_map(|inst| Some((inst.result_id?, inst))).collect();
        let mut index = Index { definitions, builtins: FxHashMap::default(), read_only: FxHashSet::default() };
        for annotation in &module.annotations {
            match annotation.operands[..] {
                [Operand::IdRef(id), _, Operand::BuiltIn(builtin)] => _ = index.builtins.insert(id, builtin),
                [Operand::IdRef(id), Operand::Decoration(Decoration::NonWritable)] => _ = index.read_only.insert(id),
                _ => {}
            }
        }
        index
    }

    fn definition(&self, operand: &Operand) -> Option<&'m Instruction> {
        self.definitions.get(&operand.id_ref_any()?).copied()
    }

    fn type_of(&self, value: &Instruction) -> Option<&'m Instruction> {
        self.definitions.get(&value.result_type?).copied()
    }

    /// Where a pointer leads, and the type of what lies there.
    fn pointee(&self, pointer: &Instruction) -> Option<(StorageClass, &'m Instruction)> {
        match &self.type_of(pointer)?.operands[..] {
            [Operand::StorageClass(class), pointee] => Some((*class, self.definition(pointee)?)),
            _ => None,
        }
    }

    fn element(&self, array: &Instruction) -> Option<&'m Instruction> {
        matches!(array.class.opcode, Op::TypeArray | Op::TypeRuntimeArray)
            .then(|| self.definition(&array.operands[0]))?
    }

    /// `Int` or `Float`, and the width, of a scalar or of a vector's components.
    fn component(&self, ty: &Instruction) -> Option<(&'static str, u32)> {
        if ty.class.opcode == Op::TypeVector { number_type(self.definition(&ty.operands[0])?) } else { number_type(ty) }
    }

    /// Whether it is a storage buffer, image or texel buffer that is not promised to stay as it is.
    fn is_writable_resource(&self, variable: &Instruction) -> Option<bool> {
        let (class, ty) = self.pointee(variable)?;
        let is_storage_image =
            matches!(image(self.element(ty).unwrap_or(ty)), Some((dimension, 2)) if dimension != Dim::DimSubpassData);
        Some(
            (class == StorageClass::StorageBuffer || is_storage_image)
                && !self.read_only.contains(&variable.result_id?),
        )
    }
}

impl Requirements {
    pub fn new(module: &Module) -> Self {
        let has =
            |capability| module.capabilities.iter().any(|inst| inst.operands == [Operand::Capability(capability)]);
        let vulkan_minor = match module.header.as_ref().map(|header| header.version().1) {
            Some(6..) => 3,
            Some(4 | 5) => 2,
            // Before Vulkan 1.2, the extensions for these depend on several others.
            _ if has(Capability::RayQueryKHR) || has(Capability::FragmentShadingRateKHR) => 2,
            _ => 1,
        };
        let mut requirements = Requirements { vulkan_minor, features: BTreeSet::new(), extensions: BTreeSet::new() };
        let index = Index::new(module);
        module.all_inst_iter().for_each(|inst| _ = requirements.instruction(inst, &index));
        requirements.stages(module, &index);
        // A ray query may skip primitives without this feature of pipelines.
        if !has(Capability::RayTracingKHR) {
            requirements.features.remove("rayTraversalPrimitiveCulling");
        }
        requirements
    }

    /// Several are separated by spaces.
    pub fn add_features(&mut self, names: &str) {
        self.features.extend(names.split_whitespace().map(String::from));
    }

    pub(super) fn add(&mut self, features: &str, need: Need) {
        self.add_features(features);
        let extensions = match need {
            Need::Nothing => "",
            Need::Before(minor, _) if minor <= self.vulkan_minor => "",
            Need::Before(_, extensions) | Need::Always(extensions) => extensions,
        };
        self.extensions.extend(extensions.split_whitespace());
    }

    fn instruction(&mut self, inst: &Instruction, index: &Index) -> Option<()> {
        match (inst.class.opcode, &inst.operands[..]) {
            (_, &[Operand::Capability(capability)]) => {
                let (features, need) = capabilities::needs(capability);
                self.add(features, need);
                if capability == Capability::RayTracingOpacityMicromapEXT {
                    self.add("", Need::Before(3, "VK_KHR_synchronization2"));
                }
            }
            (Op::Extension, [Operand::LiteralString(name)]) => match name.as_str() {
                "SPV_KHR_abort" => self.add("shaderAbort", Need::Always("VK_KHR_shader_abort")),
                "SPV_KHR_non_semantic_info" => self.add("", Need::Before(3, "VK_KHR_shader_non_semantic_info")),
                "SPV_KHR_maximal_reconvergence" => {
                    self.add("shaderMaximalReconvergence", Need::Always("VK_KHR_shader_maximal_reconvergence"));
                }
                _ => {}
            },
            (_, [Operand::ExecutionModel(ExecutionModel::TaskEXT), ..]) => self.add_features("taskShader"),
            (_, [_, Operand::ExecutionMode(ExecutionMode::LocalSizeId), ..]) => {
                self.add("maintenance4", Need::Before(3, "VK_KHR_maintenance4"));
            }
            (_, [_, Operand::Decoration(Decoration::Index), Operand::LiteralBit32(1)]) => {
                self.add_features("dualSrcBlend")
            }
            (Op::ReadClockKHR, [scope]) => {
                let is_device = index.definition(scope)?.operands[..] == [Operand::LiteralBit32(1)];
                self.add_features(if is_device { "shaderDeviceClock" } else { "shaderSubgroupClock" });
            }
            (Op::AccessChain, [array, position, ..]) => {
                let (array, position) = (index.definition(array)?, index.definition(position)?);
                if array.class.opcode == Op::Variable && !position.class.opname.contains("Constant") {
                    let (class, ty) = index.pointee(array)?;
                    self.dynamic_index(class, index.element(ty)?, index);
                }
            }
            (op, [pointer, ..]) if inst.class.opname.starts_with("Atomic") => {
                let (class, ty) = index.pointee(index.definition(pointer)?)?;
                self.atomic(op, class, number_type(ty)?);
            }
            (_, operands) if inst.class.opname.starts_with("GroupNonUniform") => {
                let values = operands.iter().filter_map(|operand| index.definition(operand));
                let mut numbers = values.filter_map(|value| index.component(index.type_of(value)?));
                if numbers.any(|number| !matches!(number, (_, 32) | ("Float", 64))) {
                    self.add("shaderSubgroupExtendedTypes", Need::Before(2, "VK_KHR_shader_subgroup_extended_types"));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// An array of each kind of descriptor has a feature for an index that is no constant.
    fn dynamic_index(&mut self, class: StorageClass, element: &Instruction, index: &Index) {
        let is_combined = element.class.opcode == Op::TypeSampledImage;
        let texture = if is_combined { index.definition(&element.operands[0]).and_then(image) } else { image(element) };
        let later = Need::Before(2, "VK_EXT_descriptor_indexing");
        let (kind, need) = match (class, texture) {
            (StorageClass::Uniform, _) => ("UniformBuffer", Need::Nothing),
            (StorageClass::StorageBuffer, _) => ("StorageBuffer", Need::Nothing),
            (_, Some((Dim::DimSubpassData, _))) => ("InputAttachment", later),
            (_, Some((Dim::DimBuffer, 2))) => ("StorageTexelBuffer", later),
            (_, Some((Dim::DimBuffer, _))) => ("UniformTexelBuffer", later),
            (_, Some((_, 2))) => ("StorageImage", Need::Nothing),
            _ if texture.is_some() || element.class.opcode == Op::TypeSampler => ("SampledImage", Need::Nothing),
            _ => return,
        };
        self.add(&format!("shader{kind}ArrayDynamicIndexing"), need);
    }

    /// Each kind of memory, of number and of operation has a feature of its own.
    fn atomic(&mut self, op: Op, class: StorageClass, (kind, bits): (&str, u32)) {
        let memory = match class {
            StorageClass::Image => "Image",
            StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => "Shared",
            _ => "Buffer",
        };
        let operation = match op {
            Op::AtomicFAddEXT => "AtomicAdd",
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
            _ => "Atomics",
        };
        let extensions = match (kind, bits) {
            ("Int", 32) => return,
            ("Int", _) => "",
            _ if bits == 16 || operation == "AtomicMinMax" => "VK_EXT_shader_atomic_float VK_EXT_shader_atomic_float2",
            _ => "VK_EXT_shader_atomic_float",
        };
        self.add(&format!("shader{memory}{kind}{bits}{operation}"), Need::Always(extensions));
    }

    /// What depends on the stage that does it. A function follows an entry point of the only stage that calls it.
    fn stages(&mut self, module: &Module, index: &Index) {
        let entries = module.entry_points.iter().filter_map(|entry| match entry.operands[..] {
            [Operand::ExecutionModel(model), Operand::IdRef(function), ..] => Some((function, (model, entry))),
            _ => None,
        });
        let (entries, mut current): (FxHashMap<_, _>, _) = (entries.collect(), None);
        for function in &module.functions {
            let entry = function.def_id().and_then(|id| entries.get(&id));
            current = entry.map(|&(model, _)| model).or(current);
            let Some(model) = current else { continue };
            for inst in function.all_inst_iter().chain(entry.map(|&(_, declaration)| declaration)) {
                self.in_stage(model, inst, index);
            }
        }
    }

    fn in_stage(&mut self, model: ExecutionModel, inst: &Instruction, index: &Index) {
        use ExecutionModel::{Fragment, Geometry, MeshEXT, TessellationControl, TessellationEvaluation, Vertex};
        let used = || inst.operands.iter().filter_map(|operand| index.definition(operand));
        let variables = || used().filter(|used| used.class.opcode == Op::Variable);
        for builtin in variables().filter_map(|variable| index.builtins.get(&variable.result_id?)) {
            self.add_features(match (builtin, model) {
                (BuiltIn::ShadingRateKHR, _) => "pipelineFragmentShadingRate",
                (BuiltIn::PrimitiveShadingRateKHR, MeshEXT) => {
                    "primitiveFragmentShadingRate primitiveFragmentShadingRateMeshShader"
                }
                (BuiltIn::PrimitiveShadingRateKHR, _) => "primitiveFragmentShadingRate",
                (BuiltIn::ViewIndex, Geometry) => "multiviewGeometryShader",
                (BuiltIn::ViewIndex, TessellationControl | TessellationEvaluation) => "multiviewTessellationShader",
                (BuiltIn::ViewIndex, MeshEXT) => "multiviewMeshShader",
                _ => "",
            });
        }
        let feature = match model {
            Fragment => "fragmentStoresAndAtomics",
            Vertex | TessellationControl | TessellationEvaluation | Geometry => "vertexPipelineStoresAndAtomics",
            _ => return,
        };
        let op = inst.class.opcode;
        let writes = op == Op::Store || op != Op::AtomicLoad && inst.class.opname.starts_with("Atomic");
        let written = used().next().filter(|_| writes).and_then(|pointer| index.pointee(pointer));
        if matches!(written, Some((StorageClass::PhysicalStorageBuffer, _)))
            || variables().any(|variable| index.is_writable_resource(variable) == Some(true))
        {
            self.add_features(feature);
        }
    }
}

/// An image type's dimension, and 1 if it is sampled or 2 if it is not.
fn image(ty: &Instruction) -> Option<(Dim, u32)> {
    match ty.operands[..] {
        [_, Operand::Dim(dimension), _, _, _, Operand::LiteralBit32(usage), ..] => Some((dimension, usage)),
        _ => None,
    }
}

/// `Int` or `Float`, and the width.
fn number_type(ty: &Instruction) -> Option<(&'static str, u32)> {
    match (ty.class.opcode, &ty.operands[..]) {
        (Op::TypeInt | Op::TypeFloat, &[Operand::LiteralBit32(bits), ..]) => {
            Some((ty.class.opname.strip_prefix("Type")?, bits))
        }
        _ => None,
    }
}
