//! What packs come to as their elements become known: runs, counts and queries, and which generic arguments are theirs.

use crate::check::Checker;
use crate::ir::{Binary, Scalar};
use crate::model::{DeclId, Elements, IntOp, PackQuery, Ty, TyKind};
use crate::syntax::ast::ConstraintKind;

impl Checker<'_> {
    /// `elements`, with each run over known packs written out. Packs of unlike lengths give the error type.
    pub fn spread(&mut self, elements: &[Ty]) -> Elements {
        let mut all = Elements::new();
        for &element in elements {
            let TyKind::Expand(pattern, over) = self.types[element] else {
                all.push(element);
                continue;
            };
            let length =
                |pack: &Ty| if let TyKind::Tuple(parts) = self.types[*pack] { Some(parts.len()) } else { None };
            let lengths: Option<Vec<_>> = self.types.packs_in(pattern).iter().chain([&over]).map(length).collect();
            match lengths {
                None => all.push(element),
                Some(lengths) if lengths.iter().any(|&length| length != lengths[0]) => all.push(Ty::ERROR),
                Some(_) => {
                    for (position, guide) in self.types.elements(over).into_iter().enumerate() {
                        let one = self.at_element(pattern, position);
                        all.push(if let TyKind::Expand(_, over) = self.types[guide] {
                            self.types.run(one, over)
                        } else {
                            one
                        });
                    }
                }
            }
        }
        all
    }

    /// `pattern` for the elements at `position` of its packs, which are known.
    pub fn at_element(&mut self, pattern: Ty, position: usize) -> Ty {
        self.with_elements(pattern, |checker, pack| {
            checker.types.elements(pack).get(position).map_or(Ty::ERROR, |&element| checker.types.pattern_of(element))
        })
    }

    fn with_elements(&mut self, pattern: Ty, mut element_of: impl FnMut(&mut Self, Ty) -> Ty) -> Ty {
        let pairs: Vec<_> =
            self.types.packs_in(pattern).into_iter().map(|pack| (pack, element_of(self, pack))).collect();
        self.rewrite(pattern, &|ty, kind| match *kind {
            TyKind::Each(pack) => pairs.iter().find(|pair| pair.0 == pack).map(|pair| pair.1),
            // An inner run has elements of its own.
            TyKind::Expand(..) => Some(ty),
            _ => None,
        })
    }

    pub fn count_elements(&mut self, elements: &[Ty]) -> Ty {
        let single = elements.iter().filter(|&&element| !self.types.is_run(element)).count();
        let mut total = self.types.int(single as i64);
        for &element in elements {
            if let TyKind::Expand(_, over) = self.types[element] {
                let count = self.int_operation(IntOp::CountOf, Scalar::I32, &[over, Ty::VOID]);
                total = match self.types.as_int(total) {
                    Some(0) => count,
                    _ => self.int_operation(IntOp::Binary(Binary::Add), Scalar::I32, &[total, count]),
                };
            }
        }
        total
    }

    pub fn is_surely_nonempty(&mut self, pack: Ty) -> bool {
        let promised = self.constraints_in_force(ConstraintKind::NonEmpty);
        self.types.elements(pack).into_iter().any(|element| match self.types[element] {
            TyKind::Expand(_, over) => promised.iter().any(|constraint| constraint.subject == over),
            _ => true,
        })
    }

    /// The first operand is the pack. An empty one has no first or last element, which gives the error type.
    pub fn pack_query(&mut self, query: PackQuery, operands: &[Ty]) -> Ty {
        use PackQuery::{Branch, First, Last, TrimFirst, TrimLast};
        let elements = self.types.elements(operands[0]);
        let is_single = |element: &Ty| !self.types.is_run(*element);
        match (query, &elements[..]) {
            (Branch, []) => return operands[1],
            (Branch, all) if all.iter().any(is_single) => return operands[2],
            (First | Last, []) => return Ty::ERROR,
            (TrimFirst | TrimLast, []) => return operands[0],
            (First, [end, ..]) | (Last, [.., end]) if is_single(end) => return *end,
            (TrimFirst, [end, rest @ ..]) | (TrimLast, [rest @ .., end]) if is_single(end) => {
                return self.types.pack(rest);
            }
            _ => {}
        }
        let pack = self.types.pack(&elements);
        // The first of `expand S<each T>` is `S<__first(T)>`, and so on.
        if let (&[only], false) = (&elements[..], query == Branch || self.is_pack(pack))
            && let TyKind::Expand(pattern, over) = self.types[only]
        {
            let asked = self.with_elements(pattern, |checker, pack| {
                let part = checker.pack_query(query, &[pack]);
                checker.constrained_form(part)
            });
            if !query.gives_pack() {
                return asked;
            }
            let over = self.pack_query(query, &[over]);
            let run = self.types.run(asked, over);
            return self.types.pack(&[run]);
        }
        let operands = self.alloc_slice(&[&[pack], &operands[1..]].concat());
        self.types.intern(TyKind::Query(query, operands))
    }

    /// One argument for each parameter of `decl`, from a list as it is written. The parameters before the
    /// packs take one each, and the packs share the rest evenly. Packs that get none are left out, to be inferred.
    pub fn explicit_arguments(&mut self, decl: DeclId, given: &[Ty]) -> Option<Elements> {
        let own = self.decls[decl].own_params();
        if !self.decls[decl].is_variadic || !own.iter().any(|&param| self.is_pack(param)) {
            return (!given.iter().any(|&arg| self.types.is_run(arg))).then(|| given.into());
        }
        let singles = own.iter().take_while(|&&param| !self.is_pack(param)).count();
        let (leading, rest) = given.split_at(singles.min(given.len()));
        let packs = own.len() - singles;
        if leading.iter().any(|&arg| self.types.is_run(arg)) || !rest.len().is_multiple_of(packs) {
            return None;
        }
        let mut grouped = Elements::from_slice(leading);
        if !rest.is_empty() {
            grouped.extend(rest.chunks(rest.len() / packs).map(|elements| self.types.pack(elements)));
        }
        Some(grouped)
    }

    /// Arguments for the parameters `params`, as they would be written.
    pub fn written_arguments(&mut self, params: &[Ty], args: &[Ty]) -> Elements {
        let mut written = Elements::new();
        for (&param, &arg) in params.iter().zip(args) {
            if self.is_pack(param) { written.extend(self.types.elements(arg)) } else { written.push(arg) }
        }
        written
    }

    /// Gives each pack among `args` its one spelling.
    pub fn respell_packs(&mut self, decl: DeclId, args: &mut [Ty]) {
        if self.decls[decl].is_variadic {
            for (&param, arg) in self.decls[decl].params.iter().zip(args) {
                if let (true, TyKind::Tuple(elements)) = (self.is_pack(param), self.types[*arg]) {
                    *arg = self.types.pack(elements);
                }
            }
        }
    }

    /// The two sides of a constraint under `args`: once, or once for each element if it is about a pack.
    pub fn constrained_pairs(&mut self, subject: Ty, bound: Ty, args: &[Ty]) -> Option<Vec<(Ty, Ty)>> {
        let over = [subject, bound].into_iter().find_map(|side| self.types.packs_in(side).first().copied())?;
        let pair = self.types.tuple(&[subject, bound]);
        let run = self.types.run(pair, over);
        let all = self.types.tuple(&[run]);
        let all = self.substitute(all, args);
        let sides = |element| match self.types[self.types.pattern_of(element)] {
            TyKind::Tuple(&[subject, bound]) => Some((subject, bound)),
            _ => None,
        };
        let TyKind::Tuple(elements) = self.types[all] else { return Some(Vec::new()) };
        Some(elements.iter().copied().filter_map(sides).collect())
    }
}
