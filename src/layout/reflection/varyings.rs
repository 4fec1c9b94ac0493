//! An entry point's varying parameters and its result.

use serde_json::{Value as Json, json};

use super::{Reflector, numbered, set_bindings, types};
use crate::ir::{EntryPoint, Field, Named, Resource, Space, Stage, Type, TypeId};
use crate::layout::slots::Slot;
use crate::layout::{Direction, Form, Port, Varying, bytes};

/// One varying in each direction that it has.
type Sides<'v> = [(Direction, &'v Varying)];

fn kind_name(direction: Direction) -> &'static str {
    if direction == Direction::Input { "varyingInput" } else { "varyingOutput" }
}

fn sizes<'k>(counts: impl IntoIterator<Item = (&'k str, u32)>) -> Json {
    let taken = counts.into_iter().filter(|&(_, count)| count > 0);
    taken.map(|(kind, count)| json!({ "kind": kind, "value": count })).collect()
}

impl Reflector<'_> {
    pub(super) fn varying_parameter(&mut self, entry: &EntryPoint, ports: &[Port], index: usize) -> Json {
        let (defs, function) = (&self.module.defs, &self.module.functions[entry.function]);
        let local = &function.locals[function.params[index].local];
        let pointee = defs.types.as_pointer(local.ty).filter(|&(space, _)| space != Space::Device).map(|(_, ty)| ty);
        let ty = pointee.unwrap_or(local.ty);
        let ports = ports.iter().filter(|port| port.parameter == Some(index));
        let sides: Vec<_> = ports.map(|port| (port.direction, &port.varying)).collect();
        let mut json = if sides.is_empty() {
            let kind = match entry.stage {
                Stage::Callable => "callablePayload",
                Stage::AnyHit | Stage::ClosestHit if pointee.is_none() => "hitAttributes",
                _ => "rayPayload",
            };
            self.block(kind, ty, 0).0
        } else {
            self.varying(entry.stage, &sides)
        };
        if sides.first().is_some_and(|(_, varying)| varying.field.ty != ty) {
            let mut outer = types::outline(defs, ty);
            outer["sizes"] = json["type"]["sizes"].clone();
            outer["elementType"] = json["type"].take();
            if matches!(defs.types[ty], Type::Resource(Resource::Stream { .. })) {
                outer["containerVarLayout"] = json!({});
                outer["elementVarLayout"] = json!({ "type": { "kind": "None", "sizes": [] } });
            }
            json["type"] = outer;
        }
        json["name"] = local.name.as_deref().into();
        json
    }

    pub(super) fn port(&mut self, stage: Stage, port: &Port) -> Json {
        self.varying(stage, &[(port.direction, &port.varying)])
    }

    fn varying(&mut self, stage: Stage, sides: &Sides) -> Json {
        let varying = sides[0].1;
        let mut json = json!({ "type": self.varying_type(stage, sides, varying.field.ty, 1) });
        let located = sides.iter().filter(|(_, varying)| varying.location_count > 0);
        let bindings: Vec<_> = located
            .map(|&(side, varying)| {
                numbered(kind_name(side), Slot { index: varying.location, space: 0 }, varying.location_count)
            })
            .collect();
        if !bindings.is_empty() {
            json["stage"] = stage.name().into();
        }
        set_bindings(&mut json, bindings);
        if let Some((name, index)) = &varying.semantic {
            json["semanticName"] = name.to_uppercase().into();
            if *index > 0 {
                json["semanticIndex"] = (*index).into();
            }
        }
        json
    }

    /// `ty` is the varying's own, or one of `copies` elements of it.
    fn varying_type(&mut self, stage: Stage, sides: &Sides, ty: TypeId, copies: u32) -> Json {
        let defs = &self.module.defs;
        let mut json = types::outline(defs, ty);
        json["sizes"] = sizes(sides.iter().map(|&(side, varying)| (kind_name(side), varying.location_count / copies)));
        if let Type::Array(element, length) = defs.types[ty] {
            let count = bytes::element_count(defs, length).unwrap_or(1).max(1);
            json["elementType"] = self.varying_type(stage, sides, element, copies.saturating_mul(count));
        } else if let Form::Fields(fields) = &sides[0].1.form {
            let describe = |(index, field): (usize, &Varying)| {
                let parts = sides.iter().filter_map(|&(side, varying)| match &varying.form {
                    Form::Fields(fields) => Some((side, fields.get(index)?)),
                    _ => None,
                });
                let mut json = self.varying(stage, &parts.collect::<Vec<_>>());
                json["name"] = (*field.field.name).into();
                json
            };
            json["fields"] = fields.iter().enumerate().map(describe).collect();
        }
        json
    }

    /// A payload or attributes, in which the schema numbers each vector. Also gives how many there are.
    fn block(&mut self, kind: &str, ty: TypeId, index: u32) -> (Json, u32) {
        let defs = &self.module.defs;
        let mut layout = types::outline(defs, ty);
        let mut count = 0u32;
        match defs.types[ty] {
            _ if !self.has_room() => {}
            Type::Struct(id) => {
                let describe = |field: &Field| {
                    let (mut json, taken) = self.block(kind, field.ty, count);
                    json["name"] = (*field.name).into();
                    count = count.saturating_add(taken);
                    json
                };
                layout["fields"] = defs.types.structs[id].fields.iter().map(describe).collect();
            }
            Type::Array(element, length) => {
                let (mut element, taken) = self.block(kind, element, 0);
                layout["elementType"] = element["type"].take();
                count = taken.saturating_mul(bytes::element_count(defs, length).unwrap_or(0));
            }
            Type::Matrix { rows, columns, order, .. } => count = order.vectors(rows, columns).0.into(),
            _ => count = 1,
        }
        layout["sizes"] = sizes([(kind, count)]);
        (json!({ "type": layout, "binding": numbered(kind, Slot { index, space: 0 }, count) }), count)
    }
}
