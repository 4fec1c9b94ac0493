//! A type layout's binding ranges, descriptor sets and sub-objects.

use argotc::reflect::{self, BindingRange, DescriptorRange, RangeKind, SetRanges, TypeKind};

use super::declarations::DeclarationRef;
use super::layouts::{LayoutRef, TypeLayout, VariableLayout, VariableRef};
use crate::abi::{exports, numbers};

pub struct Ranges {
    data: reflect::Ranges,
    /// For each sub-object, its binding range and where it starts.
    objects: Vec<(usize, VariableLayout)>,
}

fn count(count: Option<u32>) -> isize {
    count.map_or(-1, |count| count as isize)
}

impl TypeLayout {
    fn ranges(&'static self) -> &'static Ranges {
        self.ranges.get_or_init(|| {
            let data = self.data.ranges();
            let objects = data.bindings.iter().enumerate().filter(|(_, range)| range.is_object);
            let start = |range: &BindingRange| Some(VariableLayout::at(range.start.clone(), self.leaf(range)?.0));
            Ranges { objects: objects.filter_map(|(index, range)| Some((index, start(range)?))).collect(), data }
        })
    }

    fn without_arrays(&'static self) -> &'static TypeLayout {
        let element = matches!(self.data.kind, TypeKind::Array { .. }).then(|| self.element()).flatten();
        element.map_or(self, TypeLayout::without_arrays)
    }

    /// What a range holds, and the field that it is.
    fn leaf(&'static self, range: &BindingRange) -> Option<(&'static TypeLayout, VariableRef)> {
        let (mut ty, mut variable) = (self.without_arrays(), None);
        for &index in &range.path {
            variable = ty.fields().get(index);
            ty = variable?.ty.without_arrays();
        }
        if range.is_counter { Some((&ty.counter()?.ty, ty.counter())) } else { Some((ty, variable)) }
    }

    fn range(&'static self, index: isize) -> Option<&'static BindingRange> {
        self.ranges().data.bindings.get(index as usize)
    }

    fn set(&'static self, index: isize) -> Option<&'static SetRanges> {
        self.ranges().data.sets.get(index as usize)
    }

    fn descriptor(&'static self, set: isize, index: isize) -> Option<&'static DescriptorRange> {
        self.set(set)?.descriptors.get(index as usize)
    }
}

exports! {
    for this: TypeLayout;
    spReflectionTypeLayout_getBindingRangeCount() -> isize = this.ranges().data.bindings.len() as isize;
    spReflectionTypeLayout_getBindingRangeType(index: isize) -> u32 = numbers::of_range(this.range(index)?.kind);
    spReflectionTypeLayout_isBindingRangeSpecializable(index: isize) -> isize =
        (this.range(index)?.kind == RangeKind::Interface).into();
    spReflectionTypeLayout_getBindingRangeBindingCount(index: isize) -> isize = count(this.range(index)?.count);
    spReflectionTypeLayout_getBindingRangeLeafTypeLayout(index: isize) -> LayoutRef =
        Some(this.leaf(this.range(index)?)?.0);
    spReflectionTypeLayout_getBindingRangeLeafVariable(index: isize) -> DeclarationRef =
        this.leaf(this.range(index)?)?.1?.variable;
    spReflectionTypeLayout_getBindingRangeImageFormat(index: isize) -> u32 =
        this.leaf(this.range(index)?)?.1?.image_format;
    spReflectionTypeLayout_getFieldBindingRangeOffset(field: isize) -> isize =
        *this.ranges().data.field_starts.get(field as usize)? as isize;
    spReflectionTypeLayout_getExplicitCounterBindingRangeOffset() -> isize = this.counter().is_some().into();
    spReflectionTypeLayout_getBindingRangeDescriptorSetIndex(index: isize) -> isize = {
        let range = this.range(index)?;
        let is_block = matches!(this.leaf(range)?.0.data.kind, TypeKind::Block { .. });
        range.descriptors.as_ref().map_or(-isize::from(is_block), |(set, _)| *set as isize)
    };
    spReflectionTypeLayout_getBindingRangeFirstDescriptorRangeIndex(index: isize) -> isize =
        this.range(index)?.descriptors.as_ref()?.1.start as isize;
    spReflectionTypeLayout_getBindingRangeDescriptorRangeCount(index: isize) -> isize =
        this.range(index)?.descriptors.as_ref()?.1.len() as isize;

    spReflectionTypeLayout_getDescriptorSetCount() -> isize = this.ranges().data.sets.len() as isize;
    spReflectionTypeLayout_getDescriptorSetSpaceOffset(set: isize) -> isize = this.set(set)?.space as isize;
    spReflectionTypeLayout_getDescriptorSetDescriptorRangeCount(set: isize) -> isize =
        this.set(set)?.descriptors.len() as isize;
    spReflectionTypeLayout_getDescriptorSetDescriptorRangeIndexOffset(set: isize, index: isize) -> isize =
        this.descriptor(set, index)?.index as isize;
    spReflectionTypeLayout_getDescriptorSetDescriptorRangeDescriptorCount(set: isize, index: isize) -> isize =
        count(this.descriptor(set, index)?.count);
    spReflectionTypeLayout_getDescriptorSetDescriptorRangeType(set: isize, index: isize) -> u32 =
        numbers::of_range(this.descriptor(set, index)?.kind);
    spReflectionTypeLayout_getDescriptorSetDescriptorRangeCategory(set: isize, index: isize) -> u32 =
        numbers::of_category(this.descriptor(set, index)?.category);

    spReflectionTypeLayout_getSubObjectRangeCount() -> isize = this.ranges().objects.len() as isize;
    spReflectionTypeLayout_getSubObjectRangeBindingRangeIndex(index: isize) -> isize =
        this.ranges().objects.get(index as usize)?.0 as isize;
    // Slang answers 0 here too, and has the space in the range's offset.
    spReflectionTypeLayout_getSubObjectRangeSpaceOffset(_: isize) -> isize = 0;
    spReflectionTypeLayout_getSubObjectRangeOffset(index: isize) -> VariableRef =
        Some(&this.ranges().objects.get(index as usize)?.1);
}
