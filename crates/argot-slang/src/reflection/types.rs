//! `TypeReflection`: a type apart from any layout.

use std::ffi::{CString, c_char};
use std::path::PathBuf;
use std::sync::OnceLock;

use argotc::reflect::BlockKind;
use argotc::reflect::declared::{self, DeclarationKind, Shape, Stored, TypeId};
use argotc::{Inspector, Measured};
use elsa::sync::FrozenMap;

use super::catalog::Catalog;
use super::declarations::{Attribute, Declaration, DeclarationRef};
use super::layouts::{Home, TypeLayout};
use crate::abi::values::{Status, Text, Unused, c_string};
use crate::abi::{exports, numbers};
use crate::blob::{Blob, Failure, OutBlob, Outcome};
use crate::component::specialize::Given;

pub struct Type {
    pub catalog: &'static Catalog,
    pub id: TypeId,
    pub facts: declared::Type,
    name: Option<CString>,
    pub stored_as: TypeId,
    pub members: Vec<Stored>,
    fields: OnceLock<Vec<&'static Declaration>>,
    /// By the target and the rules.
    measured: FrozenMap<(isize, u32), Box<LaidOut>>,
}

/// The node borrows from the data, so it is made once that is in its place.
type LaidOut = (Measured, OnceLock<TypeLayout>);

pub type TypeRef = Option<&'static Type>;

impl Type {
    pub fn new(catalog: &'static Catalog, inspector: &mut Inspector, id: TypeId) -> Self {
        let (facts, stored_as, members) =
            (inspector.type_of(id), inspector.stored_as(id), inspector.stored_members(id));
        let name = facts.name.as_deref().map(c_string);
        Type { catalog, id, facts, name, stored_as, members, fields: OnceLock::new(), measured: FrozenMap::new() }
    }

    /// The one type that it is made of or holds.
    pub fn part(&self) -> Option<TypeId> {
        match self.facts.shape {
            Shape::Vector { element, .. }
            | Shape::Matrix { element, .. }
            | Shape::Array { element, .. }
            | Shape::Block { element, .. }
            | Shape::Stream { element }
            | Shape::Patch { element }
            | Shape::MeshOutput { element }
            | Shape::Enum { tag: element }
            | Shape::Texture { texel: element, .. } => Some(element),
            Shape::Buffer { element, .. } => element,
            _ => None,
        }
    }

    fn part_type(&self) -> TypeRef {
        Some(self.catalog.ty(self.part()?))
    }

    fn without_arrays(&'static self) -> &'static Type {
        let element = self.part_type().filter(|_| matches!(self.facts.shape, Shape::Array { .. }));
        element.map_or(self, Type::without_arrays)
    }

    fn declaration(&self) -> DeclarationRef {
        Some(self.catalog.declaration(self.facts.declaration?))
    }

    /// A struct's own fields, or an enum's cases.
    fn fields(&self) -> &[&'static Declaration] {
        let is_field = |it: &&Declaration| {
            it.is(DeclarationKind::Case) || it.is(DeclarationKind::Variable) && !it.has_any(&["static"])
        };
        let is_listed = matches!(self.facts.shape, Shape::Struct | Shape::Enum { .. });
        let declared = || self.declaration().filter(|_| is_listed).map_or(&[][..], Declaration::children);
        self.fields.get_or_init(|| declared().iter().copied().filter(is_field).collect())
    }

    fn attributes(&self) -> &'static [Attribute] {
        self.declaration().map_or(&[], |declaration| &declaration.attributes)
    }

    fn element_count(&self) -> Option<usize> {
        let (Shape::Array { count, .. } | Shape::Vector { count, .. }) = self.facts.shape else { return None };
        Some(count.map_or(numbers::UNKNOWN, |count| count as usize))
    }

    /// The rows and the columns.
    fn extent(&self) -> Option<(u32, u32)> {
        match self.facts.shape {
            Shape::Matrix { rows, columns, .. } => rows.zip(columns),
            Shape::Vector { count, .. } => Some((1, count?)),
            Shape::Scalar(_) | Shape::Void => Some((1, 1)),
            _ => None,
        }
    }

    fn scalar(&self) -> Option<u32> {
        match self.facts.shape {
            Shape::Void => Some(1),
            Shape::Scalar(scalar) => Some(numbers::of_scalar(scalar)),
            Shape::Vector { .. } | Shape::Matrix { .. } => self.part_type()?.scalar(),
            _ => None,
        }
    }

    /// Of the modules that declare it and its arguments.
    pub fn files(&self) -> Vec<PathBuf> {
        self.catalog.ask(|it| it.files_declaring(self.id)).into_iter().map(PathBuf::from).collect()
    }

    pub fn is_subtype(&'static self, other: &'static Type) -> bool {
        let check = || -> Outcome<bool> {
            let catalog = self.catalog.with(other.files())?;
            let (ty, other) = (catalog.adopt(self)?, catalog.adopt(other)?);
            Ok(catalog.ask(|it| it.is_subtype(ty.id, other.id)))
        };
        check().unwrap_or(false)
    }

    /// The type that `pattern` spells, with this one for its `@`.
    pub fn inside(&self, pattern: &str) -> Outcome<&'static Type> {
        self.catalog.find_type(&pattern.replace('@', &self.facts.full_name))
    }

    /// Of a generic type.
    pub fn specialize(&'static self, arguments: &[Given]) -> Outcome<&'static Type> {
        if arguments.is_empty() {
            return Ok(self);
        }
        let generic = self.declaration().filter(|it| it.open_generic_count() > 0);
        let generic = generic.ok_or_else(|| Failure::not_built("specialising a type that is not generic"))?;
        let specialized = generic.specialize(arguments)?;
        specialized.type_node().ok_or_else(|| Failure::new(Status::FAIL, "the declaration has no type"))
    }

    /// `rules` is a `SlangLayoutRules`.
    pub fn layout(&'static self, target: isize, rules: u32) -> Outcome<&'static TypeLayout> {
        let session = self.catalog.session;
        let (measured, node) = match self.measured.get(&(target, rules)) {
            Some(known) => known,
            None => {
                let block = match rules {
                    0 | 3 => Some(BlockKind::Constant),
                    2 => None,
                    _ => return Err(Failure::not_built("these layout rules")),
                };
                let chosen = session.target(target)?;
                if session.settings.matrix_order(target as usize) != session.settings.matrix_order(0) {
                    return Err(Failure::not_built("a type's layout for a target with its own order of matrices"));
                }
                let options = session.settings.options(chosen.layout_format()?, chosen)?;
                let measured = self.catalog.ask(|it| it.layout_of(self.id, &options, block))?;
                self.measured.insert((target, rules), Box::new((measured, OnceLock::new())))
            }
        };
        let home = Home { catalog: self.catalog, pointees: &measured.pointees };
        Ok(node.get_or_init(|| TypeLayout::new(home, measured.ty.clone(), Some(self))))
    }

    fn arguments(&self) -> Vec<TypeId> {
        self.declaration().map_or(Vec::new(), |it| it.generics().iter().map(|&(_, argument)| argument).collect())
    }
}

exports! {
    for ty: Type;
    spReflectionType_GetKind() -> u32 = numbers::of_shape(ty.facts.shape);
    spReflectionType_GetName() -> *const c_char = ty.name.as_ref()?.as_ptr();
    spReflectionType_GetFullName(out: OutBlob) -> Status = out.set(Some(Blob::new(&ty.facts.full_name)));
    spReflectionType_GetUserAttributeCount() -> u32 = ty.attributes().len() as u32;
    spReflectionType_GetUserAttribute(index: u32) -> Option<&'static Attribute> = ty.attributes().get(index as usize);
    spReflectionType_FindUserAttributeByName(name: Text) -> Option<&'static Attribute> =
        ty.declaration()?.attribute(name);
    spReflectionType_GetFieldCount() -> u32 = ty.fields().len() as u32;
    spReflectionType_GetFieldByIndex(index: u32) -> DeclarationRef = ty.fields().get(index as usize).copied();
    spReflectionType_GetElementCount() -> usize = ty.element_count()?;
    spReflectionType_GetSpecializedElementCount(program: Option<&'static super::program::ProgramLayout>) -> usize =
        program.and_then(|it| it.catalog.adopt(ty).ok()).unwrap_or(ty).element_count()?;
    spReflectionType_GetElementType() -> TypeRef = match ty.facts.shape {
        Shape::Texture { .. } | Shape::Stream { .. } | Shape::Patch { .. } | Shape::MeshOutput { .. } => None,
        _ => ty.part_type(),
    };
    spReflectionType_GetRowCount() -> u32 = ty.extent()?.0;
    spReflectionType_GetColumnCount() -> u32 = ty.extent()?.1;
    spReflectionType_GetScalarType() -> u32 = ty.scalar()?;
    spReflectionType_GetResourceShape() -> u32 = numbers::resource_shape(ty.without_arrays().facts.shape)?;
    spReflectionType_GetResourceAccess() -> u32 = numbers::resource_access(ty.without_arrays().facts.shape)?;
    spReflectionType_GetResourceResultType() -> TypeRef = {
        let resource = ty.without_arrays();
        resource.part_type().filter(|_| numbers::of_shape(resource.facts.shape) == numbers::RESOURCE_KIND)
    };
    spReflectionType_GetGenericContainer() -> DeclarationRef = ty.declaration()?.generic_around();
    spReflectionType_applySpecializations(generic: DeclarationRef) -> TypeRef = {
        let (catalog, generic) = (generic?.catalog, generic?.id?);
        let ty = catalog.adopt(ty).ok()?;
        Some(catalog.ty(catalog.ask(|it| it.type_within(ty.id, generic))))
    };
    spReflectionType_getSpecializedTypeArgCount() -> isize = ty.arguments().len() as isize;
    spReflectionType_getSpecializedTypeArgType(index: isize) -> TypeRef =
        Some(ty.catalog.ty(*ty.arguments().get(index as usize)?))
            .filter(|argument| !matches!(argument.facts.shape, Shape::Value(_)));
}

// Only a global `type_param` is one of these, and a module that has one does not load.
exports! {
    spReflectionTypeParameter_GetName(_: Unused) -> Unused = None?;
    spReflectionTypeParameter_GetIndex(_: Unused) -> u32 = 0;
    spReflectionTypeParameter_GetConstraintCount(_: Unused) -> u32 = 0;
    spReflectionTypeParameter_GetConstraintByIndex(_: Unused, _: u32) -> TypeRef = None;
}
