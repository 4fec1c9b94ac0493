//! Visits every declaration of the user's, used or not, and applies the rules that no look-up would.

mod capabilities;
mod functions;
mod generics;
mod interfaces;
mod modifiers;
mod repeats;
mod requirements;
mod types;
mod uses;
mod variables;

pub use uses::{Obligation, Use};

use super::Checker;
use crate::base::Id;
use crate::model::{DeclId, Kind, ModuleId, Ty};
use crate::source::Diagnostic;
use crate::syntax::ast::DeclKind;

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Namespace => "a namespace",
        Kind::Struct => "a struct",
        Kind::BufferBlock => "a `cbuffer`",
        Kind::Enum => "an enum",
        Kind::EnumCase => "an enum case",
        Kind::Interface => "an interface",
        Kind::Extension => "an extension",
        Kind::Alias => "a type alias",
        Kind::AssociatedType => "an associated type",
        Kind::GenericParam => "a generic parameter",
        Kind::Variable => "a variable",
        Kind::Field => "a field",
        Kind::Function | Kind::Accessor => "a function",
        Kind::Constructor => "a constructor",
        Kind::Subscript => "a subscript",
        Kind::Property => "a property",
        Kind::Directive => "a directive",
    }
}

fn may_contain(outer: Kind, inner: Kind) -> bool {
    match inner {
        Kind::Namespace | Kind::Interface | Kind::Extension | Kind::BufferBlock => outer == Kind::Namespace,
        Kind::Field => matches!(outer, Kind::Struct | Kind::BufferBlock),
        Kind::AssociatedType => outer == Kind::Interface,
        Kind::Constructor | Kind::Subscript => outer.is_type_body(),
        Kind::Struct | Kind::Enum | Kind::Alias => outer != Kind::Interface,
        _ => true,
    }
}

impl<'a> Checker<'a> {
    /// The user's modules with their declarations, each module after those that it imports.
    pub fn modules_to_validate(&self) -> Vec<(ModuleId, Vec<DeclId>)> {
        let mut declared = vec![Vec::new(); self.modules.len()];
        for &id in self.tables.iter().flat_map(|(_, table)| &table.in_order) {
            declared[self.decls[id].module.index()].push(id);
        }
        self.load_order.iter().map(|&module| (module, std::mem::take(&mut declared[module.index()]))).collect()
    }

    /// Applies the rules to one module's declarations, and gives what that reported. A session skips this for a module
    /// that it has validated before, so no later phase may rely on its having run.
    pub fn validate_module(&mut self, declared: Vec<DeclId>) -> &[Diagnostic] {
        let reported = self.diagnostics.len();
        for id in declared {
            self.validate(id);
        }
        while let Some(id) = self.local_types.pop() {
            self.validate(id);
            let members = self.all_members(id);
            self.local_types.extend(members);
        }
        self.check_obligations();
        &self.diagnostics[reported..]
    }

    fn validate(&mut self, id: DeclId) {
        let is_made_up = self.decls[id].parent.is_some_and(|parent| self.is_made_up_differential(parent));
        if !self.decls[id].is_library() && !is_made_up {
            self.in_scope(id, |checker| checker.check_declaration(id));
        }
    }

    fn check_declaration(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let outer = decl.parent.map_or(Kind::Namespace, |parent| self.decls[parent].kind);
        if !may_contain(outer, decl.kind) {
            let place =
                if outer == Kind::Namespace { "outside a type".into() } else { format!("inside {}", describe(outer)) };
            return self.error(decl.span, format!("{} cannot be declared {place}", describe(decl.kind)));
        }
        let is_operator = decl
            .name
            .strip_prefix("operator")
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_punctuation() && c != '_'));
        if is_operator && decl.kind != Kind::Function {
            self.error(decl.span, "only a function can be named for an operator");
        }
        if !matches!(decl.kind, Kind::Variable | Kind::Field) {
            self.check_declared_attributes(decl.ast, decl.kind.site());
            self.check_modifiers(decl.ast, decl.kind.site());
        }
        self.check_visibility(id);
        self.check_generics(id);
        self.check_unique(id);
        self.check_bases(id);
        self.check_by_kind(id);
        self.check_requirements(id);
        self.check_derivative_attributes(id);
        if matches!(decl.kind, Kind::Struct | Kind::Enum | Kind::Extension) {
            self.check_conformances(id);
        }
    }

    fn check_by_kind(&mut self, id: DeclId) {
        match self.decls[id].kind {
            Kind::Struct => self.check_struct(id),
            Kind::BufferBlock => self.check_field_order(id),
            Kind::Enum => self.check_enum(id),
            Kind::Extension => self.check_extension(id),
            Kind::Interface => self.check_interface(id),
            Kind::Variable | Kind::Field => self.check_member_variable(id),
            Kind::EnumCase => _ = self.constant_of(self.own_ref(id)),
            Kind::Alias | Kind::Property => {
                let ty = self.type_of(id);
                self.check_exposure(id, ty);
                if ty == Ty::VOID && self.decls[id].kind == Kind::Property {
                    self.error(self.decls[id].span, "a property cannot have the type `void`");
                }
            }
            Kind::Function | Kind::Constructor | Kind::Subscript | Kind::Accessor => self.check_function(id),
            Kind::Directive => self.check_directive(id),
            Kind::Namespace | Kind::AssociatedType | Kind::GenericParam => {}
        }
    }

    fn check_directive(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let outer = decl.parent.map_or(decl, |parent| self.decls[parent]);
        match decl.ast.kind {
            DeclKind::Using(_) | DeclKind::Import(_) | DeclKind::Include(_) if outer.kind != Kind::Namespace => {
                self.error(decl.span, format!("this cannot stand inside {}", describe(outer.kind)))
            }
            DeclKind::Module(_) | DeclKind::Implementing(_) if outer.parent.is_some() => {
                self.error(decl.span, "this belongs at the top of a file")
            }
            DeclKind::Using(written) => _ = self.blank_body().namespace_expr(written),
            DeclKind::StaticAssert { condition, message } => {
                let value = self.blank_body().value(condition);
                let value = self.blank_body().condition(value);
                let holds = self.blank_body().integer_argument(value);
                if self.types.as_int(holds) == Some(0) {
                    let text = message.and_then(|message| message.as_word()).map(|text| format!(": {text}"));
                    self.error(condition.span, format!("static assertion failed{}", text.unwrap_or_default()));
                }
            }
            _ => {}
        }
    }
}
