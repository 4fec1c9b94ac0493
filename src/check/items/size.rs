//! `sizeof` and `alignof`. Types may depend on them, so they cannot wait for the IR: checked types show the layout
//! algorithm what they are made of.

use crate::check::Checker;
use crate::ir::packing::{Anatomy, Footprint, Makeup, Position, Rules};
use crate::ir::{Packing, Scalar};
use crate::model::tree::ExprKind;
use crate::model::{DeclId, Kind, Ty, TyKind};
use crate::syntax::ast::Annotation;
use crate::syntax::attributes::AttributeKind;

impl Checker<'_> {
    /// What one of the library's layout types stands for; `None` for the default.
    pub fn packing(&self, layout: Ty) -> Option<Packing> {
        Some(match self.head_name(layout)? {
            "Std140DataLayout" => Packing::Std140,
            "Std430DataLayout" | "DefaultPushConstantDataLayout" => Packing::Std430,
            "ScalarDataLayout" => Packing::Scalar,
            "D3DConstantBufferDataLayout" => Packing::Direct3dConstant,
            "CDataLayout" => Packing::C,
            _ => return None,
        })
    }

    /// Of `sizeof(T, layout)`, where `layout` is `void` if none is written.
    pub fn measuring_rules(&self, layout: Ty) -> Rules {
        if layout == Ty::VOID { Rules::NATURAL } else { Rules::of(self.packing(layout).unwrap_or(Packing::Scalar)) }
    }

    /// `None` where `ty` has no size, or one that an `int` cannot hold.
    pub fn size_of(&mut self, ty: Ty, layout: Ty) -> Option<Footprint> {
        let rules = self.measuring_rules(layout);
        rules.measure(CheckedTypes { checker: self, rules }, ty).filter(|found| i32::try_from(found.size).is_ok())
    }

    /// Whether only lowering can measure `ty`. That phase finds what an interface value may hold, works out the
    /// defaults of specialisation constants, and reads `packoffset`.
    pub fn size_waits_for_lowering(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| match checker.types[part] {
            _ if checker.is_interface(part) => true,
            TyKind::Array(_, Some(length)) => checker.types.as_int(length).is_none(),
            TyKind::Named(named) if checker.decls[named.decl].kind == Kind::Struct => {
                let members = checker.fields(named.decl).members;
                let mut annotations = members.iter().flat_map(|member| checker.decls[member.decl].ast.annotations);
                annotations.any(|annotation| matches!(annotation, Annotation::PackOffset { .. }))
            }
            _ => false,
        })
    }

    /// From `[vk::offset]`.
    fn declared_offset(&mut self, field: DeclId, generic_args: &[Ty]) -> Option<u32> {
        let offset = match self.attribute(field, AttributeKind::Offset)?.args.first()?.kind {
            ExprKind::Dependent(formula) => {
                let offset = self.substitute(formula, generic_args);
                self.types.as_int(offset)?.into()
            }
            ExprKind::Number(offset) => offset.to_int(),
            _ => return None,
        };
        offset.try_into().ok()
    }
}

struct CheckedTypes<'c, 'a> {
    checker: &'c mut Checker<'a>,
    rules: Rules,
}

impl Anatomy for CheckedTypes<'_, '_> {
    type Ty = Ty;

    fn makeup(&mut self, ty: Ty) -> Option<Makeup<Ty>> {
        let checker = &mut *self.checker;
        let ty = checker.without_conditional(ty);
        let ty = checker.tag_type(ty);
        if let Some((kind, args)) = checker.intrinsic_of(ty) {
            return match kind {
                "atomic" => self.makeup(args[0]),
                "handle" => Some(Makeup::Vector(Scalar::U32, 2)),
                _ => checker.narrow_float_bits(ty).map(|scalar| Makeup::Vector(scalar, 1)),
            };
        }
        let dimension = |checker: &Checker, count| Some(checker.types.as_int(count)?.clamp(1, 4) as u8);
        Some(match checker.types[ty] {
            TyKind::Void => Makeup::Nothing,
            TyKind::Scalar(scalar) => Makeup::Vector(scalar, 1),
            TyKind::Vector(element, count) => Makeup::Vector(
                checker.narrow_float_bits(element).or_else(|| checker.element_scalar(element))?,
                dimension(checker, count)?,
            ),
            TyKind::Matrix(element, rows, columns, order) => Makeup::Matrix {
                scalar: checker.element_scalar(element)?,
                rows: dimension(checker, rows)?,
                columns: dimension(checker, columns)?,
                order: checker.types.as_order(order)?,
            },
            TyKind::Array(element, length) => {
                Makeup::Array(element, Some(checker.types.as_int(length?)?.try_into().ok()?))
            }
            TyKind::Pointer { .. } => Makeup::Pointer,
            TyKind::Optional(_) if checker.is_optional_pointer(ty) => Makeup::Pointer,
            // slangc's plain `sizeof` pads the end of an optional, as an empty array of its value does.
            TyKind::Optional(value) if self.rules == Rules::NATURAL => {
                let none = checker.types.int(0);
                let padding = checker.types.intern(TyKind::Array(value, Some(none)));
                Makeup::Struct([value, Ty::BOOL, padding].into_iter().map(|part| (part, Position::Next)).collect())
            }
            TyKind::Optional(_) | TyKind::Tuple(_) => {
                Makeup::Struct(checker.stored_types(ty).into_iter().map(|part| (part, Position::Next)).collect())
            }
            TyKind::Named(named) if !checker.is_interface(ty) => {
                let slots = checker.stored_types(ty).into_iter().zip(checker.fields(named.decl).slots);
                let placed = slots.map(|(part, slot)| {
                    let offset = slot.field.and_then(|field| checker.declared_offset(field, named.args));
                    (part, offset.map_or(Position::Next, Position::Declared))
                });
                Makeup::Struct(placed.collect())
            }
            _ => return None,
        })
    }
}
