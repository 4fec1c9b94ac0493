//! Modules: which files belong to each, what each imports, and who may see a declaration.

use crate::base::limits::IMPORT_DEPTH;
use crate::check::Checker;
use crate::model::{DeclId, File, Kind, Module, ModuleId, Visibility, declared_visibility};
use crate::source::{Diagnostic, FileId, Span};
use crate::syntax::Loaded;
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::modifiers::ModifierKind;

/// `a.b_c` and `"a/b-c.slang"` name one module.
fn plain_name(path: ast::ModulePath) -> String {
    path.text.trim_end_matches(".slang").rsplit(['/', '\\']).next().unwrap_or_default().replace('-', "_").to_lowercase()
}

fn uses_visibility(decls: &[ast::Decl]) -> bool {
    decls.iter().any(|decl| match decl.kind {
        DeclKind::Module(_) | DeclKind::Include(_) | DeclKind::Implementing(_) => true,
        DeclKind::Namespace(inner) | DeclKind::Struct { members: Some(ast::Members::Parsed(inner)), .. } => {
            declared_visibility(decl).is_some() || uses_visibility(inner)
        }
        _ => declared_visibility(decl).is_some(),
    })
}

impl<'a> Checker<'a> {
    /// The modules that these files begin.
    pub fn load_modules(&mut self, files: &[FileId]) -> Vec<ModuleId> {
        let load = |&file: &FileId| {
            let unit = self.syntax.unit(file);
            self.load_module(file, unit)
        };
        files.iter().map(load).collect()
    }

    /// What loading a module with these declarations would load first.
    pub fn load_imports_of(&mut self, decls: &[ast::Decl<'a>]) {
        for decl in decls {
            match decl.kind {
                DeclKind::Import(path) if path.text != "glsl" => _ = self.load_import(path),
                _ => {}
            }
        }
    }

    fn load_module(&mut self, file: FileId, unit: &'a ast::Unit<'a>) -> ModuleId {
        if let Some(&module) = self.module_of_file.get(&file) {
            return module;
        }
        let stored = self.syntax.module_flags(self.syntax.sources.span(file));
        let stated = stored.map_or(self.options.language_version, |flags| flags.language_version);
        let language_version = unit.language_version.or(stated).unwrap_or(0);
        let hides_by_default = language_version >= 2025;
        let module =
            self.modules.push(Module { is_loading: true, language_version, hides_by_default, ..Module::default() });
        self.modules[module].is_hlsl = self.syntax.is_hlsl(self.syntax.sources.span(file));
        self.add_file(module, file, unit, 0);
        self.modules[module].is_loading = false;
        self.load_order.push(module);
        if let Some(part) = unit.decls.iter().find(|decl| matches!(decl.kind, DeclKind::Implementing(_))) {
            self.error(part.name.span, "this file is part of a module; compile the file that includes it");
        }
        module
    }

    fn add_file(&mut self, module: ModuleId, file: FileId, unit: &'a ast::Unit<'a>, depth: usize) {
        self.module_of_file.insert(file, module);
        self.modules[module].hides_by_default |= uses_visibility(unit.decls);
        let root = self.add_root(module, Some(self.global_table));
        let place = self.modules[module].files.len();
        self.modules[module].files.push(File { source: file, root, depth, imports: Vec::new() });
        // Imports come first wherever they stand, since a session may have loaded them ahead.
        unit.decls.iter().for_each(|decl| self.follow_links(module, place, decl));
        unit.decls.iter().for_each(|decl| _ = self.declare(decl, root));
    }

    /// Acts on `import`, `module` and `__include`. `place` is the index of their file among the module's files.
    fn follow_links(&mut self, module: ModuleId, place: usize, decl: &'a ast::Decl<'a>) {
        match decl.kind {
            DeclKind::Import(path) if path.text == "glsl" => self.modules[module].uses_glsl = true,
            DeclKind::Import(path) => self.import(module, place, path, decl.has_modifier(ModifierKind::Exported)),
            DeclKind::Module(name) => self.modules[module].name = Some(plain_name(name)),
            DeclKind::Include(path) => self.include(module, path, self.modules[module].files[place].depth + 1),
            DeclKind::Namespace(inner) => inner.iter().for_each(|decl| self.follow_links(module, place, decl)),
            _ => {}
        }
    }

    fn load_import(&mut self, path: ast::ModulePath<'a>) -> Option<ModuleId> {
        let (file, unit) = self.find_file(path, true)?;
        if unit.decls.iter().any(|decl| matches!(decl.kind, DeclKind::Implementing(_))) {
            let message = format!("`{}` is part of another module; import that module instead", path.text);
            self.error(path.span, message);
            return None;
        }
        self.import_depth += 1;
        let imported = self.load_module(file, unit);
        self.import_depth -= 1;
        Some(imported)
    }

    fn import(&mut self, module: ModuleId, place: usize, path: ast::ModulePath<'a>, is_exported: bool) {
        let Some(imported) = self.load_import(path) else { return };
        if self.modules[imported].is_loading {
            return self.error(path.span, format!("module `{}` imports itself, directly or through others", path.text));
        }
        self.modules[module].files[place].imports.push(imported);
        let gained: Vec<_> = self.modules[imported].exports.iter().copied().chain([imported]).collect();
        let Module { imports, exports, .. } = &mut self.modules[module];
        for list in [Some(imports), is_exported.then_some(exports)].into_iter().flatten() {
            for &module in &gained {
                if let Err(place) = list.binary_search(&module) {
                    list.insert(place, module);
                }
            }
        }
    }

    fn include(&mut self, module: ModuleId, path: ast::ModulePath<'a>, depth: usize) {
        let Some((file, unit)) = self.find_file(path, false) else { return };
        if self.module_of_file.get(&file) == Some(&module) {
            return;
        }
        let implemented = unit
            .decls
            .iter()
            .find_map(|decl| if let DeclKind::Implementing(name) = decl.kind { Some(name) } else { None });
        let Some(implemented) = implemented else {
            let message =
                format!("`{}` must start with `implementing` and the module's name to be included", path.text);
            return self.error(path.span, message);
        };
        if let Some(name) = self.modules[module].name.as_ref().filter(|&name| *name != plain_name(implemented)) {
            return self.error(
                path.span,
                format!("`{}` implements `{}`, not this module, `{name}`", path.text, implemented.text),
            );
        }
        self.import_depth += 1;
        self.add_file(module, file, unit, depth);
        self.import_depth -= 1;
    }

    fn find_file(&mut self, path: ast::ModulePath<'a>, is_import: bool) -> Option<(FileId, &'a ast::Unit<'a>)> {
        if self.import_depth >= IMPORT_DEPTH {
            self.error(path.span, format!("modules are imported more than {IMPORT_DEPTH} deep"));
            return None;
        }
        match self.syntax.load(path, is_import) {
            Loaded::Found(file, unit) => return Some((file, unit)),
            Loaded::Unreadable => {}
            Loaded::Missing => {
                let error = Diagnostic::error(path.span, format!("cannot find `{}`", path.file_name()));
                self.report(error.with_note("modules are looked for beside this file, then in each `-I` folder"));
            }
        }
        self.syntax.damage.has_gap = true;
        None
    }

    pub fn current_module(&self) -> ModuleId {
        self.decls[self.here.scope].module
    }

    pub fn language_version(&self) -> u32 {
        self.modules[self.current_module()].language_version
    }

    /// Whether the current module is, or imports, the one that declares `id`.
    pub fn is_imported(&self, id: DeclId) -> bool {
        let (home, here) = (self.decls[id].module, self.current_module());
        home == here
            || home == ModuleId::LIBRARY
            || self.here.sees_all
            || self.modules[here].imports.binary_search(&home).is_ok()
    }

    pub fn is_accessible(&mut self, id: DeclId) -> bool {
        if self.here.sees_all {
            return true;
        }
        match (self.visibility(id), self.owner(id)) {
            (Visibility::Public, _) => true,
            (Visibility::Private, Some(owner)) => {
                let home = self.self_type(owner);
                let head = |checker: &Self, ty| checker.types.as_named(ty).map(|named| named.decl);
                let around: Vec<_> =
                    self.enclosing(self.here.scope).filter(|&s| self.decls[s].kind.is_type_body()).collect();
                around.into_iter().any(|scope| {
                    let here = self.self_type(scope);
                    scope == owner
                        || here == home
                        || head(self, here).is_some_and(|decl| Some(decl) == head(self, home))
                })
            }
            _ => self.decls[id].module == self.current_module(),
        }
    }

    pub fn report_inaccessible(&mut self, id: DeclId, span: Span) {
        let (name, declared) = (self.decls[id].name, self.decls[id].span);
        let name = if name == "__init" { "this constructor".to_string() } else { format!("`{name}`") };
        let message = match self.visibility(id) {
            Visibility::Private => format!("{name} is private to its type"),
            _ => format!("{name} is internal to its module; mark it `public` to use it here"),
        };
        self.report(Diagnostic::error(span, message).with_label(declared, "declared here"));
    }

    /// The `export` that an `extern` declaration stands for, from any module; else `id` itself.
    pub fn linked(&mut self, id: DeclId) -> DeclId {
        let decl = self.decls[id];
        let Some(parent) =
            decl.parent.filter(|_| decl.ast.has_modifier(ModifierKind::Extern) && decl.kind != Kind::Function)
        else {
            return id;
        };
        let namesakes = self.own_members(parent, decl.name);
        namesakes.into_iter().find(|&other| self.decls[other].ast.has_modifier(ModifierKind::Export)).unwrap_or(id)
    }
}
