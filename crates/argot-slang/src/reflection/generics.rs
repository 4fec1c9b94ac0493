//! `GenericReflection`: a generic declaration's parameters, their bounds and their arguments.

use std::ffi::c_char;

use argotc::reflect::declared::{DeclarationId, DeclarationKind, Shape, TypeId};

use super::declarations::{Declaration, DeclarationRef};
use super::types::TypeRef;
use crate::abi::exports;
use crate::abi::values::Status;
use crate::blob::{Failure, Outcome};
use crate::component::specialize::Given;

impl Declaration {
    /// Its own parameters, each with its argument.
    pub fn generics(&self) -> &[(DeclarationId, TypeId)] {
        self.facts.as_ref().map_or(&[], |facts| &facts.generics)
    }

    /// How many of those have no argument yet.
    pub fn open_generic_count(&self) -> usize {
        let is_open = |&&(own, argument): &&_| self.catalog.ty(argument).facts.declaration == Some(own);
        self.generics().iter().filter(is_open).count()
    }

    /// The outer declaration of itself, or of the nearest generic one around it.
    pub fn generic_around(&self) -> DeclarationRef {
        if self.generics().is_empty() { self.outer_generic() } else { Some(self.catalog.generic(self.id?)) }
    }

    fn outer_generic(&self) -> DeclarationRef {
        self.catalog.declaration(self.facts.as_ref()?.parent?).generic_around()
    }

    /// With the arguments that `generic` has.
    pub fn within(&self, generic: &'static Declaration) -> DeclarationRef {
        let (catalog, id, outer) = (self.catalog, self.id?, generic.id?);
        std::ptr::eq(catalog, generic.catalog).then(|| catalog.declaration(catalog.ask(|it| it.within(id, outer))))
    }

    pub fn specialize(&'static self, arguments: &[Given]) -> Outcome<&'static Declaration> {
        let catalog = self.catalog.with(arguments.iter().flat_map(Given::files))?;
        let find = |argument: &Given| match argument {
            Given::Type(ty) => catalog.adopt(ty),
            Given::Text(text) => catalog.find_type(text),
        };
        let types = arguments.iter().map(|it| Ok(find(it)?.id)).collect::<Outcome<Vec<_>>>()?;
        let own = if std::ptr::eq(catalog, self.catalog) {
            self.id
        } else {
            // The arguments come from further modules, so it is looked up again among them all.
            let ty = self.facts.as_ref().filter(|it| it.kind == DeclarationKind::Struct).and_then(|it| it.ty);
            let name = ty.map(|ty| self.catalog.ty(ty).facts.full_name.split('<').next().unwrap_or_default());
            name.and_then(|name| catalog.find_type(name).ok()?.facts.declaration)
        };
        let own = own.ok_or_else(|| Failure::new(Status::FAIL, "the arguments are of modules that it cannot see"))?;
        Ok(catalog.declaration(catalog.ask(|it| it.specialize(own, &types))?))
    }

    fn parameters(&self, kind: DeclarationKind) -> impl Iterator<Item = &'static Declaration> {
        self.generics().iter().map(|&(own, _)| self.catalog.declaration(own)).filter(move |it| it.is(kind))
    }

    fn argument(&self, parameter: &Declaration) -> TypeRef {
        let own = self.generics().iter().find(|it| Some(it.0) == parameter.id);
        own.map(|it| self.catalog.ty(it.1)).or_else(|| self.outer_generic()?.argument(parameter))
    }
}

exports! {
    for this: Declaration;
    spReflectionGeneric_asDecl() -> DeclarationRef = Some(this);
    spReflectionGeneric_GetName() -> *const c_char = this.name();
    spReflectionGeneric_GetTypeParameterCount() -> u32 = this.parameters(DeclarationKind::TypeParameter).count() as u32;
    spReflectionGeneric_GetTypeParameter(index: u32) -> DeclarationRef =
        this.parameters(DeclarationKind::TypeParameter).nth(index as usize);
    spReflectionGeneric_GetValueParameterCount() -> u32 =
        this.parameters(DeclarationKind::ValueParameter).count() as u32;
    spReflectionGeneric_GetValueParameter(index: u32) -> DeclarationRef =
        this.parameters(DeclarationKind::ValueParameter).nth(index as usize);
    spReflectionGeneric_GetTypeParameterConstraintCount(parameter: DeclarationRef) -> u32 =
        parameter?.facts.as_ref()?.bounds.len() as u32;
    spReflectionGeneric_GetTypeParameterConstraintType(parameter: DeclarationRef, index: u32) -> TypeRef =
        Some(parameter?.catalog.ty(*parameter?.facts.as_ref()?.bounds.get(index as usize)?));
    spReflectionGeneric_GetInnerKind() -> u32 = this.catalog.declaration(this.id?).kind()?;
    spReflectionGeneric_GetInnerDecl() -> DeclarationRef = Some(this.catalog.declaration(this.id?));
    spReflectionGeneric_GetOuterGenericContainer() -> DeclarationRef = this.outer_generic();
    spReflectionGeneric_GetConcreteType(parameter: DeclarationRef) -> TypeRef = this.argument(parameter?);
    spReflectionGeneric_GetConcreteIntVal(parameter: DeclarationRef) -> i64 =
        if let Shape::Value(value) = this.argument(parameter?)?.facts.shape { value? } else { None? };
    spReflectionGeneric_applySpecializations(generic: DeclarationRef) -> DeclarationRef =
        this.within(generic?)?.generic_around();
}
