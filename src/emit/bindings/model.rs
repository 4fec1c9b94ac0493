//! What the bindings' templates receive, read from a module whose parameters are bound. Vulkan's enumerants are
//! spelled without their prefix.

use indexmap::IndexSet;
use rspirv::dr::Operand;
use serde::Serialize;

use super::HostLanguage;
use super::capabilities::Need;
use super::names::{Names, snake_case};
use super::requirements::Requirements;
use super::structs::{HostStruct, Structs};
use crate::emit::spirv;
use crate::ir::{
    Access, BufferKind, Decoration, Definitions, EntryPoint, Extent, Global, GlobalId, Length, Module, Named, Packing,
    Resource, Scalar, Space, Stage, TextureShape, Type, TypeId, find_decoration,
};
use crate::layout::bytes::{self, Rules};
use crate::layout::{Direction, Form, Signature};
use crate::source::Diagnostic;
use crate::target::Target;

/// A pipeline layout lists every set up to the last, and no device has nearly this many.
const MAX_SETS: u32 = 4096;

#[derive(Serialize)]
pub struct Model {
    structs: Vec<HostStruct>,
    uses_padded: bool,
    bindings: Vec<Binding>,
    set_count: u32,
    has_unbounded_arrays: bool,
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

pub fn describe(
    language: HostLanguage,
    module: &Module,
    signatures: &[Signature],
    words: &[u32],
    target: &Target,
) -> Result<Model, Diagnostic> {
    let binary = spirv::parse(words)?;
    let mut describer = Describer {
        language,
        module,
        target,
        used: super::used_globals(module),
        structs: Structs::new(language, &module.defs),
        names: Names::new(language, &["ALL"]),
        requirements: Requirements::new(&binary),
        bindings: Vec::new(),
        push_constants: Vec::new(),
    };
    for (id, global) in module.defs.globals.iter().filter(|(_, global)| global.space == Space::Handle) {
        describer.resource(id, global)?;
    }
    describer.structs.add_pointees(Rules::device_pointer(target));
    let entries = module.entry_points.iter().zip(signatures).zip(&binary.entry_points);
    let entry_points = entries.map(|((entry, signature), declared)| {
        let name = if let Operand::LiteralString(name) = &declared.operands[2] { name } else { "main" };
        let hint = if *entry.name == *"main" { entry.stage.name().into() } else { snake_case(&entry.name) };
        let scope = describer.structs.names.claim(&hint);
        describer.entry(entry, signature, scope, name)
    });
    let entry_points = entry_points.collect();

    let Describer { structs, bindings, push_constants, requirements, .. } = describer;
    let line = |words: &[u32]| words.iter().map(|word| format!("{word:#010x},")).collect::<Vec<_>>().join(" ");
    Ok(Model {
        structs: structs.list,
        uses_padded: structs.uses_padded,
        set_count: bindings.iter().map(|binding| binding.set + 1).max().unwrap_or(0),
        has_unbounded_arrays: bindings.iter().any(|binding| binding.count == 0),
        bindings,
        push_constants,
        specialization_constants: specialization_constants(language, &module.defs),
        entry_points,
        requirements,
        word_count: words.len(),
        spirv: words.chunks(8).map(line).collect(),
    })
}

struct Describer<'m> {
    language: HostLanguage,
    module: &'m Module,
    target: &'m Target,
    used: Vec<IndexSet<GlobalId>>,
    structs: Structs<'m>,
    names: Names,
    requirements: Requirements,
    bindings: Vec<Binding>,
    push_constants: Vec<PushConstants>,
}

impl Describer<'_> {
    fn resource(&mut self, id: GlobalId, global: &Global) -> Result<(), Diagnostic> {
        let defs = &self.module.defs;
        let (ty, count) = match defs.types[global.ty] {
            Type::Array(element, length) => (element, bytes::element_count(defs, length).unwrap_or(0)),
            _ => (global.ty, 1),
        };
        // An array of several dimensions has a flat twin.
        let Type::Resource(resource) = defs.types[ty] else { return Ok(()) };
        let slot = find_decoration!(global.decorations, Decoration::Binding { set, binding } => (*set, *binding));
        let is_pushed = global.decorations.contains(&Decoration::PushConstant);
        if slot.is_none() && !is_pushed && !global.decorations.contains(&Decoration::ShaderRecord) {
            return Ok(());
        }
        let users = self.module.entry_points.iter().zip(&self.used).filter(|(_, used)| used.contains(&id));
        let users: IndexSet<Stage> = users.map(|(entry, _)| entry.stage).collect();
        let stages = users.iter().map(|&stage| self.language.stage_flag(stage)).collect();
        if let (Resource::Buffer(buffer), false) = (resource, users.is_empty()) {
            self.require_packing(buffer.packing, buffer.is_constant() && slot.is_some());
        }

        let (element, size) = match resource {
            Resource::Buffer(buffer) if buffer.kind != BufferKind::ByteAddress => {
                let rules = Rules::buffer(self.target, &buffer);
                let host = match buffer.kind {
                    BufferKind::Structured => self.structs.element(buffer.element, rules)?,
                    _ => self.structs.host_type(buffer.element, rules)?,
                };
                (host.name, rules.footprint(defs, buffer.element).size)
            }
            _ => (String::new(), 0),
        };
        match slot {
            Some((MAX_SETS.., _)) => {
                return Err(Diagnostic::error(global.span, format!("there are at most {MAX_SETS} descriptor sets")));
            }
            Some((set, binding)) => {
                let (name, descriptor_type) = (self.names.claim_constant(&global.name), descriptor_type(resource));
                self.bindings.push(Binding { name, set, binding, descriptor_type, count, stages, element });
            }
            None if is_pushed && !users.is_empty() => {
                self.push_constants.push(PushConstants { stages, size: size.next_multiple_of(4), element });
            }
            None => {}
        }
        Ok(())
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

    fn entry(&mut self, entry: &EntryPoint, signature: &Signature, scope: String, name: &str) -> Entry {
        let defs = &self.module.defs;
        let size = self.module.functions[entry.function].declared_group_size();
        let group_size = size.into_iter().flatten().map(|extent| match extent {
            Extent::Fixed(count) => count,
            Extent::Specialized(global) => bytes::element_count(defs, Length::Specialized(global)).unwrap_or(1),
        });
        let (mut attributes, mut names) = (Vec::new(), Names::new(self.language, &["NAME", "STAGE", "ATTRIBUTES"]));
        let inputs = signature.ports.iter().filter(|port| port.direction == Direction::Input);
        for port in inputs.filter(|_| entry.stage == Stage::Vertex) {
            port.varying.visit_leaves(0, &mut |leaf, first| {
                let (Form::Located, Some((format, step))) = (&leaf.form, self.format(leaf.field.ty)) else {
                    return;
                };
                for location in (first..first.saturating_add(leaf.location_count)).step_by(step) {
                    attributes.push(Attribute {
                        name: names.claim_constant(&leaf.field.name),
                        location,
                        format: format.clone(),
                    });
                }
            });
        }
        let decorations = &self.module.functions[entry.function].decorations;
        let wave_size = find_decoration!(decorations, Decoration::WaveSize(lanes) => *lanes).unwrap_or(0);
        if wave_size > 0 {
            self.requirements.add("subgroupSizeControl", Need::Before(3, "VK_EXT_subgroup_size_control"));
        }
        let name = self.language.escape(name);
        Entry {
            scope,
            name,
            stage: self.language.stage_flag(entry.stage),
            group_size: group_size.collect(),
            wave_size,
            attributes,
        }
    }

    /// Of each attribute that a vertex input is made of, and how many locations one takes.
    fn format(&self, ty: TypeId) -> Option<(String, usize)> {
        let (scalar, count) = match self.module.defs.types[ty] {
            Type::Array(element, _) => return self.format(element),
            Type::Scalar(scalar) => (scalar, 1),
            Type::Pointer(..) => (Scalar::U64, 1),
            Type::Vector(scalar, count) => (scalar, count),
            Type::Matrix { scalar, rows, columns, order } => (scalar, order.vectors(rows, columns).1),
            _ => return None,
        };
        let channels: String =
            "RGBA".chars().take(count.into()).map(|channel| format!("{channel}{}", scalar.bits())).collect();
        let kind = match scalar {
            _ if scalar.is_float() => "SFLOAT",
            _ if scalar.is_unsigned() => "UINT",
            _ => "SINT",
        };
        Some((format!("{channels}_{kind}"), (scalar.bits() * u32::from(count)).div_ceil(128) as usize))
    }
}

fn specialization_constants(language: HostLanguage, defs: &Definitions) -> Vec<SpecializationConstant> {
    let mut names = Names::new(language, &[]);
    let describe = |(_, global): (_, &Global)| {
        let id = find_decoration!(global.decorations, Decoration::ConstantId(Some(id)) => *id)?;
        let scalar =
            defs.types.scalar_of(global.ty).map(|scalar| if scalar == Scalar::Bool { Scalar::U32 } else { scalar })?;
        Some(SpecializationConstant { name: names.claim_constant(&global.name), id, ty: language.scalar(scalar) })
    };
    defs.globals.iter().filter_map(describe).collect()
}

fn descriptor_type(resource: Resource) -> &'static str {
    match resource {
        Resource::Buffer(buffer) if buffer.kind == BufferKind::Constant => "UNIFORM_BUFFER",
        Resource::Buffer(_) => "STORAGE_BUFFER",
        Resource::Texture(texture) => match (texture.shape, texture.access) {
            (TextureShape::Subpass, _) => "INPUT_ATTACHMENT",
            (TextureShape::Buffer, Access::Read) => "UNIFORM_TEXEL_BUFFER",
            (TextureShape::Buffer, _) => "STORAGE_TEXEL_BUFFER",
            _ if texture.is_combined => "COMBINED_IMAGE_SAMPLER",
            (_, Access::Read) => "SAMPLED_IMAGE",
            _ => "STORAGE_IMAGE",
        },
        Resource::Sampler { .. } => "SAMPLER",
        _ => "ACCELERATION_STRUCTURE_KHR",
    }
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
