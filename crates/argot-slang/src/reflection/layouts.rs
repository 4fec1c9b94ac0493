//! `TypeLayoutReflection` and `VariableLayoutReflection`. Each pairs the compiler's layout with what was declared.

use std::ffi::{CString, c_char};
use std::sync::{Arc, OnceLock};

use argotc::reflect::declared::Shape;
use argotc::reflect::{self, Binding, Category, MatrixOrder, TypeKind};

use super::catalog::Catalog;
use super::declarations::DeclarationRef;
use super::ranges::Ranges;
use super::types::TypeRef;
use crate::abi::values::{Text, c_string};
use crate::abi::{exports, numbers};

/// What the layouts of one program share.
#[derive(Clone, Copy)]
pub struct Home {
    pub catalog: &'static Catalog,
    pub pointees: &'static [Arc<reflect::TypeLayout>],
}

pub struct TypeLayout {
    pub home: Home,
    pub data: Arc<reflect::TypeLayout>,
    ty: TypeRef,
    /// For a scope, which has no type: the declarations of its fields.
    scope: &'static [&'static super::declarations::Declaration],
    /// Slang gives no type for a patch or a mesh shader's output.
    hides_type: bool,
    /// Whether it is a block's contents, with the fields counted from the block.
    is_shifted: bool,
    categories: OnceLock<Vec<Category>>,
    fields: OnceLock<Vec<VariableLayout>>,
    element: OnceLock<Option<Box<TypeLayout>>>,
    /// A block's contents, its container, and a buffer's counter.
    inner: [OnceLock<Option<Box<VariableLayout>>>; 3],
    pub ranges: OnceLock<Ranges>,
}

pub struct VariableLayout {
    pub variable: DeclarationRef,
    pub ty: TypeLayout,
    bindings: Vec<Binding>,
    stage: u32,
    semantic: Option<(CString, u32)>,
    pub image_format: u32,
}

pub type LayoutRef = Option<&'static TypeLayout>;
pub type VariableRef = Option<&'static VariableLayout>;

impl TypeLayout {
    pub fn new(home: Home, data: Arc<reflect::TypeLayout>, declared: TypeRef) -> Self {
        let ty = declared.map(|ty| home.catalog.ty(ty.stored_as));
        // Push constants may be declared as a plain struct.
        let is_bare = |ty: &super::types::Type| !matches!(ty.facts.shape, Shape::Block { .. });
        let ty = match ty {
            Some(ty) if matches!(data.kind, TypeKind::Block { .. }) && is_bare(ty) => {
                ty.inside("ConstantBuffer<@>").ok()
            }
            _ => ty,
        };
        let (categories, fields, element, inner, ranges) = Default::default();
        let hides_type = ty.is_some_and(|ty| matches!(ty.facts.shape, Shape::Patch { .. } | Shape::MeshOutput { .. }));
        TypeLayout {
            home,
            data,
            ty,
            scope: &[],
            hides_type,
            is_shifted: false,
            categories,
            fields,
            element,
            inner,
            ranges,
        }
    }

    /// One of the same type, or of one that it holds, which keeps a scope's declarations.
    fn part(&self, data: Arc<reflect::TypeLayout>, declared: TypeRef) -> TypeLayout {
        TypeLayout { scope: self.scope, ..TypeLayout::new(self.home, data, declared) }
    }

    fn part_type(&self) -> TypeRef {
        Some(self.home.catalog.ty(self.ty?.part()?))
    }

    fn shown_type(&self) -> TypeRef {
        self.ty.filter(|_| !self.hides_type)
    }

    fn kind(&self) -> u32 {
        match (self.shown_type(), &self.data.kind) {
            (Some(ty), _) => numbers::of_shape(ty.facts.shape),
            (None, TypeKind::Struct { .. }) => numbers::STRUCT_KIND,
            (None, TypeKind::Block { kind, .. }) => numbers::of_block(*kind),
            _ => 0,
        }
    }

    fn categories(&self) -> &[Category] {
        self.categories.get_or_init(|| self.data.categories())
    }

    pub fn fields(&self) -> &[VariableLayout] {
        let catalog = self.home.catalog;
        let field = |(index, data): (usize, &reflect::VariableLayout)| {
            let name = data.name.as_deref().unwrap_or_default();
            let member = self.ty.and_then(|ty| ty.members.get(index));
            let of_scope = self.scope.get(index).filter(|it| it.is_named(name));
            let of_scope = || of_scope.or_else(|| self.scope.iter().find(|it| it.is_named(name))).copied();
            let declared = member.and_then(|it| it.declaration).map(|id| catalog.declaration(id)).or_else(of_scope);
            let variable = declared.unwrap_or_else(|| catalog.made_up(name, member.map(|it| it.ty)));
            let mut ty = TypeLayout::new(self.home, data.ty.clone(), variable.type_node());
            ty.hides_type |= variable.has_any(&["vertices", "indices", "primitives"]);
            let mut field = VariableLayout::new(data, Some(variable), ty);
            // Slang gives a field's first set as its space too.
            let sets = field.bindings.iter_mut().filter(|it| it.category == Category::Space);
            sets.filter(|_| self.ty.is_some() && !self.is_shifted).for_each(|set| set.space = set.index);
            field
        };
        let is_interface = matches!(self.data.kind, TypeKind::Struct { is_interface: true, .. });
        self.fields.get_or_init(|| self.data.fields().iter().filter(|_| !is_interface).enumerate().map(field).collect())
    }

    pub fn element(&self) -> Option<&TypeLayout> {
        let make = || match (&self.data.kind, self.ty.map(|ty| ty.facts.shape)) {
            (&TypeKind::Pointer { pointee: index, .. }, Some(Shape::Pointer { pointee })) => {
                Some(self.part(self.home.pointees.get(index)?.clone(), Some(self.home.catalog.ty(pointee))))
            }
            (&TypeKind::Matrix { columns, .. }, _) => {
                let row = self.part_type()?.inside(&format!("vector<@, {columns}>")).ok();
                Some(self.part(self.data.element()?, row))
            }
            (kind, _) => {
                let is_shifted = matches!(kind, TypeKind::Block { .. });
                Some(TypeLayout { is_shifted, ..self.part(self.data.element()?, self.part_type()) })
            }
        };
        self.element.get_or_init(|| make().map(Box::new)).as_deref()
    }

    pub fn contents(&self) -> Option<&VariableLayout> {
        let TypeKind::Block { element, .. } = &self.data.kind else { return None };
        let make = || VariableLayout::new(element, None, self.part(element.ty.clone(), self.part_type()));
        self.inner[0].get_or_init(|| Some(Box::new(make()))).as_deref()
    }

    fn container(&self) -> Option<&VariableLayout> {
        let make = |data: reflect::VariableLayout| VariableLayout::new(&data, None, self.part(data.ty.clone(), None));
        self.inner[1].get_or_init(|| self.data.container().map(make).map(Box::new)).as_deref()
    }

    pub fn counter(&self) -> Option<&VariableLayout> {
        let make = |data: reflect::VariableLayout| {
            let ty = self.home.catalog.find_type("RWStructuredBuffer<int>").ok();
            let variable = self.home.catalog.made_up("counter", ty.map(|ty| ty.id));
            Box::new(VariableLayout::new(&data, Some(variable), self.part(data.ty.clone(), ty)))
        };
        self.inner[2].get_or_init(|| self.data.counter().map(make)).as_deref()
    }

    fn size(&self, category: u32) -> Option<usize> {
        Some(self.data.size(numbers::category(category)?).map_or(numbers::UNBOUNDED, |size| size as usize))
    }

    fn alignment(&self, category: u32) -> u32 {
        if numbers::category(category) == Some(Category::Bytes) { self.data.alignment.max(1) } else { 1 }
    }

    fn element_stride(&self, category: u32) -> Option<usize> {
        match (&self.data.kind, numbers::category(category)?) {
            (TypeKind::Array { element, .. }, Category::Bytes) => Some(element.stride as usize),
            (TypeKind::Vector { component_size, .. }, Category::Bytes) => Some(*component_size as usize),
            // On Vulkan an array is one binding.
            (TypeKind::Array { .. }, Category::Descriptor) => None,
            (TypeKind::Array { .. }, _) => self.element()?.size(category),
            _ => None,
        }
    }

    fn only_category(&self) -> u32 {
        match *self.categories() {
            [] => 0,
            [only] => numbers::of_category(only),
            _ => numbers::MIXED_CATEGORY,
        }
    }
}

impl VariableLayout {
    pub fn new(data: &reflect::VariableLayout, variable: DeclarationRef, ty: TypeLayout) -> Self {
        let is_located = data.binding(Category::VaryingInput).or(data.binding(Category::VaryingOutput)).is_some();
        VariableLayout {
            variable,
            ty,
            bindings: data.bindings.clone(),
            stage: data.stage.filter(|_| is_located).map_or(0, numbers::of_stage),
            semantic: data.semantic.as_ref().map(|semantic| (c_string(&semantic.name), semantic.index)),
            image_format: data.image_format.as_deref().map_or(0, numbers::of_image_format),
        }
    }

    /// The global parameters, or an entry point's, as one variable.
    pub fn of_scope(
        home: Home,
        data: &reflect::VariableLayout,
        scope: &'static [&'static super::declarations::Declaration],
    ) -> Self {
        VariableLayout::new(data, None, TypeLayout { scope, ..TypeLayout::new(home, data.ty.clone(), None) })
    }

    /// One that only says where something starts.
    pub fn at(bindings: Vec<Binding>, like: &TypeLayout) -> Self {
        let ty = like.part(like.data.clone(), like.ty);
        VariableLayout { variable: None, ty, bindings, stage: 0, semantic: None, image_format: 0 }
    }

    /// The fields of a scope.
    pub fn parameters(&self) -> &[VariableLayout] {
        self.ty.contents().unwrap_or(self).ty.fields()
    }

    /// As in Slang, a host may ask for a descriptor by the class of register that it would have on Direct3D.
    fn binding(&self, category: u32) -> Option<&Binding> {
        let find = |category| self.bindings.iter().find(|binding| binding.category == category);
        let category = numbers::category(category)?;
        let is_alike = match self.ty.data.without_arrays().kind {
            TypeKind::Block { kind: reflect::BlockKind::Constant, .. } => {
                self.ty.ty.is_some() && category == Category::ConstantBuffer
            }
            TypeKind::Sampler { .. } => category == Category::Sampler,
            TypeKind::Texture { .. } | TypeKind::Buffer { .. } | TypeKind::AccelerationStructure => {
                category == Category::ShaderResource
            }
            _ => false,
        };
        find(category).or_else(|| find(Category::Descriptor).filter(|_| is_alike))
    }
}

exports! {
    for this: TypeLayout;
    spReflectionTypeLayout_GetType() -> TypeRef = this.shown_type();
    spReflectionTypeLayout_getKind() -> u32 = this.kind();
    spReflectionTypeLayout_GetSize(category: u32) -> usize = this.size(category)?;
    spReflectionTypeLayout_GetStride(category: u32) -> usize =
        this.size(category)?.checked_next_multiple_of(this.alignment(category) as usize).unwrap_or(numbers::UNBOUNDED);
    spReflectionTypeLayout_getAlignment(category: u32) -> u32 = this.alignment(category);
    spReflectionTypeLayout_GetFieldCount() -> u32 = this.fields().len() as u32;
    spReflectionTypeLayout_GetFieldByIndex(index: u32) -> VariableRef = this.fields().get(index as usize);
    spReflectionTypeLayout_GetExplicitCounter() -> VariableRef = this.counter();
    spReflectionTypeLayout_GetElementStride(category: u32) -> usize = this.element_stride(category)?;
    spReflectionTypeLayout_GetElementTypeLayout() -> LayoutRef = this.element();
    spReflectionTypeLayout_GetElementVarLayout() -> VariableRef = this.contents();
    spReflectionTypeLayout_getContainerVarLayout() -> VariableRef = this.container();
    spReflectionTypeLayout_GetParameterCategory() -> u32 = this.only_category();
    spReflectionTypeLayout_GetCategoryCount() -> u32 = this.categories().len() as u32;
    spReflectionTypeLayout_GetCategoryByIndex(index: u32) -> u32 =
        numbers::of_category(*this.categories().get(index as usize)?);
    spReflectionTypeLayout_GetMatrixLayoutMode() -> u32 = match this.data.kind {
        TypeKind::Matrix { order: MatrixOrder::RowMajor, .. } => 1,
        TypeKind::Matrix { .. } => 2,
        _ => 0,
    };
    // Slang itself no longer has pending data.
    spReflectionTypeLayout_getPendingDataTypeLayout() -> LayoutRef = None;
    spReflectionTypeLayout_getSpecializedTypePendingDataVarLayout() -> VariableRef = None;
}

// These answer -1 where the others answer 0.
exports! {
    spReflectionTypeLayout_getGenericParamIndex(_: LayoutRef) -> i32 = -1;
    spReflectionTypeLayout_findFieldIndexByName(this: LayoutRef, start: Text, end: Text) -> isize = {
        let is_named = |field: &reflect::VariableLayout| field.name.as_deref().map(str::as_bytes) == start.until(end);
        this.and_then(|this| this.data.fields().iter().position(is_named)).map_or(-1, |index| index as isize)
    };
}

exports! {
    for this: VariableLayout;
    spReflectionVariableLayout_GetVariable() -> DeclarationRef = this.variable;
    spReflectionVariableLayout_GetTypeLayout() -> LayoutRef = Some(&this.ty);
    spReflectionVariableLayout_GetOffset(category: u32) -> usize = this.binding(category)?.index as usize;
    spReflectionVariableLayout_GetSpace(category: u32) -> usize = this.binding(category)?.space as usize;
    spReflectionVariableLayout_GetImageFormat() -> u32 = this.image_format;
    spReflectionVariableLayout_GetSemanticName() -> *const c_char = this.semantic.as_ref()?.0.as_ptr();
    spReflectionVariableLayout_GetSemanticIndex() -> usize = this.semantic.as_ref()?.1 as usize;
    spReflectionVariableLayout_getStage() -> u32 = this.stage;
    spReflectionVariableLayout_getPendingDataLayout() -> VariableRef = None;
    spReflectionParameter_GetBindingIndex() -> u32 = this.binding(this.ty.only_category())?.index;
    spReflectionParameter_GetBindingSpace() -> u32 = this.binding(this.ty.only_category())?.space;
}
