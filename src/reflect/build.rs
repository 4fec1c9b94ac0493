//! Makes a [`Reflection`] from a lowered module.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::parameters::{Placed, slot};
use super::{Category, EntryPoint, GroupExtent, Reflection, Stage, TypeLayout, UniformBuffer};
use crate::ir::{self, Decoration, Extent, GlobalId, Initializer, Length, Module, TypeId, Value, find_decoration};
use crate::layout::bytes::{self, Rules};
use crate::layout::{self, Kind, Port, Scope, Slot, Source};
use crate::passes::{self, Context};
use crate::source::Diagnostics;
use crate::target::Target;

/// Faults in the module are left for its emitter to report.
pub fn reflect(module: &Module, target: &Target) -> Reflection {
    let mut reported_elsewhere = Diagnostics::default();
    let layout = layout::assign(module, target, &mut reported_elsewhere);
    let (mut bound, mut context) = (module.clone(), Context::new(target, &mut reported_elsewhere));
    passes::run(&[passes::CLEAN_UP], &mut bound, &mut context);
    let used = used_globals(&bound);
    let is_bound = bytes::binds_as_vulkan(target)
        && passes::run(&[passes::interface::RESOURCES, passes::TIDY], &mut bound, &mut context);

    let mut reflector = Reflector::new(module, target, IndexSet::new());
    let parameters = reflector.scope(&layout.globals).into_iter().map(|(_, parameter)| parameter).collect();
    let entries = module.entry_points.iter().zip(&layout.entry_points).zip(&used);
    let entry_points =
        entries.map(|((entry, scope), used)| reflector.entry_point(entry, scope, &layout.globals, used)).collect();
    let uniform_buffer = reflector.uniform_buffer(&layout.globals);

    // The passes only add types, so those that pointers have named so far keep their ids.
    let mut reflector = Reflector::new(&bound, target, reflector.pointees);
    Reflection {
        parameters,
        uniform_buffer,
        entry_points,
        bindless_space: bytes::is_vulkan(target).then_some(layout.free_space),
        descriptors: if is_bound { reflector.descriptors() } else { Vec::new() },
        pointees: reflector.describe_pointees(),
        hashed_strings: IndexSet::<&String>::from_iter(&module.hashed_strings).into_iter().cloned().collect(),
    }
}

/// The layout of the parameter without a name as the contents of a constant buffer or a structured buffer, and what
/// its pointers point at.
pub fn measure(
    module: &Module,
    target: &Target,
    is_structured: bool,
    diagnostics: &mut Diagnostics,
) -> Option<(Arc<TypeLayout>, Vec<Arc<TypeLayout>>)> {
    let parameters = layout::assign(module, target, diagnostics).globals.parameters;
    let (_, measured) = parameters.iter().find(|(_, it)| it.field.name.is_empty() && !diagnostics.has_errors())?;
    let kind = if is_structured { ir::BufferKind::Structured } else { ir::BufferKind::Constant };
    let rules = Rules::buffer(target, &ir::BufferType { kind, ..layout::constant_buffer(measured.field.ty) });
    let mut reflector = Reflector::new(module, target, IndexSet::new());
    let ty = reflector.type_layout(Placed::new(measured.field.ty, &measured.layout, rules));
    Some((ty, reflector.describe_pointees()))
}

pub(super) struct Reflector<'m> {
    pub module: &'m Module,
    pub target: &'m Target,
    /// Structs that each hold the one before twice would otherwise multiply. The same goes for `payloads`.
    pub plain: FxHashMap<(TypeId, Option<Rules>), Arc<TypeLayout>>,
    pub payloads: FxHashMap<(TypeId, Category, Stage), Arc<TypeLayout>>,
    pub pointees: IndexSet<TypeId>,
}

impl<'m> Reflector<'m> {
    fn new(module: &'m Module, target: &'m Target, pointees: IndexSet<TypeId>) -> Self {
        Reflector { module, target, plain: FxHashMap::default(), payloads: FxHashMap::default(), pointees }
    }

    fn entry_point(
        &mut self,
        entry: &ir::EntryPoint,
        scope: &Scope,
        globals: &Scope,
        used: &IndexSet<GlobalId>,
    ) -> EntryPoint {
        let (defs, function) = (&self.module.defs, &self.module.functions[entry.function]);
        let ports = layout::signature(self.module, entry, self.target, &mut Diagnostics::default()).ports;
        let mut uniforms = self.scope(scope).into_iter().peekable();
        let parameter = |index| match uniforms.next_if(|(source, _)| *source == Source::Argument(index)) {
            Some((_, uniform)) => uniform,
            None => self.varying_parameter(entry, &ports, index),
        };
        let parameters = (0..function.params.len()).map(parameter).collect();
        let extent = |extent| match extent {
            Extent::Fixed(count) => GroupExtent { count, is_specialized: false },
            Extent::Specialized(global) => {
                let count = bytes::element_count(defs, Length::Specialized(global)).unwrap_or(1);
                GroupExtent { count, is_specialized: true }
            }
        };
        let is_used = |source: Source| matches!(source, Source::Global(global) if used.contains(&global));
        let based = Kind::ALL.into_iter().filter(|&kind| scope.base[kind] != Slot::default());
        EntryPoint {
            name: entry.name.to_string(),
            stage: Stage::of(entry.stage),
            parameters,
            result: ports.iter().find(|port| port.parameter.is_none()).map(|port| self.result(entry.stage, port)),
            uniform_buffer: self.uniform_buffer(scope),
            parameter_base: based.map(|kind| slot(kind, scope.base[kind], 1)).collect(),
            uses_parameter: globals.parameters.iter().map(|&(source, _)| is_used(source)).collect(),
            group_size: function.declared_group_size().map(|size| size.map(extent)),
            wave_size: find_decoration!(function.decorations, Decoration::WaveSize(lanes) => *lanes),
            is_at_sample_rate: ports.iter().any(Port::is_at_sample_rate),
            attributes: self.attributes(&function.decorations),
        }
    }

    fn uniform_buffer(&self, scope: &Scope) -> Option<UniformBuffer> {
        let (kind, at) = scope.buffer?;
        let (_, footprint) = scope.rules.place_fields(&self.module.defs, &scope.loose_fields());
        Some(UniformBuffer { binding: slot(kind, at, 1), size: footprint.size, alignment: footprint.alignment })
    }

    /// Describing one may bring up more.
    fn describe_pointees(&mut self) -> Vec<Arc<TypeLayout>> {
        let (rules, mut described) = (Some(Rules::device_pointer(self.target)), Vec::new());
        while let Some(&ty) = self.pointees.get_index(described.len()) {
            let named = self.module.defs.types.stood_for(ty);
            let (ty, rules) = named.map_or((ty, rules), |(ty, packing)| (ty, Some(Rules::new(packing, self.target))));
            described.push(self.type_layout(Placed::data(ty, rules)));
        }
        described
    }
}

/// For each entry point, the globals that its code and its group size refer to.
pub fn used_globals(module: &Module) -> Vec<IndexSet<GlobalId>> {
    let used_by = |entry: &ir::EntryPoint| {
        let mut used = IndexSet::new();
        let mut pending = vec![entry.function];
        while let Some(root) = pending.pop() {
            let known = used.len();
            for function in module.functions_reached_from([root]).into_iter().map(|id| &module.functions[id]) {
                let size = function.declared_group_size();
                used.extend(size.into_iter().flatten().filter_map(|extent| match extent {
                    Extent::Specialized(global) => Some(global),
                    Extent::Fixed(_) => None,
                }));
                function.visit_uses(function.body, &mut |value| {
                    if let Value::Global(global) = value {
                        used.insert(global);
                    }
                });
            }
            pending.extend(used[known..].iter().filter_map(|&global| match module.defs.globals[global].initializer {
                Some(Initializer::Computed(function)) => Some(function),
                _ => None,
            }));
        }
        used
    };
    module.entry_points.iter().map(used_by).collect()
}
