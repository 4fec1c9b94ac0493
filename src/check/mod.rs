//! Fills the model. Each question about a declaration is answered when it is first asked, and remembered, so source
//! order never matters and only the used part of the standard library is read.
//!
//! - `items/` finds what declarations are, and what names mean outside bodies.
//! - `solve/` relates types: substitution, inference, conformance, and which overload is better.
//! - `body/` checks expressions and statements, with a [`BodyChecker`] that owns their locals.
//! - `derivatives/` makes up and checks what differentiation needs.
//! - `rules/` visits every declaration of the user's, so that unused code is checked too.

mod body;
mod checkpoint;
mod derivatives;
mod foreign;
mod items;
mod rules;
mod solve;

use std::ops::{Deref, DerefMut};

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Id;
use crate::model::{Decl, DeclId, DeclList, IntOp, Known, Memo, Model, ModuleId, TableId, Ty};
use crate::source::{Diagnostic, FileId, Severity, Span, Warning};
use crate::syntax::Syntax;
use crate::syntax::library::Item;
use crate::target::MatrixOrder;
use items::index::Indices;
use items::lookup::Bare;
use items::usings::Usings;
use solve::supertypes::KnownSupertypes;

pub use body::trace;
pub use body::{BodyChecker, Overloads, Term};
pub use checkpoint::{Checkpoint, Missed, keeps_to_itself};
pub use derivatives::Source;
pub use items::lookup::Found;
pub use solve::witness::Witness;

/// How many declarations may wait on one another, as in a chain of constants each defined by the next.
const MAX_QUERY_DEPTH: u32 = 500;

#[derive(Clone, Debug, Default, Hash)]
pub struct Options {
    /// From `-std`; a file's own `#language` wins.
    pub language_version: Option<u32>,
    pub unscoped_enums: bool,
    pub ignores_capabilities: bool,
    /// Of a matrix that names none.
    pub matrix_order: MatrixOrder,
}

/// Answers questions about declarations and types. It has no access to the state of any body.
/// A [`Checkpoint`] has `()` for its syntax and its arena.
#[derive(Clone)]
pub struct Checker<'a, S = Syntax<'a>, A = &'a Bump> {
    pub syntax: S,
    model: Model<'a, A>,
    options: Options,

    library_root: DeclId,
    library_decls: FxHashMap<Item, DeclId>,
    /// Every name that the user declares outside a body, so that most look-ups of built-in names end at once.
    user_names: FxHashSet<&'a str>,
    /// Every name of a member that the library's index lacks, so that most other names are not searched for in types.
    unindexed_members: FxHashSet<&'a str>,
    /// The names that unsupported declarations bring, each with the feature.
    unsupported_names: FxHashMap<&'a str, &'static str>,
    attribute_definitions: FxHashMap<&'a str, DeclList>,
    extensions: Vec<DeclId>,
    /// The same extensions, under the names of their members.
    extension_table: Option<TableId>,
    usings: Usings<'a>,
    indices: Indices<'a>,
    /// Types that are declared inside bodies, and that the rules have yet to visit.
    local_types: Vec<DeclId>,
    module_of_file: FxHashMap<FileId, ModuleId>,
    import_depth: usize,
    /// The user's modules, each after those that it imports.
    load_order: Vec<ModuleId>,
    /// How many of those a session has had validated, or has vouched for.
    pub settled_modules: usize,

    caches: Caches<'a>,
    obligations: Vec<rules::Obligation<'a>>,
    here: Place,
    query_depth: u32,
    diagnostics: Vec<Diagnostic>,
    /// The error to give when lowering meets a type that an unsupported feature left unknown.
    pub first_unsupported: Option<Diagnostic>,
    /// What each name has meant. Only an editor asks for it.
    pub trace: Option<Box<trace::Trace<'a>>>,
}

/// Answers that only save time, and so are no part of the model.
#[derive(Clone, Default)]
struct Caches<'a> {
    supertypes: KnownSupertypes<'a>,
    /// What a name means at the top level of a module.
    globals: FxHashMap<(ModuleId, &'a str), &'a [Found<'a>]>,
    /// What a name means in the declarations of a type or a file.
    bare_names: FxHashMap<(DeclId, &'a str), Bare<'a>>,
    /// The members of a concrete type that a module sees under a name.
    members: FxHashMap<(Ty, ModuleId, &'a str), &'a [Found<'a>]>,
    /// The arguments with which a generic extension extends a concrete type, if it does.
    extended: FxHashMap<(DeclId, Ty), Option<&'a [Ty]>>,
    /// The generic arguments of a built-in that is called with these scalars and vectors.
    inferred: FxHashMap<(DeclId, [Ty; 4]), &'a [Ty]>,
    builtin_types: FxHashMap<&'a str, Option<Ty>>,
    /// What `sizeof` or `alignof` gives for a type under a layout, as a struct may be large and measured often.
    sizes: FxHashMap<(IntOp, Ty, Ty), Option<Ty>>,
}

/// The place in the program from which a question is asked. It decides what is visible and which constraints hold.
#[derive(Clone)]
struct Place {
    scope: DeclId,
    /// Code that the checker writes itself may use what any module declares.
    sees_all: bool,
    /// A constructor is being tried as a conversion, so its argument may not need another such conversion.
    is_converting: bool,
    /// Conformances that an enclosing `if (T is I)` has established.
    assumed: Vec<(Ty, Ty)>,
    /// What was reported here. It is dropped if the code turns out to need an unsupported feature.
    diagnostics: Vec<Diagnostic>,
    unsupported: Option<Diagnostic>,
}

impl Place {
    fn new(scope: DeclId) -> Self {
        let (assumed, diagnostics) = Default::default();
        Place { scope, sees_all: false, is_converting: false, assumed, diagnostics, unsupported: None }
    }
}

impl<'a> Deref for Checker<'a> {
    type Target = Model<'a>;

    fn deref(&self) -> &Model<'a> {
        &self.model
    }
}

impl DerefMut for Checker<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.model
    }
}

impl<'a> Checker<'a> {
    pub fn new(syntax: Syntax<'a>, options: Options) -> Self {
        let library_root = DeclId::from_index(0);
        let mut checker = Checker {
            model: Model::new(syntax.arena),
            syntax,
            options,
            library_root,
            library_decls: FxHashMap::default(),
            user_names: FxHashSet::default(),
            unindexed_members: FxHashSet::default(),
            unsupported_names: FxHashMap::default(),
            attribute_definitions: FxHashMap::default(),
            extensions: Vec::new(),
            extension_table: None,
            usings: Usings::default(),
            indices: Indices::default(),
            local_types: Vec::new(),
            module_of_file: FxHashMap::default(),
            import_depth: 0,
            load_order: Vec::new(),
            settled_modules: 0,
            caches: Caches::default(),
            obligations: Vec::new(),
            here: Place::new(library_root),
            query_depth: 0,
            diagnostics: Vec::new(),
            first_unsupported: None,
            trace: None,
        };
        checker.model.types.default_order = checker.options.matrix_order;
        checker.add_root(ModuleId::LIBRARY, None);
        checker
    }

    /// Hands over what was found so far, in source order. Returns whether there has been any error.
    pub fn flush_diagnostics(&mut self) -> bool {
        self.diagnostics.append(&mut self.here.diagnostics);
        self.diagnostics.retain(|diagnostic| !self.syntax.damage.explains(diagnostic));
        self.diagnostics.sort_by_key(|diagnostic| self.syntax.sources.order(diagnostic.span));
        self.diagnostics.dedup();
        self.syntax.diagnostics.extend(self.diagnostics.drain(..));
        self.syntax.diagnostics.has_errors()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.here.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    pub fn warn(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        if !self.decls[self.here.scope].is_library() {
            self.report(Diagnostic::warning(warning, span, message));
        }
    }

    /// The code around `span` cannot be checked; that is an error only if an entry point reaches it.
    fn unsupported(&mut self, span: Span, what: &str) {
        let error = Diagnostic::error(span, format!("not supported: {what}"));
        self.first_unsupported.get_or_insert_with(|| error.clone());
        self.here.unsupported.get_or_insert(error);
    }

    fn is_hlsl(&self) -> bool {
        self.modules[self.current_module()].is_hlsl
    }

    /// Takes back what was reported here since there were `count` messages, and gives the first error among them.
    fn take_back(&mut self, count: usize) -> Option<Diagnostic> {
        self.here.diagnostics.drain(count..).find(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn seeing_all<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.here.sees_all, true);
        let result = check(self);
        self.here.sees_all = before;
        result
    }

    /// Runs `check` from inside `scope`. Also gives the error for an unsupported feature, if it met one.
    fn at<T>(&mut self, scope: DeclId, check: impl FnOnce(&mut Self) -> T) -> (T, Option<Diagnostic>) {
        let outer = std::mem::replace(&mut self.here, Place::new(scope));
        let found = check(self);
        let Place { diagnostics, unsupported, .. } = std::mem::replace(&mut self.here, outer);
        if unsupported.is_none() {
            self.diagnostics.extend(diagnostics);
        }
        (found, unsupported)
    }

    pub fn in_scope<T>(&mut self, scope: DeclId, check: impl FnOnce(&mut Self) -> T) -> T {
        self.at(scope, check).0
    }

    /// Answers a question about `decl` once, in its own scope. `fallback` answers one that depends on itself.
    fn remember<T: Clone>(
        &mut self,
        decl: DeclId,
        table: for<'k> fn(&'k mut Known<'a>) -> &'k mut Memo<T>,
        fallback: T,
        answer: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if let Some(Some(known)) = table(&mut self.model.known).get(&decl) {
            return known.clone();
        }
        self.answer_first(decl, table, answer).unwrap_or(fallback)
    }

    #[inline(never)]
    fn answer_first<T: Clone>(
        &mut self,
        decl: DeclId,
        table: for<'k> fn(&'k mut Known<'a>) -> &'k mut Memo<T>,
        answer: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let Decl { name, span, .. } = self.decls[decl];
        let problem = if table(&mut self.model.known).contains_key(&decl) {
            format!("`{name}` is defined in terms of itself")
        } else if self.query_depth >= MAX_QUERY_DEPTH {
            format!("`{name}` ends a chain of more than {MAX_QUERY_DEPTH} declarations that depend on one another")
        } else {
            table(&mut self.known).insert(decl, None);
            self.query_depth += 1;
            let (found, unsupported) = self.at(decl, answer);
            self.known.unsupported_headers.extend(unsupported.map(|error| (decl, error)));
            self.query_depth -= 1;
            table(&mut self.known).insert(decl, Some(found.clone()));
            return Some(found);
        };
        self.diagnostics.push(Diagnostic::error(span, problem));
        None
    }
}
