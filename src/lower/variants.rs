//! Interface values as IR variants: a tag, and a case for each type that is put into one. Cases are added as lowering
//! meets those types, and a later pass gives each variant its size. The type that an interface value holds has the same
//! variant as the interface, and each of its associated types has one with the same tags.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Lowerer;
use crate::ir::{Decoration, Decorations, Field, Function, Op, Scalar, Type, TypeId, Value};
use crate::link::LinkedConformance;
use crate::model::{DeclRef, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::attributes::AttributeKind;

const TAG_FIELD: u32 = 0;

/// These end a generic type that puts a wrapper of itself into an interface value.
const MAX_HELD_DEPTH: u32 = 32;
const MAX_HELD_TYPES: usize = 50_000;

#[derive(Default)]
pub struct Variants {
    families: FxHashMap<Ty, Family>,
    /// Every type that has a variant.
    declared: Vec<Ty>,
    /// By the variant's type, and the type that implements its interface.
    fields: FxHashMap<(Ty, Ty), u32>,
    /// Each interface that `createDynamicObject` makes a value of, and where.
    pub made_from_bytes: Vec<(Ty, Span)>,
}

/// The types that implement one interface.
#[derive(Default)]
struct Family {
    /// Those that some value may hold.
    held: IndexSet<Ty, FxBuildHasher>,
    /// Also of those that values are only tested for.
    tags: FxHashMap<Ty, u32>,
    taken: FxHashSet<u32>,
    next_tag: u32,
}

impl Variants {
    /// A type that is linked with a number keeps it as its tag.
    pub fn new(conformances: &[LinkedConformance]) -> Self {
        let mut variants = Variants::default();
        for linked in conformances {
            let family = variants.families.entry(linked.interface).or_default();
            family.held.insert(linked.ty);
            family.taken.extend(linked.id);
            linked.id.into_iter().for_each(|id| _ = family.tags.entry(linked.ty).or_insert(id));
        }
        conformances.iter().for_each(|linked| _ = variants.tag(linked.interface, linked.ty));
        variants
    }

    /// The others count up from 0, past the numbers that are taken.
    pub fn tag(&mut self, interface: Ty, owner: Ty) -> u32 {
        let Family { tags, taken, next_tag, .. } = self.families.entry(interface).or_default();
        *tags.entry(owner).or_insert_with(|| {
            let tag = (*next_tag..).find(|tag| !taken.contains(tag)).unwrap_or(0);
            *next_tag = tag + 1;
            tag
        })
    }

    /// How many types the values of `interface` are so far known to hold.
    pub fn count(&self, interface: Ty) -> usize {
        self.families.get(&interface).map_or(0, |family| family.held.len())
    }

    pub fn held(&self, interface: Ty, index: usize) -> Option<Ty> {
        self.families.get(&interface)?.held.get_index(index).copied()
    }
}

impl<'a> Lowerer<'_, 'a> {
    /// Whether values of this concrete type carry their own type with them.
    pub(super) fn is_variant(&self, ty: Ty) -> bool {
        self.model.is_interface(ty) || matches!(self.model.kind(ty), TyKind::Opened(..) | TyKind::Associated(_))
    }

    /// The interface or opened type that a variant's type starts from: `x.This` for `x.Element.Key`.
    pub(super) fn variant_root(&self, ty: Ty) -> Ty {
        match self.model.kind(ty) {
            TyKind::Associated(DeclRef { args: [.., this], .. }) => self.variant_root(*this),
            _ => ty,
        }
    }

    pub(super) fn interface_of(&self, ty: Ty) -> Ty {
        self.model.erased(self.variant_root(ty))
    }

    /// What a value of the variant type `ty` is where `owner` implements its interface.
    fn held_by(&mut self, ty: Ty, owner: Ty) -> Ty {
        let TyKind::Associated(member @ DeclRef { args: [around @ .., this], .. }) = self.model.kind(ty) else {
            return owner;
        };
        let args = [around, &[self.held_by(*this, owner)]].concat();
        self.model.associated(DeclRef { args: self.model.alloc_slice(&args), ..member })
    }

    /// The fields and decorations that a variant starts with.
    pub(super) fn new_variant(&mut self, ty: Ty) -> (Vec<Field>, Decorations) {
        self.variants.declared.push(ty);
        let size = self.model.as_named(ty).and_then(|named| {
            let attribute = self.model.attribute(named.decl, AttributeKind::AnyValueSize)?;
            self.count(&attribute.args[0], named.args)
        });
        let tag = Field { name: "tag".into(), ty: TypeId::U32, decorations: Vec::new(), span: Span::NONE };
        (vec![tag], vec![Decoration::Variant(size)])
    }

    pub(super) fn declaration_span(&self, ty: Ty) -> Span {
        self.model.as_named(ty).map_or(self.code.span, |named| self.model.decl(named.decl).span)
    }

    /// The field of the variant type `ty` for `owner`. `None` after an error.
    fn case(&mut self, ty: Ty, owner: Ty) -> Option<u32> {
        let (variant, ty) = (self.ir_type(ty), self.representative(ty));
        if let Some(&known) = self.variants.fields.get(&(ty, owner)) {
            return Some(known);
        }
        let Type::Struct(id) = self.module.defs.types[variant] else { return None };
        let held = self.held_by(ty, owner);
        let stored = if held == Ty::VOID { self.model.tuple(&[]) } else { held };
        let (lowered, span) = (self.ir_type(stored), self.declaration_span(held));
        if self.module.defs.types.contains(lowered, &|part| *part == Type::Struct(id)) {
            let name = self.model.show(ty);
            let message = format!("a `{name}` may hold another `{name}`, so it has no size; use a pointer or an index");
            self.error_at(span, message);
            return None;
        }
        let fields = &mut self.module.defs.types.structs[id].fields;
        fields.push(Field { name: self.model.show(held).into(), ty: lowered, decorations: Vec::new(), span });
        Some(*self.variants.fields.entry((ty, owner)).or_insert(fields.len() as u32 - 1))
    }

    /// Gives each variant a case for every type that its interface's values may hold.
    pub(super) fn complete_variants(&mut self) {
        let mut next = 0;
        while let Some(&ty) = self.variants.declared.get(next) {
            let (interface, variant) = (self.interface_of(ty), self.ir_type(ty));
            for index in 0..self.variants.count(interface) {
                let owner = self.variants.families[&interface].held[index];
                if let (Some(case), Type::Struct(id)) = (self.case(ty, owner), self.module.defs.types[variant]) {
                    let decoration = Decoration::Case(self.variants.tag(interface, owner));
                    self.module.defs.types.structs[id].fields[case as usize].decorations.push(decoration);
                }
            }
            next += 1;
        }
        for (interface, span) in std::mem::take(&mut self.variants.made_from_bytes) {
            if self.variants.count(interface) == 0 {
                self.report_no_implementer(interface, span);
            }
        }
    }

    pub(super) fn tag_of(&mut self, variant: Value) -> Value {
        let is_whole = self.module.defs.types.part_count(self.type_of(variant)).is_some();
        if is_whole { self.build().extract(variant, TAG_FIELD) } else { self.module.defs.int(Scalar::U32, 0) }
    }

    pub(super) fn tag_value(&mut self, interface: Ty, owner: Ty) -> Value {
        self.module.defs.int(Scalar::U32, self.variants.tag(interface, owner).into())
    }

    /// A value of the variant type `ty`, where `owner` implements its interface.
    pub(super) fn wrap(&mut self, value: Value, ty: Ty, owner: Ty) -> Value {
        let (interface, lowered) = (self.interface_of(ty), self.ir_type(ty));
        let zero = self.module.defs.zero(lowered);
        if self.model.depth(owner) > MAX_HELD_DEPTH || self.variants.count(interface) >= MAX_HELD_TYPES {
            let message = "interface values hold ever more types; does a generic type wrap itself?";
            self.error_at(self.declaration_span(owner), message);
            return zero;
        }
        let Some(case) = self.case(ty, owner) else { return zero };
        self.variants.families.entry(interface).or_default().held.insert(owner);
        let (value, tag) = (self.storable(value), self.tag_value(interface, owner));
        let filled = if self.type_of(value) == TypeId::VOID { zero } else { self.build().insert(zero, case, value) };
        self.build().insert(filled, TAG_FIELD, tag)
    }

    /// The reverse of [`Self::wrap`]. The result is undefined if the variant holds something else.
    pub(super) fn unwrap(&mut self, variant: Value, ty: Ty, owner: Ty) -> Value {
        let held = self.held_by(ty, owner);
        let held = self.ir_type(held);
        match self.case(ty, owner).filter(|_| held != TypeId::VOID && !self.has_failed()) {
            Some(case) => self.build().extract(variant, case),
            None => self.module.defs.undefined(held),
        }
    }

    pub(super) fn holds_variant(&self, ty: TypeId) -> bool {
        let types = &self.module.defs.types;
        !self.variants.declared.is_empty()
            && types.contains(ty, &|part| matches!(*part, Type::Struct(id) if types.structs[id].is_variant()))
    }

    /// Calls a function whose body is written once variants have their sizes. `task` says what it is to do.
    pub(super) fn once_sized(&mut self, task: Decoration, args: &[Value], result: TypeId) -> Value {
        let mut function = Function::new("sized".into(), result, self.code.span);
        function.decorations = vec![task, Decoration::ForceInline];
        args.iter().for_each(|&arg| _ = function.add_param(self.type_of(arg), None, Vec::new(), self.code.span));
        let function = self.module.functions.push(function);
        self.build().value(Op::Call(function), args, result)
    }

    pub(super) fn report_no_implementer(&mut self, interface: Ty, span: Span) {
        let name = self.model.show(interface);
        let error = Diagnostic::error(span, format!("no type is known that this `{name}` could hold"));
        let advice = format!("give it a value, mark a struct `export`, or pass `-conformance Type:{name}=0`");
        self.diagnostics.push(error.with_note(advice));
    }
}
