//! Random expressions of any type, and those that have effects or cross threads.

use super::Generator;
use super::places::Access;
use super::world::{INDEX, note, thread};
use crate::passes::random::tree::{Expr, Name, Op, builtin, call, expr, int, literal, name, uint};
use crate::passes::random::types::{BOOL, INT, Scalar, Ty, UINT};

fn wave(ty: Ty, operation: &'static str, args: impl Into<Vec<Expr>>) -> Expr {
    expr(ty, Op::Wave(operation), args)
}

impl Generator {
    pub(super) fn maker_of(&self, ty: Ty) -> Option<Name> {
        self.world.makers.iter().find(|(made, _)| *made == ty).map(|&(_, maker)| maker)
    }

    /// An initialiser list, unless the type is a number.
    pub(super) fn constant(&mut self, ty: Ty) -> Expr {
        let (small, bits) = (self.dice.below(9) as i128 - 3, self.dice.bits());
        match ty {
            BOOL => literal(Scalar::Bool, (small > 0).into()),
            Ty::Vector(scalar, 1) if ty.is_integer() && self.dice.one_in(3) => {
                literal(scalar, self.dice.pick(&[bits, bits, 1 << 31, (1 << 31) - 1, 0x80, 0xffff, 33]).into())
            }
            Ty::Vector(scalar, 1) => literal(scalar, small),
            Ty::Vector(..) | Ty::Matrix(..) => self.built(ty, Self::constant),
            _ => self.listed(ty, Self::constant),
        }
    }

    /// A composite, from parts that `part` makes.
    fn built(&mut self, ty: Ty, part: impl Fn(&mut Self, Ty) -> Expr) -> Expr {
        let parts = match (ty, self.maker_of(ty)) {
            (_, Some(maker)) => return call(ty, maker, [part(self, INT)]),
            (Ty::Vector(scalar, _), _) if self.dice.one_in(3) => vec![scalar.ty()],
            (Ty::Vector(scalar, count @ 3..), _) if self.dice.one_in(2) => {
                vec![Ty::Vector(scalar, count - 1), scalar.ty()]
            }
            _ => self.unit.parts(ty),
        };
        expr(ty, Op::Construct, Vec::from_iter(parts.into_iter().map(|ty| part(self, ty))))
    }

    /// A float leaf is within the limit that [`Self::value`] keeps.
    pub(super) fn leaf(&mut self, ty: Ty) -> Expr {
        if ty.scalar().is_some() && self.dice.one_in(6) {
            return self.constant(ty);
        }
        if ty == UINT && !self.context.is_in_member && self.dice.one_in(8) {
            return self.nearby_input();
        }
        if let Some(place) = self.place_of(ty, Access::Read) {
            return place;
        }
        if !ty.is_scalar() {
            return self.built(ty, Self::leaf);
        }
        let source = self.integer_place(Access::Read).unwrap_or_else(thread);
        match ty {
            BOOL => source.with("&", 2).with("==", 0),
            _ if ty.is_float() => source.with("&", 7).cast(ty),
            _ => source.cast(ty),
        }
    }

    /// At an index that goes up or down with the thread's, or that only seems to.
    fn nearby_input(&mut self) -> Expr {
        let (id, offset) = (self.dice.pick(&[thread(), INDEX.get()]), self.dice.below(16));
        let index = match self.dice.below(6) {
            0 => id.with("*", 2).with("+", offset),
            1 => uint(64 + offset).infix("-", id),
            2 => id.clone().with("<<", 1).infix("-", id).with("+", offset),
            3 => id.with("+", 241 + offset).cast(Scalar::Uint(8).ty()).with("&", 63),
            4 => builtin(INT, "max", [id.cast(INT).with("-", offset), int(0)]),
            _ => id.with("+", offset),
        };
        self.global("inputBuffer").at(index)
    }

    /// What may be kept in a variable. Floats are kept so small that an expression of them stays exact.
    pub(super) fn value(&mut self, ty: Ty, depth: u32) -> Expr {
        if ty == self.world.classes.stepper && self.dice.one_in(2) {
            let class = self.dice.pick(&self.world.classes.steppers);
            let made = if self.dice.one_in(2) { expr(class, Op::New, [self.leaf(INT)]) } else { self.leaf(class) };
            return expr(ty, Op::Implicit, [made]);
        }
        let value = self.expression(ty, depth);
        match ty.scalar() {
            Some(scalar @ Scalar::Float(bits)) if depth > 0 => {
                let limit = if bits == 16 { 8 } else { 64 };
                builtin(ty, "clamp", [value, literal(scalar, -limit), literal(scalar, limit)])
            }
            _ => value,
        }
    }

    pub(super) fn expression(&mut self, ty: Ty, depth: u32) -> Expr {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(6)) else { return self.leaf(ty) };
        match self.dice.below(15) {
            0 => self.expression(BOOL, depth).choose(self.conditional(ty, depth), self.conditional(ty, depth)),
            1 => {
                let args = [self.expression(ty, depth), self.leaf(ty), self.expression(BOOL, depth)];
                expr(ty, Op::Call(name("choose"), Some(ty)), args)
            }
            2 | 3 => self.call_giving(ty, depth).unwrap_or_else(|| self.expression(ty, depth + 1)),
            _ if ty == Ty::Parameter => self.leaf(ty),
            4 | 14 if !ty.is_scalar() => self.built(ty, |generator, part| generator.expression(part, depth)),
            _ if ty.scalar().is_none() => self.leaf(ty),
            5 if !ty.is_scalar() => {
                let args = [self.expression(ty.with_scalar(Scalar::Bool), depth), self.leaf(ty), self.leaf(ty)];
                builtin(ty, "select", args)
            }
            _ if ty.scalar() == Some(Scalar::Bool) => self.condition(ty, depth),
            6 => self.product(ty),
            _ if ty.is_float() => self.real(ty, depth),
            9 if self.allows_waves() && self.dice.one_in(2) => self.reduction(ty, depth),
            7 | 8 | 14 if ty.is_scalar() => self.impure(depth).cast(ty),
            _ => self.integer(ty, depth),
        }
    }

    /// A scalar integer that comes of a side effect, or depends on one.
    fn impure(&mut self, depth: u32) -> Expr {
        let found = match self.dice.below(if self.favours_objects { 18 } else { 11 }) {
            0 => {
                let (operator, is_prefix) = (self.dice.pick(&["+", "-"]), self.dice.one_in(2));
                self.integer_place(Access::Write).map(|counter| counter.step(operator, is_prefix))
            }
            1 => self.integer_place(Access::Write).map(|target| {
                let (ty, operator) = (target.ty, self.dice.pick(&["-", ""]));
                target.assign(operator, self.value(ty, depth))
            }),
            2 => self.overloaded_call(),
            3 => Some(self.built(INT.array(3), |generator, part| generator.expression(part, depth)).at(self.index(3))),
            4 if self.dice.one_in(2) => {
                Some(call(UINT, name("bump"), [self.global("outputBuffer"), self.expression(UINT, depth)]))
            }
            5..=7 if self.allows_waves() => Some(self.wave(depth)),
            8 if self.dice.one_in(2) => self.variadic_call(depth),
            8 | 9 => self.use_of_lambda(depth),
            10.. => self.use_of_object(depth),
            _ => None,
        };
        found.unwrap_or_else(|| note(self.expression(UINT, depth)))
    }

    fn wave(&mut self, depth: u32) -> Expr {
        let votes = [(BOOL, "ActiveAnyTrue"), (BOOL, "ActiveAllTrue"), (BOOL, "ReadLaneFirst")];
        let counts = [(UINT, "ActiveCountBits"), (UINT, "PrefixCountBits")];
        let lane = wave(UINT, "GetLaneIndex", []);
        match self.dice.below(8) {
            0 => self.dice.pick(&[wave(BOOL, "IsFirstLane", []), lane]),
            1 => wave(Ty::Vector(Scalar::Uint(32), 4), "ActiveBallot", [self.expression(BOOL, depth)]).at(int(0)),
            2 | 3 => {
                let (ty, operation) = self.dice.pick(&[&votes[..], &counts].concat());
                wave(ty, operation, [self.expression(BOOL, depth)])
            }
            4 => wave(BOOL, "ActiveAllEqual", [self.expression(INT, depth)]),
            5 => wave(UINT, "ReadLaneAt", [self.expression(UINT, depth), wave(UINT, "ActiveMax", [lane])]),
            _ => self.reduction(UINT, depth),
        }
    }

    fn reduction(&mut self, ty: Ty, depth: u32) -> Expr {
        let arithmetic = ["ActiveSum", "ActiveProduct", "ActiveMin", "ActiveMax", "PrefixSum"];
        let others = ["PrefixProduct", "ActiveBitAnd", "ActiveBitXor", "ActiveBitOr", "ReadLaneFirst"];
        wave(ty, self.dice.pick([arithmetic, others].as_flattened()), [self.expression(ty, depth)])
    }
}
