//! The one printer behind GLSL, HLSL and C++: statements, precedence, names, and folding values into their uses. A
//! [`Dialect`] supplies types, literals and the operations that languages spell differently.
//!
//! It relies on `passes::printable`, after `FLATTEN_EXITS_FOR_C` unless the dialect has `goto`. They leave no value on
//! an exit but a function's result and the arms of a conditional expression.

mod constants;
mod copies;
mod declarations;
mod dialect;
mod expr;
mod expressions;
mod folding;
mod globals;
mod jumps;
mod lines;
mod literals;
mod loops;
mod names;
mod passing;
mod spellings;
mod statements;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use declarations::{Binding, Declaration};
pub use dialect::Dialect;
pub use expr::{Expr, Precedence, comma_list};
pub use expressions::{binary_operator, comparison_operator};
pub use folding::Form;
pub use literals::{float_digits, integer_digits, string_literal};
pub use names::{CPP_WORDS, Namer, is_listed};

use super::Job;
use crate::ir::{Decoration, EffectAnalysis, Function, FunctionId, GlobalId, Length, LocalId, Module, StructId, Text};
use crate::ir::{EntryPoint, Inst, Op, Resource, Scalar, Struct, TextureType, Type, TypeId, Types, Value};
use crate::source::{Diagnostic, Diagnostics, Sources, Span, Warning};
use crate::target::{LineDirectives, Target};
use constants::NamedConstants;
use folding::Plan;
use jumps::Jumps;
use lines::Lines;

#[derive(Debug, Serialize)]
pub struct FunctionModel {
    pub name: String,
    pub result: String,
    /// Each one's whole declaration.
    pub parameters: Vec<String>,
    /// Indented lines, each with its line end, without the function's braces.
    pub body: String,
}

#[derive(Debug, Serialize)]
pub struct StructModel {
    pub name: String,
    /// Without their brackets.
    pub attributes: Vec<&'static str>,
    /// Each one's declaration, without the semicolon.
    pub fields: Vec<String>,
}

pub struct Printer<'a, D> {
    pub dialect: D,
    pub module: &'a Module,
    pub target: &'a Target,
    pub names: Namer,
    /// The function being printed, or else the first entry point's.
    pub function: &'a Function,
    pub function_id: FunctionId,
    /// Where errors are reported: the instruction being printed, unless a dialect sets it.
    pub span: Span,
    /// Whether the expression being printed is a global's first value, which stands before any helper function.
    pub is_at_file_scope: bool,
    /// Every struct that [`Self::struct_name`] was asked for, each after those that it holds.
    pub structs: Vec<StructModel>,
    /// Every function that [`Self::helper`] was asked for.
    pub helpers: Vec<FunctionModel>,
    sources: &'a Sources<'a>,
    diagnostics: &'a mut Diagnostics,
    /// The messages reported so far, so that one missing feature is one error.
    reported: Vec<String>,
    warned: Vec<String>,
    effects: EffectAnalysis,
    plan: Rc<Plan>,
    jumps: Jumps,
    lines: Lines<'a>,
    global_names: FxHashMap<GlobalId, Text>,
    function_names: FxHashMap<FunctionId, Text>,
    struct_names: FxHashMap<StructId, Text>,
    field_names: FxHashMap<StructId, Vec<Text>>,
    bare_fields: FxHashMap<GlobalId, Vec<Text>>,
    /// The global that each file-scope name stands for, where code reaches it only by naming it.
    owners: FxHashMap<Text, GlobalId>,
    /// Those that the function being printed names.
    mentioned: Vec<GlobalId>,
    passed: FxHashMap<FunctionId, Rc<[GlobalId]>>,
    named_constants: NamedConstants<'a>,
    helper_names: FxHashMap<String, Text>,
    local_names: FxHashMap<LocalId, Text>,
}

impl<'a, D: Dialect> Printer<'a, D> {
    /// `None`, after an error, where the module has no entry point.
    pub fn new(dialect: D, module: &'a Module, job: &'a mut Job) -> Option<Self> {
        let Some(entry) = module.entry_points.first() else {
            job.passes.diagnostics.error(Span::NONE, format!("{} output needs an entry point", D::NAME));
            return None;
        };
        let mut names = Namer::new(D::is_reserved);
        for decoration in module.functions.iter().flat_map(|(_, function)| &function.decorations) {
            if let Decoration::Spelling(_, pattern) = decoration {
                spellings::called_names(pattern).for_each(|name| names.reserve(name));
            }
        }
        let directives = match job.passes.target.line_directives {
            _ if !D::HAS_PREPROCESSOR => LineDirectives::None,
            LineDirectives::Glsl if !D::NUMBERS_FILES => LineDirectives::Standard,
            asked => asked,
        };
        Some(Printer {
            dialect,
            module,
            target: job.passes.target,
            names,
            function: &module.functions[entry.function],
            function_id: entry.function,
            span: Span::NONE,
            is_at_file_scope: false,
            structs: Vec::new(),
            helpers: Vec::new(),
            sources: job.sources,
            diagnostics: job.passes.diagnostics,
            reported: Vec::new(),
            warned: Vec::new(),
            effects: EffectAnalysis::new(module),
            plan: Rc::default(),
            jumps: Jumps::default(),
            lines: Lines::new(job.sources, directives),
            global_names: FxHashMap::default(),
            function_names: FxHashMap::default(),
            struct_names: FxHashMap::default(),
            field_names: FxHashMap::default(),
            bare_fields: FxHashMap::default(),
            owners: FxHashMap::default(),
            mentioned: Vec::new(),
            passed: FxHashMap::default(),
            named_constants: NamedConstants::default(),
            helper_names: FxHashMap::default(),
            local_names: FxHashMap::default(),
        })
    }

    /// Name the globals and functions first, so that they keep their names where a local wants the same.
    pub fn print_function(&mut self, id: FunctionId) -> FunctionModel {
        let function = self.enter(id);
        let name = self.function_name(id).to_string();
        let result = D::type_name(self, function.result);
        let scope = self.names.open_scope();
        let parameters = (function.params.iter())
            .map(|parameter| {
                self.span = parameter.span.or(function.span);
                let name = self.name_local(parameter.local);
                D::parameter(self, parameter, &name)
            })
            .collect();
        self.print_body();
        self.names.close_scope(scope);
        FunctionModel { name, result, parameters, body: self.lines.take() }
    }

    /// What a function without parameters returns, if that takes no statement.
    fn print_as_expression(&mut self, id: FunctionId) -> Option<Expr> {
        let function = self.enter(id);
        let body = &function.regions[function.body];
        let &[result] = &body.exit.args[..] else { return None };
        self.plan = Rc::new(Plan::folding_everything(function));
        let is_expression = |inst: &Inst| inst.results.len() == 1 && !matches!(inst.op, Op::Variable | Op::Insert(_));
        self.is_at_file_scope = true;
        let printed = body.insts.iter().all(|&inst| is_expression(&function.insts[inst])).then(|| self.value(result));
        self.is_at_file_scope = false;
        printed
    }

    fn enter(&mut self, id: FunctionId) -> &'a Function {
        let function = &self.module.functions[id];
        (self.function, self.function_id, self.span) = (function, id, function.span);
        let mut forms = function.insts.table(Form::Expression);
        function.visit_insts(function.body, &mut |id, inst| forms[id] = self.form(inst));
        self.plan = Rc::new(Plan::new(&self.module.defs, &self.effects, function, &forms));
        self.jumps = if D::HAS_GOTO { Jumps::new(function) } else { Jumps::default() };
        self.local_names.clear();
        self.mentioned.clear();
        globals::add_mentioned(self.module, id, &mut self.mentioned);
        self.mentioned.extend(self.passed_to(id).iter());
        self.mentioned.sort();
        function
    }

    pub fn global_name(&mut self, id: GlobalId) -> Text {
        self.global_names.entry(id).or_insert_with(|| self.names.global(&self.module.defs.globals[id].name)).clone()
    }

    /// Calls a global by a name that the namer has not chosen, such as a built-in's.
    pub fn set_global_name(&mut self, id: GlobalId, name: &str) {
        self.global_names.insert(id, name.into());
    }

    pub fn function_name(&mut self, id: FunctionId) -> Text {
        self.function_names.entry(id).or_insert_with(|| self.names.global(&self.module.functions[id].name)).clone()
    }

    pub fn set_function_name(&mut self, id: FunctionId, name: &str) {
        self.names.reserve(name);
        self.function_names.insert(id, name.into());
    }

    /// The first call adds the struct to [`Self::structs`].
    pub fn struct_name(&mut self, id: StructId) -> Text {
        if let Some(name) = self.struct_names.get(&id) {
            return name.clone();
        }
        let definition = &self.module.defs.types.structs[id];
        let ending = if D::is_reserved_for_types(&definition.name) { "_" } else { "" };
        let name = self.names.global(&format!("{}{ending}", definition.name));
        self.struct_names.insert(id, name.clone());
        let outer_span = self.span;
        let fields = (definition.fields.iter().enumerate())
            .map(|(index, field)| {
                self.span = field.span.or(outer_span);
                let name = self.field_name(id, index as u32);
                D::field_declaration(self, id, index, &name)
            })
            .collect();
        self.span = outer_span;
        self.structs.push(StructModel { name: name.to_string(), attributes: D::struct_attributes(definition), fields });
        name
    }

    /// Calls a struct by the name of one that the language has built in.
    pub fn set_struct_name(&mut self, id: StructId, name: &str) {
        self.struct_names.insert(id, name.into());
    }

    pub fn field_name(&mut self, owner: StructId, index: u32) -> Text {
        let types = &self.module.defs.types;
        let fields = types.structs[owner].fields.iter();
        let held = fields.clone().filter(|_| D::FIELDS_HIDE_TYPES).filter_map(|field| held_struct(types, field.ty));
        let names = || self.names.members_beside(fields.map(|field| &*field.name), held.map(|held| &*held.name));
        self.field_names.entry(owner).or_insert_with(names)[index as usize].clone()
    }

    fn name_local(&mut self, local: LocalId) -> Text {
        let hint = self.function.locals[local].name.as_deref().unwrap_or("temp");
        let shadow = self.may_shadow(hint).then(|| self.names.shadow(hint)).flatten();
        let name = shadow.unwrap_or_else(|| self.names.local(hint));
        self.local_names.insert(local, name.clone());
        name
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.defs.type_of(self.function, value)
    }

    /// If the function being printed is one.
    pub fn entry_point(&self) -> Option<&'a EntryPoint> {
        self.module.entry_points.iter().find(|entry| entry.function == self.function_id)
    }

    pub fn texture_type(&self, texture: Value) -> TextureType {
        let Type::Resource(Resource::Texture(ty)) = self.kind(self.type_of(texture)) else {
            unreachable!("a texture operation takes a texture")
        };
        ty
    }

    /// What a type's id stands for.
    pub fn kind(&self, ty: TypeId) -> Type {
        self.module.defs.types[ty]
    }

    /// Of a scalar, vector or matrix value; of anything else, `None`.
    pub fn scalar_of(&self, value: Value) -> Option<Scalar> {
        self.module.defs.types.scalar_of(self.type_of(value))
    }

    /// Whether a local is to be declared `precise`.
    pub fn is_precise(&self, local: LocalId) -> bool {
        self.function
            .definition(Value::Local(local))
            .is_some_and(|inst| inst.decorations.contains(&Decoration::Precise))
    }

    /// How many components a vector has; anything else counts as one.
    pub fn width(&self, ty: TypeId) -> u8 {
        if let Type::Vector(_, count) = self.kind(ty) { count } else { 1 }
    }

    /// C's way, with the lengths of an array after the name.
    pub fn common_declaration(&mut self, ty: TypeId, name: &str) -> String {
        let (element, lengths) = D::array_parts(self, ty);
        format!("{} {name}{lengths}", D::type_name(self, element))
    }

    /// The innermost element of an array, and its lengths as `[4][2]`.
    pub fn split_array(&mut self, mut ty: TypeId) -> (TypeId, String) {
        let mut lengths = String::new();
        while let Type::Array(element, length) = self.kind(ty) {
            lengths += &match length {
                Length::Fixed(length) => format!("[{length}]"),
                Length::Specialized(global) => format!("[{}]", D::specialized_length(self, global)),
                Length::Unbounded => "[]".to_owned(),
            };
            ty = element;
        }
        (ty, lengths)
    }

    pub fn error(&mut self, message: String) {
        if !self.reported.contains(&message) {
            self.diagnostics.error(self.span.or(self.function.span), &message);
            self.reported.push(message);
        }
    }

    /// Says once that the output leaves out something that the source asks for.
    pub fn warn_of_omission(&mut self, message: &str) {
        if !self.warned.iter().any(|earlier| earlier == message) {
            let span = self.span.or(self.function.span);
            self.diagnostics.push(Diagnostic::warning(Warning::AttributeIgnored, span, message));
            self.warned.push(message.to_owned());
        }
    }

    /// Reports that the language lacks `what`, and gives something to go on with.
    pub fn unsupported(&mut self, what: &str) -> Expr {
        self.error(format!("{what} is not supported in {}", D::NAME));
        Expr::atom("unsupported")
    }

    pub fn has_errors(&self) -> bool {
        !self.reported.is_empty()
    }
}

/// The struct that `ty` is, or is an array of.
fn held_struct(types: &Types, ty: TypeId) -> Option<&Struct> {
    if let Type::Array(element, _) = types[ty] { held_struct(types, element) } else { types.as_struct(ty) }
}
