//! Constants, interned for the whole module.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Id, Number, Text, Type, TypeId, Types, ids};

ids!(ConstantId);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    Number(Number),
    /// One constant for each part of the type.
    Composite(Vec<ConstantId>),
    /// An array or struct of zeros, or a null pointer. Scalars, vectors and matrices are always spelled out.
    Zero,
    /// Any value will do.
    Undefined,
    String(Text),
}

#[derive(Clone, Debug, Default)]
pub struct Constants(IndexSet<Constant, FxBuildHasher>);

impl Index<ConstantId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.0[id.index()]
    }
}

impl Constants {
    pub fn intern(&mut self, ty: TypeId, kind: ConstantKind) -> ConstantId {
        ConstantId::from_index(self.0.insert_full(Constant { ty, kind }).0)
    }

    pub fn number(&mut self, number: Number) -> ConstantId {
        self.intern(TypeId::scalar(number.scalar), ConstantKind::Number(number))
    }

    /// `number` in every component of a scalar, vector or matrix type, converted to its scalar.
    pub fn splat(&mut self, types: &mut Types, ty: TypeId, number: Number) -> ConstantId {
        if let Type::Scalar(scalar) = types[ty] {
            return self.number(number.convert(scalar));
        }
        let part_type = types.part(ty, 0);
        let part = self.splat(types, part_type, number);
        self.intern(ty, ConstantKind::Composite(vec![part; types.part_count(ty).unwrap_or(1) as usize]))
    }

    /// A resource has no zero, and gets an undefined value.
    pub fn zero(&mut self, types: &mut Types, ty: TypeId) -> ConstantId {
        match types[ty] {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } => self.splat(types, ty, Number::from_bool(false)),
            Type::Resource(_) => self.intern(ty, ConstantKind::Undefined),
            _ => self.intern(ty, ConstantKind::Zero),
        }
    }

    /// `None` where `index` is out of range.
    pub fn part(&mut self, types: &mut Types, whole: ConstantId, index: u32) -> Option<ConstantId> {
        let ty = self[whole].ty;
        if index >= types.part_count(ty)? {
            return None;
        }
        let part_type = types.part(ty, index);
        Some(match &self[whole].kind {
            ConstantKind::Composite(parts) => parts[index as usize],
            ConstantKind::Zero => self.zero(types, part_type),
            _ => self.intern(part_type, ConstantKind::Undefined),
        })
    }
}
