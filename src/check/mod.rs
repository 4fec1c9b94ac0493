//! Names, types, generics, overloads and constants. Declarations are checked on demand and remembered, so source order
//! never matters and only the used part of the standard library is read. A generic body is checked once, against its
//! constraints; lowering asks the same [`Checker`] to substitute arguments and to find what meets a requirement.

mod access;
mod assign;
mod attributes;
mod body;
mod builtin_types;
mod call;
mod casts;
mod conformance;
mod constant;
mod construct;
mod convert;
mod decls;
mod display;
mod entry;
mod expr;
mod fields;
mod generics;
mod headers;
mod infer;
mod jumps;
mod lists;
mod locals;
mod lookup;
mod members;
mod modules;
mod numeric;
mod operators;
mod order;
mod overload;
mod places;
mod polynomial;
mod rules;
mod size;
mod special;
mod stmt;
pub mod tree;
mod types;
mod witness;
mod written;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

pub use decls::{DeclId, Kind};
pub use entry::{Entry, EntryRequest, Program};
pub use fields::Bits;
pub use headers::{Mode, Signature, Storage};
pub use types::{DeclRef, IntOp, Opener, Ty, TyKind};
pub use witness::Witness;

use crate::ir::{Arena, Id};
use crate::source::{Diagnostic, FileId, Severity, Span};
use crate::syntax::Syntax;
use crate::syntax::library::Item;
use decls::{Decl, Table, TableId};
use modules::{Module, ModuleId};
use tree::{Checked, Local, LocalId};

/// How many declarations may wait on one another, as in a chain of constants each defined by the next.
const MAX_QUERY_DEPTH: u32 = 500;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// From `-std`; a file's own `#language` wins.
    pub language_version: Option<u32>,
    pub unscoped_enums: bool,
}

pub struct Checker<'a> {
    pub syntax: Syntax<'a>,
    pub types: types::Types<'a>,
    pub decls: Arena<DeclId, Decl<'a>>,
    arena: &'a Bump,
    options: Options,

    tables: Arena<TableId, Table<'a>>,
    global_table: TableId,
    library_root: DeclId,
    library_decls: FxHashMap<Item, DeclId>,
    /// Every name that the user declares outside a body, so that most look-ups of built-in names end at once.
    user_names: FxHashSet<&'a str>,
    extensions: Vec<DeclId>,
    /// Declared inside bodies, and not yet validated.
    local_types: Vec<DeclId>,
    modules: Arena<ModuleId, Module>,
    module_of_file: FxHashMap<FileId, ModuleId>,
    import_depth: usize,
    /// A file is missing or broken, so unknown names prove nothing.
    is_incomplete: bool,

    known: Known<'a>,
    obligations: Vec<rules::Obligation<'a>>,
    cx: Context<'a>,
    query_depth: u32,
    diagnostics: Vec<Diagnostic>,
    /// Stands in when lowering meets a type that an unsupported feature left unknown.
    pub first_unsupported: Option<Diagnostic>,
}

/// `None` marks an answer that is still being worked out.
type Memo<T> = FxHashMap<DeclId, Option<T>>;

#[derive(Default)]
struct Known<'a> {
    /// Of a variable, field or generic value; what an alias or extension stands for; an enum's tag type.
    types: Memo<Ty>,
    bases: Memo<&'a [Ty]>,
    signatures: Memo<Signature<'a>>,
    fields: Memo<&'a fields::Fields<'a>>,
    constants: Memo<Option<constant::Constant>>,
    initializers: Memo<Option<tree::Initializer<'a>>>,
    usings: Memo<Option<DeclId>>,
    constraints: FxHashMap<DeclId, &'a [generics::Constraint]>,
    param_defaults: FxHashMap<Ty, Ty>,
    unsupported_headers: FxHashMap<DeclId, Diagnostic>,
    supertypes: FxHashMap<(Ty, Option<DeclId>), &'a [Ty]>,
    bodies: FxHashMap<DeclId, Option<tree::Body<'a>>>,
    default_arguments: FxHashMap<(DeclId, u32), tree::Initializer<'a>>,
    /// What a name means at the top level of a module.
    globals: FxHashMap<(ModuleId, &'a str), &'a [lookup::Found<'a>]>,
    builtin_types: FxHashMap<&'a str, Option<Ty>>,
    sizes: FxHashMap<(Ty, Ty), Option<size::Size>>,
}

/// The place in the program that is being checked.
struct Context<'a> {
    scope: DeclId,
    /// Code that the checker writes itself may use what any module declares.
    sees_all: bool,
    locals: Arena<LocalId, Local<'a>>,
    names: locals::LocalNames<'a>,
    this: Option<LocalId>,
    /// Numbers declared without a value.
    uninitialized: Vec<LocalId>,
    result: Ty,
    jumps: jumps::Jumps<'a>,
    temporaries: u32,
    /// A constructor is being tried as a conversion; its argument may not need another.
    is_converting: bool,
    /// The `++` or `--` being resolved follows its operand.
    is_postfix: bool,
    /// Conformances that an enclosing `if (T is I)` has established.
    assumed: Vec<(Ty, Ty)>,
    diagnostics: Vec<Diagnostic>,
    unsupported: Option<Diagnostic>,
}

impl Context<'_> {
    fn new(scope: DeclId) -> Self {
        Context {
            scope,
            sees_all: false,
            locals: Arena::default(),
            names: Default::default(),
            this: None,
            uninitialized: Vec::new(),
            result: Ty::VOID,
            jumps: Default::default(),
            temporaries: 0,
            is_converting: false,
            is_postfix: false,
            assumed: Vec::new(),
            diagnostics: Vec::new(),
            unsupported: None,
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(syntax: Syntax<'a>, options: Options) -> Self {
        let (arena, library_root) = (syntax.arena, DeclId::from_index(0));
        let (mut tables, mut modules) = (Arena::default(), Arena::default());
        let (global_table, library) = (tables.push(Table::default()), modules.push(Module::default()));
        let mut checker = Checker {
            syntax,
            types: types::Types::new(arena),
            decls: Arena::default(),
            arena,
            options,
            tables,
            global_table,
            library_root,
            library_decls: FxHashMap::default(),
            user_names: FxHashSet::default(),
            extensions: Vec::new(),
            local_types: Vec::new(),
            modules,
            module_of_file: FxHashMap::default(),
            import_depth: 0,
            is_incomplete: false,
            known: Known::default(),
            obligations: Vec::new(),
            cx: Context::new(library_root),
            query_depth: 0,
            diagnostics: Vec::new(),
            first_unsupported: None,
        };
        checker.add_root(library, None);
        checker
    }

    /// Hands over what was found so far, in source order. Returns whether there has been any error.
    pub fn flush_diagnostics(&mut self) -> bool {
        self.diagnostics.append(&mut self.cx.diagnostics);
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        self.diagnostics.dedup();
        self.syntax.diagnostics.extend(self.diagnostics.drain(..));
        self.syntax.diagnostics.has_errors()
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.cx.diagnostics.push(diagnostic);
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    fn warn(&mut self, code: u32, span: Span, message: impl Into<String>) {
        if !self.decls[self.cx.scope].is_library() {
            self.report(Diagnostic::warning(code, span, message));
        }
    }

    /// The code around `span` cannot be checked; that is an error only if an entry point reaches it.
    fn unsupported(&mut self, span: Span, what: &str) {
        let error = Diagnostic::error(span, format!("not supported: {what}"));
        self.first_unsupported.get_or_insert_with(|| error.clone());
        self.cx.unsupported.get_or_insert(error);
    }

    /// Runs `check` and takes back what it reported. Returns its first error too.
    fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Option<Diagnostic>) {
        let mark = self.cx.diagnostics.len();
        let result = check(self);
        (result, self.cx.diagnostics.drain(mark..).find(|diagnostic| diagnostic.severity == Severity::Error))
    }

    fn seeing_all<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.cx.sees_all, true);
        let result = check(self);
        self.cx.sees_all = before;
        result
    }

    /// Runs `check` as code inside `scope`, with locals of its own.
    fn checked<T>(&mut self, scope: DeclId, check: impl FnOnce(&mut Self) -> T) -> Checked<'a, T> {
        let outer = std::mem::replace(&mut self.cx, Context::new(scope));
        let root = check(self);
        let Context { locals, diagnostics, unsupported, .. } = std::mem::replace(&mut self.cx, outer);
        if unsupported.is_none() {
            self.diagnostics.extend(diagnostics);
        }
        Checked {
            locals: self.arena.alloc_slice_fill_iter((0..locals.len()).map(|index| locals[LocalId::from_index(index)])),
            root,
            unsupported,
        }
    }

    fn in_scope<T>(&mut self, scope: DeclId, check: impl FnOnce(&mut Self) -> T) -> T {
        self.checked(scope, check).root
    }

    /// Answers a question about `decl` once, in its own scope. `fallback` answers one that depends on itself.
    fn remember<T: Clone>(
        &mut self,
        decl: DeclId,
        table: for<'k> fn(&'k mut Known<'a>) -> &'k mut Memo<T>,
        fallback: T,
        answer: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Decl { name, span, .. } = self.decls[decl];
        let problem = match table(&mut self.known).get(&decl) {
            Some(Some(known)) => return known.clone(),
            Some(None) => format!("`{name}` is defined in terms of itself"),
            None if self.query_depth >= MAX_QUERY_DEPTH => {
                format!("`{name}` ends a chain of more than {MAX_QUERY_DEPTH} declarations that depend on one another")
            }
            None => {
                table(&mut self.known).insert(decl, None);
                self.query_depth += 1;
                let Checked { root: found, unsupported, .. } = self.checked(decl, answer);
                self.known.unsupported_headers.extend(unsupported.map(|error| (decl, error)));
                self.query_depth -= 1;
                table(&mut self.known).insert(decl, Some(found.clone()));
                return found;
            }
        };
        self.diagnostics.push(Diagnostic::error(span, problem));
        fallback
    }

    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }
}
