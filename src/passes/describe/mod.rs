//! Prepares debug information, while variables are still variables: after each write to one, a `Describe` says what it
//! holds. These keep nothing alive that the device or the host could notice, so a module's interface and results are
//! those that it has without them.

mod scopes;
mod survivors;
mod types;

use rustc_hash::FxHashMap;

pub(super) use scopes::note_inlined;
pub(super) use survivors::{described_only, keep_described};

use super::Pass;
use crate::ir::debug::{Part, Scope, ScopeId, ScopeKind, SourceTypeKind, Variable, VariableId};
use crate::ir::{
    Builder, Decoration, Definitions, Function, Id, Initializer, Inst, InstId, LocalId, Module, Op, Rewrite, Space,
    Text, Type, TypeId, Value,
};
use crate::source::Span;
use scopes::{Blocks, Scopes};
use types::ShownTypes;

pub const DESCRIBE: Pass = Pass {
    name: "describe",
    run: |module, context| {
        if context.target.describes_source() {
            describe(module)
        }
    },
};

fn describe(module: &mut Module) {
    let (blocks, mut types) = (Blocks::new(std::mem::take(&mut module.defs.debug.blocks)), ShownTypes::default());
    let mut is_formula = module.functions.table(false);
    for id in module.defs.globals.ids() {
        let global = &module.defs.globals[id];
        if let Some(Initializer::Computed(function)) = global.initializer {
            is_formula[function] = true;
        } else if let (Space::Private | Space::Workgroup, ty) = (global.space, global.ty) {
            let shown = types.get(&mut module.defs, ty).filter(|shown| shown.is_stable);
            module.defs.debug.globals.extend(shown.map(|shown| (id, shown.id)));
        }
    }
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let is_users = function.has_body() && !function.decorations.contains(&Decoration::Library);
        if is_users && !is_formula[id] && !function.span.is_none() {
            let scope = function_scope(defs, function, &mut types);
            Scopes::new(&blocks, scope).locate_all(&mut defs.debug, function);
            Describer::new(&mut types, function, scope).describe(defs, function);
        }
    }
}

/// What a parameter holds, whether it is passed by value or by address.
fn held_type(defs: &Definitions, ty: TypeId) -> TypeId {
    defs.types.as_pointer(ty).filter(|&(space, _)| space != Space::Device).map_or(ty, |(_, pointee)| pointee)
}

fn function_scope(defs: &mut Definitions, function: &Function, types: &mut ShownTypes) -> ScopeId {
    let all = [function.result].into_iter().chain(function.params.iter().map(|param| function.locals[param.local].ty));
    let signature = all.map(|ty| types.get(defs, held_type(defs, ty)).map(|shown| shown.id)).collect();
    let kind = ScopeKind::Function { name: function.name.clone(), signature };
    let id = ScopeId::from_index(defs.debug.scopes.len());
    defs.debug.scopes.push(Scope { span: function.span, function: id, kind })
}

struct Describer<'t> {
    types: &'t mut ShownTypes,
    scope: ScopeId,
    /// By name, the position of each parameter and where it is declared.
    parameters: FxHashMap<Text, (u32, Span)>,
    /// By their addresses.
    variables: FxHashMap<LocalId, VariableId>,
}

impl<'t> Describer<'t> {
    fn new(types: &'t mut ShownTypes, function: &Function, scope: ScopeId) -> Self {
        let parameters =
            function.params.iter().zip(1..).filter_map(|(param, position)| {
                Some((function.locals[param.local].name.clone()?, (position, param.span)))
            });
        Describer { types, scope, parameters: parameters.collect(), variables: FxHashMap::default() }
    }

    fn describe(&mut self, defs: &mut Definitions, function: &mut Function) {
        let (region, span) = (function.body, function.span);
        let body = std::mem::take(&mut function.regions[region].insts);
        let mut builder = Builder { defs, function, region, span };
        // Lowering has given the parameters that are passed by value variables of their own.
        for param in builder.function.params.clone() {
            if let Type::Pointer(Space::Function, _) = builder.defs.types[builder.function.locals[param.local].ty] {
                self.declare(&mut builder, param.local);
                if !param.decorations.contains(&Decoration::Out) {
                    self.written(&mut builder, Value::Local(param.local), None);
                }
            }
        }
        function.regions[region].insts.extend(body);
        function.rewrite(defs, |builder, inst| {
            if builder.function.insts[inst].op.has_regions() {
                return Rewrite::Keep;
            }
            builder.function.regions[builder.region].insts.push(inst);
            self.after(builder, inst);
            Rewrite::Remove
        });
    }

    fn after(&mut self, builder: &mut Builder, inst: InstId) {
        let Inst { op, args, results, .. } = &builder.function.insts[inst];
        match op {
            Op::Variable => self.declare(builder, results[0]),
            Op::Store => self.written(builder, args[0], Some(args[1])),
            Op::Load | Op::FieldPointer(_) | Op::ElementPointer => {}
            _ => args.clone().into_iter().for_each(|arg| self.written(builder, arg, None)),
        }
    }

    fn declare(&mut self, builder: &mut Builder, address: LocalId) {
        let (_, ty) = builder.pointer_type(Value::Local(address));
        let Some(name) = builder.function.locals[address].name.clone() else { return };
        let Some((shown, location)) = self.types.get(builder.defs, ty).zip(builder.defs.debug.location(builder.span))
        else {
            return;
        };
        let parameter = self.parameters.get(&name).filter(|_| location.scope == self.scope);
        let (position, span) = parameter.map_or((None, location.span), |&(position, span)| (Some(position), span));
        let variable = Variable { name, span, scope: location.scope, ty: shown.id, position };
        self.variables.insert(address, builder.defs.debug.variables.push(variable));
    }

    /// Describes what `pointer` leads to, if that lies in a variable of the user's. `value` is what it now holds.
    fn written(&mut self, builder: &mut Builder, pointer: Value, mut value: Option<Value>) {
        let base @ Value::Local(address) = builder.function.base_pointer(pointer) else { return };
        let Some(&variable) = self.variables.get(&address) else { return };
        let steps = std::iter::successors(Some(pointer), |&step| {
            builder.function.definition(step).filter(|_| step != base).map(|inst| inst.args[0])
        });
        let (mut place, mut path, mut ty) = (base, Vec::new(), builder.defs.debug.variables[variable].ty);
        for step in steps.collect::<Vec<_>>().into_iter().rev().skip(1) {
            let Some(inst) = builder.function.definition(step) else { return };
            let constant = inst.args.get(1).and_then(|&index| builder.defs.as_number(index));
            let constant = constant.and_then(|index| u32::try_from(index.to_int()).ok());
            let (index, inner) = match (&builder.defs.debug.types[ty].kind, &inst.op, constant) {
                (SourceTypeKind::Struct { members, .. }, Op::FieldPointer(field), _) => {
                    let Ok(index) = members.binary_search_by_key(field, |member| member.field) else { return };
                    (index as u32, members[index].ty)
                }
                (&SourceTypeKind::Array(element, count), _, Some(index)) if index < count => (index, element),
                _ => {
                    value = None;
                    break;
                }
            };
            path.push(index);
            (place, ty) = (step, inner);
        }
        let value = value.unwrap_or_else(|| builder.load(place));
        self.show(builder, variable, &mut path, value);
    }

    fn show(&mut self, builder: &mut Builder, variable: VariableId, path: &mut Vec<u32>, value: Value) {
        let ty = builder.type_of(value);
        let Some(shown) = self.types.get(builder.defs, ty) else { return };
        let parts: Vec<u32> = match &builder.defs.debug.types[shown.id].kind {
            SourceTypeKind::Struct { members, .. } if shown.is_split => members.iter().map(|it| it.field).collect(),
            &SourceTypeKind::Array(_, count) if shown.is_split => (0..count).collect(),
            _ => {
                let part = builder.defs.debug.parts.push(Part { variable, path: path.clone() });
                builder.effect(Op::Describe(part), &[value]);
                return;
            }
        };
        for (part, index) in parts.into_iter().zip(0..) {
            let part = builder.extract(value, part);
            path.push(index);
            self.show(builder, variable, path, part);
            path.pop();
        }
    }
}
