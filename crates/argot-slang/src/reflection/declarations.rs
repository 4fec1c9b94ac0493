//! `DeclReflection`, `VariableReflection` and `FunctionReflection`, which are one kind of node here, and attributes.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use argotc::reflect::AttributeValue;
use argotc::reflect::declared::{self, DeclarationId, DeclarationKind, TypeId};

use super::catalog::Catalog;
use super::types::TypeRef;
use crate::abi::values::{List, Out, Status, Text, Unused, c_string};
use crate::abi::{exports, numbers};

pub struct Attribute {
    catalog: &'static Catalog,
    name: CString,
    /// A string comes with a copy that ends in a zero.
    arguments: Vec<(AttributeValue, TypeId, Option<CString>)>,
}

pub struct Declaration {
    pub catalog: &'static Catalog,
    /// These two are `None` for a variable that only a layout has, and for a list of overloads.
    pub id: Option<DeclarationId>,
    pub facts: Option<declared::Declaration>,
    name: CString,
    pub module_name: OnceLock<CString>,
    pub ty: Option<TypeId>,
    pub place: Option<(CString, u32, u32)>,
    pub attributes: Vec<Attribute>,
    /// Whether it is the outer of the two that stand for a generic declaration.
    pub is_generic: bool,
    pub overloads: Vec<&'static Declaration>,
    children: OnceLock<Vec<&'static Declaration>>,
}

pub type DeclarationRef = Option<&'static Declaration>;

impl Declaration {
    pub fn bare(catalog: &'static Catalog, name: &str, ty: Option<TypeId>) -> Self {
        let (id, facts, place, is_generic, name) = (None, None, None, false, c_string(name));
        let (module_name, attributes, overloads, children) = Default::default();
        Declaration { catalog, id, facts, name, module_name, ty, place, attributes, is_generic, overloads, children }
    }

    pub fn new(catalog: &'static Catalog, id: DeclarationId, facts: declared::Declaration) -> Self {
        let argument = |(value, &ty): (&AttributeValue, _)| {
            (value.clone(), ty, if let AttributeValue::Text(text) = value { Some(c_string(text)) } else { None })
        };
        let attributes = facts.attributes.iter().map(|(attribute, types)| Attribute {
            catalog,
            name: c_string(&attribute.name),
            arguments: attribute.arguments.iter().zip(types).map(argument).collect(),
        });
        let (attributes, bare) = (attributes.collect(), Declaration::bare(catalog, &facts.name, facts.ty));
        let place = facts.place.as_ref().map(|(path, line, column)| (c_string(path), *line, *column));
        Declaration { id: Some(id), facts: Some(facts), place, attributes, ..bare }
    }

    pub fn as_generic(&self) -> Self {
        let Declaration { id, facts, place, name, .. } = self;
        let (facts, place, name) = (facts.clone(), place.clone(), name.clone());
        Declaration { id: *id, facts, place, name, is_generic: true, ..Declaration::bare(self.catalog, "", None) }
    }

    pub fn overloaded(overloads: Vec<&'static Declaration>) -> Self {
        let (name, bare) = (overloads[0].name.clone(), Declaration::bare(overloads[0].catalog, "", None));
        Declaration { name, overloads, ..bare }
    }

    pub fn is(&self, kind: DeclarationKind) -> bool {
        !self.is_generic && self.facts.as_ref().is_some_and(|facts| facts.kind == kind)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_bytes() == name.as_bytes()
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        self.facts.iter().flat_map(|facts| &facts.modifiers).any(|word| words.contains(&word.as_str()))
    }

    pub fn type_node(&self) -> TypeRef {
        Some(self.catalog.ty(self.ty?))
    }

    /// Its members or parameters, without the outer declaration of a generic one.
    pub fn children(&self) -> &[&'static Declaration] {
        let id = self.id.filter(|_| !self.is_generic);
        self.children.get_or_init(|| id.map_or(Vec::new(), |id| self.catalog.declarations(|it| it.children(id))))
    }

    /// As Slang shows them: a generic declaration has its parameters, and an enum nothing.
    fn child(&self, index: usize) -> DeclarationRef {
        if self.is_generic {
            return Some(self.catalog.declaration(self.generics().get(index)?.0));
        }
        let child = *self.children().get(index)?;
        if child.generics().is_empty() { Some(child) } else { child.generic_around() }
    }

    fn parent(&self) -> DeclarationRef {
        let parent = || Some(self.catalog.declaration(self.facts.as_ref()?.parent?));
        match self.facts.as_ref()?.kind {
            DeclarationKind::TypeParameter | DeclarationKind::ValueParameter => parent()?.generic_around(),
            _ if !self.is_generic && !self.generics().is_empty() => self.generic_around(),
            _ => parent(),
        }
    }

    /// `SlangDeclKind`
    pub fn kind(&self) -> Option<u32> {
        Some(match self.facts.as_ref()?.kind {
            _ if self.is_generic => 4,
            DeclarationKind::Struct => 1,
            DeclarationKind::Function => 2,
            DeclarationKind::Module => 3,
            DeclarationKind::Variable | DeclarationKind::ValueParameter => 5,
            DeclarationKind::Namespace => 6,
            DeclarationKind::Enum => 7,
            _ => 0,
        })
    }

    pub fn name(&self) -> *const c_char {
        self.module_name.get().unwrap_or(&self.name).as_ptr()
    }

    pub fn attribute(&self, name: Text) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| Some(attribute.name.as_bytes()) == name.bytes())
    }

    /// The host only asks whether the answer is null.
    fn modifier(&'static self, id: u32) -> DeclarationRef {
        self.has_any(numbers::MODIFIERS.get(id as usize)?).then_some(self)
    }

    fn value(&self) -> Option<&AttributeValue> {
        self.facts.as_ref()?.value.as_ref()
    }

    fn for_arguments(&'static self, arguments: &[TypeRef]) -> DeclarationRef {
        let types = arguments.iter().map(|&ty| Some(self.catalog.adopt(ty?).ok()?.id)).collect::<Option<Vec<_>>>()?;
        let functions: Vec<_> = self.overloads.iter().chain([&self]).filter_map(|it| it.id).collect();
        Some(self.catalog.declaration(self.catalog.ask(|it| it.resolve_call(&functions, &types))?))
    }
}

exports! {
    for this: Attribute;
    spReflectionUserAttribute_GetName() -> *const c_char = this.name.as_ptr();
    spReflectionUserAttribute_GetArgumentCount() -> u32 = this.arguments.len() as u32;
    spReflectionUserAttribute_GetArgumentType(index: u32) -> TypeRef =
        Some(this.catalog.ty(this.arguments.get(index as usize)?.1));
    spReflectionUserAttribute_GetArgumentValueInt(index: u32, out: Out<i32>) -> Status =
        if let AttributeValue::Integer(value) = this.arguments.get(index as usize)?.0 { out.set(value as i32) }
        else { None? };
    spReflectionUserAttribute_GetArgumentValueFloat(index: u32, out: Out<f32>) -> Status =
        if let AttributeValue::Float(value) = this.arguments.get(index as usize)?.0 { out.set(value as f32) }
        else { None? };
    spReflectionUserAttribute_GetArgumentValueString(index: u32, size: Out<usize>) -> *const c_char = {
        let text = this.arguments.get(index as usize)?.2.as_ref()?;
        size.set(text.count_bytes());
        text.as_ptr()
    };
}

type AttributeRef = Option<&'static Attribute>;

exports! {
    for this: Declaration;
    spReflectionVariable_GetName() -> *const c_char = this.name();
    spReflectionVariable_GetType() -> TypeRef = this.type_node();
    spReflectionVariable_FindModifier(id: u32) -> DeclarationRef = this.modifier(id);
    spReflectionVariable_GetUserAttributeCount() -> u32 = this.attributes.len() as u32;
    spReflectionVariable_GetUserAttribute(index: u32) -> AttributeRef = this.attributes.get(index as usize);
    spReflectionVariable_FindUserAttributeByName(_: Unused, name: Text) -> AttributeRef = this.attribute(name);
    spReflectionVariable_HasDefaultValue() -> bool = this.facts.as_ref()?.has_default;
    spReflectionVariable_GetDefaultValueInt(out: Out<i64>) -> Status = match this.value()? {
        AttributeValue::Integer(value) => out.set(*value),
        _ => Status::FAIL,
    };
    spReflectionVariable_GetDefaultValueFloat(out: Out<f32>) -> Status = match this.value()? {
        AttributeValue::Float(value) => out.set(*value as f32),
        _ => Status::FAIL,
    };
    spReflectionVariable_GetGenericContainer() -> DeclarationRef = this.generic_around();
    spReflectionVariable_applySpecializations(generic: DeclarationRef) -> DeclarationRef = this.within(generic?);

    spReflectionFunction_asDecl() -> DeclarationRef = this.id.and(Some(this));
    spReflectionFunction_GetName() -> *const c_char = this.name();
    spReflectionFunction_FindModifier(id: u32) -> DeclarationRef = this.modifier(id);
    spReflectionFunction_GetUserAttributeCount() -> u32 = this.attributes.len() as u32;
    spReflectionFunction_GetUserAttribute(index: u32) -> AttributeRef = this.attributes.get(index as usize);
    spReflectionFunction_FindUserAttributeByName(_: Unused, name: Text) -> AttributeRef = this.attribute(name);
    spReflectionFunction_GetParameterCount() -> u32 = this.children().len() as u32;
    spReflectionFunction_GetParameter(index: u32) -> DeclarationRef = this.children().get(index as usize).copied();
    spReflectionFunction_GetResultType() -> TypeRef = this.type_node();
    spReflectionFunction_GetGenericContainer() -> DeclarationRef = this.generic_around();
    spReflectionFunction_applySpecializations(generic: DeclarationRef) -> DeclarationRef = this.within(generic?);
    spReflectionFunction_specializeWithArgTypes(count: isize, types: List<TypeRef>) -> DeclarationRef =
        this.for_arguments(types.take(count)?);
    spReflectionFunction_isOverloaded() -> bool = !this.overloads.is_empty();
    spReflectionFunction_getOverloadCount() -> u32 = this.overloads.len().max(1) as u32;
    spReflectionFunction_getOverload(index: u32) -> DeclarationRef =
        if this.overloads.is_empty() { Some(this) } else { this.overloads.get(index as usize).copied() };

    spReflectionDecl_getName() -> *const c_char = this.name();
    spReflectionDecl_getKind() -> u32 = this.kind()?;
    spReflectionDecl_getChildrenCount() -> u32 =
        (if this.is_generic { this.generics().len() } else { this.children().len() }) as u32;
    spReflectionDecl_getChild(index: u32) -> DeclarationRef = this.child(index as usize);
    spReflectionDecl_getParent() -> DeclarationRef = this.parent();
    spReflectionDecl_findModifier(id: u32) -> DeclarationRef = this.modifier(id);
    spReflectionDecl_castToFunction() -> DeclarationRef = this.is(DeclarationKind::Function).then_some(this);
    spReflectionDecl_castToVariable() -> DeclarationRef = (this.kind()? == 5).then_some(this);
    spReflectionDecl_castToGeneric() -> DeclarationRef = this.is_generic.then_some(this);
    spReflection_getTypeFromDecl() -> TypeRef = this.type_node();
}
