//! Modules, their files, and how visible a declaration is.

use super::Model;
use super::decls::{DeclId, Kind};
use crate::base::ids;
use crate::source::FileId;
use crate::syntax::ast;
use crate::syntax::modifiers::ModifierKind;

ids!(ModuleId);

impl ModuleId {
    pub const LIBRARY: ModuleId = ModuleId(0);
}

#[derive(Clone, Default)]
pub struct Module {
    pub name: Option<String>,
    /// The main file first.
    pub files: Vec<File>,
    /// Everything that it sees through imports.
    pub imports: Vec<ModuleId>,
    /// What it passes on with `__exported import`.
    pub exports: Vec<ModuleId>,
    /// Without `module`, `__include` or any visibility modifier, everything in a module is public.
    pub hides_by_default: bool,
    pub is_loading: bool,
    pub language_version: u32,
    /// Its main file is HLSL, whose rules then hold in all that it includes.
    pub is_hlsl: bool,
    /// It is GLSL, or imports `glsl`.
    pub uses_glsl: bool,
}

#[derive(Clone)]
pub struct File {
    pub source: FileId,
    /// The declaration that stands for its top level.
    pub root: DeclId,
    /// How many `__include`s lead to it.
    pub depth: usize,
    /// The modules that it imports, in the order of its `import` lines.
    pub imports: Vec<ModuleId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Internal,
    Public,
}

pub fn declared_visibility(decl: &ast::Decl) -> Option<Visibility> {
    decl.modifiers.iter().find_map(|modifier| match modifier.kind {
        ModifierKind::Public => Some(Visibility::Public),
        ModifierKind::Internal => Some(Visibility::Internal),
        ModifierKind::Private => Some(Visibility::Private),
        _ => None,
    })
}

impl<'a> Model<'a> {
    pub fn visibility(&self, id: DeclId) -> Visibility {
        let decl = &self.decls[id];
        if matches!(decl.kind, Kind::Namespace | Kind::GenericParam) {
            return Visibility::Public;
        }
        if let Some(declared) = declared_visibility(decl.ast) {
            return declared;
        }
        let module = &self.modules[decl.module];
        let inherits = |parent: &DeclId| match self.decls[*parent].kind {
            Kind::Interface | Kind::Enum | Kind::Property | Kind::Subscript | Kind::BufferBlock => true,
            Kind::Struct => module.language_version >= 2026,
            _ => false,
        };
        match decl.parent.filter(inherits) {
            Some(parent) => self.visibility(parent),
            None if module.hides_by_default => Visibility::Internal,
            None => Visibility::Public,
        }
    }
}
