//! The layout as JSON, in the schema of slangc's `-reflection-json`.

mod parameters;
mod types;
mod varyings;

use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::bindings::{Layout, Scope, Source};
use super::slots::{Kind, Slot};
use crate::ir::{Decoration, EntryPoint, Extent, GlobalId, Module, Named, Stage, find_decoration};
use crate::source::{Diagnostic, Diagnostics, Span};
use crate::target::Target;

/// A struct is spelled out wherever it stands, so nested ones multiply.
const MAX_TYPES: u32 = 1 << 16;

/// `used` has, for each entry point, the globals that its code refers to.
pub fn reflect(
    module: &Module,
    layout: &Layout,
    used: &[FxHashSet<GlobalId>],
    target: &Target,
) -> Result<Json, Diagnostic> {
    let mut reflector = Reflector { module, target, types: 0 };
    let parameters = reflector.scope(&layout.globals);
    let entries = module.entry_points.iter().zip(&layout.entry_points).zip(used);
    let entries: Vec<_> =
        entries.map(|((entry, scope), used)| reflector.entry_point(entry, scope, &parameters, used)).collect();
    if reflector.types > MAX_TYPES {
        let message = format!("the parameters' types nest too deeply to be reflected: the limit is {MAX_TYPES} types");
        return Err(Diagnostic::error(Span::NONE, message));
    }
    let parameters: Vec<_> = parameters.into_iter().map(|(_, parameter)| parameter).collect();
    let mut root = json!({ "parameters": parameters, "entryPoints": entries });
    if super::bytes::is_vulkan(target) {
        root["bindlessSpaceIndex"] = layout.free_space.into();
    }
    if let Some(buffer) = reflector.scope_buffer(&layout.globals) {
        root["uniformBuffer"] = buffer;
    }
    Ok(root)
}

struct Reflector<'m> {
    module: &'m Module,
    target: &'m Target,
    /// How many have been described.
    types: u32,
}

impl Reflector<'_> {
    /// Counts one more type, and gives whether there is room for it.
    fn has_room(&mut self) -> bool {
        self.types = self.types.saturating_add(1);
        self.types <= MAX_TYPES
    }

    fn entry_point(
        &mut self,
        entry: &EntryPoint,
        scope: &Scope,
        globals: &[(Source, Json)],
        used: &FxHashSet<GlobalId>,
    ) -> Json {
        let function = &self.module.functions[entry.function];
        let mut json = json!({ "name": *entry.name, "stage": entry.stage.name() });
        let signature = super::signature(self.module, entry, self.target, &mut Diagnostics::default());
        let mut uniforms = self.scope(scope).into_iter().peekable();
        let parameters: Vec<_> = (0..function.params.len())
            .map(|index| match uniforms.next_if(|(source, _)| *source == Source::Argument(index)) {
                Some((_, uniform)) => uniform,
                None => self.varying_parameter(entry, &signature.ports, index),
            })
            .collect();
        if !parameters.is_empty() {
            json["parameters"] = parameters.into();
        }
        if let Some(result) = signature.ports.iter().find(|port| port.parameter.is_none()) {
            json["result"] = self.port(entry.stage, result);
        }
        if signature.ports.iter().any(super::Port::is_at_sample_rate) {
            json["usesAnySampleRateInput"] = true.into();
        }
        let size = function.declared_group_size();
        if let Some(size) = size.or((entry.stage == Stage::Compute).then_some([Extent::Fixed(1); 3])) {
            json["threadGroupSize"] =
                size.iter().map(|extent| if let Extent::Fixed(count) = *extent { count } else { 0 }).collect();
        }
        if let Some(lanes) = find_decoration!(function.decorations, Decoration::WaveSize(lanes) => *lanes) {
            json["waveSize"] = lanes.into();
        }
        let is_used = |source: Source| matches!(source, Source::Global(global) if used.contains(&global));
        json["bindings"] = globals.iter().map(|(source, global)| with_use(global, is_used(*source))).collect();
        if let Some(buffer) = self.scope_buffer(scope) {
            json["uniformBuffer"] = buffer;
        }
        let base = Kind::ALL.into_iter().filter(|&kind| scope.base[kind] != Slot::default());
        let base: Vec<_> = base.map(|kind| slot(kind, scope.base[kind], 1)).collect();
        if !base.is_empty() {
            json["parameterBase"] = base.into();
        }
        json
    }

    fn scope_buffer(&self, scope: &Scope) -> Option<Json> {
        let (kind, at) = scope.buffer?;
        let mut json = slot(kind, at, 1);
        json["size"] = scope.rules.place_fields(&self.module.defs, &scope.loose_fields()).1.size.into();
        Some(json)
    }
}

/// A global's name and bindings, each saying whether an entry point uses it.
fn with_use(parameter: &Json, is_used: bool) -> Json {
    let mut json = json!({});
    for key in ["name", "format", "binding", "bindings"] {
        if let Some(value) = parameter.get(key) {
            json[key] = value.clone();
        }
    }
    let mark = |binding: &mut Json| binding["used"] = u8::from(is_used).into();
    json.get_mut("binding").into_iter().for_each(mark);
    json.get_mut("bindings").and_then(Json::as_array_mut).into_iter().flatten().for_each(mark);
    json
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::ConstantBuffer => "constantBuffer",
        Kind::ShaderResource => "shaderResource",
        Kind::UnorderedAccess => "unorderedAccess",
        Kind::Sampler => "samplerState",
        Kind::Descriptor => "descriptorTableSlot",
        Kind::PushConstant => "pushConstantBuffer",
        Kind::ShaderRecord => "shaderRecord",
        Kind::Specialization => "specializationConstant",
        Kind::InputAttachment => "inputAttachmentIndex",
        Kind::Space => "subElementRegisterSpace",
    }
}

fn count_json(count: u32) -> Json {
    if count == super::slots::UNBOUNDED { "unbounded".into() } else { count.into() }
}

fn slot(kind: Kind, at: Slot, count: u32) -> Json {
    numbered(kind_name(kind), at, count)
}

fn numbered(kind: &str, at: Slot, count: u32) -> Json {
    let mut json = json!({ "kind": kind, "index": at.index });
    if at.space != 0 {
        json["space"] = at.space.into();
    }
    if count != 1 {
        json["count"] = count_json(count);
    }
    json
}

/// The schema has `binding` for one, and `bindings` for several.
fn set_bindings(json: &mut Json, mut bindings: Vec<Json>) {
    match bindings.len() {
        0 => {}
        1 => json["binding"] = bindings.remove(0),
        _ => json["bindings"] = bindings.into(),
    }
}
