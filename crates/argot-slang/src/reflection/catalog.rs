//! The types and declarations of some linked modules, each as one node with a lasting address.

use std::ffi::CStr;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use argotc::reflect::declared::{DeclarationId, DeclarationKind, Shape, TypeId};
use argotc::{Inspector, ProgramEntry};
use elsa::sync::FrozenMap;

use super::declarations::Declaration;
use super::types::Type;
use crate::abi::lock;
use crate::abi::object::Object;
use crate::blob::Outcome;
use crate::session::Session;

struct Confined(Inspector);

// SAFETY: what keeps an inspector from being `Send` is its references to its own arena. None of them leaves it.
unsafe impl Send for Confined {}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Plain(DeclarationId),
    /// Slang shows a generic declaration as one declaration inside another.
    Generic(DeclarationId),
    Overloads(Vec<DeclarationId>),
    /// A variable that only a layout has.
    MadeUp(String, Option<TypeId>),
}

pub struct Catalog {
    pub session: &'static Object<Session>,
    pub modules: Vec<PathBuf>,
    inspector: Mutex<Confined>,
    types: FrozenMap<TypeId, Box<Type>>,
    declarations: FrozenMap<Key, Box<Declaration>>,
    parameters: OnceLock<Vec<&'static Declaration>>,
}

impl Catalog {
    pub fn new(session: &'static Object<Session>, modules: Vec<PathBuf>, inspector: Inspector) -> Self {
        let (types, declarations, parameters) = Default::default();
        Catalog { session, modules, inspector: Mutex::new(Confined(inspector)), types, declarations, parameters }
    }

    pub fn ask<T>(&self, question: impl FnOnce(&mut Inspector) -> T) -> T {
        lock(&self.inspector).0.batch(question)
    }

    pub fn ty(&'static self, id: TypeId) -> &'static Type {
        self.types.get(&id).unwrap_or_else(|| self.ask(|inspector| self.fetch_type(inspector, id)))
    }

    pub fn declaration(&'static self, id: DeclarationId) -> &'static Declaration {
        self.declarations.get(&Key::Plain(id)).unwrap_or_else(|| self.ask(|inspector| self.fetch(inspector, id)))
    }

    /// Those that `question` finds.
    pub fn declarations(
        &'static self,
        question: impl FnOnce(&mut Inspector) -> Vec<DeclarationId>,
    ) -> Vec<&'static Declaration> {
        self.ask(|inspector| question(inspector).into_iter().map(|id| self.fetch(inspector, id)).collect())
    }

    /// Takes in all that the type holds as well, since each visit to the inspector costs a new stack.
    fn fetch_type(&'static self, inspector: &mut Inspector, id: TypeId) -> &'static Type {
        if let Some(known) = self.types.get(&id) {
            return known;
        }
        let ty = self.types.insert(id, Box::new(Type::new(self, inspector, id)));
        let is_struct = ty.facts.shape == Shape::Struct;
        for member in ty.members.iter().filter(|_| is_struct) {
            member.declaration.into_iter().for_each(|field| _ = self.fetch(inspector, field));
        }
        ty.part().into_iter().for_each(|part| _ = self.fetch_type(inspector, part));
        ty
    }

    fn fetch(&'static self, inspector: &mut Inspector, id: DeclarationId) -> &'static Declaration {
        if let Some(known) = self.declarations.get(&Key::Plain(id)) {
            return known;
        }
        let made = Declaration::new(self, id, inspector.declaration(id));
        let declaration = self.declarations.insert(Key::Plain(id), Box::new(made));
        declaration.ty.into_iter().for_each(|ty| _ = self.fetch_type(inspector, ty));
        declaration
    }

    /// The outer of the two declarations that stand for a generic one.
    pub fn generic(&'static self, id: DeclarationId) -> &'static Declaration {
        let inner = self.declaration(id);
        self.declarations.insert_with(Key::Generic(id), || Box::new(inner.as_generic()))
    }

    pub fn made_up(&'static self, name: &str, ty: Option<TypeId>) -> &'static Declaration {
        self.declarations.insert_with(Key::MadeUp(name.into(), ty), || Box::new(Declaration::bare(self, name, ty)))
    }

    /// The one function among these, or a node that lists them all.
    pub fn functions(&'static self, found: Vec<&'static Declaration>) -> Option<&'static Declaration> {
        let functions: Vec<_> = found.into_iter().filter(|it| it.is(DeclarationKind::Function)).collect();
        if functions.len() < 2 {
            return functions.first().copied();
        }
        let key = Key::Overloads(functions.iter().filter_map(|it| it.id).collect());
        Some(self.declarations.insert_with(key, || Box::new(Declaration::overloaded(functions))))
    }

    pub fn find_function(&'static self, module: Option<usize>, name: &str) -> Option<&'static Declaration> {
        self.functions(self.declarations(|it| it.find_functions(module, name)))
    }

    pub fn entry_function(&'static self, entry: &ProgramEntry) -> Option<&'static Declaration> {
        let found = self.find_function(Some(entry.module), &entry.name)?;
        let marked = found.overloads.iter().find(|it| it.has_any(&["shader", "numthreads"]));
        Some(marked.or(found.overloads.last()).copied().unwrap_or(found))
    }

    pub fn find_type(&'static self, name: &str) -> Outcome<&'static Type> {
        Ok(self.ask(|inspector| inspector.find_type(name).map(|id| self.fetch_type(inspector, id)))?)
    }

    pub fn parameters(&'static self) -> &'static [&'static Declaration] {
        self.parameters.get_or_init(|| self.declarations(Inspector::parameters))
    }

    /// The top level of its first module, under the name that the host gave that.
    pub fn module(&'static self, name: &CStr) -> Option<&'static Declaration> {
        let root = self.declaration(self.ask(|it| it.module(0))?);
        root.module_name.get_or_init(|| name.into());
        Some(root)
    }

    /// The catalog that knows these modules too.
    pub fn with(&'static self, files: impl IntoIterator<Item = PathBuf>) -> Outcome<&'static Catalog> {
        let (known, mut modules) = (self.ask(Inspector::module_files), self.modules.clone());
        for file in files.into_iter().filter(|file| !known.iter().any(|known| file == std::path::Path::new(known))) {
            modules.extend((!modules.contains(&file)).then_some(file));
        }
        self.session.catalog(modules)
    }

    /// Our node for a type that may be another catalog's.
    pub fn adopt(&'static self, ty: &'static Type) -> Outcome<&'static Type> {
        if std::ptr::eq(ty.catalog, self) { Ok(ty) } else { self.find_type(&ty.facts.full_name) }
    }
}
