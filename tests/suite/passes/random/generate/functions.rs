//! A program's own functions, and calls of them.

use super::Generator;
use super::control::{Company, Context, Exit, Way};
use super::places::{Access, Root};
use super::world::{INDEX, slot, thread, trace};
use crate::passes::random::tree::{Expr, Function, Generic, Mode, Name, Op, Param, Stmt, call, expr};
use crate::passes::random::types::{BOOL, INT, Ty, UINT};

#[derive(Clone)]
pub struct Helper {
    name: Name,
    result: Ty,
    throws: Option<Ty>,
    /// Before `index`, which every function takes last.
    params: Vec<Param>,
    /// Who must call it together.
    company: Company,
}

/// Whether it is one component of a swizzle. In shared memory, nothing says if that is passed by address or copied.
fn is_picked(place: &Expr) -> bool {
    place.ty.is_scalar() && place.args.first().is_some_and(|of| matches!(of.op, Op::Swizzle(_) | Op::MatrixSwizzle(_)))
}

impl Generator {
    /// Adds the functions of one program, and gives the one to call.
    pub(super) fn program(&mut self) -> Name {
        self.favours_objects = self.dice.one_in(2);
        self.helpers.clear();
        let stores = [
            (self.global("records").at(slot()), true),
            (self.global("vectors").at(slot()), true),
            (self.global("sharedRecords").at(thread()), false),
            (self.global("sharedWords").at(thread()), false),
            (self.global("keptObject"), false),
            (self.global("keptStepper"), false),
            (self.global("keptGrid"), false),
        ];
        let stores = Vec::from_iter(stores.into_iter().filter(|_| self.dice.one_in(9)));
        self.stores = stores.iter().map(|(expr, _)| Root { expr: expr.clone(), is_mutable: true }).collect();
        (0..self.dice.pick(&[0, 0, 1, 1, 2])).for_each(|_| self.helper());

        self.open(Company::Group);
        let (name, first) = (self.name("program"), self.roots.len());
        let body = self.collect(|generator| {
            for (store, is_filled) in stores {
                if !is_filled {
                    let value = generator.value(store.ty, 0);
                    generator.block.push(store.clone().set(value));
                }
                generator.declare(store, true);
            }
            generator.calls_left = 3;
            generator.statements(8);
            generator.observe(first);
        });
        self.unit.functions.push(Function::new(name, &[INDEX], body, Some(trace())));
        name
    }

    fn open(&mut self, company: Company) {
        self.context = Context { company, ..Context::default() };
        self.roots.clear();
        for stem in ["table", "vectorTable", "given", "constants"] {
            if self.dice.one_in(3) {
                self.declare(self.global(stem), false);
            }
        }
        let input = self.global("inputBuffer").at(thread().with("%", 8));
        [input, thread(), INDEX.get()].into_iter().for_each(|constant| self.declare(constant, false));
        [self.global("outputBuffer").at(slot()), trace()].into_iter().for_each(|word| self.declare(word, true));
    }

    fn helper(&mut self) {
        let company = self.dice.pick(&[Company::Alone, Company::Wave, Company::Wave, Company::Group]);
        // Threads whose interface values hold different types part at the call of a generic.
        let is_generic = self.favours_objects && self.dice.one_in(3);
        let throws = self.dice.one_in(4).then(|| self.dice.pick(&self.world.errors));
        let company = if is_generic || throws.is_some() { Company::Alone } else { company };
        self.open(company);
        let result = if self.dice.one_in(2) { self.any_type() } else { self.dice.pick(&[INT, UINT, BOOL]) };
        let mut params = Vec::new();
        for index in 0..=self.dice.below(3) {
            let (mode, ty) = match index {
                0 if is_generic => (self.dice.pick(&[Mode::In, Mode::InOut]), Ty::Parameter),
                _ => (self.dice.pick(&[Mode::In, Mode::In, Mode::InOut, Mode::InOut, Mode::Out]), self.any_type()),
            };
            params.push(Param { mode, name: self.name("p"), ty });
        }
        self.context.is_generic = is_generic;
        self.context.exits.push(Exit { way: Way::Return(result), is_for_group: company == Company::Group });
        self.roots.extend(self.stores.clone());
        self.calls_left = 1;
        let body = self.collect(|generator| {
            for param in &params {
                if param.mode == Mode::Out {
                    let value = generator.value(param.ty, 1);
                    generator.block.push(param.get().set(value));
                }
                generator.declare(param.get(), true);
            }
            let first = generator.roots.len();
            if let Some(error) = throws {
                generator.context.allow_throwing(error);
                let (test, error) = (generator.leaf(INT).with("&", 3).with("==", 1), generator.leaf(error));
                generator.block.push(Stmt::If(test, vec![Stmt::Throw(error)], Vec::new()));
            }
            generator.statements(4);
            generator.observe(first);
        });
        let (name, value) = (self.name("helper"), self.value(result, 1));
        let attribute = self.dice.pick(&["", "", "[ForceInline] ", "[noinline] "]);
        let generic = is_generic.then_some(Generic { constraint: Some(self.world.classes.stepper) });
        let function = Function::new(name, &[&params[..], &[INDEX]].concat(), body, Some(value));
        self.unit.functions.push(Function { attribute, generic, throws, ..function });
        self.helpers.push(Helper { name, result, throws, params, company });
    }

    /// For an expression, parts of which only some threads may run.
    pub(super) fn call_giving(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let company = self.context.company.min(Company::Wave);
        let helper = self.helpers.iter().find(|helper| helper.result == ty && helper.company <= company)?.clone();
        self.call(&helper, depth)
    }

    fn call(&mut self, helper: &Helper, depth: u32) -> Option<Expr> {
        if helper.throws.is_some_and(|error| !self.context.may_throw(error)) {
            return None;
        }
        self.calls_left = self.calls_left.checked_sub(1)?;
        let argument = |param: &Param| match (param.mode, param.ty) {
            (mode, Ty::Parameter) => self.stepper(if mode == Mode::In { Access::Read } else { Access::Write }),
            (Mode::In, ty) => Some(self.value(ty, depth)),
            (_, ty) => self.place_of(ty, Access::Write).filter(|place| !is_picked(place)),
        };
        let args = helper.params.iter().map(argument).chain([Some(INDEX.get())]);
        let call = call(helper.result, helper.name, args.collect::<Option<Vec<_>>>()?);
        Some(if helper.throws.is_some() { expr(call.ty, Op::Try, [call]) } else { call })
    }

    pub(super) fn call_statement(&mut self) {
        let helper = self.dice.pick(&self.helpers);
        if helper.company > self.context.company {
            return self.assignment(3);
        }
        for param in helper.params.iter().filter(|param| param.mode != Mode::In || param.ty == Ty::Parameter) {
            let ty = if param.ty == Ty::Parameter { self.world.classes.stepper } else { param.ty };
            if self.place_of(ty, Access::Write).is_none() {
                self.new_variable(ty, 0);
            }
        }
        let keep_result =
            |generator: &mut Self| _ = generator.call(&helper, 1).map(|call| generator.variable_from(call));
        match helper.throws.filter(|&error| !self.context.may_throw(error)) {
            Some(error) => self.catching(error, keep_result),
            None => keep_result(self),
        }
    }
}
