//! What stands at file scope: which globals and functions are printed, their names, and helper functions.

use indexmap::IndexSet;

use super::{Dialect, Expr, FunctionModel, Printer};
use crate::ir::{BufferOp, Decoration, Extent, FunctionId, GlobalId, Initializer, Length, Module, Op, Resource};
use crate::ir::{Space, StructId, Text, Type, Value};
use crate::passes::preserved;
use crate::target::Target;

/// The globals that `functions` and the entry points need, in their order, but each after those it is computed from.
fn used_globals(module: &Module, functions: &[FunctionId], target: &Target) -> Vec<GlobalId> {
    let mut used: Vec<_> = module.entry_points.iter().flat_map(|entry| &entry.varyings).copied().collect();
    functions.iter().for_each(|&function| add_mentioned(module, function, &mut used));
    used.extend(module.defs.types.iter().filter_map(|ty| match ty {
        Type::Array(_, Length::Specialized(length)) => Some(length),
        _ => None,
    }));
    used.extend(preserved(module, target));
    used.sort();
    used.dedup();

    let mut ordered = IndexSet::new();
    let mut pending: Vec<_> = used.into_iter().rev().map(|global| (global, false)).collect();
    while let Some((global, is_ready)) = pending.pop() {
        match module.defs.globals[global].initializer {
            Some(Initializer::Computed(function)) if !is_ready && !ordered.contains(&global) => {
                let mut sources = Vec::new();
                add_mentioned(module, function, &mut sources);
                pending.push((global, true));
                pending.extend(sources.into_iter().map(|source| (source, false)));
            }
            _ => _ = ordered.insert(global),
        }
    }
    ordered.into_iter().collect()
}

pub(super) fn add_mentioned(module: &Module, function: FunctionId, globals: &mut Vec<GlobalId>) {
    let function = &module.functions[function];
    function.visit_uses(function.body, &mut |value| {
        if let Value::Global(global) = value {
            globals.push(global);
        }
    });
    for decoration in &function.decorations {
        if let Decoration::GroupSize(extents) = decoration {
            globals.extend(extents.iter().filter_map(|extent| match *extent {
                Extent::Specialized(global) => Some(global),
                Extent::Fixed(_) => None,
            }));
        }
    }
}

impl<D: Dialect> Printer<'_, D> {
    /// The functions with a body that the entry points reach, callees first, and the globals that they use.
    pub fn contents(&self) -> (Vec<FunctionId>, Vec<GlobalId>) {
        let mut functions =
            self.module.functions_reached_from(self.module.entry_points.iter().map(|entry| entry.function));
        functions.retain(|&function| self.module.functions[function].has_body());
        let globals = used_globals(self.module, &functions, self.target);
        (functions, globals)
    }

    /// Gives them first choice of names, before any local. The fields of a `cbuffer` stand at file scope too.
    pub fn name_file_scope(&mut self, functions: &[FunctionId], globals: &[GlobalId]) {
        for &global in globals {
            if let Some(block) = self.bare_struct(global) {
                let fields = &self.module.defs.types.structs[block].fields;
                let names: Vec<_> = fields.iter().map(|field| self.names.global(&field.name)).collect();
                self.owners.extend(names.iter().map(|name| (name.clone(), global)));
                self.bare_fields.insert(global, names);
            }
        }
        for &global in globals {
            let name = self.global_name(global);
            // A type can name a specialisation constant too, and a block's name is a type's.
            if self.module.defs.globals[global].space != Space::Specialization && self.bare_fields(global).is_none() {
                self.owners.insert(name, global);
            }
        }
        functions.iter().for_each(|&function| _ = self.function_name(function));
    }

    pub(super) fn may_shadow(&self, name: &str) -> bool {
        !name.is_empty() && self.owners.get(name).is_some_and(|owner| self.mentioned.binary_search(owner).is_err())
    }

    fn bare_struct(&self, global: GlobalId) -> Option<StructId> {
        let global = &self.module.defs.globals[global];
        let Type::Resource(Resource::Buffer(buffer)) = self.kind(global.ty) else { return None };
        let Type::Struct(block) = self.kind(buffer.element) else { return None };
        (D::HAS_BARE_FIELDS && global.decorations.contains(&Decoration::BareFields)).then_some(block)
    }

    /// The names of a block's fields, if code uses them without the block's.
    pub fn bare_fields(&self, global: GlobalId) -> Option<&[Text]> {
        self.bare_fields.get(&global).map(Vec::as_slice)
    }

    /// A field of the struct that `pointer` points to, as a place.
    pub fn field_place(&mut self, pointer: Value, index: u32) -> Expr {
        let is_contents = self.folded(pointer).is_some_and(|inst| inst.op == Op::Buffer(BufferOp::Contents));
        if is_contents && let Some(names) = self.bound_global(pointer).and_then(|global| self.bare_fields(global)) {
            return Expr::atom(&*names[index as usize]);
        }
        let whole = self.place(pointer);
        self.part(whole, self.pointee(pointer), index)
    }

    /// The global that a resource, or a pointer into one, comes from.
    pub fn bound_global(&self, value: Value) -> Option<GlobalId> {
        if let Value::Global(global) = self.function.root(value) { Some(global) } else { None }
    }

    /// The value of a `static`, a table or a specialisation constant.
    pub fn initial_value(&mut self, global: GlobalId) -> Option<Expr> {
        Some(match self.module.defs.globals[global].initializer? {
            Initializer::Constant(constant) => D::initial_value(self, Value::Constant(constant)),
            Initializer::Computed(function) => self
                .print_as_expression(function)
                .unwrap_or_else(|| self.unsupported("a specialisation constant that takes statements to compute")),
        })
    }

    /// Functions with one `hint` overload each other.
    pub fn helper_name(&mut self, hint: &str) -> Text {
        self.helper_names.entry(hint.to_owned()).or_insert_with(|| self.names.global(hint)).clone()
    }

    /// The name of a function that the output defines for itself.
    pub fn helper(&mut self, hint: &str, result: &str, parameters: &[String], lines: &[&str]) -> Text {
        let name = self.helper_name(hint);
        if !self.helpers.iter().any(|helper| helper.name == *name && helper.parameters == parameters) {
            self.helpers.push(FunctionModel {
                name: name.to_string(),
                result: result.to_owned(),
                parameters: parameters.to_vec(),
                body: lines.iter().map(|line| format!("    {line}\n")).collect(),
            });
        }
        name
    }
}
