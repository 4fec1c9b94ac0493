//! Gives variants their size, now that all their cases are known. Each becomes a tag and 32-bit words, laid out as
//! slangc does so that a host can write such values into buffers. A case with resources has no bytes, and keeps its
//! field.

use rustc_hash::FxHashMap;

use super::{Context, Pass};
use crate::ir::packing::Rules;
use crate::ir::{
    Builder, Decoration, Definitions, ExitKind, Field, Function, InstId, Leaves, Module, Op, Recast, Rewrite, Scalar,
    StructId, Type, TypeId, Value, find_decoration,
};
use crate::source::{Diagnostic, Diagnostics, Span};

/// Comes before layout and before any pass that may take a struct apart.
pub const PACK_VARIANTS: Pass = Pass { name: "pack_variants", run: pack_variants };

const TAG_FIELD: u32 = 1;
const FIRST_WORD_FIELD: u32 = 3;

/// Where a field of an unpacked variant has gone.
enum Home {
    Field(u32),
    Words(Leaves),
    /// No value ever holds this case.
    Nowhere,
}

struct Packed {
    /// Each field as it was, with where it has gone.
    fields: Vec<(Field, Home)>,
    words: usize,
}

struct Packer<'p> {
    /// Has every struct that was visited; `None` for one that is no variant.
    structs: FxHashMap<StructId, Option<Packed>>,
    diagnostics: &'p mut Diagnostics,
}

fn pack_variants(module: &mut Module, context: &mut Context) {
    let Module { defs, functions, .. } = module;
    let variants: Vec<_> = defs.types.structs.ids().filter(|&id| defs.types.structs[id].is_variant()).collect();
    if variants.is_empty() {
        return;
    }
    let mut packer = Packer { structs: FxHashMap::default(), diagnostics: context.diagnostics };
    variants.into_iter().for_each(|id| packer.size(defs, Type::Struct(id)));
    for (_, function) in functions.iter_mut() {
        if function.mentions(|op| matches!(op, Op::Extract(_) | Op::Insert(_))) {
            function.rewrite(defs, |builder, id| packer.access(builder, id).map_or(Rewrite::Keep, Rewrite::Replace));
        }
        packer.fill_waiting_body(function, defs);
    }
}

impl Packer<'_> {
    /// Packs the variants in `ty`, inner ones first.
    fn size(&mut self, defs: &mut Definitions, ty: Type) {
        match ty {
            Type::Array(element, _) => self.size(defs, defs.types[element]),
            Type::Struct(id) if !self.structs.contains_key(&id) => {
                self.structs.insert(id, None);
                for index in 0..defs.types.structs[id].fields.len() {
                    self.size(defs, defs.types[defs.types.structs[id].fields[index].ty]);
                }
                let declared = find_decoration!(defs.types.structs[id].decorations, Decoration::Variant(it) => *it);
                let packed = declared.map(|declared| self.pack(defs, id, declared));
                self.structs.insert(id, packed);
            }
            _ => {}
        }
    }

    fn pack(&mut self, defs: &mut Definitions, id: StructId, declared: Option<u32>) -> Packed {
        let unpacked = std::mem::take(&mut defs.types.structs[id].fields);
        let is_held = |field: &Field| find_decoration!(field.decorations, Decoration::Case(_) => ()).is_some();
        let leaves: Vec<_> = unpacked.iter().map(|it| defs.leaves(it.ty, None).filter(|_| is_held(it))).collect();
        let bytes = leaves.iter().flatten().map(|leaves| leaves.bytes).chain(declared).max().unwrap_or(0);

        let field = |name: &str, ty| Field { name: name.into(), ty, decorations: Vec::new(), span: Span::NONE };
        let reserved = field("reserved", defs.types.vector(Scalar::U32, 2));
        let mut fields = vec![reserved, field("tag", TypeId::U32), field("padding", TypeId::U32)];
        fields.extend((0..bytes.div_ceil(4)).map(|index| field(&format!("word{index}"), TypeId::U32)));
        let mut packed = Packed { fields: Vec::new(), words: bytes.div_ceil(4) as usize };

        let variant = &mut defs.types.structs[id];
        for (case, leaves) in unpacked.into_iter().zip(leaves) {
            if let Some((bytes, limit)) = leaves.as_ref().map(|it| it.bytes).zip(declared).filter(|it| it.0 > it.1) {
                let message =
                    format!("`{}` takes {bytes} bytes, and a value of `{}` holds {limit}", case.name, variant.name);
                let error = Diagnostic::error(case.span, message);
                self.diagnostics.push(error.with_label(variant.span, "raise or remove this `[anyValueSize]`"));
            }
            let home = match leaves {
                _ if packed.fields.is_empty() => Home::Field(TAG_FIELD),
                Some(leaves) => Home::Words(leaves),
                None if is_held(&case) => {
                    fields.push(field(&case.name, case.ty));
                    Home::Field(fields.len() as u32 - 1)
                }
                None => Home::Nowhere,
            };
            packed.fields.push((case, home));
        }
        variant.fields = fields;
        variant.decorations.retain(|decoration| !matches!(decoration, Decoration::Variant(_)));
        packed
    }

    fn packed(&self, ty: Type) -> Option<&Packed> {
        if let Type::Struct(id) = ty { self.structs.get(&id)?.as_ref() } else { None }
    }

    /// What an `Extract` or an `Insert` on a variant becomes.
    fn access(&self, builder: &mut Builder, inst: InstId) -> Option<Value> {
        let inst = &builder.function.insts[inst];
        let (Op::Extract(index) | Op::Insert(index)) = inst.op else { return None };
        let (whole, inserted) = (inst.args[0], inst.args.get(1).copied());
        let (case, home) = self.packed(builder.defs.types[builder.type_of(whole)])?.fields.get(index as usize)?;
        Some(match (home, inserted) {
            (&Home::Field(field), None) => builder.extract(whole, field),
            (&Home::Field(field), Some(value)) => with_fields(builder, whole, field, &[value]),
            (Home::Words(leaves), None) => {
                builder.unpack(case.ty, leaves, &mut |builder, word| builder.extract(whole, FIRST_WORD_FIELD + word))
            }
            (Home::Words(leaves), Some(value)) => {
                let words = builder.pack(value, leaves);
                with_fields(builder, whole, FIRST_WORD_FIELD, &words)
            }
            (Home::Nowhere, None) => builder.defs.undefined(case.ty),
            (Home::Nowhere, Some(_)) => whole,
        })
    }

    /// Writes the body of a function that depends on the size of a variant.
    fn fill_waiting_body(&mut self, function: &mut Function, defs: &mut Definitions) {
        let is_waiting = |it: &Decoration| matches!(it, Decoration::Recasts(_) | Decoration::Measures { .. });
        let params: Vec<_> = function.params.iter().map(|param| Value::Local(param.local)).collect();
        let (Some(position), Some(&data)) = (function.decorations.iter().position(is_waiting), params.last()) else {
            return;
        };
        let (task, result, span) = (function.decorations.remove(position), function.result, function.span);
        let mut builder = Builder { defs, region: function.body, function, span };
        let value = match task {
            Decoration::Measures { packing, is_alignment } => {
                let footprint =
                    packing.map_or(Rules::NATURAL, Rules::of).footprint(builder.defs, builder.type_of(data));
                Ok(builder
                    .defs
                    .int(Scalar::I32, if is_alignment { footprint.alignment } else { footprint.size }.into()))
            }
            Decoration::Recasts(Recast::Held) => self.holding_bytes(&mut builder, params[0], data),
            how => {
                let value = builder.recast(data, result, how == Decoration::Recasts(Recast::Bits));
                value.map_err(|problem| Diagnostic::error(span, problem))
            }
        };
        match value {
            Ok(value) => builder.exit(ExitKind::Return, &[value]),
            Err(error) => self.diagnostics.push(error),
        }
    }

    /// `createDynamicObject`: a value of the function's result type with this tag, whose words are those of `data`.
    fn holding_bytes(&self, builder: &mut Builder, tag: Value, data: Value) -> Result<Value, Diagnostic> {
        let (ty, leaves) = (builder.function.result, builder.defs.leaves(builder.type_of(data), None));
        let (Some(packed), Some(leaves)) = (self.packed(builder.defs.types[ty]), leaves) else {
            let message = "`createDynamicObject` makes a value of an interface from plain data";
            return Err(Diagnostic::error(builder.span, message));
        };
        if let Some((case, _)) = packed.fields.iter().skip(1).find(|(_, home)| matches!(home, Home::Field(_))) {
            let interface = builder.defs.types.as_struct(ty).map_or("", |variant| &variant.name);
            let message = format!(
                "`{}` is not plain data of a known size, so a `{interface}` made from bytes cannot hold it",
                case.name
            );
            return Err(Diagnostic::error(case.span, message).with_label(builder.span, "one is made here"));
        }
        let (zero, mut words) = (builder.defs.zero(ty), builder.pack(data, &leaves));
        words.truncate(packed.words);
        let filled = with_fields(builder, zero, FIRST_WORD_FIELD, &words);
        Ok(with_fields(builder, filled, TAG_FIELD, &[tag]))
    }
}

/// `whole` with `values` in the fields from `first` on.
fn with_fields(builder: &mut Builder, whole: Value, first: u32, values: &[Value]) -> Value {
    let made_from =
        builder.function.definition(whole).filter(|inst| inst.op == Op::Construct).map(|it| it.args.clone());
    let mut fields = made_from.unwrap_or_else(|| builder.components(whole));
    fields[first as usize..][..values.len()].copy_from_slice(values);
    builder.composite(&fields, builder.type_of(whole))
}
