//! Variadic functions that expand and forward their packs, calls of them, and tuples.

use super::Generator;
use super::data::SEED;
use super::objects::method;
use super::places::Access;
use crate::passes::random::tree::{
    Expr, Function, Generic, Mode, Op, Param, Stmt, call, declare, expr, int, name, variable,
};
use crate::passes::random::types::{INT, Ty, UINT};

const INTS: Ty = Ty::Pack(&INT);

fn each(pack: &Expr, element: Ty) -> Expr {
    expr(element, Op::Each, [pack.clone()])
}

fn expand(pack: &Expr, pattern: Expr) -> Expr {
    expr(Ty::Pack(pattern.ty.interned()), Op::Expand, [pack.clone(), pattern])
}

/// Passed through a function, so that it is an `int` in its own right and not by a constraint.
fn each_int(pack: &Expr) -> Expr {
    call(INT, name("same"), [each(pack, INT)])
}

fn sum(args: impl Into<Vec<Expr>>) -> Expr {
    call(UINT, name("sumInts"), args)
}

impl Generator {
    pub(super) fn add_variadics(&mut self) {
        let (total, word) = (Param::new(Mode::InOut, "total", UINT), Param::new(Mode::In, "word", UINT));
        let folded = vec![total.get().set(total.get().with("*", 31).infix("+", word.get()))];
        self.unit.functions.push(Function::new(name("fold"), &[total, word], folded, None));
        self.unit.functions.push(Function::new(name("same"), &[SEED], Vec::new(), Some(SEED.get())));

        let (ints, kind) = (Param::new(Mode::In, "items", INTS), self.world.classes.kind);
        let item = each_int(&ints.get());
        let fold = call(Ty::Void, name("fold"), [total.get(), item.clone().cast(UINT)]);
        let count = expr(INT, Op::Count, [ints.get()]).cast(UINT);
        let summed = vec![declare(total.name, count), Stmt::Expr(expand(&ints.get(), fold))];

        self.open_with(&[]);
        self.declare(item.clone(), false);
        let pattern = item.infix("^", self.expression(INT, 2));
        let forwarded = sum([int(1), expand(&ints.get(), pattern), ints.get()]);

        let kinds = Param::new(Mode::In, "items", Ty::Pack(kind.interned()));
        let item = each(&kinds.get(), kind);
        let pattern = self.digest(item.clone()).cast(INT).infix("+", method(INT, item, "id", []));
        let functions = [
            ("sumInts", ints, None, summed, total.get()),
            ("forwardInts", ints, None, Vec::new(), forwarded),
            ("sumKinds", kinds, Some(kind), Vec::new(), sum([expand(&kinds.get(), pattern)])),
        ];
        for (stem, pack, constraint, body, result) in functions {
            let function = Function::new(name(stem), &[pack], body, Some(result));
            self.unit.functions.push(Function { generic: Some(Generic { constraint }), ..function });
        }
    }

    pub(super) fn variadic_call(&mut self, depth: u32) -> Option<Expr> {
        if self.context.is_in_member {
            return None;
        }
        let count = self.dice.below(4);
        if self.dice.one_in(3) {
            let objects = (0..count.min(2)).filter_map(|_| self.stepper(Access::Read));
            return Some(call(UINT, name("sumKinds"), Vec::from_iter(objects)));
        }
        let args = Vec::from_iter((0..count).map(|_| self.expression(INT, depth)));
        Some(call(UINT, name(self.dice.pick(&["sumInts", "forwardInts"])), args))
    }

    /// Its items come into scope. One of `int`s is also expanded into a call.
    pub(super) fn tuple_variable(&mut self) {
        let (held, is_of_ints) = (self.name("t"), self.dice.one_in(2));
        let types = [(); 3].map(|()| if is_of_ints { INT } else { self.number_type() });
        let items = types.map(|ty| self.value(ty, 1));
        self.block.push(declare(held, expr(Ty::Opened, Op::Tuple, items)));
        let tuple = variable(held, Ty::Opened);
        for (index, (stem, ty)) in ["_0", "_1", "_2"].into_iter().zip(types).enumerate() {
            self.declare(expr(ty, Op::Field(name(stem), index), [tuple.clone()]), true);
        }
        if is_of_ints {
            self.assignment(1);
            self.variable_from(sum([expand(&tuple, each(&tuple, INT))]));
        }
    }
}
