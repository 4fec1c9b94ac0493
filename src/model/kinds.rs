//! Questions that the form of a type answers, with no checking.

use crate::ir::Scalar;
use smallvec::SmallVec;

use super::Model;
use super::decls::Kind;
use super::scalars::scalar_name;
use super::types::{Ty, TyKind};
use crate::syntax::ast::GenericParamKind;

// Cases of the library's `Access` and `AddressSpace`.
pub const READ_WRITE: i64 = 0;
pub const DEVICE: i64 = 0;
pub const GROUP_SHARED: i64 = 1;

impl<'a> Model<'a> {
    /// Whether `ty` stands for a type that only generic arguments or a run-time value settle.
    pub fn is_abstract(&self, ty: Ty) -> bool {
        use TyKind::{Associated, Each, Like, Opened, Param, Query, ScalarOf};
        matches!(self.types[ty], Param(..) | Associated(_) | Opened(..) | Like(..) | ScalarOf(_) | Each(_) | Query(..))
    }

    /// Whether a generic argument is an integer, not a type.
    pub fn is_value(&self, arg: Ty) -> bool {
        match self.types[arg] {
            TyKind::Int(_) | TyKind::Operation(..) | TyKind::SpecializationConstant(_) => true,
            TyKind::Param(..) => {
                self.param_syntax(arg).is_some_and(|param| matches!(param.kind, GenericParamKind::Value(_)))
            }
            TyKind::Each(pack) | TyKind::Expand(pack, _) | TyKind::Query(_, &[pack]) => self.is_value(pack),
            TyKind::Associated(member) => self.decls[member.decl].kind == Kind::Variable,
            _ => false,
        }
    }

    pub fn conjuncts(&self, ty: Ty) -> SmallVec<[Ty; 2]> {
        if let TyKind::Conjunction(parts) = self.types[ty] { parts.into() } else { [ty][..].into() }
    }

    /// The interface behind an opened type; any other type as it is.
    pub fn erased(&self, ty: Ty) -> Ty {
        if let TyKind::Opened(interface, _) = self.types[ty] { interface } else { ty }
    }

    /// What a constant buffer or parameter block of this type holds.
    pub fn contents_type(&self, ty: Ty) -> Option<Ty> {
        let (kind, args) = self.intrinsic_of(ty)?;
        matches!(
            kind,
            "buffer.constant.read" | "buffer.texture.read" | "buffer.parameter_block.read" | "buffer.block.read_write"
        )
        .then(|| args[0])
    }

    /// The resource that a `DescriptorHandle` of this type stands for.
    pub fn described_type(&self, ty: Ty) -> Option<Ty> {
        self.intrinsic_of(ty).filter(|&(kind, _)| kind == "handle").map(|(_, args)| args[0])
    }

    /// The element type and length of an array, or of a built-in type that indexes like one.
    pub fn array_parts(&self, ty: Ty) -> Option<(Ty, Option<Ty>)> {
        match self.types[ty] {
            TyKind::Array(element, length) => Some((element, length)),
            _ => self
                .intrinsic_of(ty)
                .filter(|(kind, _)| kind.starts_with("array"))
                .map(|(_, args)| (args[0], Some(args[1]))),
        }
    }

    /// Whether `ty` is an `Optional` of a pointer. As in slangc, it is stored as just the pointer, with null for
    /// `none`.
    pub fn is_optional_pointer(&self, ty: Ty) -> bool {
        matches!(self.types[ty], TyKind::Optional(held) if matches!(self.types[held], TyKind::Pointer { .. }))
    }

    pub fn is_resource(&self, ty: Ty) -> bool {
        self.intrinsic_of(ty).is_some_and(|(kind, _)| {
            !matches!(kind, "atomic" | "handle") && !kind.starts_with("array") && !kind.starts_with("bits.")
        })
    }

    /// The integer that holds a `BFloat16` or an 8-bit float.
    pub fn narrow_float_bits(&self, ty: Ty) -> Option<Scalar> {
        let encoding = self.intrinsic_of(ty)?.0.strip_prefix("bits.")?;
        Some(if encoding == "bfloat16" { Scalar::U16 } else { Scalar::U8 })
    }

    pub fn is_atomic(&self, ty: Ty) -> bool {
        matches!(self.intrinsic_of(ty), Some(("atomic", _)))
    }

    /// Whether code may write through `pointer`. If its access is a generic parameter, it may.
    pub fn allows_writes(&self, pointer: Ty) -> bool {
        let TyKind::Pointer { access, .. } = self.types[pointer] else { return true };
        self.types.as_int(access).is_none_or(|access| access == READ_WRITE)
    }

    /// The name under which the library files its extensions of `ty`.
    pub fn head_name(&self, ty: Ty) -> Option<&'a str> {
        Some(match self.types[ty] {
            TyKind::Scalar(scalar) => scalar_name(scalar),
            TyKind::Vector(..) => "vector",
            TyKind::Matrix(..) => "matrix",
            TyKind::Array(..) => "Array",
            TyKind::Pointer { .. } => "Ptr",
            TyKind::Tuple(_) => "Tuple",
            TyKind::Optional(_) => "Optional",
            TyKind::String => "String",
            TyKind::Named(named) if self.decls[named.decl].is_library() => self.decls[named.decl].name,
            _ => return None,
        })
    }
}
