//! Declarations: what each says of itself, and what stands in it.

use super::{Catalog, Declaration, DeclarationId, DeclarationKind, Item, TypeId};
use crate::ir::Number;
use crate::model::attributes::Meaning;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{self, DeclId, DeclRef, Kind, Ty, TyKind};
use crate::reflect::{Attribute, AttributeValue};
use crate::syntax::ast::{self, ConstraintKind};
use crate::syntax::sites::Sites;

impl<'a> Catalog<'a> {
    pub fn module(&mut self, index: usize) -> Option<DeclarationId> {
        let root = self.root(*self.modules.get(index)?);
        Some(self.applied(root, &[]))
    }

    pub fn module_files(&self) -> Vec<String> {
        let loaded = self.checker.modules_to_validate().into_iter();
        let files = loaded.map(|(module, _)| self.checker.modules[module].files[0].source);
        let sources = &self.checker.syntax.sources;
        let own = files.filter(|&file| !self.checker.syntax.is_library(sources.span(file)));
        own.map(|file| sources.path(file).to_string()).collect()
    }

    pub fn parameters(&mut self) -> Vec<DeclarationId> {
        self.program.parameters.clone().into_iter().map(|decl| self.applied(decl, &[])).collect()
    }

    pub fn declaration(&mut self, id: DeclarationId) -> Declaration {
        let Item { declared, parameter } = self.items[id.0];
        let decl = self.checker.decls[declared.decl];
        if let Some(index) = parameter {
            let own = self.checker.signature(declared.decl).params[index];
            let attributes = self.checker.attributes_at(own.ast, declared.decl, Sites::PARAMETER);
            let (parent, ty) = (self.id(declared), self.with_arguments(own.ty, declared.args));
            return Declaration { parent: Some(parent), ty: Some(ty), ..self.written(own.ast, attributes) };
        }
        let parent = decl.parent.map(|parent| self.applied(parent, declared.args));
        if decl.kind == Kind::GenericParam {
            return Declaration { parent, ..self.generic_parameter(declared.decl) };
        }
        let own_generics = decl.own_params().iter().zip(&declared.args[decl.outer..]);
        let generics = own_generics.filter_map(|(&param, &argument)| match self.checker.types[param] {
            TyKind::Param(decl, _) => Some((self.id(DeclRef { decl, args: &[] }), TypeId(argument))),
            _ => None,
        });
        let generics = generics.collect();
        let (kind, ty) = self.kind_and_type(declared);
        let attributes = self.checker.attributes(declared.decl);
        let written = self.written(decl.ast, attributes);
        let has_default = written.has_default || kind == DeclarationKind::Case;
        let value = has_default.then(|| self.value(declared)).flatten().map(number_value);
        Declaration { kind, parent, ty, generics, has_default, value, ..written }
    }

    fn with_arguments(&mut self, ty: Ty, args: &[Ty]) -> TypeId {
        TypeId(self.checker.substitute(ty, args))
    }

    fn kind_and_type(&mut self, declared: DeclRef<'a>) -> (DeclarationKind, Option<TypeId>) {
        let DeclRef { decl: id, args } = declared;
        let decl = self.checker.decls[id];
        let (kind, ty) = match decl.kind {
            Kind::Namespace if decl.parent.is_none() => return (DeclarationKind::Module, None),
            Kind::Namespace => return (DeclarationKind::Namespace, None),
            Kind::EnumCase => return (DeclarationKind::Case, None),
            Kind::Struct => (DeclarationKind::Struct, self.checker.own_type(id)),
            Kind::Enum => (DeclarationKind::Enum, self.checker.own_type(id)),
            Kind::Interface => (DeclarationKind::Other, self.checker.own_type(id)),
            Kind::Variable | Kind::Field | Kind::BufferBlock => (DeclarationKind::Variable, self.checker.type_of(id)),
            Kind::Function | Kind::Constructor => (DeclarationKind::Function, self.checker.signature(id).result),
            Kind::Alias | Kind::Property => (DeclarationKind::Other, self.checker.type_of(id)),
            _ => return (DeclarationKind::Other, None),
        };
        (kind, Some(self.with_arguments(ty, args)))
    }

    fn value(&mut self, declared: DeclRef<'a>) -> Option<Number> {
        let is_case = self.checker.decls[declared.decl].kind == Kind::EnumCase;
        let constant = self.checker.known_number(declared);
        constant.or_else(|| {
            let initial = (!is_case).then(|| self.checker.initializer(declared.decl))??;
            self.checker.blank_body().constant(&initial.root)?.as_number()
        })
    }

    /// What the syntax alone tells, as for a variable.
    fn written(&mut self, ast: &ast::Decl, checked: &[model::Attribute]) -> Declaration {
        let attributes = checked.iter().filter_map(|it| self.defined_attribute(it)).collect();
        let built_in = ast.attributes.iter().filter(|it| it.kind.is_some()).map(|it| it.name.text);
        let place = self.checker.syntax.sources.location(ast.name.span);
        Declaration {
            name: ast.name.text.into(),
            kind: DeclarationKind::Variable,
            parent: None,
            ty: None,
            modifiers: ast.modifiers.iter().map(|it| it.name.text).chain(built_in).map(String::from).collect(),
            attributes,
            has_default: ast.initializer().is_some(),
            value: None,
            generics: Vec::new(),
            bounds: Vec::new(),
            place: place.map(|place| (place.path.into(), place.line, place.column)),
        }
    }

    /// Its arguments have the types of the fields that take them.
    fn defined_attribute(&mut self, written: &model::Attribute) -> Option<(Attribute, Vec<TypeId>)> {
        let Meaning::Defined(definition) = written.meaning else { return None };
        let fields = self.checker.fields(definition).members;
        let argument = |(arg, field): (&Expr, &model::Member)| {
            let ty = self.checker.type_of(field.decl);
            let value = match (arg.kind, arg.as_number(), ty.as_scalar()) {
                (ExprKind::String(text), ..) => AttributeValue::Text(text.into()),
                (_, number, Some(scalar)) => number_value(number?.convert(scalar)),
                (_, number, None) => number_value(number?),
            };
            Some((value, TypeId(ty)))
        };
        let (arguments, types) = written.args.iter().zip(fields).filter_map(argument).unzip();
        Some((Attribute { name: written.name.into(), arguments }, types))
    }

    fn generic_parameter(&mut self, id: DeclId) -> Declaration {
        let decl = self.checker.decls[id];
        let owner = decl.parent.unwrap_or(id);
        let is_own = |&param: &Ty| matches!(self.checker.types[param], TyKind::Param(own, _) if own == id);
        let param = self.checker.decls[owner].member_params.iter().copied().find(is_own).unwrap_or(Ty::ERROR);
        let constraints = self.checker.constraints(owner).iter();
        let bounds = constraints.filter(|it| it.subject == param && it.kind == ConstraintKind::Conforms);
        let (kind, ty) = match self.checker.is_value(param) {
            true => (DeclarationKind::ValueParameter, self.checker.type_of(id)),
            false => (DeclarationKind::TypeParameter, param),
        };
        let bare = ast::Decl::synthetic(decl.name, decl.span, ast::DeclKind::Namespace(&[]));
        let bounds = bounds.map(|it| TypeId(it.bound)).collect();
        Declaration { kind, ty: Some(TypeId(ty)), bounds, ..self.written(&bare, &[]) }
    }

    pub fn children(&mut self, id: DeclarationId) -> Vec<DeclarationId> {
        let Item { declared, parameter: None } = self.items[id.0] else { return Vec::new() };
        let decl = self.checker.decls[declared.decl];
        let members = match decl.kind {
            Kind::Function | Kind::Constructor => {
                let count = self.checker.signature(declared.decl).params.len();
                let item = |index| DeclarationId(self.items.insert_full(Item { declared, parameter: Some(index) }).0);
                return (0..count).map(item).collect();
            }
            Kind::Namespace => {
                let files = &self.checker.modules[decl.module].files;
                let is_inside = |parent: DeclId| match decl.parent {
                    None => files.iter().any(|file| file.root == parent),
                    Some(_) => parent == declared.decl,
                };
                let inside = self.checker.decls.iter().filter(|(_, member)| member.parent.is_some_and(is_inside));
                inside.map(|(id, _)| id).collect()
            }
            _ => self.checker.all_members(declared.decl),
        };
        // What the checker makes up has no place, or a name that no user can write.
        let is_written = |member: &DeclId| {
            let member = &self.checker.decls[*member];
            !matches!(member.kind, Kind::Directive | Kind::GenericParam) && !member.name.starts_with('$')
        };
        let members: Vec<_> = members.into_iter().filter(is_written).collect();
        members.into_iter().map(|member| self.applied(member, declared.args)).collect()
    }

    /// `None` after an error.
    pub fn specialize(&mut self, id: DeclarationId, arguments: &[TypeId]) -> Option<DeclarationId> {
        let declared = self.items[id.0].declared;
        let decl = self.checker.decls[declared.decl];
        let given = arguments.iter().map(|argument| argument.0);
        let args: Vec<_> = declared.args.iter().copied().take(decl.outer).chain(given).collect();
        let problem = if args.len() == decl.params.len() {
            let mut pairs = decl.params.iter().zip(&args);
            let wrong_sort = pairs.find_map(|(&param, &arg)| self.checker.wrong_sort(param, arg));
            wrong_sort.or_else(|| self.checker.seeing_all(|checker| checker.broken_constraint(declared.decl, &args)))
        } else {
            let expected = decl.own_params().len();
            Some(format!("`{}` takes {expected} generic argument(s), not {}", decl.name, arguments.len()))
        };
        if let Some(problem) = problem {
            self.checker.error(decl.span, problem);
            return None;
        }
        Some(self.applied(declared.decl, &args))
    }

    pub fn within(&mut self, id: DeclarationId, generic: DeclarationId) -> DeclarationId {
        let (item, outer) = (self.items[id.0], self.items[generic.0].declared);
        let args: Vec<_> = item.declared.args.iter().map(|&arg| self.type_within(TypeId(arg), generic).0).collect();
        let is_inside = self.checker.enclosing(item.declared.decl).any(|scope| scope == outer.decl);
        let args = if is_inside { self.checker.alloc_slice(&args) } else { item.declared.args };
        DeclarationId(self.items.insert_full(Item { declared: DeclRef { args, ..item.declared }, ..item }).0)
    }

    pub fn type_within(&mut self, TypeId(ty): TypeId, generic: DeclarationId) -> TypeId {
        let DeclRef { decl, args } = self.items[generic.0].declared;
        let params = self.checker.decls[decl].params;
        TypeId(self.checker.rewrite(ty, &|part, _| args.get(params.iter().position(|&it| it == part)?).copied()))
    }
}

fn number_value(number: Number) -> AttributeValue {
    if number.scalar.is_float() {
        AttributeValue::Float(number.to_float())
    } else {
        AttributeValue::Integer(number.to_int() as i64)
    }
}
