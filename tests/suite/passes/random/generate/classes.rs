//! Declares the types that have behaviour: two interfaces, and structs with random methods, accessors and
//! constructors that conform to them.

use super::Generator;
use super::data::SEED;
use super::objects::method;
use super::world::{note, trace};
use crate::passes::random::tree::{
    CONSTRUCTOR, Expr, Field, Function, Generic, Mode, Name, Op, Param, Role, SUBSCRIPT, Stmt, Struct, THIS, call,
    declare, expr, int, name, uint, variable,
};
use crate::passes::random::types::{INT, Ty, UINT};

const NEW_VALUE: Param = Param::new(Mode::In, "newValue", INT);

#[derive(Default)]
pub struct Classes {
    /// The interface with a static `id()` and a `digest()`.
    pub kind: Ty,
    /// The interface that adds an associated type, methods and properties to that.
    pub stepper: Ty,
    /// The structs that conform to `stepper`. They have constructors.
    pub steppers: Vec<Ty>,
    /// One of those, whose constructor without parameters is left out.
    pub plain: Ty,
    /// The generic struct that holds nothing but a type.
    pub tag: usize,
}

fn requirement(stem: &'static str, role: Role, is_mutating: bool, params: &[Param], ty: Ty) -> Function {
    Function { role, is_mutating, ty, body: None, ..Function::new(name(stem), params, Vec::new(), None) }
}

fn static_id(owner: Ty) -> Expr {
    expr(INT, Op::Static(owner, name("id")), [])
}

fn getter(stem: &'static str, result: Expr) -> Function {
    Function::new(name(stem), &[], Vec::new(), Some(result))
}

impl Generator {
    pub(super) fn add_classes(&mut self) {
        self.add_interfaces();
        let parts = [(); 2].map(|()| self.add_part());
        let empty = self.add_struct(Struct::default());
        self.add_digest(empty);
        for index in 0..2 + usize::from(self.dice.one_in(3)) {
            let class = self.add_stepper(parts[index % 2], Ty::Struct(empty), index > 0);
            self.world.classes.steppers.push(class);
        }
        self.world.classes.plain = self.world.classes.steppers[0];
        self.add_makers();
        self.add_generics();
    }

    fn add_interfaces(&mut self) {
        let members = vec![
            requirement("id", Role::Static, false, &[], INT),
            requirement("digest", Role::Plain, false, &[], UINT),
        ];
        let kind = Ty::Interface(self.add_struct(Struct { is_interface: true, members, ..Struct::default() }));
        let stepper = Ty::Interface(self.unit.structs.len());
        let step = |by| method(INT, variable(THIS, stepper), "step", [by]);
        let twice = Function::new(name("twice"), &[SEED], Vec::new(), Some(step(step(SEED.get()))));
        let members = vec![
            requirement("step", Role::Plain, true, &[SEED], INT),
            requirement("part", Role::Plain, false, &[], Ty::Associated(None)),
            requirement("weigh", Role::Plain, false, &[Param::new(Mode::In, "part", Ty::Associated(None))], UINT),
            requirement("level", Role::Get, false, &[], INT),
            requirement("level", Role::Set, false, &[NEW_VALUE], INT),
            requirement("next", Role::Get, true, &[], INT),
            Function { is_mutating: true, ..twice },
        ];
        let (conforms_to, associated) = (Some(kind), Some(kind));
        self.add_struct(Struct { is_interface: true, conforms_to, associated, members, ..Struct::default() });
        (self.world.classes.kind, self.world.classes.stepper) = (kind, stepper);
    }

    fn add_kind(&mut self, definition: Struct) -> usize {
        let id = self.add_struct(definition);
        self.unit.structs[id].members.push(Function { role: Role::Static, ..getter("id", int(100 + id)) });
        self.add_digest(id);
        id
    }

    fn add_part(&mut self) -> Ty {
        let (ty, conforms_to) = (self.number_type(), Some(self.world.classes.kind));
        let fields = vec![self.field(ty)];
        Ty::Struct(self.add_kind(Struct { conforms_to, fields, ..Struct::default() }))
    }

    fn add_stepper(&mut self, part: Ty, empty: Ty, has_default_constructor: bool) -> Ty {
        let mut fields = Vec::from(self.accessed_fields());
        let ty = self.number_type();
        fields.push(Field { default: self.dice.one_in(2).then(|| self.constant(ty)), ..self.field(ty) });
        fields.extend(self.dice.one_in(3).then(|| self.field(empty)));
        let (conforms_to, associated) = (Some(self.world.classes.stepper), Some(part));
        let id = self.add_kind(Struct { conforms_to, associated, fields, ..Struct::default() });
        let (this, given) = (variable(THIS, Ty::Struct(id)), Param::new(Mode::In, "given", part));
        let count = self.field_named(&this, "count");

        let mut members = vec![self.constructor(&this, &[SEED]), self.step_method(&this)];
        members.extend(has_default_constructor.then(|| self.constructor(&this, &[])));
        self.open_with(&[]);
        self.declare(this, false);
        members.push(getter("part", self.listed(part, Self::leaf)));
        let weight = self.digest(given.get()).infix("+", count.word());
        members.push(Function::new(name("weigh"), &[given], Vec::new(), Some(weight)));
        self.unit.structs[id].members.extend(members);
        self.add_accessors(id);
        Ty::Struct(id)
    }

    /// Without a parameter it draws on the trace, so that each call gives another value.
    fn constructor(&mut self, this: &Expr, params: &[Param]) -> Function {
        self.open_with(&[SEED]);
        let mut body = Vec::from_iter(params.is_empty().then(|| declare(SEED.name, note(uint(7)).cast(INT))));
        for (index, field) in self.unit.definition(this.ty).expect("it is declared").fields.clone().iter().enumerate() {
            if field.default.is_none() {
                let (value, first) = (self.listed(field.ty, Self::leaf), self.name("first"));
                body.extend([
                    declare(first, value),
                    this.clone().field(&self.unit, index).set(variable(first, field.ty)),
                ]);
            }
        }
        Function { role: Role::Constructor, ..Function::new(CONSTRUCTOR, params, body, None) }
    }

    fn step_method(&mut self, this: &Expr) -> Function {
        self.open_with(&[SEED]);
        self.declare(this.clone(), true);
        let count = self.field_named(this, "count");
        let body = self.collect(|generator| {
            generator.block.push(Stmt::Expr(count.clone().assign("+", SEED.get().with("|", 1))));
            generator.assignment(1);
        });
        let result = count.infix("^", self.value(INT, 1));
        Function { is_mutating: true, ..Function::new(name("step"), &[SEED], body, Some(result)) }
    }

    /// The fields that [`Self::add_accessors`] needs.
    pub(super) fn accessed_fields(&self) -> [Field; 2] {
        [("count", INT), ("cells", INT.array(2))].map(|(stem, ty)| Field { name: name(stem), ty, default: None })
    }

    fn field_named(&self, whole: &Expr, stem: &'static str) -> Expr {
        let index = self.unit.fields(whole.ty).position(|(field, _)| field == name(stem));
        whole.clone().field(&self.unit, index.expect("it has that field"))
    }

    pub(super) fn add_accessors(&mut self, id: usize) {
        let (get, counting_get, set) = ((Role::Get, false), (Role::Get, true), (Role::Set, false));
        let any: [&[(Role, bool)]; 4] =
            [&[get, set], &[counting_get, set], &[(Role::Ref, false)], &[(Role::Ref, true)]];
        let next: [&[(Role, bool)]; 2] = [&[counting_get], &[counting_get, set]];
        let (at, this) = (Param::new(Mode::In, "at", UINT), variable(THIS, Ty::Struct(id)));
        let cell = |index| self.field_named(&this, "cells").at(index);
        let groups = [
            (name("level"), cell(uint(0)), &any[..1], &[][..]),
            (name("next"), self.field_named(&this, "count"), &next, &[]),
            (name("other"), cell(uint(1)), &any, &[]),
            (SUBSCRIPT, cell(at.get()), &any, &[at]),
        ];
        for (name, place, choices, params) in groups {
            for &(role, is_mutating) in self.dice.pick(choices) {
                let accessor = self.accessor(name, role, place.clone(), params);
                let mut accessor = Function { is_mutating, ..accessor };
                let counted = Stmt::Expr(self.field_named(&this, "count").step("+", false));
                accessor.body.get_or_insert_default().extend(is_mutating.then_some(counted));
                self.unit.structs[id].members.push(accessor);
            }
        }
    }

    fn accessor(&mut self, name: Name, role: Role, place: Expr, params: &[Param]) -> Function {
        let mark = uint(1 + self.dice.below(99));
        let mut body = Vec::from_iter(self.dice.one_in(2).then(|| Stmt::Expr(trace().assign("^", note(mark)))));
        let function = if role == Role::Set {
            body.push(place.set(NEW_VALUE.get().with("+", self.dice.below(3))));
            Function::new(name, &[params, &[NEW_VALUE]].concat(), body, None)
        } else {
            Function::new(name, params, body, Some(place))
        };
        Function { role, ty: INT, ..function }
    }

    fn add_makers(&mut self) {
        let (stepper, classes) = (self.world.classes.stepper, self.world.classes.steppers.clone());
        let made = |class| expr(class, Op::New, [SEED.get()]);
        let converted = |class| expr(stepper, Op::Implicit, [made(class)]);
        let choice = |(index, &class)| {
            let is_chosen = SEED.get().cast(UINT).with("%", classes.len()).with("==", index);
            Stmt::If(is_chosen, vec![Stmt::Return(converted(class))], Vec::new())
        };
        let choices = classes.iter().enumerate().skip(1).map(choice).collect();
        let plain = classes.iter().map(|&class| (Vec::new(), made(class)));
        for (body, result) in plain.chain([(choices, converted(classes[0]))]) {
            let maker = self.name("make");
            self.world.makers.push((result.ty, maker));
            self.unit.functions.push(Function::new(maker, &[SEED], body, Some(result)));
        }
    }

    fn add_generics(&mut self) {
        let generic = Some(Generic { constraint: Some(self.world.classes.stepper) });
        let (given, part_type) = (Param::new(Mode::In, "given", Ty::Parameter), Ty::Associated(Some(&Ty::Parameter)));
        let members = vec![getter("id", static_id(Ty::Parameter)), getter("partId", static_id(part_type))];
        let fields = vec![self.field(INT)];
        let tag = self.add_struct(Struct { generic, fields, members, ..Struct::default() });
        self.world.classes.tag = tag;
        let tagged = expr(Ty::Instance(tag, &Ty::Parameter), Op::List, [int(0)]);

        let part = vec![declare(name("part"), method(part_type, given.get(), "part", []))];
        let weight = method(UINT, given.get(), "weigh", [variable(name("part"), part_type)]);
        let weight = weight.infix("+", static_id(part_type).cast(UINT));

        let stepped = Param { mode: Mode::InOut, ..given };
        let steps = method(INT, given.get(), "step", [SEED.get()]);
        let steps = steps.infix("^", call(UINT, name("weighOwn"), [given.get()]).cast(INT));
        let functions = [
            Function::new(name("tagOf"), &[given], Vec::new(), Some(tagged)),
            Function::new(name("weighOwn"), &[given], part, Some(weight)),
            Function::new(name("stepAndWeigh"), &[stepped, SEED], Vec::new(), Some(steps)),
        ];
        self.unit.functions.extend(functions.map(|function| Function { generic, ..function }));
    }
}
