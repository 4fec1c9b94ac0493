//! Structs, arrays and tuples from their parts, and what they are by default.

use super::Lowerer;
use super::dispatch::Action;
use super::places::{Place, Step};
use crate::ir::{Scalar, TypeId, Value};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclRef, Kind, Ty, TyKind};

/// An array with more elements left to their default is zeroed and then filled in, not listed in full.
const MAX_LISTED_DEFAULTS: usize = 1 << 12;
/// More elements than this that each need code to make are made in a loop.
const MAX_LISTED_CALLS: usize = 8;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn has_defaults(&mut self, ty: Ty) -> bool {
        if ty.as_scalar().is_some() {
            return false;
        }
        *self
            .has_defaults
            .entry(ty)
            .or_insert_with(|| self.model.find_opened(ty).is_some() || self.model.has_defaults(ty))
    }

    pub(super) fn default_value(&mut self, ty: Ty) -> Value {
        let ty = self.model.without_conditional(ty);
        let (lowered, span) = (self.ir_type(ty), self.code.span);
        if !self.has_defaults(ty) || matches!(self.model.kind(ty), TyKind::Optional(_)) || self.has_failed() {
            return self.module.defs.zero(lowered);
        }
        if let Some(call) = self.model.default_constructor(ty, span) {
            return self.value(&call);
        }
        let parts = match self.model.kind(ty) {
            TyKind::Opened(..) | TyKind::Associated(_) => {
                return self
                    .dispatch(Action::Default, &[ty], &[], ty)
                    .unwrap_or_else(|| self.module.defs.zero(lowered));
            }
            TyKind::Named(_) if self.is_variant(ty) || self.model.intrinsic_of(ty).is_some() => {
                return self.module.defs.zero(lowered);
            }
            TyKind::Named(named) => self.model.default_parts(named, span),
            TyKind::Tuple(parts) => parts.iter().map(|&ty| Expr { kind: ExprKind::Default, ty, span }).collect(),
            TyKind::Array(..) => Vec::new(),
            _ => return self.module.defs.zero(lowered),
        };
        self.aggregate(&parts, ty)
    }

    /// The default of a field, which may read `this`, or of a parameter.
    pub(super) fn default_of(&mut self, owner: DeclRef<'a>, parameter: Option<u32>, this: Option<Value>) -> Value {
        let owner = self.concrete_ref(owner);
        let checked = match parameter {
            Some(index) => Some(self.model.default_argument(owner.decl, index)),
            None => self.model.initializer(owner.decl),
        };
        self.code.depth += 1;
        let value =
            match checked.filter(|_| self.code.depth <= super::functions::MAX_INSTANCE_DEPTH && !self.has_failed()) {
                Some(checked) => self.initializer_value(&checked, owner, this),
                None => {
                    let ty = parameter.map_or(self.model.type_of(owner.decl), |index| {
                        self.model.signature(owner.decl).params[index as usize].ty
                    });
                    let ty = self.model.substitute(ty, owner.args);
                    let ty = self.ir_type(ty);
                    if !self.has_failed() {
                        self.error("this default value is needed to work out itself");
                    }
                    self.module.defs.undefined(ty)
                }
            };
        self.code.depth -= 1;
        value
    }

    pub(super) fn aggregate(&mut self, parts: &[Expr<'a>], ty: Ty) -> Value {
        if let TyKind::Tuple(elements) = self.model.kind(ty) {
            return self.tuple(parts, elements, ty);
        }
        let lowered = self.ir_type(ty);
        if let Some(named) = self.model.named_of_kind(ty, Kind::Struct)
            && self.is_built_in_place(named, parts)
        {
            let zero = self.module.defs.zero(lowered);
            let this = self.temporary(zero);
            self.store_parts(this, named, parts.iter().map(Some));
            return self.build().load(this);
        }
        let mut values: Vec<_> = parts.iter().map(|part| self.value(part)).collect();
        let count = self.module.defs.types.part_count(lowered).map(|count| count as usize);
        let TyKind::Array(element, _) = self.model.kind(ty) else { return self.construct(&values, lowered) };
        let (given, has_defaults) = (values.len(), self.has_defaults(element));
        let listed = count.filter(|&count| count <= given + MAX_LISTED_DEFAULTS);
        let constant = listed.filter(|&count| count > given).and_then(|_| self.constant_default(element));
        match (listed, constant) {
            (Some(count), _) if count < given => {
                return self.fail(lowered, format!("too many values for `{}`", self.model.show(ty)));
            }
            (Some(count), Some(constant)) => values.resize(count, constant),
            (Some(count), None) if count <= given + MAX_LISTED_CALLS => {
                values.resize_with(count, || self.default_value(element))
            }
            _ => return self.filled_array(&values, has_defaults.then_some(element), lowered),
        }
        self.construct(&values, lowered)
    }

    fn constant_default(&mut self, ty: Ty) -> Option<Value> {
        self.constant_value(&Expr { kind: ExprKind::Default, ty, span: self.code.span }).map(Value::Constant)
    }

    /// An array that starts with `values`. Each further element is a default of its own of the type `rest`, or zero.
    fn filled_array(&mut self, values: &[Value], rest: Option<Ty>, ty: TypeId) -> Value {
        let zero = self.module.defs.zero(ty);
        let array = self.temporary(zero);
        for (index, &value) in values.iter().enumerate() {
            let index = self.module.defs.int(Scalar::I32, index as i128);
            let element = self.build().element_pointer(array, index);
            self.store(element, value);
        }
        if let Some(rest) = rest {
            let (start, end) = (self.module.defs.int(Scalar::I32, values.len() as i128), self.array_length(ty));
            self.counted_loop(start, end, |lowerer, index| {
                let (value, element) = (lowerer.default_value(rest), lowerer.build().element_pointer(array, index));
                lowerer.store(element, value);
            });
        }
        self.build().load(array)
    }

    /// Bit-fields share their storage, and a field's default may read the fields before it.
    fn is_built_in_place(&mut self, named: DeclRef<'a>, parts: &[Expr<'a>]) -> bool {
        self.model.fields(named.decl).members.iter().any(|member| member.bits.is_some())
            || parts.iter().any(|part| match part.kind {
                ExprKind::DefaultOf(&field, None) => {
                    self.model.initializer(field.decl).is_some_and(|checked| checked.locals[0].uses > 0)
                }
                _ => false,
            })
    }

    /// Stores a struct's base and fields, in order, leaving out those given as `None`.
    fn store_parts<'p>(&mut self, this: Value, named: DeclRef<'a>, parts: impl Iterator<Item = Option<&'p Expr<'a>>>)
    where
        'a: 'p,
    {
        let fields = self.model.fields(named.decl);
        let members = fields.base.map(|_| None).into_iter().chain(fields.members.iter().map(Some));
        for (member, part) in members.zip(parts) {
            let Some(part) = part else { continue };
            let value = match part.kind {
                ExprKind::DefaultOf(&field, None) => self.default_of(field, None, Some(this)),
                _ => self.value(part),
            };
            let place = match member {
                Some(member) => self.member_place(Place::Pointer(this), member.decl, self.type_of(value)),
                None => self.part(Place::Pointer(this), Step::Index(0)),
            };
            self.write(&place, value);
        }
    }

    /// What a constructor's body starts from: the fields that declare a first value have it.
    pub(super) fn apply_field_defaults(&mut self, this: Value, ty: Ty) {
        let ty = self.model.without_conditional(ty);
        let Some(named) = self.model.named_of_kind(ty, Kind::Struct) else { return };
        self.clear_bit_fields(this, ty);
        let parts = self.model.default_parts(named, self.code.span);
        let wanted: Vec<_> = parts
            .iter()
            .map(|part| (!matches!(part.kind, ExprKind::Default) || self.has_defaults(part.ty)).then_some(part))
            .collect();
        self.store_parts(this, named, wanted.into_iter());
    }

    /// Writing one bit-field reads its neighbours, which must not be undefined.
    pub(super) fn clear_bit_fields(&mut self, variable: Value, ty: Ty) {
        let Some(named) = self.model.named_of_kind(ty, Kind::Struct) else { return };
        if self.model.fields(named.decl).members.iter().any(|member| member.bits.is_some()) {
            let ty = self.ir_type(ty);
            let zero = self.module.defs.zero(ty);
            self.store(variable, zero);
        }
    }
}
