//! Other views of the same layout, as Slang's interface offers them: a scope as one variable, a block's contents
//! counted from the block, and the parts of what has no fields.

use std::sync::Arc;

use super::{
    Access, Binding, BlockKind, BufferKind, Category, EntryPoint, Reflection, ScalarType, Size, Stage, TypeKind,
    TypeLayout, UniformBuffer, VariableLayout,
};

impl Reflection {
    /// The global parameters as the fields of one struct, in a block if any is plain data.
    pub fn scope(&self) -> VariableLayout {
        let bindings = Vec::from_iter(self.uniform_buffer.map(|buffer| buffer.binding));
        VariableLayout::unnamed(scope_type(self.parameters.clone(), Vec::new(), self.uniform_buffer), bindings)
    }

    /// Whether an entry point's code may use a slot. Where there is no list of [descriptors](Self::descriptors), to use
    /// one part of a parameter is to use them all. `None` for a category that is no resource's.
    pub fn uses_slot(&self, entry: usize, category: Category, space: u32, index: u32) -> Option<bool> {
        use Category::{ConstantBuffer, Descriptor, Sampler, ShaderResource, Space, Specialization, UnorderedAccess};
        let own = self.entry_points.get(entry)?;
        match category {
            Descriptor if !self.descriptors.is_empty() => {
                let mut bound = self.descriptors.iter().filter(|it| it.slot == Some((space, index)));
                return Some(bound.any(|it| it.users.contains(&entry)));
            }
            Descriptor | ConstantBuffer | ShaderResource | UnorderedAccess | Sampler | Specialization => {}
            _ => return None,
        }
        let holds = |it: &Binding, wanted: u32| wanted >= it.index && it.count.is_none_or(|n| wanted - it.index < n);
        let covers = |it: &Binding| match it.category {
            Category::Bytes => self.uniform_buffer.is_some_and(|buffer| {
                (buffer.binding.category, buffer.binding.space, buffer.binding.index) == (category, space, index)
            }),
            Space => holds(it, space) && category != Specialization,
            _ => it.category == category && it.space == space && holds(it, index),
        };
        let used = self.parameters.iter().zip(&own.uses_parameter).filter(|(_, is_used)| **is_used);
        Some(used.flat_map(|(parameter, _)| &parameter.bindings).chain(&own.scope().bindings).any(covers))
    }
}

impl EntryPoint {
    /// Its parameters as the fields of one struct, in a block if any uniform one is plain data.
    pub fn scope(&self) -> VariableLayout {
        let mut fields = self.parameters.clone();
        if self.stage == Stage::Geometry {
            fields.iter_mut().for_each(count_each_vertex);
        }
        let mut sizes = Vec::new();
        for field in fields.iter_mut().filter(|field| field.stage.is_none()) {
            for own in field.bindings.iter_mut().filter(|own| own.category != Category::Bytes) {
                let is_after_buffer = self.uniform_buffer.is_some_and(|it| it.binding.category == own.category);
                own.index = own.index.saturating_sub(is_after_buffer.into());
                add_size(&mut sizes, Size { category: own.category, count: own.count });
            }
        }
        let mut ty = scope_type(fields, sizes, self.uniform_buffer);
        if let TypeKind::Block { container, element, .. } = &mut Arc::make_mut(&mut ty).kind {
            let shared = element.bindings.iter_mut().filter(|own| own.category == container[0].category);
            shared.for_each(|own| own.index = 1);
        }
        let placed = |size: &Size| {
            let base = self.parameter_base.iter().find(|base| base.category == size.category);
            Binding { count: size.count, ..base.copied().unwrap_or(at_start(size)) }
        };
        let bindings = ty.sizes.iter().map(placed).collect();
        VariableLayout::unnamed(ty, bindings)
    }
}

/// Slang counts the locations of a geometry shader's input once for each vertex.
fn count_each_vertex(parameter: &mut VariableLayout) {
    if let TypeKind::Array { element, count: Some(vertices) } = &parameter.ty.kind {
        let each = |size: &Size| Size { count: size.count.map(|count| count * vertices), ..*size };
        let sizes = element.sizes.iter().map(each).collect();
        Arc::make_mut(&mut parameter.ty).sizes = sizes;
    }
}

fn at_start(size: &Size) -> Binding {
    Binding { category: size.category, index: 0, space: 0, count: size.count }
}

fn add_size(sizes: &mut Vec<Size>, more: Size) {
    match sizes.iter_mut().find(|size| size.category == more.category) {
        Some(size) => size.count = size.count.zip(more.count).map(|(a, b)| a.saturating_add(b)),
        None => sizes.push(more),
    }
}

fn scope_type(fields: Vec<VariableLayout>, mut sizes: Vec<Size>, buffer: Option<UniformBuffer>) -> Arc<TypeLayout> {
    let kind = TypeKind::Struct { name: None, id: usize::MAX, fields, attributes: Vec::new(), is_interface: false };
    let Some(UniformBuffer { binding, size, .. }) = buffer else {
        return Arc::new(TypeLayout { kind, sizes, alignment: 1, stride: 0 });
    };
    let own = Size { category: binding.category, count: Some(1) };
    let mut all = vec![own];
    sizes.iter().for_each(|&size| add_size(&mut all, size));
    sizes.push(Size { category: Category::Bytes, count: Some(size) });
    let bindings = sizes.iter().map(at_start).collect();
    let element = VariableLayout::unnamed(Arc::new(TypeLayout { kind, sizes, alignment: 1, stride: size }), bindings);
    let kind = TypeKind::Block { kind: BlockKind::Constant, container: vec![at_start(&own)], element: element.into() };
    Arc::new(TypeLayout { kind, sizes: all, alignment: 1, stride: 0 })
}

impl TypeLayout {
    /// The categories of [`Self::sizes`], in the order in which Slang lists them.
    pub fn categories(&self) -> Vec<Category> {
        let mut order = Vec::new();
        self.add_categories(&mut order);
        let mut own: Vec<_> = self.sizes.iter().map(|size| size.category).collect();
        own.sort_by_key(|own| order.iter().position(|it| it == own).unwrap_or(usize::MAX));
        own
    }

    fn add_categories(&self, order: &mut Vec<Category>) {
        match &self.kind {
            _ if self.sizes.len() < 2 => order.extend(self.sizes.iter().map(|size| size.category)),
            TypeKind::Struct { is_interface: false, fields, .. } => {
                let all = fields.iter().flat_map(|field| field.ty.categories());
                order.extend(all.filter(|&it| it != Category::Bytes));
            }
            TypeKind::Struct { .. } => order.push(Category::Bytes),
            TypeKind::Array { element, .. } => order.extend([Category::Bytes].into_iter().chain(element.categories())),
            TypeKind::Block { container, element, .. } => {
                order.extend(container.iter().map(|it| it.category).chain(element.ty.categories()));
            }
            _ => {}
        }
    }

    /// Of a block: what its own buffer and set take.
    pub fn container(&self) -> Option<VariableLayout> {
        let TypeKind::Block { container, .. } = &self.kind else { return None };
        let sizes = container.iter().map(|it| Size { category: it.category, count: it.count }).collect();
        let ty = TypeLayout { kind: TypeKind::Opaque, sizes, alignment: 1, stride: 0 };
        Some(VariableLayout::unnamed(Arc::new(ty), container.clone()))
    }

    /// Of an append or consume buffer: the buffer that counts its elements.
    pub fn counter(&self) -> Option<VariableLayout> {
        let (TypeKind::Buffer { .. }, &[Size { category, count: Some(2) }]) = (&self.kind, &self.sizes[..]) else {
            return None;
        };
        let element = Some(plain(TypeKind::Scalar(ScalarType::I32), 4, 4));
        let kind = TypeKind::Buffer { kind: BufferKind::Structured, access: Access::ReadWrite, element };
        let size = Size { category, count: Some(1) };
        let ty = Arc::new(TypeLayout { kind, sizes: vec![size], alignment: 1, stride: 0 });
        let counter = VariableLayout::unnamed(ty, vec![Binding { index: 1, ..at_start(&size) }]);
        Some(VariableLayout { name: Some("counter".into()), ..counter })
    }

    /// What an array, a vector, a matrix, a buffer or a stream holds. For a block it is the contents, with the fields'
    /// bindings counted from the block's.
    pub fn element(&self) -> Option<Arc<TypeLayout>> {
        Some(match &self.kind {
            TypeKind::Array { element, .. } | TypeKind::Stream { element } => element.clone(),
            TypeKind::Buffer { element, .. } => element.clone()?,
            TypeKind::Block { element, .. } => shifted(element),
            &TypeKind::Vector { scalar, component_size, .. } => {
                plain(TypeKind::Scalar(scalar), component_size, component_size)
            }
            &TypeKind::Matrix { scalar, columns: count, component_size, .. } => {
                let (kind, size) = (TypeKind::Vector { scalar, count, component_size }, count * component_size);
                let alignment = if self.alignment > component_size { size.next_power_of_two() } else { component_size };
                let mut row = plain(kind, size, alignment);
                let others = self.sizes.iter().filter(|it| it.category != Category::Bytes);
                Arc::make_mut(&mut row).sizes.extend(others.map(|&size| Size { count: Some(1), ..size }));
                row
            }
            _ => return None,
        })
    }
}

fn plain(kind: TypeKind, size: u32, alignment: u32) -> Arc<TypeLayout> {
    let sizes = Vec::from_iter((size > 0).then_some(Size { category: Category::Bytes, count: Some(size) }));
    let alignment = alignment.max(1);
    Arc::new(TypeLayout { kind, sizes, alignment, stride: size.next_multiple_of(alignment) })
}

fn shifted(contents: &VariableLayout) -> Arc<TypeLayout> {
    let mut ty = contents.ty.clone();
    if contents.bindings.iter().any(|it| it.index > 0)
        && let TypeKind::Struct { fields, .. } = &mut Arc::make_mut(&mut ty).kind
    {
        for own in fields.iter_mut().flat_map(|field| &mut field.bindings) {
            own.index += contents.binding(own.category).map_or(0, |base| base.index);
        }
    }
    ty
}
