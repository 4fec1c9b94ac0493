//! Packs, the arguments of variadic generics. A pack is a tuple type. Where its length is not known yet, some of its
//! elements are runs, [`TyKind::Expand`]; a pack that is just one other pack's run is that other pack itself.

use smallvec::{SmallVec, smallvec};

use super::Model;
use super::types::{Ty, TyKind, Types};

pub type Elements = SmallVec<[Ty; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackQuery {
    First,
    Last,
    TrimFirst,
    TrimLast,
    /// Its second operand if the pack is empty, else its third.
    Branch,
}

const QUERIES: [(PackQuery, &str); 5] = [
    (PackQuery::First, "__first"),
    (PackQuery::Last, "__last"),
    (PackQuery::TrimFirst, "__trimFirst"),
    (PackQuery::TrimLast, "__trimLast"),
    (PackQuery::Branch, "__packBranch"),
];

impl PackQuery {
    pub fn from_name(name: &str) -> Option<PackQuery> {
        QUERIES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        QUERIES[self as usize].1
    }

    pub fn gives_pack(self) -> bool {
        matches!(self, PackQuery::TrimFirst | PackQuery::TrimLast)
    }
}

impl Types<'_> {
    pub fn pack(&mut self, elements: &[Ty]) -> Ty {
        if let [only] = *elements
            && let TyKind::Expand(pattern, over) = self[only]
            && self[pattern] == TyKind::Each(over)
        {
            return over;
        }
        self.tuple(elements)
    }

    /// Of a pack or a tuple.
    pub fn elements(&mut self, pack: Ty) -> Elements {
        if let TyKind::Tuple(elements) = self[pack] {
            return elements.into();
        }
        let each = self.intern(TyKind::Each(pack));
        smallvec![self.intern(TyKind::Expand(each, pack))]
    }

    /// `pattern` once for each element of `over`. A pattern that names a pack runs over that one, so that a run has
    /// just one spelling.
    pub fn run(&mut self, pattern: Ty, over: Ty) -> Ty {
        let over = self.packs_in(pattern).first().copied().unwrap_or(over);
        self.intern(TyKind::Expand(pattern, over))
    }

    pub fn is_run(&self, element: Ty) -> bool {
        matches!(self[element], TyKind::Expand(..))
    }

    /// What a run repeats; any other element as it is.
    pub fn pattern_of(&self, element: Ty) -> Ty {
        if let TyKind::Expand(pattern, _) = self[element] { pattern } else { element }
    }

    /// The packs that `pattern` takes an element of, outside any run of its own.
    pub fn packs_in(&self, pattern: Ty) -> Elements {
        let (mut found, mut pending) = (Elements::new(), Elements::from_slice(&[pattern]));
        while let Some(ty) = pending.pop() {
            match self[ty] {
                _ if !self.is_dependent(ty) => {}
                TyKind::Each(pack) if !found.contains(&pack) => found.push(pack),
                TyKind::Each(_) | TyKind::Expand(..) => {}
                kind => kind.for_each_part(|part| pending.extend((!pending.contains(&part)).then_some(part))),
            }
        }
        found
    }
}

impl Model<'_> {
    /// Whether `ty` is a pack whose elements are not known: a parameter, or a trimmed one.
    pub fn is_pack(&self, ty: Ty) -> bool {
        match self.types[ty] {
            TyKind::Param(..) => self.param_syntax(ty).is_some_and(|param| param.is_pack),
            TyKind::Query(query, _) => query.gives_pack(),
            _ => false,
        }
    }

    /// The parameter that `ty` is an element or a part of.
    pub fn source_pack(&self, ty: Ty) -> Option<Ty> {
        match self.types[ty] {
            TyKind::Query(PackQuery::Branch, _) => None,
            TyKind::Each(pack) | TyKind::Query(_, &[pack]) => self.source_pack(pack),
            _ => self.is_pack(ty).then_some(ty),
        }
    }

    /// What a constraint on `param` is about: for a pack, each element.
    pub fn constrained_form(&mut self, param: Ty) -> Ty {
        if self.is_pack(param) { self.types.intern(TyKind::Each(param)) } else { self.types.pattern_of(param) }
    }
}
