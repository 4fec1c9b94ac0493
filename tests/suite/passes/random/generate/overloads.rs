//! A set of overloads, and calls whose best match is worked out here, from the ranks that slangc gives conversions.

use super::Generator;
use super::world::thread;
use crate::passes::random::tree::{Expr, Function, Generic, Mode, Name, Op, Param, call, expr, name, uint};
use crate::passes::random::types::{Scalar, Ty, UINT};

const SCALARS: [Scalar; 5] = [Scalar::Int(16), Scalar::Int(32), Scalar::Int(64), Scalar::Float(32), Scalar::Float(64)];

/// The type of each overload's one parameter.
#[derive(Default)]
pub struct Overloads(Vec<Ty>);

fn overload(index: usize) -> Name {
    Name { overload: index as u8, ..name("overloaded") }
}

/// Less is better: the kind of conversion comes first, then whether a scalar is spread. A generic that takes any type
/// loses only to what needs no conversion.
fn rank(from: Ty, to: Ty) -> Option<(u8, bool, bool)> {
    let (Ty::Vector(from, given), Ty::Vector(to, taken)) = (from, to) else { return Some((0, true, true)) };
    let kind = match (from, to) {
        _ if from == to => 0,
        (Scalar::Int(_), Scalar::Int(_)) | (Scalar::Float(_), Scalar::Float(_)) if from.bits() < to.bits() => 1,
        (Scalar::Int(_), Scalar::Float(_)) => 2,
        _ => 3,
    };
    (given == taken || given == 1).then_some((kind, given != taken, false))
}

impl Generator {
    fn overloaded_type(&mut self) -> Ty {
        let scalar = self.dice.pick(&SCALARS);
        Ty::Vector(self.available(scalar), self.dice.pick(&[1, 1, 2]))
    }

    pub(super) fn add_overloads(&mut self) {
        let mut types = Vec::from_iter(self.dice.one_in(6).then_some(Ty::Parameter));
        for _ in 0..3 {
            let ty = self.overloaded_type();
            types.extend((!types.contains(&ty)).then_some(ty));
        }
        for (index, &ty) in types.iter().enumerate() {
            let (param, mark) = (Param::new(Mode::In, "x", ty), uint(1000 * (index + 1)));
            let generic = (ty == Ty::Parameter).then_some(Generic { constraint: None });
            let result = if generic.is_some() { mark } else { mark.infix("+", self.digest(param.get())) };
            let function = Function::new(overload(index), &[param], Vec::new(), Some(result));
            self.unit.functions.push(Function { generic, ..function });
        }
        self.world.overloads = Overloads(types);
    }

    /// None where the call would be ambiguous. The argument is no constant, since those convert more cheaply.
    pub(super) fn overloaded_call(&mut self) -> Option<Expr> {
        let given = self.overloaded_type();
        let candidates = self.world.overloads.0.iter().enumerate();
        let mut ranked = Vec::from_iter(candidates.filter_map(|(index, &ty)| Some((rank(given, ty)?, index, ty))));
        ranked.sort_by_key(|&(rank, ..)| rank);
        let &(_, index, ty) = ranked.first().filter(|best| ranked.get(1).is_none_or(|next| next.0 != best.0))?;
        let argument = thread().with("&", 7).cast(given);
        Some(call(UINT, overload(index), [expr(ty, Op::Implicit, [argument])]))
    }
}
