//! Declarations as an editor shows them: in one line of code, and by their sort.

use std::ops::Range;

use super::Sort;
use super::analysis::Analysis;
use super::names::Meaning;
use crate::check::Term;
use crate::check::trace::LocalName;
use crate::ir::{Number, Scalar};
use crate::model::{DeclId, DeclRef, Kind, Mode, Storage, Ty};
use crate::syntax::ast;

/// Longer initial values are not shown.
const LONGEST_VALUE: usize = 100;

fn show_number(number: Number) -> String {
    match number.scalar {
        Scalar::Bool => number.is_true().to_string(),
        Scalar::F64 => format!("{:?}", number.to_float()),
        scalar if scalar.is_float() => format!("{:?}", number.to_float() as f32),
        _ => number.to_int().to_string(),
    }
}

impl<'a> Analysis<'_, 'a> {
    pub fn sort(&self, meaning: Meaning<'a>) -> Sort {
        let id = match meaning {
            Meaning::Decl(declared) => declared.decl,
            Meaning::Local(local) if local.is_alias => return Sort::Type,
            Meaning::Local(local) if self.parameter(&local).is_some() => return Sort::Parameter,
            Meaning::Local(local) => return if local.is_mutable { Sort::Variable } else { Sort::Constant },
            Meaning::Intrinsic(Term::Value(value)) if value.container().is_some() => return Sort::Field,
            Meaning::Intrinsic(Term::Value(_)) => return Sort::Keyword,
            Meaning::Intrinsic(_) => return Sort::Type,
            Meaning::Macro(_) => return Sort::Macro,
        };
        match self.decls[id].kind {
            Kind::Namespace | Kind::Directive => Sort::Namespace,
            Kind::Struct | Kind::BufferBlock | Kind::Extension => Sort::Struct,
            Kind::Enum => Sort::Enum,
            Kind::EnumCase => Sort::EnumCase,
            Kind::Interface => Sort::Interface,
            Kind::Alias | Kind::AssociatedType => Sort::Type,
            Kind::GenericParam => Sort::TypeParameter,
            Kind::Variable if self.storage(id) == Storage::Constant => Sort::Constant,
            Kind::Variable => Sort::Variable,
            Kind::Field | Kind::Property => Sort::Field,
            Kind::Function if self.owner(id).is_none() => Sort::Function,
            Kind::Function | Kind::Subscript | Kind::Accessor => Sort::Method,
            Kind::Constructor => Sort::Constructor,
        }
    }

    fn parameter(&self, local: &LocalName<'a>) -> Option<&'a ast::Decl<'a>> {
        let mut params = self.enclosing(local.function).take(2).flat_map(|id| self.decls[id].ast.params());
        params.find(|param| param.name.span == local.name.span)
    }

    pub fn summary(&mut self, name: &str, meaning: Meaning<'a>) -> String {
        match meaning {
            Meaning::Decl(declared) => self.declaration_summary(declared),
            Meaning::Local(local) if local.is_alias => format!("typealias {name} = {}", self.show(local.ty)),
            Meaning::Local(local) => {
                let constant = if local.is_mutable { "" } else { "const " };
                let modifiers = self.parameter(&local).map_or(constant.into(), modifiers);
                let value = local.value.map(|value| format!(" = {}", show_number(value))).unwrap_or_default();
                format!("{modifiers}{} {name}{value}", self.show(local.ty))
            }
            Meaning::Intrinsic(Term::Value(value)) => format!("{} {name}", self.show(value.ty)),
            Meaning::Intrinsic(Term::Type(ty)) => self.show(ty),
            Meaning::Intrinsic(_) => name.into(),
            Meaning::Macro(found) => format!("#define {}", found.define.text),
        }
    }

    /// Generic arguments for all of a declaration's parameters: those that are known, and then the parameters.
    fn completed(&self, DeclRef { decl, args }: DeclRef<'a>) -> DeclRef<'a> {
        let rest = self.decls[decl].params.get(args.len()..).unwrap_or_default();
        DeclRef { decl, args: self.alloc_slice(&[args, rest].concat()) }
    }

    fn declaration_summary(&mut self, declared: DeclRef<'a>) -> String {
        let declared = self.completed(declared);
        let (id, decl, name) = (declared.decl, self.decls[declared.decl], self.full_name(declared.decl));
        let generics = self.generics(decl.own_params());
        match decl.kind {
            Kind::Function | Kind::Constructor | Kind::Subscript | Kind::Accessor => self.header(declared).0,
            Kind::Variable | Kind::Field | Kind::Property => {
                let (ty, value) = (self.type_of_ref(declared), self.value(declared));
                let keyword = if decl.kind == Kind::Property { "property " } else { "" };
                format!("{}{keyword}{} {name}{value}", modifiers(decl.ast), self.show(ty))
            }
            Kind::EnumCase => format!("{name}{}", self.value(declared)),
            Kind::Alias if decl.is_library() => format!("struct {name}{generics}"),
            Kind::Alias => {
                let ty = self.type_of(id);
                format!("typealias {name}{generics} = {}", self.show(ty))
            }
            Kind::GenericParam => self.generic_summary(id),
            Kind::Namespace | Kind::Directive => format!("namespace {name}"),
            Kind::BufferBlock => format!("cbuffer {name}"),
            Kind::Struct | Kind::Enum | Kind::Interface | Kind::Extension | Kind::AssociatedType => {
                let keyword = match decl.kind {
                    Kind::Enum => "enum",
                    Kind::Interface => "interface",
                    Kind::AssociatedType => "associatedtype",
                    _ => "struct",
                };
                format!("{keyword} {name}{generics}{}", self.bounds(decl.ast.bases().iter()))
            }
        }
    }

    fn generic_summary(&mut self, id: DeclId) -> String {
        let decl = self.decls[id];
        let generics = decl.ast.generics.into_iter();
        let own = generics.clone().flat_map(|generics| generics.params).find(|param| param.name.span == decl.span);
        if let Some(ast::GenericParamKind::Value(ty)) = own.map(|param| param.kind) {
            return format!("let {}{}", decl.name, self.bounds(ty.into_iter()));
        }
        let constraints = generics.flat_map(|generics| generics.constraints);
        let bounds = constraints.filter(|given| given.subject.as_word() == Some(decl.name)).map(|given| given.bound);
        format!("typename {}{}", decl.name, self.bounds(bounds))
    }

    fn bounds(&self, written: impl Iterator<Item = &'a ast::Expr<'a>>) -> String {
        let all = Vec::from_iter(written.filter_map(|bound| self.syntax.sources.snippet(bound.span)));
        if all.is_empty() { String::new() } else { format!(" : {}", all.join(", ")) }
    }

    fn generics(&self, args: &[Ty]) -> String {
        let all = Vec::from_iter(args.iter().map(|&arg| self.show(arg)));
        if all.is_empty() { String::new() } else { format!("<{}>", all.join(", ")) }
    }

    /// With the types and namespaces around it.
    fn full_name(&mut self, id: DeclId) -> String {
        let mut parts = vec![self.decls[id].name];
        for outer in Vec::from_iter(self.enclosing(id).skip(1)) {
            let name = match self.decls[outer].kind {
                Kind::Extension => self.extension_target(outer).and_then(|ty| self.head_name(ty)).unwrap_or_default(),
                Kind::Namespace | Kind::Struct | Kind::Enum | Kind::Interface => self.decls[outer].name,
                _ => break,
            };
            parts.extend(Some(name).filter(|name| !name.is_empty() && !name.starts_with('_')));
        }
        parts.reverse();
        parts.join(".")
    }

    /// ` = 4` for a constant: worked out where it is a scalar, and else as it is written.
    fn value(&mut self, declared: DeclRef<'a>) -> String {
        let decl = self.decls[declared.decl];
        let is_scalar = decl.kind == Kind::EnumCase || self.type_of_ref(declared).as_scalar().is_some();
        let is_named = matches!(decl.kind, Kind::EnumCase | Kind::Variable);
        let number = (is_scalar && is_named).then(|| self.known_number(declared)).flatten().map(show_number);
        let written = || self.short_text(decl.ast.initializer()?).map(String::from);
        number.or_else(written).map(|value| format!(" = {value}")).unwrap_or_default()
    }

    fn short_text(&self, written: &ast::Expr) -> Option<&'a str> {
        self.syntax.sources.snippet(written.span).filter(|text| text.len() <= LONGEST_VALUE && !text.contains('\n'))
    }

    /// A function's header, and where each parameter lies in it.
    pub fn header(&mut self, function: DeclRef<'a>) -> (String, Vec<Range<usize>>) {
        let DeclRef { decl: id, args } = self.completed(function);
        let (decl, signature) = (self.decls[id], self.signature(id));
        let result = self.substitute(signature.result, args);
        let open = Vec::from_iter(decl.own_params().iter().copied().filter(|param| args.contains(param)));
        let start = match decl.kind {
            Kind::Constructor => self.show(result),
            _ => format!("{} {}{}", self.show(result), self.full_name(id), self.generics(&open)),
        };
        let params = signature.params.iter().map(|param| {
            let mode = match param.mode {
                Mode::Out => "out ",
                Mode::InOut | Mode::Ref => "inout ",
                Mode::In | Mode::ConstRef => "",
            };
            let ty = self.substitute(param.ty, args);
            let default = param.ast.initializer().and_then(|value| self.short_text(value));
            let default = default.map(|value| format!(" = {value}")).unwrap_or_default();
            format!("{mode}{} {}{default}", self.show(ty), param.ast.name.text).trim_end().to_string()
        });
        with_parameters(start, params)
    }
}

pub fn with_parameters(start: String, params: impl Iterator<Item = String>) -> (String, Vec<Range<usize>>) {
    let (mut text, mut ranges) = (start + "(", Vec::new());
    for param in params {
        text += if ranges.is_empty() { "" } else { ", " };
        ranges.push(text.len()..text.len() + param.len());
        text += &param;
    }
    (text + ")", ranges)
}

fn modifiers(decl: &ast::Decl) -> String {
    let plain = decl.modifiers.iter().filter(|it| it.args.is_empty() && !it.name.text.starts_with("__"));
    plain.map(|modifier| format!("{} ", modifier.name.text)).collect()
}
