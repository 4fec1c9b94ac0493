//! One spelling for sums and products of generic values, so that `2 * N + 1` and `1 + N + N` are the same type.

use std::collections::BTreeMap;

use crate::check::Checker;
use crate::ir::{Binary, Scalar};
use crate::model::{IntOp, Ty, TyKind};

/// A formula with more factors than this is not normalised, and stays as it was written.
const MAX_FACTORS: usize = 64;

/// Each product of unknowns, sorted, with its coefficient.
type Polynomial = BTreeMap<Vec<Ty>, i64>;

fn combine(op: Binary, left: Polynomial, right: Polynomial) -> Option<Polynomial> {
    let terms: Vec<_> = match op {
        Binary::Add => left.into_iter().chain(right).collect(),
        Binary::Subtract => {
            left.into_iter().chain(right.into_iter().map(|(term, times)| (term, times.wrapping_neg()))).collect()
        }
        Binary::Multiply => {
            let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
            pairs.map(|((a, m), (b, n))| ([&a[..], b].concat(), m.wrapping_mul(*n))).collect()
        }
        _ => return None,
    };
    let mut sum = Polynomial::new();
    for (mut term, times) in terms {
        term.sort_unstable();
        let total = sum.entry(term).or_default();
        *total = total.wrapping_add(times);
    }
    sum.retain(|_, times| *times != 0);
    (sum.keys().map(Vec::len).sum::<usize>() <= MAX_FACTORS).then_some(sum)
}

impl Checker<'_> {
    /// `left op right` in normal form, so that equal formulas are one type. Any constant term comes last.
    pub fn normalized(&mut self, op: Binary, scalar: Scalar, left: Ty, right: Ty) -> Option<Ty> {
        if self.types.depth(left).max(self.types.depth(right)) as usize > MAX_FACTORS {
            return None;
        }
        let polynomial = combine(op, self.polynomial(left, scalar)?, self.polynomial(right, scalar)?)?;
        let mut products = Vec::from_iter(polynomial);
        products.iter_mut().for_each(|(factors, _)| factors.sort_by_cached_key(|&factor| self.lasting_order(factor)));
        products.sort_by_cached_key(|(factors, _)| Vec::from_iter(factors.iter().map(|&it| self.lasting_order(it))));
        let mut terms = Vec::new();
        for (mut factors, times) in products.into_iter().rev() {
            factors.extend((times != 1 || factors.is_empty()).then(|| self.types.int(times)));
            terms.push(self.chained(Binary::Multiply, scalar, factors));
        }
        Some(self.chained(Binary::Add, scalar, terms))
    }

    /// A key to sort by. The number of any type but a generic parameter depends on when it was first asked for, and so
    /// on what a session could skip.
    pub fn lasting_order(&self, ty: Ty) -> impl Ord + use<> {
        ((!matches!(self.types[ty], TyKind::Param(..))).then(|| self.show(ty)), ty)
    }

    /// `None` for a formula that was too large to normalise.
    fn polynomial(&self, formula: Ty, scalar: Scalar) -> Option<Polynomial> {
        match self.types[formula] {
            TyKind::Int(value) => Some([(Vec::new(), value)].into()),
            TyKind::Operation(IntOp::Binary(op @ (Binary::Add | Binary::Multiply)), own, &[left, right])
                if own == scalar =>
            {
                combine(op, self.polynomial(left, scalar)?, self.polynomial(right, scalar)?)
            }
            _ => Some([(vec![formula], 1)].into()),
        }
    }

    fn chained(&mut self, op: Binary, scalar: Scalar, operands: Vec<Ty>) -> Ty {
        let join = |left, right| {
            self.model.types.intern(TyKind::Operation(
                IntOp::Binary(op),
                scalar,
                self.model.alloc_slice(&[left, right]),
            ))
        };
        operands.into_iter().reduce(join).unwrap_or_else(|| self.types.int(0))
    }
}
