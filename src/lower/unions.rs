//! How interface values are stored: a number for the type held, and that type's bytes in words. The layout is slangc's,
//! so that a host can write such values into buffers. A type with resources has no bytes, and gets a field of its own.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::words::Leaves;
use crate::ir::{Field, Scalar, TypeId, Value};
use crate::model::{DeclRef, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::attributes::AttributeKind;

const TAG_FIELD: u32 = 1;
const FIRST_WORD_FIELD: u32 = 3;

pub struct Unions {
    /// Each interface with a type that its values may hold.
    pub implementers: IndexSet<(Ty, Ty)>,
    /// How many of those were known when this round began; only they have a place in a union.
    pub settled: usize,
    known: FxHashMap<Ty, Rc<Union>>,
}

pub struct Union {
    pub variants: Vec<Variant>,
    words: u32,
}

pub struct Variant {
    /// The type that implements the interface.
    pub owner: Ty,
    /// The owner itself, or its associated type.
    pub held: Ty,
    pub tag: u32,
    storage: Storage,
}

enum Storage {
    Words(Leaves),
    Field(u32),
}

impl Unions {
    pub fn new(implementers: IndexSet<(Ty, Ty)>) -> Self {
        Unions { settled: implementers.len(), implementers, known: FxHashMap::default() }
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// Whether values of this concrete type carry their own type with them.
    pub(super) fn is_union(&self, ty: Ty) -> bool {
        self.checker.is_interface(ty) || matches!(self.checker.types[ty], TyKind::Opened(..) | TyKind::Associated(_))
    }

    /// The interface or opened type that a union type starts from: `x.This` for `x.Element.Key`.
    pub(super) fn union_root(&self, ty: Ty) -> Ty {
        match self.checker.types[ty] {
            TyKind::Associated(DeclRef { args: [.., this], .. }) => self.union_root(*this),
            _ => ty,
        }
    }

    pub(super) fn interface_of(&self, ty: Ty) -> Ty {
        let root = self.union_root(ty);
        if let TyKind::Opened(interface, _) = self.checker.types[root] { interface } else { root }
    }

    fn held_by(&mut self, ty: Ty, owner: Ty) -> Ty {
        let TyKind::Associated(member @ DeclRef { args: [around @ .., this], .. }) = self.checker.types[ty] else {
            return owner;
        };
        let args = [around, &[self.held_by(*this, owner)]].concat();
        self.checker.associated(DeclRef { args: self.checker.alloc_slice(&args), ..member })
    }

    pub(super) fn union(&mut self, ty: Ty) -> Rc<Union> {
        self.ir_type(ty);
        let ty = self.representative(ty);
        self.unions.known.get(&ty).cloned().unwrap_or_else(|| Rc::new(Union { variants: Vec::new(), words: 0 }))
    }

    pub(super) fn union_fields(&mut self, ty: Ty) -> Vec<Field> {
        let interface = self.interface_of(ty);
        let declared = self.declared_size(interface).filter(|_| ty == interface);
        let (mut variants, mut own_fields, mut bytes) = (Vec::new(), Vec::new(), declared.unwrap_or(0));
        for (owner, tag) in self.tagged_implementers(interface) {
            let held = self.held_by(ty, owner);
            let stored = if held == Ty::VOID { self.checker.types.tuple(&[]) } else { held };
            let lowered = self.ir_type(stored);
            let is_plain = !self.checker.contains(held, &|checker, part| checker.intrinsic_of(part).is_some());
            let storage = self.leaves(lowered).filter(|_| is_plain).map(Storage::Words).unwrap_or_else(|| {
                own_fields.push((self.checker.show(held), lowered));
                Storage::Field(own_fields.len() as u32 - 1)
            });
            if let Storage::Words(leaves) = &storage {
                if let Some(limit) = declared.filter(|&limit| leaves.bytes > limit) {
                    let (span, name) = (self.declaration_span(held), self.checker.show(held));
                    let error = Diagnostic::error(
                        span,
                        format!(
                            "`{name}` takes {} bytes, and a value of `{}` holds {limit}",
                            leaves.bytes,
                            self.checker.show(ty)
                        ),
                    );
                    self.diagnostics
                        .push(error.with_label(self.declaration_span(ty), "raise or remove this `[anyValueSize]`"));
                }
                bytes = bytes.max(leaves.bytes);
            }
            variants.push(Variant { owner, held, tag, storage });
        }
        let words = bytes.div_ceil(4);
        self.unions.known.insert(ty, Rc::new(Union { variants, words }));
        let header = [
            ("reserved".into(), self.module.defs.types.vector(Scalar::U32, 2)),
            ("tag".into(), TypeId::U32),
            ("padding".into(), TypeId::U32),
        ];
        let all =
            header.into_iter().chain((0..words).map(|index| (format!("word{index}"), TypeId::U32))).chain(own_fields);
        all.map(|(name, ty): (String, _)| Field { name: name.into(), ty, decorations: Vec::new(), span: Span::NONE })
            .collect()
    }

    pub(super) fn declaration_span(&self, ty: Ty) -> Span {
        self.checker.types.as_named(ty).map_or(self.code.span, |named| self.checker.decls[named.decl].span)
    }

    fn declared_size(&mut self, interface: Ty) -> Option<u32> {
        let named = self.checker.types.as_named(interface)?;
        let attribute = self.checker.attribute(named.decl, AttributeKind::AnyValueSize)?;
        self.count(&attribute.args[0], named.args)
    }

    /// Those linked with a number keep it; the rest count up from 0 past the numbers taken.
    fn tagged_implementers(&self, interface: Ty) -> Vec<(Ty, u32)> {
        let linked = || self.program.conformances.iter().filter(|linked| linked.interface == interface);
        let mut free = (0..).filter(|&tag| linked().all(|linked| linked.id != Some(tag)));
        let owners = self.unions.implementers.iter().take(self.unions.settled).filter(|pair| pair.0 == interface);
        owners
            .map(|&(_, owner)| {
                (
                    owner,
                    linked()
                        .find(|linked| linked.ty == owner)
                        .and_then(|linked| linked.id)
                        .or_else(|| free.next())
                        .unwrap_or(0),
                )
            })
            .collect()
    }

    pub(super) fn tag_of(&mut self, boxed: Value) -> Value {
        let is_whole = self.module.defs.types.part_count(self.type_of(boxed)).is_some();
        if is_whole { self.build().extract(boxed, TAG_FIELD) } else { self.module.defs.int(Scalar::U32, 0) }
    }

    pub(super) fn with_tag(&mut self, boxed: Value, tag: Value) -> Value {
        self.build().insert(boxed, TAG_FIELD, tag)
    }

    /// A value of the union type `ty` for `owner`.
    pub(super) fn box_value(&mut self, value: Value, ty: Ty, owner: Ty) -> Value {
        self.unions.implementers.insert((self.interface_of(ty), owner));
        let (union, lowered) = (self.union(ty), self.ir_type(ty));
        let zero = self.module.defs.zero(lowered);
        // A type that is new this round has no place yet, and there will be another round.
        let Some(variant) = union.variants.iter().find(|variant| variant.owner == owner) else { return zero };
        let mut fields = self.parts(zero);
        fields[TAG_FIELD as usize] = self.module.defs.int(Scalar::U32, variant.tag.into());
        let (first, stored) = match &variant.storage {
            Storage::Words(leaves) => (FIRST_WORD_FIELD, self.pack(value, leaves)),
            Storage::Field(index) => (FIRST_WORD_FIELD + union.words + index, vec![value]),
        };
        fields[first as usize..][..stored.len()].copy_from_slice(&stored);
        self.construct(&fields, lowered)
    }

    pub(super) fn unbox_value(&mut self, boxed: Value, ty: Ty, owner: Ty) -> Value {
        let (union, held) = (self.union(ty), self.held_by(ty, owner));
        let held = self.ir_type(held);
        match union.variants.iter().find(|variant| variant.owner == owner).map(|variant| &variant.storage) {
            _ if held == TypeId::VOID => self.module.defs.undefined(held),
            Some(Storage::Words(leaves)) => self
                .unpack(held, leaves, &mut |lowerer, index| lowerer.build().extract(boxed, FIRST_WORD_FIELD + index)),
            Some(Storage::Field(index)) => self.build().extract(boxed, FIRST_WORD_FIELD + union.words + index),
            None => self.module.defs.undefined(held),
        }
    }

    /// `createDynamicObject<I>(tag, data)`
    pub(super) fn dynamic_object(&mut self, tag: Value, data: Value, interface: Ty) -> Value {
        let (union, lowered) = (self.union(interface), self.ir_type(interface));
        let Some(leaves) = self.leaves(self.type_of(data)).filter(|_| self.is_union(interface)) else {
            return self.fail(lowered, "`createDynamicObject` makes a value of an interface from plain data");
        };
        if union.variants.is_empty() {
            return self.no_implementer(interface, lowered);
        }
        for variant in union.variants.iter().filter(|variant| matches!(variant.storage, Storage::Field(_))) {
            let (held, interface) = (self.checker.show(variant.held), self.checker.show(interface));
            let message = format!(
                "`{held}` is not plain data of a known size, so a `{interface}` made from bytes cannot hold it"
            );
            let error = Diagnostic::error(self.declaration_span(variant.held), message);
            self.diagnostics.push(error.with_label(self.code.span, "one is made here"));
        }
        let zero = self.module.defs.zero(lowered);
        let (mut fields, words) = (self.parts(zero), self.pack(data, &leaves));
        fields[TAG_FIELD as usize] = tag;
        fields[FIRST_WORD_FIELD as usize..].iter_mut().zip(words).for_each(|(field, word)| *field = word);
        self.construct(&fields, lowered)
    }

    pub(super) fn no_implementer(&mut self, ty: Ty, result: TypeId) -> Value {
        let name = self.checker.show(self.interface_of(ty));
        let error = Diagnostic::error(self.code.span, format!("no type is known that this `{name}` could hold"));
        self.diagnostics.push(
            error.with_note(format!("give it a value, mark a struct `export`, or pass `-conformance Type:{name}=0`")),
        );
        self.module.defs.undefined(result)
    }
}
