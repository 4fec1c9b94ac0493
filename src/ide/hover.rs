//! What to show about the name under the pointer.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::Workspace;
use super::analysis::Analysis;
use super::names::Meaning;
use crate::driver::pipeline::{self, Extras, Product, Request};
use crate::model::{DeclId, Kind, Storage, Ty};
use crate::reflect::{Binding, Category, Reflection, Stage, TypeKind, TypeLayout, VariableLayout};
use crate::{Format, Options};

/// Global parameters get the same slots whichever entry point is compiled, and a module may have none of its own.
const ENTRY: &str = "__argot_layout";

pub struct Hover {
    pub range: Range<usize>,
    /// Its declaration, as code.
    pub summary: String,
    pub comment: String,
    /// Sentences about its size, offsets and binding, with code between backticks.
    pub facts: Vec<String>,
}

/// What only laying out the whole program can tell of.
enum Placed {
    /// Also a field of a `cbuffer`.
    Parameter,
    FieldOf(String),
}

impl Workspace {
    pub fn hover(&mut self, path: &Path, offset: usize) -> Option<Hover> {
        let (mut hover, name, placed) = self.analyze_at(path, offset, |analysis| {
            let found = analysis.occurrence_at(offset)?;
            let meaning = analysis.as_expanded(found);
            let (comment, facts, placed) = match meaning {
                Meaning::Decl(it) => (analysis.comment(it.decl), analysis.size(it.decl), analysis.placed(it.decl)),
                Meaning::Local(local) => (analysis.comment_around(local.name.span), None, None),
                Meaning::Macro(found) => (analysis.comment_around(found.span), None, None),
                Meaning::Intrinsic(_) => (String::new(), None, None),
            };
            let (range, summary) = (analysis.range(found.name.span)?, analysis.summary(found.name.text, meaning));
            Some((Hover { range, summary, comment, facts: Vec::from_iter(facts) }, found.name.text.to_string(), placed))
        })?;
        if let Some(placed) = placed
            && let Some(reflection) = self.reflection(path)
        {
            hover.facts.extend(placements(&reflection, &name, &placed));
        }
        Some(hover)
    }

    /// The layout for Vulkan. No body is compiled, so a fault in one does not matter.
    fn reflection(&mut self, path: &Path) -> Option<Reflection> {
        let host = self.host(path);
        let text = self.text_keeping(&host, |_| false)? + &format!("\n[numthreads(1, 1, 1)] void {ENTRY}() {{}}\n");
        let settings = self.syntax_settings(&host, &text);
        let mut options = Options {
            format: Format::Spirv,
            search_paths: settings.search_paths.to_vec(),
            ..self.settings.options.clone()
        };
        options.entries.clear();
        let options = &options.entry_point(ENTRY, Stage::Compute).with_reflection();
        let (inputs, products) = (&[host.to_str()?.to_string()], &[Product::whole(options)]);
        let request = Request { inputs, options, products, extras: Extras::default() };
        Some(pipeline::compile(settings.loader, &request, Some(&mut self.store)).reflection?.data)
    }
}

impl Analysis<'_, '_> {
    fn placed(&self, id: DeclId) -> Option<Placed> {
        let decl = self.decls[id];
        let parent = self.decls[decl.parent.filter(|_| !decl.is_library())?];
        let is_supplied = || matches!(self.storage(id), Storage::Parameter | Storage::SpecializationConstant);
        match (decl.kind, parent.kind) {
            (Kind::Variable, _) if is_supplied() => Some(Placed::Parameter),
            (Kind::BufferBlock, _) | (Kind::Field, Kind::BufferBlock) => Some(Placed::Parameter),
            (Kind::Field, _) => Some(Placed::FieldOf(parent.name.into())),
            _ => None,
        }
    }

    /// Of a struct or a field, as `sizeof` counts.
    fn size(&mut self, id: DeclId) -> Option<String> {
        let decl = self.decls[id];
        let owner = if decl.kind == Kind::Field { decl.parent? } else { id };
        if decl.is_library() || self.decls[owner].kind != Kind::Struct || !self.decls[owner].params.is_empty() {
            return None;
        }
        if owner == id {
            let ty = self.own_type(id);
            let whole = self.size_of(ty, Ty::VOID)?;
            return Some(format!("Natural layout: size {}, alignment {}.", whole.size, whole.alignment));
        }
        let fields = self.fields(owner);
        let member = fields.members.iter().find(|member| member.decl == id && member.bits.is_none())?;
        let leading = Vec::from_iter(fields.slots[..=member.slot as usize].iter().map(|slot| slot.ty));
        // A tuple of the fields up to this one ends where this one does.
        let up_to = self.types.tuple(&leading);
        let (end, own) = (self.size_of(up_to, Ty::VOID)?.size, self.size_of(*leading.last()?, Ty::VOID)?);
        Some(format!("Natural layout: offset {}, size {}, alignment {}.", end - own.size, own.size, own.alignment))
    }
}

fn placements(reflection: &Reflection, name: &str, placed: &Placed) -> Vec<String> {
    let is_named = |variable: &&VariableLayout| variable.name.as_deref() == Some(name);
    let mut facts = Vec::new();
    if let (Placed::Parameter, Some(parameter)) = (placed, reflection.parameters.iter().find(is_named)) {
        let slots = Vec::from_iter(parameter.bindings.iter().filter_map(|&binding| slot(binding, reflection)));
        return Vec::from_iter((!slots.is_empty()).then(|| format!("Vulkan: {}.", slots.join("; "))));
    }
    for parameter in &reflection.parameters {
        let (mut pending, mut seen) = (vec![&*parameter.ty], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            let is_owner = match (&ty.kind, placed) {
                (TypeKind::Struct { name: Some(found), .. }, Placed::FieldOf(wanted)) => {
                    found.split('<').next().and_then(|plain| plain.rsplit(['.', ':']).next()) == Some(wanted)
                }
                (TypeKind::Struct { name: None, .. }, Placed::Parameter) => true,
                _ => false,
            };
            if let Some(bytes) = ty.field(name).filter(|_| is_owner).and_then(|field| field.binding(Category::Bytes)) {
                facts.push(format!("In `{}`: offset {}.", parameter.name.as_deref().unwrap_or_default(), bytes.index));
                break;
            }
            pending.extend(parts(ty).into_iter().filter(|&part| seen.insert(std::ptr::from_ref(part))));
        }
    }
    facts
}

fn parts(ty: &TypeLayout) -> Vec<&TypeLayout> {
    match &ty.kind {
        TypeKind::Array { element, .. } | TypeKind::Buffer { element: Some(element), .. } => vec![element],
        TypeKind::Block { element, .. } => vec![&element.ty],
        _ => ty.fields().iter().map(|field| &*field.ty).collect(),
    }
}

fn slot(Binding { category, index, space, .. }: Binding, reflection: &Reflection) -> Option<String> {
    Some(match category {
        Category::Bytes => {
            let buffer = slot(reflection.uniform_buffer?.binding, reflection)?;
            format!("offset {index} in the buffer at {buffer}")
        }
        Category::Descriptor
        | Category::ConstantBuffer
        | Category::ShaderResource
        | Category::UnorderedAccess
        | Category::Sampler => format!("binding {index}, set {space}"),
        Category::Space => format!("set {index}"),
        Category::PushConstant => "push constants".into(),
        Category::ShaderRecord => "shader record".into(),
        Category::Specialization => format!("specialisation constant {index}"),
        Category::InputAttachment => format!("input attachment {index}"),
        _ => return None,
    })
}
