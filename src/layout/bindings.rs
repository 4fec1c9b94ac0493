//! Gives every parameter its slots: first those that the source names, then the lowest free ones, in order of
//! declaration, with each entry point's after the globals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::{self, Rules};
use super::shapes::{self, HandleFinder, Shape, Shaper, TypeLayout, Variable};
use super::slots::{Kind, Offsets, PerKind, Slot, Taken, UNBOUNDED, Usage};
use crate::ir::{
    Decoration, Definitions, EntryPoint, Field, Function, GlobalId, Module, Packing, Parameter, Resource, Role, Space,
    Stage, Type, TypeId, Types, find_decoration,
};
use crate::source::{Diagnostic, Diagnostics, Span, Warning};
use crate::target::{BindingModel, Target};

pub struct Layout {
    pub globals: Scope,
    /// One for each of the module's.
    pub entry_points: Vec<Scope>,
    /// A descriptor set or register space that no parameter has.
    pub free_space: u32,
}

/// The global parameters, or an entry point's uniform ones.
pub struct Scope {
    pub parameters: Vec<(Source, Variable)>,
    /// The buffer that holds the parameters' plain data, where they have any on a GPU.
    pub buffer: Option<(Kind, Slot)>,
    pub rules: Rules,
    /// What the parameters' offsets count from.
    pub base: Offsets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Global(GlobalId),
    /// An index into the entry function's parameters.
    Argument(usize),
}

impl Variable {
    /// Whether its plain data lies in its scope's buffer.
    pub fn is_loose(&self) -> bool {
        !matches!(self.layout.shape, Shape::Group(_)) && self.layout.usage[Kind::Specialization] == 0
    }
}

impl Scope {
    /// The fields of the scope's buffer: its loose parameters.
    pub fn loose_fields(&self) -> Vec<Field> {
        let variables = self.parameters.iter().map(|(_, variable)| variable);
        variables.filter(|variable| variable.is_loose()).map(|variable| variable.field.clone()).collect()
    }
}

/// Whether the host supplies an entry point's parameter: it says so, or holds a resource, or has no system value in a
/// stage that is given nothing else.
pub fn is_uniform(defs: &Definitions, stage: Stage, function: &Function, parameter: &Parameter) -> bool {
    let ty = function.locals[parameter.local].ty;
    if let Some(role) = find_decoration!(parameter.decorations, Decoration::Role(role) => *role) {
        return role == Role::Uniform;
    }
    let has_varyings = !matches!(
        stage,
        Stage::Compute | Stage::Amplification | Stage::Mesh | Stage::RayGeneration | Stage::Intersection
    );
    let is_output = defs.types.as_pointer(ty).is_some_and(|(space, _)| space != Space::Device);
    HandleFinder::default().holds_handle(&defs.types, ty)
        || !has_varyings && !is_output && !has_system_value(&defs.types, ty, &parameter.decorations, 0)
}

fn has_system_value(types: &Types, ty: TypeId, decorations: &[Decoration], depth: u32) -> bool {
    const DEEPEST: u32 = 4;
    let is_system = |decoration: &Decoration| match decoration {
        Decoration::Semantic(name) => super::semantics::is_system(name),
        other => matches!(other, Decoration::DeclaredBuiltin(_)),
    };
    let mut fields = types.as_struct(ty).into_iter().flat_map(|definition| &definition.fields);
    decorations.iter().any(is_system)
        || depth < DEEPEST && fields.any(|field| has_system_value(types, field.ty, &field.decorations, depth + 1))
}

pub fn assign(module: &Module, target: &Target, diagnostics: &mut Diagnostics) -> Layout {
    let shaper = Shaper::new(&module.defs, target);
    let mut binder = Binder {
        defs: &module.defs,
        target,
        diagnostics,
        shaper,
        taken: Default::default(),
        named: Vec::new(),
        used: Default::default(),
    };
    let mut globals = binder.global_scope();
    let mut entries: Vec<_> = module.entry_points.iter().map(|entry| binder.entry_scope(module, entry)).collect();

    binder.reserve_named(&mut globals);
    for entry in &mut entries {
        binder.reserve_named(entry);
    }
    binder.set_push_constants_aside(&mut globals);
    let late = std::mem::take(&mut globals.late);
    let has_default_space = globals.needs_default_space() || entries.iter().any(Draft::needs_default_space);
    if has_default_space {
        binder.taken(Kind::Space, 0).reserve(0, 1);
    }
    let mut globals = binder.place_one_by_one(globals);
    let entry_points = entries.into_iter().map(|entry| binder.place_entry(entry)).collect();
    binder.place_late(&mut globals, &late, has_default_space);
    Layout { globals, entry_points, free_space: binder.free_space() }
}

/// The entry points that use a parameter, where a target minds that.
fn users(declaration: &Field) -> impl Iterator<Item = u32> + Clone {
    declaration.decorations.iter().filter_map(|it| if let Decoration::UsedBy(entry) = it { Some(*entry) } else { None })
}

/// The binding and the set that a declaration asks for, in either way.
fn named_binding(declaration: &Field) -> Option<(u32, u32)> {
    let decorations = &declaration.decorations;
    let register = decorations.iter().find_map(|decoration| match *decoration {
        Decoration::DeclaredRegister { slot: Some((_, index)), space } => Some((index, space.unwrap_or(0))),
        _ => None,
    });
    find_decoration!(decorations, Decoration::DeclaredBinding { binding, set } => (*binding, *set)).or(register)
}

/// A scope whose slots are being chosen.
struct Draft {
    scope: Scope,
    /// For each parameter, the kinds that have their slot already.
    placed: Vec<PerKind<bool>>,
    is_buffer_placed: bool,
    late: Vec<Late>,
}

/// A slot that slangc does not give, or that moves for an entry point's sake. It is chosen after all others, so that
/// those stay where slangc has them, and are the same for stages that are compiled apart.
struct Late {
    parameter: usize,
    kind: Kind,
    /// `None` for any.
    space: Option<u32>,
}

impl Draft {
    /// Whether set 0 is kept from parameter blocks.
    fn needs_default_space(&self) -> bool {
        let needs = |kind: Kind, is_placed: bool| kind.is_in_space() && !is_placed;
        let mut parameters = self.scope.parameters.iter().zip(&self.placed);
        self.scope.buffer.is_some_and(|(kind, _)| needs(kind, self.is_buffer_placed))
            || parameters
                .any(|((_, variable), placed)| variable.layout.usage.kinds().any(|(kind, _)| needs(kind, placed[kind])))
    }
}

struct Binder<'m> {
    defs: &'m Definitions,
    target: &'m Target,
    diagnostics: &'m mut Diagnostics,
    shaper: Shaper<'m>,
    taken: FxHashMap<(Kind, u32), Taken>,
    /// The first slot, count and place of everything that the source binds itself.
    named: Vec<(Kind, Slot, u32, Span)>,
    /// For each entry point, the named slots that it uses, where a target minds that.
    used: FxHashMap<(u32, Kind, u32), Taken>,
}

impl Binder<'_> {
    /// The space that `-bindless-space-index` names, or the first after it that no parameter has.
    fn free_space(&mut self) -> u32 {
        let asked = self.target.bindless_space;
        let taken = self.taken(Kind::Space, 0);
        taken.reserve(0, asked.unwrap_or(0));
        let free = taken.allocate(1).unwrap_or(0);
        if let Some(asked) = asked.filter(|&asked| asked != free) {
            let message = format!("a parameter has space {asked}, so `-bindless-space-index` gives {free}");
            self.diagnostics.push(Diagnostic::warning(Warning::BindingsOverlap, Span::NONE, message));
        }
        free
    }

    fn global_scope(&mut self) -> Draft {
        let parameters = self.defs.globals.iter().filter(|(_, global)| {
            global.space == Space::Parameter && !global.is_heap()
                || global.decorations.iter().any(|decoration| matches!(decoration, Decoration::ConstantId(_)))
        });
        let declarations = parameters.map(|(id, global)| {
            let (name, decorations) = (global.name.clone(), global.decorations.clone());
            (Source::Global(id), Field { name, ty: global.ty, decorations, span: global.span })
        });
        let globals_binding = self.target.globals_binding.filter(|_| bytes::has_descriptor_sets(self.target));
        let kind = self.shaper.kind(Kind::ConstantBuffer, globals_binding.is_none());
        let rules = Rules::buffer(self.target, &shapes::constant_buffer(TypeId::VOID));
        let mut draft = self.draft(declarations.collect(), kind, rules);
        if let (Some((_, slot)), Some((index, space))) = (&mut draft.scope.buffer, globals_binding) {
            *slot = Slot { index, space };
            draft.is_buffer_placed = true;
            self.reserve(kind, *slot, 1, Span::NONE);
        }
        draft
    }

    fn entry_scope(&mut self, module: &Module, entry: &EntryPoint) -> Draft {
        let function = &module.functions[entry.function];
        super::stages::check_payloads(entry.stage, function, self.diagnostics);
        let parameters = function.params.iter().enumerate();
        let uniforms = parameters.filter(|(_, parameter)| is_uniform(&module.defs, entry.stage, function, parameter));
        let declarations = uniforms.map(|(index, parameter)| {
            let local = &function.locals[parameter.local];
            let name = local.name.clone().unwrap_or_else(|| "parameter".into());
            let mut decorations = parameter.decorations.clone();
            if find_decoration!(decorations, Decoration::ConstantId(_) => ()).is_some() {
                let message = "only a global can be a specialisation constant, so this is an ordinary parameter";
                self.diagnostics.push(Diagnostic::warning(Warning::BindingIgnored, parameter.span, message));
            }
            let is_bound = find_decoration!(decorations, Decoration::DeclaredBinding { .. } => ()).is_some();
            if find_decoration!(decorations, Decoration::DeclaredRegister { .. } => ()).is_some()
                && !(is_bound && bytes::has_descriptor_sets(self.target))
            {
                let message = "a register on an entry point's parameter is ignored, as in slangc; make it a global";
                self.diagnostics.push(Diagnostic::warning(Warning::BindingIgnored, parameter.span, message));
            }
            decorations.retain(|it| !matches!(it, Decoration::DeclaredRegister { .. } | Decoration::ConstantId(_)));
            (Source::Argument(index), Field { name, ty: local.ty, decorations, span: parameter.span })
        });
        let declarations = declarations.collect();
        let kind = match (bytes::binds_as_vulkan(self.target), entry.stage.is_ray_tracing()) {
            (true, true) => Kind::ShaderRecord,
            (true, false) => Kind::PushConstant,
            (false, _) => self.shaper.kind(Kind::ConstantBuffer, true),
        };
        let mut rules = Rules::push_constants(self.target, &shapes::constant_buffer(TypeId::VOID));
        // slangc leaves these out of `-fvk-use-dx-layout`.
        if bytes::binds_as_vulkan(self.target) && rules.packing == Packing::Direct3dConstant {
            rules.packing = Packing::Std430;
        }
        self.draft(declarations, kind, rules)
    }

    fn draft(&mut self, declarations: Vec<(Source, Field)>, buffer: Kind, rules: Rules) -> Draft {
        let mut scope = Scope { parameters: Vec::new(), buffer: None, rules, base: Offsets::default() };
        let crowded = self.crowded(&declarations);
        for (source, field) in declarations {
            let layout = self.shaper.parameter(&field, crowded.contains(&source)).unwrap_or_else(|error| {
                self.diagnostics.push(error);
                TypeLayout::default()
            });
            self.warn_of_slots_on_fields(&layout);
            scope.parameters.push((source, Variable { field, layout, offsets: Offsets::default() }));
        }
        let loose = scope.loose_fields();
        let span = loose.last().map_or(Span::NONE, |field| field.span);
        match shapes::takes_bytes(rules.place_fields(self.defs, &loose).1.size, span) {
            Ok(true) if !self.target.language.has_resources_in_memory() => {
                scope.buffer = Some((buffer, Slot::default()))
            }
            Ok(_) => {}
            Err(error) => self.diagnostics.push(error),
        }
        Draft {
            placed: vec![PerKind::default(); scope.parameters.len()],
            scope,
            is_buffer_placed: false,
            late: Vec::new(),
        }
    }

    /// slangc numbers a struct's resources in order whatever their fields ask for, and its hosts bind them so.
    fn warn_of_slots_on_fields(&mut self, layout: &TypeLayout) {
        match &layout.shape {
            Shape::Data | Shape::Resource(..) => {}
            Shape::Array(element) => self.warn_of_slots_on_fields(element),
            Shape::Group(group) => self.warn_of_slots_on_fields(&group.element),
            Shape::Struct(fields) => {
                for Variable { field, layout, .. } in fields {
                    let is_request = |decoration: &Decoration| match decoration {
                        Decoration::DeclaredRegister { slot, .. } => !matches!(slot, Some(('c', _))),
                        Decoration::DeclaredBinding { .. } | Decoration::InputAttachment(_) => {
                            bytes::has_descriptor_sets(self.target)
                        }
                        _ => false,
                    };
                    if field.decorations.iter().any(is_request) {
                        let message = format!("the binding of the field `{}` is ignored, as in slangc", field.name);
                        let warning = Diagnostic::warning(Warning::BindingIgnored, field.span, message);
                        self.diagnostics
                            .push(warning.with_note("bind the whole parameter, or make the field a global"));
                    }
                    self.warn_of_slots_on_fields(layout);
                }
            }
        }
    }

    fn reserve_named(&mut self, draft: &mut Draft) {
        for (parameter, ((_, variable), placed)) in draft.scope.parameters.iter_mut().zip(&mut draft.placed).enumerate()
        {
            for (kind, slot) in self.named_slots(variable) {
                let count = variable.layout.usage[kind];
                if count == 0 || std::mem::replace(&mut placed[kind], true) {
                    continue;
                }
                let late = |kind| Late { parameter, kind, space: Some(slot.space) };
                if self.must_move(kind, slot, count, &variable.field) {
                    draft.late.push(late(kind));
                    self.taken(kind, slot.space).reserve(slot.index, count);
                } else {
                    variable.offsets[kind] = slot;
                    self.reserve(kind, slot, count, variable.field.span);
                }
                // A sampler that is placed apart from its texture.
                let is_apart = kind == Kind::Descriptor && variable.layout.usage[Kind::Sampler] > 0;
                if is_apart && !self.target.language.has_shared_bindings() {
                    placed[Kind::Sampler] = true;
                    draft.late.push(late(Kind::Sampler));
                }
            }
            let counter = find_decoration!(variable.field.decorations, Decoration::CounterBinding(index) => *index);
            let Slot { index: own, space } = variable.offsets[Kind::Descriptor];
            let is_reserved_with_buffer = |index| placed[Kind::Descriptor] && index == own.wrapping_add(1);
            if let Some(index) = counter.filter(|&index| !is_reserved_with_buffer(index))
                && variable.layout.usage[Kind::Descriptor] > 1
            {
                self.reserve(Kind::Descriptor, Slot { index, space }, 1, variable.field.span);
            }
        }
    }

    /// WebGPU has no push constants, so they are uniform buffers, to which slangc gives no binding.
    fn set_push_constants_aside(&self, draft: &mut Draft) {
        let mut pushed = Vec::new();
        for (index, ((_, variable), placed)) in draft.scope.parameters.iter().zip(&mut draft.placed).enumerate() {
            if self.target.language.binding_model() == BindingModel::WebGpu
                && variable.field.decorations.contains(&Decoration::PushConstant)
                && variable.layout.usage[Kind::Descriptor] == 1
                && !std::mem::replace(&mut placed[Kind::Descriptor], true)
            {
                pushed.push(Late { parameter: index, kind: Kind::Descriptor, space: None });
            }
        }
        // Where these go does not depend on the entry points, so they go first.
        draft.late.splice(..0, pushed);
    }

    fn place_late(&mut self, scope: &mut Scope, late: &[Late], has_default_space: bool) {
        let is_named = |(kind, slot, ..): &(Kind, Slot, u32, Span)| kind.is_in_space() && slot.space == 0;
        let mut spare_space = (has_default_space || self.named.iter().any(is_named)).then_some(0);
        for &Late { parameter, kind, space } in late {
            let variable = &mut scope.parameters[parameter].1;
            let space = space.unwrap_or_else(|| {
                *spare_space.get_or_insert_with(|| self.allocate(Kind::Space, 1, variable.field.span).index)
            });
            let index = self.taken(kind, space).allocate(variable.layout.usage[kind]).unwrap_or(0);
            variable.offsets[kind] = Slot { index, space };
        }
    }

    /// The parameters whose next binding is named by another that is used beside them, on WebGPU.
    fn crowded(&self, declarations: &[(Source, Field)]) -> FxHashSet<Source> {
        let uses = |field, step: u32| {
            let named = named_binding(field).filter(|_| self.target.language.binding_model() == BindingModel::WebGpu);
            users(field).filter_map(move |user| named.map(|(binding, set)| (user, binding.wrapping_add(step), set)))
        };
        let named: FxHashSet<_> = declarations.iter().flat_map(|(_, field)| uses(field, 0)).collect();
        let crowded = declarations.iter().filter(|(_, field)| uses(field, 1).any(|next| named.contains(&next)));
        crowded.map(|(source, _)| *source).collect()
    }

    /// Whether an entry point uses both this parameter and an earlier one at the slots that it names.
    fn must_move(&mut self, kind: Kind, slot: Slot, count: u32, declaration: &Field) -> bool {
        let (counter, space) = self.counter(kind, slot.space);
        let mut is_shared = false;
        for user in users(declaration).filter(|_| kind.is_in_space()) {
            is_shared |= !self.used.entry((user, counter, space)).or_default().reserve(slot.index, count);
        }
        if is_shared {
            let message = "this parameter's binding is taken, so it gets the first that is free";
            self.diagnostics.push(Diagnostic::warning(Warning::BindingsOverlap, declaration.span, message));
        }
        is_shared
    }

    /// The slots that a declaration asks for; of two of one kind, the first counts.
    fn named_slots(&mut self, variable: &Variable) -> Vec<(Kind, Slot)> {
        let (Field { decorations, span, .. }, usage) = (&variable.field, variable.layout.usage);
        let is_vulkan = bytes::has_descriptor_sets(self.target);
        let first = |index| Slot { index, space: 0 };
        let binding = find_decoration!(decorations, Decoration::DeclaredBinding { binding, set } => (*binding, *set));
        let binding = binding.filter(|_| is_vulkan);
        let mut slots =
            Vec::from_iter(binding.and_then(|(index, space)| self.bound_slot(variable, Slot { index, space })));
        for decoration in decorations {
            match *decoration {
                Decoration::ConstantId(Some(id)) => slots.push((Kind::Specialization, first(id))),
                Decoration::DeclaredLocation(_) => {
                    self.diagnostics
                        .error(*span, "only a stage's inputs and outputs have a location; did you mean `vk::binding`?");
                }
                Decoration::InputAttachment(index) => slots.push((Kind::InputAttachment, first(index))),
                Decoration::DeclaredRegister { .. } if binding.is_some() => {}
                Decoration::DeclaredRegister { slot: None, .. } if is_vulkan && usage[Kind::Space] > 0 => {
                    let message = "on Vulkan a space without a register is ignored";
                    let warning = Diagnostic::warning(Warning::SpaceIgnored, *span, message);
                    self.diagnostics.push(warning.with_note("choose the set with `[[vk::binding(0, SET)]]`"));
                }
                Decoration::DeclaredRegister { slot, space } => {
                    slots.extend(space.map(|space| (Kind::Space, first(space))));
                    if let Some((class, index)) = slot
                        && let Some(kind) = self.register_kind(&variable.field, class)
                    {
                        slots.push((kind, Slot { index, space: space.unwrap_or(0) }));
                    }
                }
                _ => {}
            }
        }
        slots
    }

    /// What `[[vk::binding]]` binds, if anything.
    fn bound_slot(&mut self, variable: &Variable, binding: Slot) -> Option<(Kind, Slot)> {
        let (span, usage) = (variable.field.span, variable.layout.usage);
        if usage[Kind::Descriptor] > 0 {
            return Some((Kind::Descriptor, binding));
        }
        if usage[Kind::Space] > 0 && binding.index == 0 {
            return Some((Kind::Space, Slot { index: binding.space, space: 0 }));
        }
        if usage[Kind::Space] > 0 {
            self.diagnostics.error(span, "a parameter block takes a whole descriptor set, so its binding must be 0");
        } else if variable.is_loose() {
            let message = "plain data shares one constant buffer, so this binding is ignored";
            let warning = Diagnostic::warning(Warning::BindingIgnored, span, message);
            self.diagnostics.push(warning.with_note("declare it as a `ConstantBuffer<T>` to bind it on its own"));
        }
        None
    }

    /// What `register(class...)` binds on this target, if anything.
    fn register_kind(&mut self, declaration: &Field, class: char) -> Option<Kind> {
        let named = Kind::from_class(class)?;
        match self.defs.types.innermost(declaration.ty) {
            Type::Resource(Resource::Texture(texture))
                if texture.is_combined && bytes::has_descriptor_sets(self.target) =>
            {
                let message =
                    "a combined sampler's register is ignored on Vulkan and WebGPU; use `[[vk::binding(...)]]`";
                self.diagnostics.push(Diagnostic::warning(Warning::RegisterIgnored, declaration.span, message));
                return None;
            }
            Type::Resource(Resource::Texture(texture)) if texture.is_combined => {}
            Type::Resource(resource @ (Resource::Texture(_) | Resource::Sampler { .. })) => {
                if let Some(expected) =
                    shapes::register_class(resource).class().filter(|&own| Some(own) != named.class())
                {
                    let message = format!("`{}` needs a `{expected}` register, not `{class}`", declaration.name);
                    self.diagnostics.error(declaration.span, message);
                }
            }
            _ => {}
        }
        if self.target.language.binding_model() != BindingModel::Metal {
            return Some(self.shaper.kind(named, true));
        }
        match (self.defs.types.innermost(declaration.ty), named) {
            (Type::Resource(Resource::Buffer(_) | Resource::AccelerationStructure), _) => Some(Kind::ConstantBuffer),
            (_, Kind::UnorderedAccess) => {
                let message = "on Metal a writable texture's register is ignored, as in slangc";
                self.diagnostics.push(Diagnostic::warning(Warning::RegisterIgnored, declaration.span, message));
                None
            }
            _ => Some(named),
        }
    }

    /// What numbers a kind of slot. WebGPU counts a sampler that is placed apart from its texture with everything else,
    /// and Metal has no spaces.
    fn counter(&self, kind: Kind, space: u32) -> (Kind, u32) {
        let kind = if kind == Kind::Sampler { self.shaper.kind(kind, true) } else { kind };
        (kind, if self.target.language.binding_model() == BindingModel::Metal { 0 } else { space })
    }

    fn taken(&mut self, kind: Kind, space: u32) -> &mut Taken {
        self.taken.entry(self.counter(kind, space)).or_default()
    }

    fn reserve(&mut self, kind: Kind, slot: Slot, count: u32, span: Span) {
        if !matches!(kind, Kind::Space | Kind::InputAttachment) {
            self.taken(Kind::Space, 0).reserve(slot.space, 1);
        }
        if !self.taken(kind, slot.space).reserve(slot.index, count) && kind != Kind::InputAttachment {
            let end = |slot: Slot, count| slot.index.saturating_add(count);
            let other = self.named.iter().find(|&&(other_kind, other, other_count, _)| {
                (other_kind, other.space) == (kind, slot.space)
                    && other.index < end(slot, count)
                    && slot.index < end(other, other_count)
            });
            let warning =
                Diagnostic::warning(Warning::BindingsOverlap, span, "this parameter's binding overlaps another's");
            self.diagnostics.push(match other {
                Some(&(.., place)) if !place.is_none() => warning.with_label(place, "the other parameter"),
                _ => warning,
            });
        }
        self.named.push((kind, slot, count, span));
    }

    fn allocate(&mut self, kind: Kind, count: u32, span: Span) -> Slot {
        let (counter, needed) = if count == UNBOUNDED { (Kind::Space, 1) } else { (kind, count) };
        let start = self.taken(counter, 0).allocate(needed).unwrap_or_else(|| {
            self.diagnostics.error(span, "no binding is left for this parameter; give it a space of its own");
            0
        });
        if count == UNBOUNDED { Slot { index: 0, space: start } } else { Slot { index: start, space: 0 } }
    }

    fn place_one_by_one(&mut self, draft: Draft) -> Scope {
        let mut scope = draft.scope;
        if let Some((kind, slot)) = &mut scope.buffer {
            if !draft.is_buffer_placed {
                *slot = self.allocate(*kind, 1, Span::NONE);
            }
            self.shift(*kind, slot);
        }
        for ((_, variable), placed) in scope.parameters.iter_mut().zip(draft.placed) {
            for (kind, count) in variable.layout.usage.kinds() {
                if !placed[kind] {
                    variable.offsets[kind] = self.allocate(kind, count, variable.field.span);
                }
                self.shift(kind, &mut variable.offsets[kind]);
            }
        }
        scope
    }

    /// An entry point's parameters lie side by side like a struct's fields, unless one names its own slot.
    fn place_entry(&mut self, draft: Draft) -> Scope {
        if draft.placed.iter().any(|placed| *placed != PerKind::default()) {
            return self.place_one_by_one(draft);
        }
        let mut scope = draft.scope;
        let mut usage = scope.buffer.map_or(Usage::default(), |(kind, _)| Usage::of(kind, 1));
        let mut span = Span::NONE;
        for (_, variable) in &mut scope.parameters {
            variable.offsets = usage.append(variable.layout.usage);
            span = variable.field.span;
        }
        for (kind, count) in usage.kinds() {
            scope.base[kind] = self.allocate(kind, count, span);
            self.shift(kind, &mut scope.base[kind]);
        }
        scope.buffer = scope.buffer.map(|(kind, _)| (kind, scope.base[kind]));
        scope
    }

    /// A shift for one space wins over one for all.
    fn shift(&self, kind: Kind, slot: &mut Slot) {
        let shifts = self.target.binding_shifts.iter().filter(|shift| {
            Some(shift.register_class) == kind.class() && shift.space.is_none_or(|space| space == slot.space)
        });
        if let Some(shift) = shifts.max_by_key(|shift| shift.space.is_some())
            && bytes::has_descriptor_sets(self.target)
        {
            slot.index = slot.index.saturating_add(shift.amount);
        }
    }
}
