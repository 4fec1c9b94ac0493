//! The header for a host: the parameters as C structs, checked against the layout that the shader was compiled for.

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::dialect::{Cpp, literal};
use super::{exported_name, runtime};
use crate::emit::Job;
use crate::emit::clike::{Dialect, Namer};
use crate::emit::templates::template;
use crate::ir::{
    Access, BufferKind, BufferType, Decoration, Definitions, GlobalId, Initializer, Module, Resource, Scalar, Stage,
    StructId, Text, TextureShape, Type, TypeId, Value,
};
use crate::layout::bytes::{Rules, element_count};
use crate::passes::lanes::{self, interface};
use crate::target::MatrixOrder;

/// The one struct that each entry point has for itself.
const ENTRY_PARAMS: &str = "EntryPointParams";

#[derive(Serialize)]
struct HeaderModel {
    abi: Vec<&'static str>,
    lanes: u32,
    entries: Vec<EntryModel>,
}

#[derive(Serialize)]
struct EntryModel {
    name: String,
    is_compute: bool,
    has_thread: bool,
    group_size: [u32; 3],
    /// With their namespaces.
    earlier_structs: Vec<String>,
    /// Those that no earlier entry point has, each after those that it holds.
    structs: Vec<StructModel>,
}

#[derive(Serialize)]
struct StructModel {
    name: String,
    size: u32,
    fields: Vec<FieldModel>,
}

#[derive(Serialize)]
struct FieldModel {
    name: String,
    declaration: String,
    offset: u32,
    remark: Option<&'static str>,
}

pub fn emit(mut module: Module, job: &mut Job) -> Option<String> {
    let target = job.passes.target;
    let shaders = lanes::build(&mut module.clone(), &mut job.passes)?.shaders;
    let globals = interface::global_block(&mut module.defs, target);
    let entry_points = module.entry_points.clone();
    let blocks: Vec<_> =
        entry_points.iter().map(|entry| interface::entry_block(&mut module, entry, target).id).collect();

    let mut types = HostTypes::new(&module.defs, Rules::cpu(target));
    let records =
        module.defs.globals.iter().filter(|(_, global)| global.decorations.contains(&Decoration::ShaderRecord));
    records.for_each(|(_, record)| _ = types.spell(record.ty));
    types.add_struct(globals.id, "GlobalParams".into(), globals.members());
    let (mut entries, mut declared) = (Vec::new(), Vec::new());
    for (shader, block) in shaders.iter().zip(blocks) {
        types.add_struct(block, ENTRY_PARAMS.into(), &[]);
        let (name, earlier_structs, structs) = (exported_name(&shader.name), declared.clone(), types.finish());
        let shared = structs.iter().filter(|definition| definition.name != ENTRY_PARAMS);
        declared.extend(shared.map(|definition| format!("{name}_shader::{}", definition.name)));
        entries.push(EntryModel {
            name,
            is_compute: shader.stage == Stage::Compute,
            has_thread: shader.thread.is_some(),
            group_size: shader.group_size,
            earlier_structs,
            structs,
        });
    }
    let abi = [
        (runtime::COMPUTE_ABI, entries.iter().any(|entry| entry.is_compute)),
        (runtime::BUFFER_ABI, true),
        (runtime::TEXTURE_ABI, types.has_textures),
        (runtime::RAY_ABI, types.has_scenes || entries.iter().any(|entry| !entry.is_compute)),
    ];
    let abi = abi.into_iter().filter_map(|(text, is_used)| is_used.then_some(text)).collect();
    let model = HeaderModel { abi, lanes: target.cpu_wave_size(), entries };
    job.templates.render(&[template!("cpp/header.tera")], &model, job.passes.diagnostics)
}

/// A half is its bits.
pub fn host_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::I8 => "int8_t",
        Scalar::U8 => "uint8_t",
        Scalar::I16 => "int16_t",
        Scalar::U16 | Scalar::F16 => "uint16_t",
        Scalar::I32 => "int32_t",
        Scalar::U32 => "uint32_t",
        Scalar::I64 => "int64_t",
        Scalar::U64 => "uint64_t",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

struct HostTypes<'m> {
    defs: &'m Definitions,
    rules: Rules,
    namer: Namer,
    names: FxHashMap<StructId, Text>,
    /// Structs that are only pointed to so far.
    awaited: Vec<StructId>,
    done: FxHashSet<StructId>,
    structs: Vec<StructModel>,
    has_textures: bool,
    has_scenes: bool,
}

impl<'m> HostTypes<'m> {
    fn new(defs: &'m Definitions, rules: Rules) -> Self {
        let mut namer = Namer::new(Cpp::is_reserved);
        ["GlobalParams", ENTRY_PARAMS, "groupSize", "waveSize"].into_iter().for_each(|name| namer.reserve(name));
        let (names, awaited, done, structs) = Default::default();
        HostTypes { defs, rules, namer, names, awaited, done, structs, has_textures: false, has_scenes: false }
    }

    fn name(&mut self, id: StructId) -> Text {
        self.names.entry(id).or_insert_with(|| self.namer.global(&self.defs.types.structs[id].name)).clone()
    }

    fn finish(&mut self) -> Vec<StructModel> {
        while let Some(id) = self.awaited.pop() {
            self.require(id);
        }
        take(&mut self.structs)
    }

    fn require(&mut self, id: StructId) -> Text {
        let name = self.name(id);
        if self.done.insert(id) {
            self.add_struct(id, name.clone(), &[]);
        }
        name
    }

    /// `globals` are those that its fields stand for, if any.
    fn add_struct(&mut self, id: StructId, name: Text, globals: &[GlobalId]) {
        let (defs, mut fields, mut end, mut alignment) = (self.defs, Vec::new(), 0, 1);
        let declared = &defs.types.structs[id].fields;
        let names = self.namer.members(declared.iter().map(|field| &*field.name));
        for (index, offset) in self.rules.field_offsets(defs, id).into_iter().enumerate() {
            let (field, name) = (&declared[index], names[index].to_string());
            let footprint = self.rules.footprint(defs, field.ty);
            if footprint.size == 0 {
                continue;
            }
            (end, alignment) = (offset.saturating_add(footprint.size), alignment.max(footprint.alignment));
            let (element, lengths) = self.spell(field.ty);
            let default = globals.get(index).and_then(|&global| self.default_value(global)).unwrap_or_default();
            let order = defs.types.innermost(field.ty).order();
            let remark = order.map(|order| if order == MatrixOrder::RowMajor { "by rows" } else { "by columns" });
            fields.push(FieldModel {
                declaration: format!("{element} {name}{lengths}{default}"),
                name,
                offset,
                remark,
            });
        }
        let size = end.checked_next_multiple_of(alignment).unwrap_or(end);
        self.structs.push(StructModel { name: name.to_string(), size, fields });
    }

    /// Of a specialisation constant.
    fn default_value(&self, global: GlobalId) -> Option<String> {
        let Some(Initializer::Constant(constant)) = self.defs.globals[global].initializer else { return None };
        let number = self.defs.as_number(Value::Constant(constant))?;
        Some(match number.scalar {
            Scalar::Bool | Scalar::F32 | Scalar::F64 if number.to_float().is_finite() => {
                format!(" = {}", literal(number))
            }
            Scalar::F32 | Scalar::F64 => return None,
            _ if number.scalar.is_signed() => format!(" = {}", number.to_int()),
            _ => format!(" = {}u", number.bits),
        })
    }

    /// What comes before a declaration's name, and what after. Naming a struct as such lets a field share its name.
    fn spell(&mut self, ty: TypeId) -> (String, String) {
        let plain = |name: String| (name, String::new());
        match self.defs.types[ty] {
            Type::Scalar(scalar) => plain(host_scalar(scalar).to_owned()),
            Type::Vector(scalar, count) => (host_scalar(scalar).to_owned(), format!("[{count}]")),
            Type::Matrix { scalar, rows, columns, order } => {
                let (outer, inner) = order.vectors(rows, columns);
                (host_scalar(scalar).to_owned(), format!("[{outer}][{inner}]"))
            }
            Type::Array(element, length) => match element_count(self.defs, length) {
                Some(count) => {
                    let (name, lengths) = self.spell(element);
                    (name, format!("[{count}]{lengths}"))
                }
                None => plain(format!("argot::Buffer<{}>", self.pointee(element, Access::Read))),
            },
            Type::Struct(id) => plain(format!("struct {}", self.require(id))),
            Type::Pointer(_, pointee) => plain(self.pointer(pointee, Access::ReadWrite)),
            Type::Resource(resource) => plain(self.handle(resource)),
            Type::Void | Type::String => plain("void".to_owned()),
        }
    }

    /// A struct that is only pointed to comes later, since it may hold the one in hand.
    fn pointee(&mut self, ty: TypeId, access: Access) -> String {
        let (name, lengths) = match self.defs.types[ty] {
            Type::Struct(id) => {
                self.awaited.push(id);
                (format!("struct {}", self.name(id)), String::new())
            }
            _ => self.spell(ty),
        };
        match (access, name.ends_with('*')) {
            (Access::Read, true) => format!("{name} const{lengths}"),
            (Access::Read, false) => format!("const {name}{lengths}"),
            _ => name + &lengths,
        }
    }

    fn pointer(&mut self, ty: TypeId, access: Access) -> String {
        let pointee = self.pointee(ty, access);
        if pointee.ends_with(']') { format!("argot::Pointer<{pointee}>") } else { pointee + "*" }
    }

    fn handle(&mut self, resource: Resource) -> String {
        self.has_scenes |= resource == Resource::AccelerationStructure;
        self.has_textures |= matches!(resource, Resource::Texture(_) | Resource::Sampler { .. });
        match resource {
            Resource::Buffer(BufferType { kind, access, element, .. }) => match kind {
                BufferKind::Constant | BufferKind::Texture | BufferKind::ParameterBlock => {
                    self.pointer(element, Access::Read)
                }
                BufferKind::Structured => format!("argot::Buffer<{}>", self.pointee(element, access)),
                BufferKind::Append | BufferKind::Consume => {
                    format!("argot::CountedBuffer<{}>", self.pointee(element, access))
                }
                BufferKind::ByteAddress if access == Access::Read => "argot::Buffer<const void>".to_owned(),
                BufferKind::ByteAddress => "argot::Buffer<void>".to_owned(),
            },
            Resource::Texture(texture) if texture.shape == TextureShape::Buffer => {
                format!("argot::Buffer<{}>", self.pointee(texture.texel, texture.access))
            }
            Resource::Texture(texture) if texture.is_combined => "argot::TextureAndSampler".to_owned(),
            Resource::Texture(_) => "const argot::Texture*".to_owned(),
            Resource::Sampler { .. } => "const argot::Sampler*".to_owned(),
            Resource::AccelerationStructure => "const argot::Scene*".to_owned(),
            Resource::Dynamic { .. }
            | Resource::Feedback { .. }
            | Resource::RayQuery { .. }
            | Resource::Stream { .. } => "const void*".to_owned(),
        }
    }
}
