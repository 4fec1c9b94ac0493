//! Uses the types that have behaviour: calls their members, constructs them, and takes types from interface values.

use super::Generator;
use super::places::Access;
use super::world::note;
use crate::passes::random::tree::{Expr, Op, Stmt, call, expr, name, variable};
use crate::passes::random::types::{BOOL, INT, Ty, UINT};

pub fn method<const N: usize>(ty: Ty, receiver: Expr, stem: &'static str, args: [Expr; N]) -> Expr {
    let op = Op::Method { name: name(stem), is_mutating: ["step", "twice"].contains(&stem) };
    expr(ty, op, Vec::from_iter([receiver].into_iter().chain(args)))
}

impl Generator {
    /// A place whose type is the interface or conforms to it.
    pub(super) fn stepper(&mut self, access: Access) -> Option<Expr> {
        let classes = &self.world.classes;
        let mut types = [&classes.steppers[..], &[classes.stepper, Ty::Parameter]].concat();
        let first = self.dice.below(types.len());
        types.rotate_left(first);
        types.into_iter().filter(|&ty| ty != Ty::Void).find_map(|ty| self.place_of(ty, access))
    }

    /// An integer that comes of a member or a generic.
    pub(super) fn use_of_object(&mut self, depth: u32) -> Option<Expr> {
        let (choice, classes) = (self.dice.below(8), &self.world.classes);
        let tested = self.dice.pick(Some(&classes.steppers).filter(|_| !self.context.is_in_member)?);
        let object = self.stepper(if choice < 4 { Access::Write } else { Access::Read })?;
        // A helper could give the receiver another type between its being found and its being called.
        let calls_left = std::mem::take(&mut self.calls_left);
        let used = match choice {
            0 | 1 => method(INT, object, "step", [self.expression(INT, depth)]),
            2 => method(INT, object, "twice", [self.expression(INT, depth)]),
            3 => call(INT, name("stepAndWeigh"), [object, self.expression(INT, depth)]),
            4 => call(UINT, name("weighOwn"), [object]),
            5 if object.ty == self.world.classes.stepper => expr(BOOL, Op::Is(tested), [object]).cast(INT),
            6 if object.ty == Ty::Parameter => expr(INT, Op::Static(Ty::Parameter, name("id")), []),
            _ => method(INT, object, "id", []),
        };
        self.calls_left = calls_left;
        Some(used)
    }

    /// A variable or an array whose constructors run without being called.
    pub(super) fn constructed_variable(&mut self) {
        let (class, name) = (self.dice.pick(&self.world.classes.steppers[1..]), self.name("c"));
        let ty = self.dice.pick(&[class, class.array(2), class.array(3), class.array(2).array(2)]);
        let is_listed = ty.elements().is_some_and(|(element, _)| element == class) && self.dice.one_in(3);
        let value = is_listed.then(|| expr(ty, Op::List, [expr(class, Op::New, [self.leaf(INT)])]));
        self.block.push(Stmt::Variable { name, ty, is_let: false, value });
        self.declare(variable(name, ty), true);
    }

    fn hold(&mut self, value: Expr) -> Expr {
        let (name, ty) = (self.name("o"), value.ty);
        self.block.push(Stmt::Variable {
            name,
            ty,
            is_let: ty != Ty::Opened || self.dice.one_in(2),
            value: Some(value),
        });
        variable(name, ty)
    }

    /// Declares something whose type comes from what an interface value holds now. Uses of it come into scope, and
    /// must give the same whatever is assigned to that value later.
    pub(super) fn opening(&mut self) {
        let stepper = self.world.classes.stepper;
        let object = self.place_of(stepper, Access::Write).unwrap_or_else(|| self.new_variable(stepper, 1));
        let uses = match self.dice.below(4) {
            0 | 1 => {
                let tag = self.hold(call(Ty::Opened, name("tagOf"), [object]));
                [method(INT, tag.clone(), "id", []), method(INT, tag, "partId", [])]
            }
            2 => {
                let part = self.hold(method(Ty::Opened, object, "part", []));
                [method(INT, part.clone(), "id", []), method(UINT, part, "digest", [])]
            }
            _ => {
                let held = self.hold(object);
                let part = self.hold(method(Ty::Opened, held.clone(), "part", []));
                [method(INT, held.clone(), "id", []), method(UINT, held, "weigh", [part])]
            }
        };
        uses.into_iter().for_each(|used| self.declare(used, false));
    }

    /// Uses an interface variable and then gives it another value.
    pub(super) fn reassignment(&mut self) {
        let Some(object) = self.place_of(self.world.classes.stepper, Access::Write) else { return self.opening() };
        self.block.push(Stmt::Expr(note(method(INT, object.clone(), "id", []).word())));
        if !self.dice.one_in(4) {
            let value = self.value(object.ty, 1);
            self.block.push(object.set(value));
        }
    }
}
