//! Questions about what a program declares: the public [`Inspector`].

use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
use self_cell::self_cell;

use super::options::WarningFlags;
use super::{Compiler, Error, Options, Severity, report, unicode};
use crate::base::with_deep_stack;
use crate::check::Checker;
use crate::reflect::declared::{Catalog, Declaration, DeclarationId, Stored, Type, TypeId};
use crate::reflect::{BlockKind, TypeLayout};
use crate::syntax::Syntax;

self_cell!(
    struct Checked {
        owner: Bump,
        #[not_covariant]
        dependent: Catalog,
    }
);

/// Some modules as one program, whose declarations and types can be looked up. It checks only what it is asked about,
/// so use [`Session::check`](super::Session::check) to learn whether the modules are sound.
///
/// An id means something only to the inspector that gave it; another's may cause a panic.
///
/// ```
/// use argotc::{Compiler, Options};
///
/// let compiler = Compiler::new().with_source("row.slang", "struct Row<let N : int> { float3 items[N]; }");
/// let mut inspector = compiler.inspect(&["row.slang"], &Options::default())?;
/// let row = inspector.find_type("Row<2>")?;
/// assert_eq!(inspector.layout_of(row, &Options::default(), None)?.ty.byte_size(), 32);
/// # Ok::<(), argotc::Error>(())
/// ```
pub struct Inspector(Checked);

/// A type's layout apart from any parameter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// Its slots count from 0.
    pub ty: Arc<TypeLayout>,
    /// As in [`Reflection::pointees`](crate::reflect::Reflection::pointees).
    pub pointees: Vec<Arc<TypeLayout>>,
}

impl Compiler {
    /// Reads these modules and their imports.
    pub fn inspect(&self, modules: &[impl AsRef<Path>], options: &Options) -> Result<Inspector, Error> {
        let paths = modules.iter().map(|path| unicode(path.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let checked = Checked::try_new(Bump::new(), |arena| {
            with_deep_stack(|| {
                let syntax = Syntax::new(arena, options.syntax_settings(self.loader.clone()));
                let mut checker = Checker::new(syntax, options.check_settings());
                let files = Vec::from_iter(paths.iter().filter_map(|path| checker.syntax.open_root(path)));
                let modules = checker.load_modules(&files);
                let mut catalog = Catalog::new(checker, modules);
                take_errors(&mut catalog).map_or(Ok(catalog), Err)
            })
        });
        checked.map(Inspector)
    }
}

fn take_errors(catalog: &mut Catalog) -> Option<Error> {
    catalog.checker.flush_diagnostics();
    let mut diagnostics = report::collect(&mut catalog.checker.syntax, &WarningFlags::default());
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    (!diagnostics.is_empty()).then_some(Error { diagnostics, files_read: Vec::new() })
}

/// Questions that need no more than the catalog's answer.
macro_rules! questions {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident: $ty:ty),*) -> $answer:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, $($arg: $ty),*) -> $answer {
            self.ask(|catalog| catalog.$name($($arg),*)).0
        }
    )*};
}

impl Inspector {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Catalog) -> T) -> (T, Option<Error>) {
        self.0.with_dependent_mut(|_, catalog| with_deep_stack(|| (question(catalog), take_errors(catalog))))
    }

    fn demand<T>(&mut self, what: &str, question: impl FnOnce(&mut Catalog) -> Option<T>) -> Result<T, Error> {
        let (answer, error) = self.ask(question);
        answer.ok_or_else(|| error.unwrap_or_else(|| Error::plain(format!("cannot find {what}"))))
    }

    /// Runs `work` on a deep stack, which all of its questions share. Otherwise each needs one made for it.
    pub fn batch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        with_deep_stack(|| work(self))
    }

    questions! {
        /// The top level of one of the modules that it was given.
        fn module(index: usize) -> Option<DeclarationId>;
        /// The first file of every module, each after those that it imports.
        fn module_files() -> Vec<String>;
        /// The global parameters, in the order of [`Reflection::parameters`](crate::reflect::Reflection::parameters).
        fn parameters() -> Vec<DeclarationId>;
        /// What a declaration says of itself.
        fn declaration(id: DeclarationId) -> Declaration;
        /// A function's parameters, or what a module, a namespace or a type declares.
        fn children(id: DeclarationId) -> Vec<DeclarationId>;
        /// What a type is.
        fn type_of(id: TypeId) -> Type;
        /// The type whose layout it has: for an enum its integer, for an `Atomic<T>` its `T`.
        fn stored_as(id: TypeId) -> TypeId;
        /// What a struct stores.
        fn stored_members(id: TypeId) -> Vec<Stored>;
        /// Whether the first is the second, inherits from it or conforms to it.
        fn is_subtype(ty: TypeId, other: TypeId) -> bool;
        /// The type of each interface value in it, also inside blocks and buffers.
        fn interfaces_in(id: TypeId) -> Vec<TypeId>;
        /// The first files of the modules that declare a type and its generic arguments.
        fn files_declaring(id: TypeId) -> Vec<String>;
        /// The overloads that a name means in one of the modules, or in the first that knows it.
        fn find_functions(module: Option<usize>, name: &str) -> Vec<DeclarationId>;
        /// A type's members of one name, also from its extensions and bases.
        fn find_members(ty: TypeId, name: &str) -> Vec<DeclarationId>;
        /// The one of `functions` that a call would take, with the generic arguments that it would infer.
        fn resolve_call(functions: &[DeclarationId], arguments: &[TypeId]) -> Option<DeclarationId>;
        /// A declaration inside `generic`, with the arguments that `generic` has.
        fn within(id: DeclarationId, generic: DeclarationId) -> DeclarationId;
        /// A type with the arguments that `generic` has in place of its parameters.
        fn type_within(ty: TypeId, generic: DeclarationId) -> TypeId;
    }

    /// The type, or the integer, that some source text means. A generic struct may go without its arguments.
    pub fn find_type(&mut self, name: &str) -> Result<TypeId, Error> {
        self.demand(&format!("the type `{name}`"), |catalog| catalog.find_type(name))
    }

    /// A generic declaration with arguments for its own parameters.
    pub fn specialize(&mut self, generic: DeclarationId, arguments: &[TypeId]) -> Result<DeclarationId, Error> {
        self.demand("the specialisation", |catalog| catalog.specialize(generic, arguments))
    }

    /// How the target of `options` lays a type out in a block of some kind, or with `None` in a structured buffer.
    pub fn layout_of(&mut self, ty: TypeId, options: &Options, block: Option<BlockKind>) -> Result<Measured, Error> {
        let target = options.configured_target();
        let (ty, pointees) = self.demand("the layout", |catalog| catalog.layout_of(ty, &target, block.is_none()))?;
        Ok(Measured { ty, pointees })
    }
}

impl std::fmt::Debug for Inspector {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Inspector").finish_non_exhaustive()
    }
}
