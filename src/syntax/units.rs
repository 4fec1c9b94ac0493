//! Finds and parses whole files: those that are named, and those that they import.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::ast::{Decl, DeclKind, ModulePath, Unit, Version};
use super::files::Opened;
use super::kind::Kind;
use super::literal;
use super::parser::Parser;
use super::precompiled::MODULE_EXTENSION;
use super::preprocess::{self, Notes, Preprocessed};
use super::token::Token;
use super::{Syntax, glsl};
use crate::base::limits;
use crate::source::{FileId, Span};

#[derive(Clone, Copy, Debug)]
pub enum Loaded<'a> {
    Found(FileId, &'a Unit<'a>),
    /// An error was reported.
    Unreadable,
    /// Nothing was reported.
    Missing,
}

impl ModulePath<'_> {
    /// The name of its file, as it is looked for first.
    pub fn file_name(&self) -> String {
        format!("{}.slang", self.text.strip_suffix(".slang").unwrap_or(self.text))
    }

    /// All the names that its file may have, in the order in which they are tried.
    pub fn file_names(&self) -> Vec<String> {
        let plain = self.file_name();
        let dashed = plain.replace('_', "-");
        [plain, dashed].into_iter().chain(self.is_quoted.then(|| self.text.to_string())).collect()
    }
}

impl<'a> Syntax<'a> {
    /// Reads a file named on the command line without parsing it. Its absence is an error.
    pub fn open_root(&mut self, path: &str) -> Option<FileId> {
        match self.find(Span::NONE, path) {
            Opened::File(file) => {
                self.files.unpacked.note_given(path.as_ref(), file);
                return Some(file);
            }
            Opened::Missing => self.diagnostics.error(Span::NONE, format!("cannot read `{path}`: no such file")),
            Opened::Unreadable => {}
        }
        None
    }

    /// A file's tree. Each file starts with fresh macros, and is parsed once.
    pub fn unit(&mut self, file: FileId) -> &'a Unit<'a> {
        if let Some(unit) = self.units.get(&file) {
            return unit;
        }
        let unit = if self.kept.is_some() { self.kept_unit(file) } else { self.parse(file, |_| Version::default()).0 };
        self.units.insert(file, unit);
        self.files.unpacked.companions(file).into_iter().for_each(|part| self.join(file, part));
        self.units[&file]
    }

    /// Makes `second` a part of the module that `first` begins.
    pub fn join(&mut self, first: FileId, second: FileId) {
        let [own, other] = [first, second].map(|file| self.unit(file));
        let mix =
            |number: fn(&Unit) -> u64| BuildHasherDefault::<DefaultHasher>::new().hash_one([own, other].map(number));
        let joined = Unit {
            decls: self.arena.alloc_slice_copy(&[own.decls, other.decls].concat()),
            language_version: own.language_version.max(other.language_version),
            version: Version { text: mix(|unit| unit.version.text), outline: mix(|unit| unit.version.outline) },
        };
        self.units.insert(first, self.arena.alloc(joined));
        self.joined.push((first, second));
    }

    pub fn parsed(&self, file: FileId) -> Option<&'a Unit<'a>> {
        self.units.get(&file).copied()
    }

    /// Of a file that has been parsed.
    pub fn version(&self, file: FileId) -> Version {
        self.units[&file].version
    }

    /// What an `import` or `__include` names, beside its own file or on the search path.
    pub fn load(&mut self, path: ModulePath<'a>, is_import: bool) -> Loaded<'a> {
        match self.find_module(path, is_import) {
            Opened::File(file) => Loaded::Found(file, self.unit(file)),
            Opened::Unreadable => Loaded::Unreadable,
            Opened::Missing => Loaded::Missing,
        }
    }

    /// Parses all that `decls` import, directly or not. What is wrong with an import is for the checker to say.
    pub fn load_imports(&mut self, decls: &[Decl<'a>], depth: usize) {
        for decl in decls {
            match decl.kind {
                DeclKind::Import(path) | DeclKind::Include(path) if depth < limits::IMPORT_DEPTH => {
                    let opened = self.find_module(path, matches!(decl.kind, DeclKind::Import(_)));
                    let Opened::File(file) = opened else { continue };
                    self.imported.push(file);
                    if !self.units.contains_key(&file) {
                        let unit = self.unit(file);
                        self.load_imports(unit.decls, depth + 1);
                    }
                }
                DeclKind::Namespace(inner) => self.load_imports(inner, depth),
                _ => {}
            }
        }
    }

    pub fn imported(&self) -> &[FileId] {
        &self.imported
    }

    /// The checker asks again for what was found while parsing.
    pub(super) fn find_module(&mut self, path: ModulePath<'a>, is_import: bool) -> Opened {
        let key = (path.span, path.text, is_import);
        let opened = self.found_modules.get(&key).copied().unwrap_or_else(|| self.search_module(path, is_import));
        self.found_modules.insert(key, opened);
        opened
    }

    /// As in slangc, an import takes a module file before a source.
    fn search_module(&mut self, path: ModulePath, is_import: bool) -> Opened {
        if let Some(file) = self.settings.loader.module_file(path.text) {
            return self.find(Span::NONE, &file.to_string_lossy());
        }
        let mut names = path.file_names();
        names.dedup();
        let stems = names.iter().filter(|_| is_import).filter_map(|name| name.strip_suffix(".slang"));
        let stored: Vec<_> = stems.map(|stem| format!("{stem}.{MODULE_EXTENSION}")).collect();
        if let Some(file) = stored.iter().find_map(|name| self.files.unpacked.given(name)) {
            return Opened::File(file);
        }
        let mut opened = stored.iter().chain(&names).map(|name| self.find(path.span, name));
        opened.find(|opened| !matches!(opened, Opened::Missing)).unwrap_or(Opened::Missing)
    }

    pub(super) fn parse(
        &mut self,
        file: FileId,
        version: impl FnOnce(&[Token]) -> Version,
    ) -> (&'a Unit<'a>, Notes<'a>) {
        let Preprocessed { mut tokens, language_version, is_glsl, has_lost_text, notes } = preprocess::run(self, file);
        let path = self.sources.path(file);
        if (is_glsl || glsl::is_named_as_glsl(path) && self.settings.is_hlsl.is_none()) && !self.files.is_built_in(file)
        {
            tokens = glsl::rewrite(self, path, &tokens);
        }
        self.damage.has_gap |= has_lost_text;
        self.take_notes(&notes);
        let version = version(&tokens);
        let decls = Parser::new(self).muted(has_lost_text).declarations(tokens);
        (self.arena.alloc(Unit { decls, language_version, version }), notes)
    }

    pub(super) fn take_notes(&mut self, notes: &Notes<'a>) {
        self.macro_uses.extend(&notes.macro_uses);
        self.warning_regions.extend(&notes.warning_levels);
    }

    /// The literals that the modules give straight to `getStringHash`, in code that is reached or not.
    pub fn hashed_literals(&mut self) -> Vec<String> {
        const NAME: &str = "getStringHash";
        let is_named =
            self.files.read().chain(self.units.keys().copied()).any(|file| self.sources.text(file).contains(NAME));
        let mut files: Vec<_> = self.units.keys().copied().filter(|_| is_named).collect();
        files.sort_by_key(|&file| self.sources.order(self.sources.span(file)));
        let mut literals = Vec::new();
        for file in files {
            for call in self.preprocess_again(file).tokens.windows(4) {
                if call[0].text == NAME && call[2].kind == Kind::String && call[3].kind == Kind::RParen {
                    literals.extend(literal::string(call[2].text).map(String::from));
                }
            }
        }
        literals
    }

    /// Of a file that has been parsed, whose faults have been reported then.
    pub(super) fn preprocess_again(&mut self, file: FileId) -> Preprocessed<'a> {
        let reported = std::mem::take(&mut self.diagnostics);
        let preprocessed = preprocess::run(self, file);
        self.diagnostics = reported;
        preprocessed
    }

    /// What `-E` prints.
    pub fn preprocessed_text(&mut self, file: FileId) -> String {
        let Preprocessed { tokens, notes, .. } = preprocess::run(self, file);
        self.take_notes(&notes);
        preprocess::print(&tokens)
    }
}
