//! Uniform parameters: their bytes and their slots.

use serde_json::{Value as Json, json};

use super::{Reflector, count_json, kind_name, set_bindings, slot, types};
use crate::ir::{BufferKind, Decoration, Field, Resource, Type, TypeId};
use crate::layout::bindings::{Scope, Source};
use crate::layout::bytes::{self, Rules};
use crate::layout::shapes::{self, Group, Shape, TypeLayout, Variable};
use crate::layout::slots::{Kind, Offsets, Slot, UNBOUNDED, Usage};

/// A type where it stands.
#[derive(Clone, Copy)]
struct Placed<'l> {
    ty: TypeId,
    layout: &'l TypeLayout,
    /// `None` for a specialisation constant, which lies in no buffer.
    rules: Option<Rules>,
    /// The product of the enclosing arrays' lengths, which the layout's usage includes on Direct3D.
    copies: u32,
}

const DATA: &TypeLayout = &TypeLayout { usage: Usage::NOTHING, shape: Shape::Data };

impl Placed<'_> {
    /// Of one element of the enclosing arrays.
    fn usage(self) -> impl Iterator<Item = (Kind, u32)> {
        self.layout.usage.kinds().map(move |(kind, count)| match count {
            UNBOUNDED if self.copies != UNBOUNDED => (kind, count),
            _ if kind.is_in_space() => (kind, (count / self.copies).max(1)),
            _ => (kind, count),
        })
    }
}

impl Reflector<'_> {
    pub(super) fn scope(&mut self, scope: &Scope) -> Vec<(Source, Json)> {
        let mut offsets = scope.rules.place_fields(&self.module.defs, &scope.loose_fields()).0.into_iter();
        let describe = |(source, variable): &(Source, Variable)| {
            let Variable { field, layout, offsets: slots } = variable;
            let rules = variable.constant_id().is_none().then_some(scope.rules);
            let offset = if variable.is_loose() { offsets.next() } else { None };
            (*source, self.variable(field, Placed { ty: field.ty, layout, rules, copies: 1 }, offset, *slots))
        };
        scope.parameters.iter().map(describe).collect()
    }

    /// `offset` is in bytes, where it has any.
    fn variable(&mut self, field: &Field, placed: Placed, offset: Option<u32>, slots: Offsets) -> Json {
        let defs = &self.module.defs;
        let mut json = types::declaration(defs, field);
        json["type"] = match &placed.layout.shape {
            Shape::Group(group) if shapes::is_bare_block(&defs.types, field) => {
                let mut block =
                    json!({ "kind": "constantBuffer", "sizes": self.sizes(Placed { rules: None, ..placed }) });
                self.group(&mut block, placed, field.ty, group);
                block
            }
            _ => self.type_layout(placed, Offsets::default()),
        };
        if field.decorations.contains(&Decoration::BareFields) {
            for path in ["/type/elementType", "/type/elementVarLayout/type"] {
                json.pointer_mut(path).and_then(Json::as_object_mut).map(|element| element.remove("name"));
            }
        }
        set_bindings(&mut json, self.bindings(placed, offset, slots));
        json
    }

    fn bindings(&self, placed: Placed, offset: Option<u32>, slots: Offsets) -> Vec<Json> {
        let defs = &self.module.defs;
        let uniform = placed.rules.zip(offset).and_then(|(rules, offset)| {
            let size = rules.footprint(defs, placed.ty).size;
            let stride = match defs.types[placed.ty] {
                Type::Vector(scalar, _) => rules.scalar_size(scalar),
                Type::Array(element, _) => rules.array_stride(defs, element),
                _ => 0,
            };
            (size > 0).then(|| json!({ "kind": "uniform", "offset": offset, "size": size, "elementStride": stride }))
        });
        placed.usage().map(|(kind, count)| slot(kind, slots[kind], count)).chain(uniform).collect()
    }

    fn sizes(&self, placed: Placed) -> Json {
        let footprint = placed.rules.map(|rules| rules.footprint(&self.module.defs, placed.ty));
        let bytes = footprint.filter(|footprint| footprint.size > 0);
        let uniform =
            bytes.map(|bytes| json!({ "kind": "uniform", "value": bytes.size, "alignment": bytes.alignment }));
        let slots = placed.usage().map(|(kind, count)| json!({ "kind": kind_name(kind), "value": count_json(count) }));
        slots.chain(uniform).collect()
    }

    /// A struct's fields have their slots counted from `base`.
    fn type_layout(&mut self, placed: Placed, base: Offsets) -> Json {
        let defs = &self.module.defs;
        let mut json = types::outline(defs, placed.ty);
        if !self.has_room() {
            return json;
        }
        json["sizes"] = self.sizes(placed);
        match defs.types[placed.ty] {
            Type::Struct(id) => {
                json["fields"] = self.fields(placed, &defs.types.structs[id].fields, base);
                types::add_attributes(defs, &mut json, &defs.types.structs[id].decorations);
            }
            Type::Array(ty, length) => {
                let layout = if let Shape::Array(element) = &placed.layout.shape { element } else { DATA };
                let count = bytes::element_count(defs, length).unwrap_or(UNBOUNDED).max(1);
                let copies =
                    if bytes::has_descriptor_sets(self.target) { 1 } else { placed.copies.saturating_mul(count) };
                json["elementType"] = self.type_layout(Placed { ty, layout, copies, ..placed }, Offsets::default());
                if let Some(stride @ 1..) = placed.rules.map(|rules| rules.array_stride(defs, ty)) {
                    json["uniformStride"] = stride.into();
                }
            }
            Type::Resource(Resource::Buffer(buffer)) => {
                let rules = Rules::buffer(self.target, &buffer);
                match &placed.layout.shape {
                    Shape::Group(group) => self.group(&mut json, placed, buffer.element, group),
                    _ if buffer.holds_one() => {
                        let (element, element_offsets) = (DATA.clone(), Offsets::default());
                        let group = Group { buffer: None, rules, owns_space: false, element, element_offsets };
                        self.group(&mut json, placed, buffer.element, &group);
                    }
                    _ if buffer.kind == BufferKind::ByteAddress => {}
                    _ => {
                        let element = Placed { ty: buffer.element, layout: DATA, rules: Some(rules), copies: 1 };
                        json["resultType"] = self.type_layout(element, Offsets::default());
                    }
                }
            }
            _ => {}
        }
        json
    }

    fn fields(&mut self, placed: Placed, fields: &[Field], base: Offsets) -> Json {
        let offsets = placed.rules.map(|rules| rules.place_fields(&self.module.defs, fields).0).unwrap_or_default();
        let describe = |(index, field): (usize, &Field)| {
            let (layout, mut slots) = match &placed.layout.shape {
                Shape::Struct(variables) => (&variables[index].layout, variables[index].offsets),
                _ => (DATA, Offsets::default()),
            };
            // The schema repeats a field's first space, where a parameter has only the index.
            slots[Kind::Space].space = slots[Kind::Space].index;
            Kind::ALL.into_iter().for_each(|kind| slots[kind].index += base[kind].index);
            self.variable(field, Placed { ty: field.ty, layout, ..placed }, offsets.get(index).copied(), slots)
        };
        fields.iter().enumerate().map(describe).collect()
    }

    fn group(&mut self, json: &mut Json, placed: Placed, ty: TypeId, group: &Group) {
        let element = Placed { ty, layout: &group.element, rules: Some(group.rules), ..placed };
        json["elementType"] = self.type_layout(element, group.element_offsets);

        let own = group.buffer.into_iter().chain(group.owns_space.then_some(Kind::Space));
        let mut container: Vec<_> = own.map(|kind| slot(kind, Slot::default(), 1)).collect();
        if !matches!(placed.layout.shape, Shape::Group(_)) {
            container = self.bindings(placed, Some(0), Offsets::default());
        }
        json["containerVarLayout"] = json!({});
        set_bindings(&mut json["containerVarLayout"], container);

        json["elementVarLayout"] = json!({ "type": self.type_layout(element, Offsets::default()) });
        set_bindings(&mut json["elementVarLayout"], self.bindings(element, Some(0), group.element_offsets));
    }
}
