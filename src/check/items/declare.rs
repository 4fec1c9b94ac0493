//! The table of declarations. A module's are entered without looking into types or bodies; the standard library's are
//! entered one by one as names are looked up.

use super::extensions::CONFORMANCES;
use super::usings::USING;
use crate::check::Checker;
use crate::model::{Decl, DeclId, DeclList, Kind, ModuleId, Table, TableId, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::library::{self, Item, Namesakes};
use crate::syntax::modifiers::ModifierKind;

fn kind_of(decl: &ast::Decl, parent: Kind) -> Kind {
    match decl.kind {
        // It only gives attributes to a field of the extended type.
        DeclKind::Variable { .. }
            if parent == Kind::Extension && decl.has_attribute(AttributeKind::DerivativeMember) =>
        {
            Kind::Directive
        }
        DeclKind::Variable { .. } => {
            let in_type = parent.is_type_body() || parent == Kind::BufferBlock;
            if in_type && !decl.has_modifier(ModifierKind::Static) { Kind::Field } else { Kind::Variable }
        }
        DeclKind::Function(_) if matches!(parent, Kind::Property | Kind::Subscript) => Kind::Accessor,
        DeclKind::Function(_) => Kind::Function,
        DeclKind::Constructor(_) => Kind::Constructor,
        DeclKind::Subscript { .. } => Kind::Subscript,
        DeclKind::Property { .. } => Kind::Property,
        DeclKind::Struct { alias: Some(_), .. } | DeclKind::Alias(_) => Kind::Alias,
        DeclKind::Struct { .. } => Kind::Struct,
        DeclKind::Interface { .. } => Kind::Interface,
        DeclKind::Extension { .. } => Kind::Extension,
        DeclKind::Enum { .. } => Kind::Enum,
        DeclKind::EnumCase { .. } => Kind::EnumCase,
        DeclKind::AssociatedType { .. } => Kind::AssociatedType,
        DeclKind::BufferBlock { .. } => Kind::BufferBlock,
        DeclKind::Namespace(_) => Kind::Namespace,
        _ => Kind::Directive,
    }
}

impl<'a> Checker<'a> {
    /// A top level: of a file, or of the library.
    pub fn add_root(&mut self, module: ModuleId, table: Option<TableId>) -> DeclId {
        let ast = self.arena.alloc(ast::Decl::synthetic("", Span::NONE, DeclKind::Namespace(&[])));
        let (params, member_params) = (&[][..], &[][..]);
        let (name, span, kind) = ("", Span::NONE, Kind::Namespace);
        self.decls.push(Decl {
            name,
            span,
            kind,
            ast,
            parent: None,
            module,
            params,
            outer: 0,
            member_params,
            is_variadic: false,
            table,
        })
    }

    /// Enters a declaration and everything in it, and names it in its parent.
    pub fn declare(&mut self, ast: &'a ast::Decl<'a>, parent: DeclId) -> DeclId {
        let id = self.add_decl(ast, parent);
        let table = self.table_of(parent);
        self.tables[table].in_order.push(id);
        match self.decls[id].kind {
            Kind::Directive if matches!(ast.kind, DeclKind::Using(_)) => {
                self.tables[table].by_name.entry(USING).or_default().push(id);
                self.usings.pending.push(id);
            }
            Kind::Directive if let DeclKind::Unsupported(feature) = ast.kind => {
                self.unsupported_names.insert(ast.name.text, feature);
            }
            Kind::Directive | Kind::Namespace | Kind::BufferBlock => {}
            Kind::Extension => {
                self.extensions.push(id);
                if !ast.bases().is_empty() {
                    self.list_extension(id, CONFORMANCES);
                }
            }
            _ => self.name_in(parent, id),
        }
        if ast.has_attribute(AttributeKind::Usage) {
            self.note_attribute_definition(id);
        }
        self.note_offers(id);
        self.declare_contents(id);
        id
    }

    /// Enters a declaration and everything in it, but no name leads to it.
    pub fn declare_unnamed(&mut self, ast: &'a ast::Decl<'a>, parent: DeclId) -> DeclId {
        let id = self.add_decl(ast, parent);
        self.declare_contents(id);
        id
    }

    fn name_in(&mut self, parent: DeclId, id: DeclId) {
        let (name, table) = (self.decls[id].name, self.table_of(parent));
        let namesakes = self.tables[table].by_name.entry(name).or_default();
        let is_first = namesakes.is_empty();
        namesakes.push(id);
        if !self.decls[id].is_library() {
            self.user_names.insert(name);
        }
        let container = self.decls[parent];
        if container.kind != Kind::Namespace {
            self.unindexed_members.insert(name);
        }
        match container.kind {
            Kind::Namespace if is_first && container.parent.is_some() => {
                self.usings.homes.entry(name).or_default().push(table)
            }
            Kind::Extension if is_first && !container.is_library() => self.list_extension(parent, name),
            _ => {}
        }
        if (container.kind == Kind::BufferBlock
            || self.is_unscoped_enum(parent) && self.decls[id].kind == Kind::EnumCase)
            && let Some(outer) = container.parent.filter(|&outer| self.decls[outer].table.is_some())
        {
            self.name_in(outer, id);
        }
    }

    pub fn is_unscoped_enum(&self, id: DeclId) -> bool {
        let Decl { kind, ast, name, .. } = self.decls[id];
        kind == Kind::Enum
            && !matches!(ast.kind, DeclKind::Enum { is_class: true, .. })
            && (self
                .syntax
                .module_flags(ast.name.span)
                .map_or(self.options.unscoped_enums, |flags| flags.unscoped_enums)
                || ast.has_attribute(AttributeKind::UnscopedEnum)
                || name.starts_with("__anonymous"))
    }

    pub fn add_decl(&mut self, ast: &'a ast::Decl<'a>, parent: DeclId) -> DeclId {
        let container = self.decls[parent];
        let (params, kind) = (container.member_params, kind_of(ast, container.kind));
        let (name, span, module) = (ast.name.text, ast.name.span, container.module);
        let (parent, outer) = (Some(parent), params.len());
        let has_pack = ast.generics.is_some_and(|generics| generics.params.iter().any(|param| param.is_pack));
        let (is_variadic, member_params) = (container.is_variadic || has_pack, params);
        let decl =
            Decl { name, span, kind, ast, parent, module, params, outer, member_params, is_variadic, table: None };
        let id = self.decls.push(decl);
        if ast.generics.is_none() && kind != Kind::Interface {
            return id;
        }
        let own = ast.generics.map_or(&[][..], |generics| generics.params).iter().map(|param| param.name);
        let this = (kind == Kind::Interface).then_some(ast::Name { text: "This", span });
        let mut all = params.to_vec();
        for name in own.chain(this) {
            let param = Decl { name: name.text, span: name.span, kind: Kind::GenericParam, parent: Some(id), ..decl };
            all.push(self.model.types.intern(TyKind::Param(self.model.decls.push(param), all.len() as u32)));
            if !decl.is_library() {
                self.user_names.insert(name.text);
            }
        }
        let all = &*self.arena.alloc_slice_copy(&all);
        self.decls[id].member_params = all;
        self.decls[id].params = &all[..all.len() - usize::from(this.is_some())];
        id
    }

    fn declare_contents(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let contents = match decl.ast.kind {
            DeclKind::Namespace(contents) => {
                self.join_namespace(id);
                contents
            }
            DeclKind::Subscript { accessors: [], .. } | DeclKind::Property { accessors: [], .. } => {
                let getter = ast::Function { params: &[], result: None, throws: None, body: ast::Body::Absent };
                let getter = ast::Decl::synthetic("get", decl.span, DeclKind::Function(self.arena.alloc(getter)));
                std::slice::from_ref(self.arena.alloc(getter))
            }
            DeclKind::Subscript { accessors: contents, .. }
            | DeclKind::Property { accessors: contents, .. }
            | DeclKind::Enum { cases: contents, .. }
            | DeclKind::BufferBlock { fields: contents, .. }
            | DeclKind::Struct { members: Some(ast::Members::Parsed(contents)), .. }
            | DeclKind::Interface { members: ast::Members::Parsed(contents), .. }
            | DeclKind::Extension { members: ast::Members::Parsed(contents), .. } => contents,
            _ => &[],
        };
        for member in contents {
            self.declare(member, id);
        }
    }

    fn join_namespace(&mut self, id: DeclId) {
        let Decl { name, parent: Some(parent), .. } = self.decls[id] else { return };
        // The library declares each namespace once, and looking it up would declare it again.
        if parent == self.library_root {
            return;
        }
        let earlier =
            self.own_members(parent, name).into_iter().find(|&other| self.decls[other].kind == Kind::Namespace);
        match earlier {
            Some(earlier) => self.decls[id].table = Some(self.table_of(earlier)),
            None => self.name_in(parent, id),
        }
    }

    pub fn table_of(&mut self, id: DeclId) -> TableId {
        *self.model.decls[id].table.get_or_insert_with(|| self.model.tables.push(Table::default()))
    }

    pub fn library_decl(&mut self, item: Item, parent: DeclId) -> DeclId {
        if let Some(&id) = self.library_decls.get(&item) {
            return id;
        }
        let ast = self.syntax.library_decl(item);
        let id = self.add_decl(ast, parent);
        // Before its contents, since a namespace looks its own name up.
        self.library_decls.insert(item, id);
        self.declare_contents(id);
        id
    }

    /// A type that the checker itself relies on.
    pub fn library_type(&mut self, name: &str) -> DeclId {
        let item = library::find(name).next().expect("the standard library declares it");
        self.library_decl(item, self.library_root)
    }

    pub fn library_interface(&mut self, name: &str) -> Ty {
        let interface = self.library_type(name);
        self.types.named(interface, &[])
    }

    /// What is declared under `name` directly in `container`.
    pub fn own_members(&mut self, container: DeclId, name: &str) -> DeclList {
        let decl = &self.decls[container];
        let indexed = decl.indexed();
        if indexed.is_none() && container != self.library_root {
            return decl.table.map_or(DeclList::new(), |table| DeclList::from_slice(self.named_in(table, name)));
        }
        let mut members = DeclList::new();
        for item in Namesakes::of(name).declared_in(indexed) {
            members.push(self.library_decl(item, container));
        }
        members
    }

    pub fn all_members(&mut self, container: DeclId) -> Vec<DeclId> {
        self.members_but(container, |_| false)
    }

    /// All members, less those of the library that `is_unwanted` spares from being parsed.
    pub fn members_but(&mut self, container: DeclId, is_unwanted: fn(Item) -> bool) -> Vec<DeclId> {
        let decl = &self.decls[container];
        match decl.indexed() {
            Some(item) => {
                item.members().filter(|&it| !is_unwanted(it)).map(|it| self.library_decl(it, container)).collect()
            }
            None => decl.table.map_or(Vec::new(), |table| self.tables[table].in_order.clone()),
        }
    }

    pub fn accessor(&mut self, storage: DeclId, name: &str) -> Option<DeclId> {
        self.own_members(storage, name).first().copied()
    }

    /// The `ref` accessor or `__ref` function through which `storage` is reached, if it is not by `get` and `set`.
    pub fn place_accessor(&mut self, storage: DeclId, wants_address: bool) -> Option<DeclId> {
        if self.decls[storage].kind == Kind::Function {
            return Some(storage);
        }
        let has_both = self.accessor(storage, "get").is_some() && self.accessor(storage, "set").is_some();
        self.accessor(storage, "ref").filter(|_| wants_address || !has_both)
    }
}
