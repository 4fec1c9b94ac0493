//! What the bindings' templates receive, read from the reflection. Vulkan's enumerants are
//! spelled without their prefix.

use indexmap::{IndexMap, IndexSet};
use rspirv::dr::Operand;
use serde::Serialize;

use super::HostLanguage;
use super::capabilities::Need;
use super::names::{Names, snake_case};
use super::requirements::Requirements;
use super::structs::{HostStruct, Structs, stored};
use crate::emit::spirv;
use crate::ir::{self, Named, Packing, Scalar};
use crate::reflect::{
    Category, Descriptor, DescriptorKind, EntryPoint, MatrixOrder, Reflection, Stage, TypeKind, VariableLayout,
};
use crate::source::Diagnostic;

/// A pipeline layout lists every set up to the last, and no device has nearly this many.
const MAX_SETS: u32 = 4096;

#[derive(Serialize)]
pub struct Model {
    structs: Vec<HostStruct>,
    uses_padded: bool,
    bindings: Vec<Binding>,
    /// How many of them are no alias.
    slot_count: usize,
    set_count: u32,
    has_unbounded_arrays: bool,
    /// All that the bindings of the type `MUTABLE_EXT` hold.
    mutable_types: Vec<&'static str>,
    push_constants: Vec<PushConstants>,
    specialization_constants: Vec<SpecializationConstant>,
    entry_points: Vec<Entry>,
    requirements: Requirements,
    word_count: usize,
    /// Lines of hexadecimal words.
    spirv: Vec<String>,
}

#[derive(Serialize)]
struct Binding {
    name: String,
    set: u32,
    binding: u32,
    descriptor_type: &'static str,
    /// 0 for an array without a length.
    count: u32,
    stages: Vec<String>,
    /// The host type of a buffer's contents or of each of its elements; else empty.
    element: String,
    /// Whether an earlier one has the same set and binding.
    is_alias: bool,
}

#[derive(Serialize)]
struct PushConstants {
    stages: Vec<String>,
    size: u32,
    element: String,
}

#[derive(Serialize)]
struct SpecializationConstant {
    name: String,
    id: u32,
    #[serde(rename = "type")]
    ty: String,
}

#[derive(Serialize)]
struct Entry {
    /// Of the module or namespace that describes it.
    scope: String,
    /// In the SPIR-V, as the inside of a string literal.
    name: String,
    stage: String,
    /// Empty where the stage has none.
    group_size: Vec<u32>,
    /// 0 where `[WaveSize]` names none.
    wave_size: u32,
    attributes: Vec<Attribute>,
}

#[derive(Serialize)]
struct Attribute {
    name: String,
    location: u32,
    format: String,
}

pub fn describe(language: HostLanguage, reflection: &Reflection, words: &[u32]) -> Result<Model, Diagnostic> {
    let binary = spirv::parse(words)?;
    let mut describer = Describer {
        language,
        reflection,
        structs: Structs::new(language),
        names: Names::new(language, &["ALL", "MUTABLE_TYPES"]),
        requirements: Requirements::new(&binary),
        slots: IndexMap::new(),
        push_constants: Vec::new(),
    };
    reflection.descriptors.iter().try_for_each(|descriptor| describer.descriptor(descriptor))?;
    describer.structs.add_pointees(&reflection.pointees);
    let entry_points = reflection.entry_points.iter().zip(&binary.entry_points).map(|(entry, declared)| {
        let name = if let Operand::LiteralString(name) = &declared.operands[2] { name } else { "main" };
        describer.entry(entry, name)
    });
    let entry_points = entry_points.collect();

    let (bindings, mutable_types) = describer.bindings();
    let Describer { structs, push_constants, requirements, .. } = describer;
    let line = |words: &[u32]| words.iter().map(|word| format!("{word:#010x},")).collect::<Vec<_>>().join(" ");
    Ok(Model {
        structs: structs.list,
        uses_padded: structs.uses_padded,
        slot_count: bindings.iter().filter(|binding| !binding.is_alias).count(),
        set_count: bindings.iter().map(|binding| binding.set + 1).max().unwrap_or(0),
        has_unbounded_arrays: bindings.iter().any(|binding| binding.count == 0),
        mutable_types,
        bindings,
        push_constants,
        specialization_constants: specialization_constants(language, reflection),
        entry_points,
        requirements,
        word_count: words.len(),
        spirv: words.chunks(8).map(line).collect(),
    })
}

struct Describer<'r> {
    language: HostLanguage,
    reflection: &'r Reflection,
    structs: Structs,
    names: Names,
    requirements: Requirements,
    /// By set and binding; the names are still the shader's.
    slots: IndexMap<(u32, u32), Vec<Binding>>,
    push_constants: Vec<PushConstants>,
}

impl Describer<'_> {
    fn descriptor(&mut self, descriptor: &Descriptor) -> Result<(), Diagnostic> {
        let Descriptor { kind, slot, count, span, .. } = *descriptor;
        let users: IndexSet<_> =
            descriptor.users.iter().map(|&user| self.reflection.entry_points[user].stage).collect();
        let stages = users.iter().map(|&stage| self.language.stage_flag(stage)).collect();
        if !users.is_empty() {
            self.require_packing(descriptor.packing, kind == DescriptorKind::UniformBuffer);
        }
        let (element, size) = match &descriptor.contents {
            Some(element) if descriptor.is_structured => (self.structs.element(element)?.name, 0),
            Some(contents) => (self.structs.host_type(contents)?.name, contents.byte_size()),
            None => (String::new(), 0),
        };
        match slot.zip(descriptor_type(kind)) {
            Some(((MAX_SETS.., _), _)) => {
                return Err(Diagnostic::error(span, format!("there are at most {MAX_SETS} descriptor sets")));
            }
            Some(((set, binding), descriptor_type)) => {
                let (name, count) = (descriptor.name.clone(), count.unwrap_or(0));
                let sharers = self.slots.entry((set, binding)).or_default();
                let is_alias = !sharers.is_empty();
                sharers.push(Binding { name, set, binding, descriptor_type, count, stages, element, is_alias });
            }
            None if kind == DescriptorKind::PushConstants && !users.is_empty() => {
                self.push_constants.push(PushConstants { stages, size: size.next_multiple_of(4), element });
            }
            None => {}
        }
        Ok(())
    }

    /// Those that share a slot all get the descriptor that serves them together. Also gives the mutable types.
    fn bindings(&mut self) -> (Vec<Binding>, Vec<&'static str>) {
        let (mut bindings, mut mutable_types) = (Vec::new(), IndexSet::new());
        for sharers in std::mem::take(&mut self.slots).into_values() {
            let stages: IndexSet<_> = sharers.iter().flat_map(|it| it.stages.clone()).collect();
            let deciding = sharers.iter().filter(|it| it.stages.is_empty() == stages.is_empty());
            let types: IndexSet<_> = deciding.map(|it| it.descriptor_type).collect();
            let is_combined = |ty: &&str| ["SAMPLER", "SAMPLED_IMAGE", "COMBINED_IMAGE_SAMPLER"].contains(ty);
            let descriptor_type = match types.len() {
                2.. if types.iter().all(is_combined) => "COMBINED_IMAGE_SAMPLER",
                2.. if !stages.is_empty() => {
                    self.requirements.add("mutableDescriptorType", Need::Always("VK_EXT_mutable_descriptor_type"));
                    mutable_types.extend(types);
                    "MUTABLE_EXT"
                }
                _ => types[0],
            };
            let counts = sharers.iter().map(|it| it.count);
            let count = counts.clone().find(|&count| count == 0).or(counts.max()).unwrap_or(0);
            // A heap is in the list once for each type that code sees it as.
            let mut named = IndexSet::new();
            for own in sharers.into_iter().filter(|it| named.insert(it.name.clone())) {
                let (name, stages) = (self.names.claim_constant(&own.name), stages.iter().cloned().collect());
                bindings.push(Binding { name, descriptor_type, count, stages, ..own });
            }
        }
        (bindings, mutable_types.into_iter().collect())
    }

    /// Vulkan's own rules are std140 for uniform buffers and std430 for all others.
    fn require_packing(&mut self, packing: Option<Packing>, is_uniform_buffer: bool) {
        let (feature, extension) = match packing {
            Some(Packing::Scalar | Packing::C | Packing::Direct3dConstant) => {
                ("scalarBlockLayout", "VK_EXT_scalar_block_layout")
            }
            Some(Packing::Std430) if is_uniform_buffer => {
                ("uniformBufferStandardLayout", "VK_KHR_uniform_buffer_standard_layout")
            }
            _ => return,
        };
        self.requirements.add(feature, Need::Before(2, extension));
    }

    /// `name` is the entry point's in the SPIR-V.
    fn entry(&mut self, entry: &EntryPoint, name: &str) -> Entry {
        let hint = if entry.name == "main" { ir::Stage::from(entry.stage).name() } else { &snake_case(&entry.name) };
        let (mut attributes, mut names) = (Vec::new(), Names::new(self.language, &["NAME", "STAGE", "ATTRIBUTES"]));
        if entry.stage == Stage::Vertex {
            entry.parameters.iter().for_each(|input| add_attributes(input, 0, &mut names, &mut attributes));
        }
        if entry.wave_size.is_some() {
            self.requirements.add("subgroupSizeControl", Need::Before(3, "VK_EXT_subgroup_size_control"));
        }
        Entry {
            scope: self.structs.names.claim(hint),
            name: self.language.escape(name),
            stage: self.language.stage_flag(entry.stage),
            group_size: entry.group_size.into_iter().flatten().map(|extent| extent.count).collect(),
            wave_size: entry.wave_size.unwrap_or(0),
            attributes,
        }
    }
}

/// One for each vector of a vertex shader's input, whose location counts from `base`.
fn add_attributes(input: &VariableLayout, base: u32, names: &mut Names, attributes: &mut Vec<Attribute>) {
    let Some(binding) = input.binding(Category::VaryingInput) else { return };
    let first = base.saturating_add(binding.index);
    let (scalar, count) = match input.ty.without_arrays().kind {
        TypeKind::Struct { ref fields, .. } => {
            return fields.iter().for_each(|field| add_attributes(field, first, names, attributes));
        }
        TypeKind::Scalar(scalar) => (Scalar::from(scalar), 1),
        TypeKind::Vector { scalar, count, .. } => (scalar.into(), count),
        TypeKind::Matrix { scalar, rows, order: MatrixOrder::ColumnMajor, .. } => (scalar.into(), rows),
        TypeKind::Matrix { scalar, columns, .. } => (scalar.into(), columns),
        TypeKind::Pointer { .. } => (Scalar::U64, 1),
        _ => return,
    };
    let channels: String = "RGBA".chars().take(count as usize).map(|it| format!("{it}{}", scalar.bits())).collect();
    let kind = match scalar {
        _ if scalar.is_float() => "SFLOAT",
        _ if scalar.is_unsigned() => "UINT",
        _ => "SINT",
    };
    let locations = first..first.saturating_add(binding.count.unwrap_or(0));
    for location in locations.step_by((scalar.bits() * count).div_ceil(128) as usize) {
        let name = names.claim_constant(input.name.as_deref().unwrap_or("parameter"));
        attributes.push(Attribute { name, location, format: format!("{channels}_{kind}") });
    }
}

fn specialization_constants(language: HostLanguage, reflection: &Reflection) -> Vec<SpecializationConstant> {
    let mut names = Names::new(language, &[]);
    let describe = |parameter: &VariableLayout| {
        let id = parameter.binding(Category::Specialization)?.index;
        let TypeKind::Scalar(scalar) = parameter.ty.kind else { return None };
        let ty = language.scalar(stored(scalar, 4));
        Some(SpecializationConstant { name: names.claim_constant(parameter.name.as_deref()?), id, ty })
    };
    reflection.parameters.iter().filter_map(describe).collect()
}

fn descriptor_type(kind: DescriptorKind) -> Option<&'static str> {
    Some(match kind {
        DescriptorKind::UniformBuffer => "UNIFORM_BUFFER",
        DescriptorKind::StorageBuffer => "STORAGE_BUFFER",
        DescriptorKind::UniformTexelBuffer => "UNIFORM_TEXEL_BUFFER",
        DescriptorKind::StorageTexelBuffer => "STORAGE_TEXEL_BUFFER",
        DescriptorKind::SampledImage => "SAMPLED_IMAGE",
        DescriptorKind::StorageImage => "STORAGE_IMAGE",
        DescriptorKind::CombinedImageSampler => "COMBINED_IMAGE_SAMPLER",
        DescriptorKind::Sampler => "SAMPLER",
        DescriptorKind::InputAttachment => "INPUT_ATTACHMENT",
        DescriptorKind::AccelerationStructure => "ACCELERATION_STRUCTURE_KHR",
        DescriptorKind::PushConstants | DescriptorKind::ShaderRecord => return None,
    })
}

impl HostLanguage {
    /// A `VkShaderStageFlagBits`: `RAYGEN_KHR` in ash, and `RAYGEN_BIT_KHR` in C.
    fn stage_flag(self, stage: Stage) -> String {
        let (name, vendor) = match stage {
            Stage::Vertex => ("VERTEX", ""),
            Stage::Hull => ("TESSELLATION_CONTROL", ""),
            Stage::Domain => ("TESSELLATION_EVALUATION", ""),
            Stage::Geometry => ("GEOMETRY", ""),
            Stage::Fragment => ("FRAGMENT", ""),
            Stage::Compute => ("COMPUTE", ""),
            Stage::Amplification => ("TASK", "_EXT"),
            Stage::Mesh => ("MESH", "_EXT"),
            Stage::RayGeneration => ("RAYGEN", "_KHR"),
            Stage::Intersection => ("INTERSECTION", "_KHR"),
            Stage::AnyHit => ("ANY_HIT", "_KHR"),
            Stage::ClosestHit => ("CLOSEST_HIT", "_KHR"),
            Stage::Miss => ("MISS", "_KHR"),
            Stage::Callable => ("CALLABLE", "_KHR"),
        };
        format!("{name}{}{vendor}", if self == HostLanguage::Cpp { "_BIT" } else { "" })
    }
}
