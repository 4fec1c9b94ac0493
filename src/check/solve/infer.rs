//! Inference of generic arguments, by matching a declaration's types against actual ones.

use smallvec::{SmallVec, smallvec};

use super::numeric::Class;
use crate::check::Checker;
use crate::ir::Binary;
use crate::model::{DeclId, DeclRef, IntOp, Kind, Ty, TyKind};
use crate::syntax::ast::ConstraintKind;

/// Arguments for the generic parameters of one declaration, as far as they are known.
pub struct Inference {
    decl: DeclId,
    bound: SmallVec<[Option<Ty>; 8]>,
    /// How many were given and not inferred.
    given: usize,
    /// Used where nothing better turns up: a scalar passed for `vector<T, N>` suggests that `N` is 1.
    fallback: SmallVec<[(usize, Ty); 2]>,
    /// Arguments may be converted afterwards, so different types can be joined into one.
    pub may_convert: bool,
    /// The type at hand is what a pointer or a buffer is of, so the order of its matrices cannot be converted.
    is_shared: bool,
    /// While a run is matched, what the current element of each pack parameter has turned out to be.
    elements: Vec<(usize, Ty)>,
}

impl<'a> Checker<'a> {
    pub fn start_inference(&self, decl: DeclId, given: &[Ty]) -> Inference {
        let mut bound = smallvec![None; self.decls[decl].params.len()];
        bound.iter_mut().zip(given).for_each(|(slot, &arg)| *slot = Some(arg));
        Inference {
            decl,
            bound,
            given: given.len(),
            fallback: SmallVec::new(),
            may_convert: true,
            is_shared: false,
            elements: Vec::new(),
        }
    }

    /// The arguments of `decl` that make `pattern` into `actual` and meet its constraints.
    pub fn match_pattern(&mut self, decl: DeclId, pattern: Ty, actual: Ty) -> Option<&'a [Ty]> {
        let mut inference = Inference { may_convert: false, ..self.start_inference(decl, &[]) };
        self.unify(pattern, actual, &mut inference);
        let args = self.solve(inference).ok()?;
        self.meets_constraints(decl, args).then_some(args)
    }

    pub fn unify(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        if !self.types.is_dependent(pattern) || matches!(actual, Ty::LIST | Ty::NONE) {
            return;
        }
        let mut pairs = SmallVec::<[(Ty, Ty); 8]>::new();
        match (self.types[pattern], self.types[actual]) {
            (TyKind::Param(_, index), _) => return self.bind(index as usize, actual, inference),
            (TyKind::Vector(a, n), TyKind::Vector(b, m)) => pairs.extend([(a, b), (n, m)]),
            (TyKind::Matrix(a, r, c, o), TyKind::Matrix(b, s, d, p)) => {
                pairs.extend([(a, b), (r, s), (c, d)]);
                self.unify_orders(o, p, inference);
            }
            (TyKind::Array(a, n), TyKind::Array(b, m)) => pairs.extend([(a, b)].into_iter().chain(n.zip(m))),
            (
                TyKind::Pointer { pointee: a, access: r, space: c, layout: k },
                TyKind::Pointer { pointee: b, access: s, space: d, layout: l },
            ) => pairs.extend([(a, b), (r, s), (c, d), (k, l)]),
            (TyKind::Optional(a), TyKind::Optional(b)) => pairs.push((a, b)),
            (TyKind::Tuple(wanted), kind) if matches!(kind, TyKind::Tuple(_)) || self.is_pack(actual) => {
                return self.unify_elements(wanted, actual, inference);
            }
            (TyKind::Each(pack), _) => {
                let TyKind::Param(_, index) = self.types[pack] else { return };
                return inference.elements.push((index as usize, actual));
            }
            (TyKind::Named(a), TyKind::Named(b)) if a.decl == b.decl => {
                pairs.extend(a.args.iter().copied().zip(b.args.iter().copied()))
            }
            (TyKind::Operation(IntOp::Binary(op @ (Binary::Add | Binary::Subtract)), scalar, &[unknown, step]), _)
                if self.types.as_int(step).is_some() && self.is_value(actual) =>
            {
                let inverse = if op == Binary::Add { Binary::Subtract } else { Binary::Add };
                pairs.push((unknown, self.int_operation(IntOp::Binary(inverse), scalar, &[actual, step])));
            }
            // `_Texture` takes a type for its shape, where the texture that it names holds that type's number.
            (TyKind::Associated(DeclRef { decl, args: &[shape] }), _)
                if self.decls[decl].name == "flavor" && self.decls[decl].is_library() =>
            {
                pairs.extend(self.texture_shape(actual).map(|found| (shape, found)))
            }
            _ if inference.may_convert => return self.unify_converted(pattern, actual, inference),
            _ => {}
        }
        let is_shared = self.types.pointee(actual).is_some() || self.intrinsic_of(actual).is_some();
        let was_shared = inference.is_shared;
        inference.is_shared |= is_shared;
        for (pattern, actual) in pairs {
            self.unify(pattern, actual, inference);
        }
        inference.is_shared = was_shared;
    }

    /// The runs of `wanted` share evenly the elements that its single types leave.
    fn unify_elements(&mut self, wanted: &[Ty], actual: Ty, inference: &mut Inference) {
        let (actual, runs) = (self.types.elements(actual), wanted.iter().filter(|&&ty| self.types.is_run(ty)).count());
        let share = (actual.len() + runs).saturating_sub(wanted.len()).checked_div(runs).unwrap_or(0);
        let mut rest = &actual[..];
        for &element in wanted {
            match self.types[element] {
                TyKind::Expand(pattern, _) => {
                    self.unify_run(pattern, rest.split_off(..share).unwrap_or_default(), inference)
                }
                _ => rest.split_off_first().into_iter().for_each(|&one| self.unify(element, one, inference)),
            }
        }
    }

    fn unify_run(&mut self, pattern: Ty, actual: &[Ty], inference: &mut Inference) {
        let (outer, mut found) = (std::mem::take(&mut inference.elements), Vec::with_capacity(actual.len()));
        for &element in actual {
            self.unify(pattern, self.types.pattern_of(element), inference);
            found.push(std::mem::take(&mut inference.elements));
        }
        inference.elements = outer;
        for pack in self.types.packs_in(pattern) {
            let TyKind::Param(_, index) = self.types[pack] else { continue };
            let element = |(found, &actual): (&Vec<(usize, Ty)>, &Ty)| {
                let one = found.iter().find(|entry| entry.0 == index as usize)?.1;
                Some(if let TyKind::Expand(_, over) = self.types[actual] { self.types.run(one, over) } else { one })
            };
            if let Some(elements) = found.iter().zip(actual).map(element).collect::<Option<Vec<_>>>() {
                let whole = self.types.pack(&elements);
                self.bind(index as usize, whole, inference);
            }
        }
    }

    /// The type whose `flavor` is `number`.
    fn texture_shape(&mut self, number: Ty) -> Option<Ty> {
        const SHAPES: [&str; 5] = ["__Shape1D", "__Shape2D", "__Shape3D", "__ShapeCube", "__ShapeBuffer"];
        if let TyKind::Associated(member) = self.types[number] {
            return member.args.last().copied();
        }
        let shape = self.library_type(SHAPES.get(usize::try_from(self.types.as_int(number)? - 1).ok()?)?);
        Some(self.type_of(shape))
    }

    /// The first matrix decides a generic order, since the others convert to it; one in shared memory cannot.
    fn unify_orders(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        let TyKind::Param(_, index) = self.types[pattern] else { return };
        if let Some(bound) = inference.bound.get_mut(index as usize).filter(|_| index as usize >= inference.given) {
            *bound = bound.filter(|_| !inference.is_shared).or(Some(actual));
        }
    }

    /// Matches `pattern` against what `actual` could be converted to.
    fn unify_converted(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        let (kind, is_scalar) = (self.types[pattern], self.is_scalar(actual));
        match kind {
            TyKind::Vector(element, count) if is_scalar => {
                if let TyKind::Param(_, index) = self.types[count] {
                    inference.fallback.push((index as usize, self.types.int(1)));
                }
                self.unify(element, actual, inference);
            }
            TyKind::Matrix(element, _, _, order) if is_scalar => {
                if let TyKind::Param(_, index) = self.types[order] {
                    inference.fallback.push((index as usize, self.order_here()));
                }
                self.unify(element, actual, inference);
            }
            TyKind::Vector(..) | TyKind::Matrix(..) => {
                self.contents_type(actual).into_iter().for_each(|contents| self.unify(pattern, contents, inference))
            }
            TyKind::Optional(value) => self.unify(value, actual, inference),
            TyKind::Named(wanted) => {
                let related = match self.decls[wanted.decl].kind {
                    Kind::Interface => self.supertypes(actual).to_vec(),
                    _ => self
                        .ancestors(actual)
                        .into_iter()
                        .chain(self.contents_type(actual).or(self.described_type(actual)))
                        .collect(),
                };
                let is_same = |ty: &Ty| self.types.as_named(*ty).is_some_and(|named| named.decl == wanted.decl);
                if let Some(same) = related.into_iter().find(is_same) {
                    self.unify(pattern, same, inference);
                }
            }
            TyKind::Array(element, length) => {
                if let Some((actual_element, actual_length)) = self.array_parts(actual) {
                    self.unify(element, actual_element, inference);
                    length
                        .zip(actual_length)
                        .into_iter()
                        .for_each(|(length, actual)| self.unify(length, actual, inference));
                }
            }
            _ => {}
        }
    }

    fn bind(&mut self, index: usize, actual: Ty, inference: &mut Inference) {
        let Some(&known) = inference.bound.get(index).filter(|_| index >= inference.given) else { return };
        inference.bound[index] = Some(match known {
            None => actual,
            Some(known) if known == actual || !inference.may_convert => known,
            Some(known) if inference.is_shared && self.differ_in_order(known, actual) => actual,
            Some(known) if self.types.as_int(known) == Some(1) => actual,
            Some(known) => self.common_type(known, actual).unwrap_or(known),
        });
    }

    /// Completes the arguments from constraints and defaults, or names the parameter that is still unknown.
    pub fn solve(&mut self, mut inference: Inference) -> Result<&'a [Ty], Ty> {
        let decl = self.decls[inference.decl];
        for (index, value) in std::mem::take(&mut inference.fallback) {
            inference.bound[index].get_or_insert(value);
        }
        if inference.given < inference.bound.len() {
            self.infer_from_constraints(&mut inference);
        }
        let mut args = SmallVec::<[Ty; 8]>::new();
        for (index, &param) in decl.params.iter().enumerate() {
            if inference.bound[index].is_none() && self.is_pack(param) {
                inference.bound[index] = Some(self.types.tuple(&[]));
            }
            if inference.bound[index].is_none() {
                let owner = if let TyKind::Param(id, _) = self.types[param] { self.decls[id].parent } else { None };
                let default = owner.and_then(|owner| self.param_default(owner, param)).ok_or(param)?;
                inference.bound[index] = Some(self.substitute(default, &args));
                self.infer_from_constraints(&mut inference);
            }
            args.extend(inference.bound[index]);
        }
        Ok(self.alloc_slice(&args))
    }

    fn infer_from_constraints(&mut self, inference: &mut Inference) {
        let may_convert = inference.may_convert;
        // A constraint's bound names only earlier parameters, so going backwards lets each one inform those before it.
        for constraint in self.constraints(inference.decl).iter().rev() {
            let is_unknown = |kind: &TyKind| match *kind {
                TyKind::Param(_, index) => inference.bound.get(index as usize) == Some(&None),
                _ => false,
            };
            let is_known = |checker: &Self, ty| checker.types.find_dependent(ty, &is_unknown).is_none();
            let (subject_known, bound_known) = (is_known(self, constraint.subject), is_known(self, constraint.bound));
            let so_far: SmallVec<[Ty; 8]> = inference.bound.iter().map(|arg| arg.unwrap_or(Ty::ERROR)).collect();
            match (constraint.kind, subject_known, bound_known) {
                (ConstraintKind::Conforms, true, true) if may_convert => {
                    self.promote(constraint.subject, constraint.bound, inference)
                }
                (ConstraintKind::Conforms | ConstraintKind::Equals, true, false) => {
                    let (subject, fixed) = (self.substitute(constraint.subject, &so_far), inference.bound.clone());
                    inference.may_convert = constraint.kind == ConstraintKind::Conforms;
                    self.conjuncts(constraint.bound)
                        .into_iter()
                        .for_each(|bound| self.unify(bound, subject, inference));
                    inference.bound.iter_mut().zip(fixed).for_each(|(arg, fixed)| *arg = fixed.or(*arg));
                }
                (ConstraintKind::Equals, false, true) => {
                    let bound = self.substitute(constraint.bound, &so_far);
                    inference.may_convert = false;
                    self.unify(constraint.subject, bound, inference);
                }
                _ => {}
            }
            inference.may_convert = may_convert;
        }
    }

    /// Changes an inferred scalar to one that meets a built-in constraint: `sqrt(2)` takes a float, and `abs(true)` an
    /// int.
    fn promote(&mut self, subject: Ty, bound: Ty, inference: &mut Inference) {
        let TyKind::Param(_, index) = self.types[subject] else { return };
        let Some(actual) = inference.bound[index as usize].filter(|_| index as usize >= inference.given) else {
            return;
        };
        let Some(name) = self.head_name(bound) else { return };
        let class = if name == "IFloat" { Some(Class::Float) } else { Class::of_interface(name).map(|found| found.0) };
        let Some(class) = class else { return };
        let actual = self.tag_type(self.contents_type(actual).unwrap_or(actual));
        let Some(scalar) = self.shape(actual).and_then(|shape| shape.element.as_scalar()) else { return };
        let element = match class {
            _ if class.has(scalar) => Ty::scalar(scalar),
            Class::Float => Ty::FLOAT,
            _ if scalar.is_float() && !self.decls[inference.decl].is_library() => return,
            _ => Ty::INT,
        };
        inference.bound[index as usize] = Some(self.like(actual, element));
    }
}

impl Inference {
    /// Drops what was inferred for `pattern`, if it is a bare parameter.
    pub fn forget(&mut self, pattern: &TyKind) {
        if let TyKind::Param(_, index) = *pattern
            && index as usize >= self.given
        {
            self.bound[index as usize] = None;
        }
    }
}
