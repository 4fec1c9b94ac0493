//! Values and places as expressions, and the operations that every dialect spells as C does.

use super::folding::Fate;
use super::spellings::repeats_an_argument;
use super::{Dialect, Expr, Form, Precedence, Printer};
use crate::ir::{Binary, Compare, ConstantId, ConstantKind, Inst, Op, Origin, RegionId};
use crate::ir::{Scalar, Space, Type, TypeId, Unary, Value};

impl<'a, D: Dialect> Printer<'a, D> {
    /// A pointer, unless it is a device pointer, is printed as its place.
    pub fn value(&mut self, value: Value) -> Expr {
        match value {
            Value::Constant(constant) => self.constant(constant),
            Value::Global(global) => D::global(self, global),
            Value::Local(local) => match self.folded(value) {
                Some(inst) => self.result_of(inst),
                None => Expr::atom(&*self.local_names[&local]),
            },
        }
    }

    pub fn values(&mut self, values: &[Value]) -> Vec<Expr> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// What `pointer` points to.
    pub fn place(&mut self, pointer: Value) -> Expr {
        if let Some(step) = self.folded(pointer).filter(|inst| inst.op.leads_to_pointer()) {
            return self.operation(step);
        }
        let is_parameter = matches!(pointer, Value::Local(_)) && self.function.definition(pointer).is_none();
        let is_address = self.is_device_pointer(pointer) || is_parameter && !D::HAS_REFERENCES;
        if is_address { D::dereference(self, pointer) } else { self.value(pointer) }
    }

    pub fn constant(&mut self, constant: ConstantId) -> Expr {
        if let Some(name) = self.constant_by_name(constant) {
            return name;
        }
        match &self.module.defs.constants[constant].kind {
            ConstantKind::Number(number) => D::number(self, *number),
            ConstantKind::String(text) => D::string(self, text),
            _ => D::composite_constant(self, constant),
        }
    }

    /// The instruction that computes `value`, if it is printed at its uses, so that a dialect may print its operands in
    /// its stead.
    pub fn folded(&self, value: Value) -> Option<&'a Inst> {
        let Value::Local(local) = value else { return None };
        let Origin::Result(inst) = self.function.locals[local].origin else { return None };
        (self.plan.fates[inst] == Fate::Folded).then(|| &self.function.insts[inst])
    }

    /// The scalar that fills a vector or matrix, where that is plain to see.
    pub fn splat_scalar(&self, value: Value) -> Option<Value> {
        let Value::Constant(mut constant) = value else {
            return self.folded(value).filter(|inst| inst.op == Op::Splat).map(|inst| inst.args[0]);
        };
        let constants = &self.module.defs.constants;
        while let ConstantKind::Composite(parts) = &constants[constant].kind {
            constant = *parts.first().filter(|first| parts.iter().all(|part| part == *first))?;
        }
        let is_number = matches!(constants[constant].kind, ConstantKind::Number(_));
        (is_number && Value::Constant(constant) != value).then_some(Value::Constant(constant))
    }

    /// The composite, or the pointer to it, whose first parts are all that `parts` print, in order.
    pub fn common_owner(&self, parts: &[Value]) -> Option<Value> {
        let owner = |(&part, index): (&Value, u32)| {
            let read = self.folded(part)?;
            let step = if read.op == Op::Load { self.folded(read.args[0])? } else { read };
            let taken = match step.op {
                Op::Extract(taken) | Op::FieldPointer(taken) => taken.into(),
                Op::ElementPointer => self.module.defs.as_number(step.args[1])?.to_int(),
                _ => return None,
            };
            (taken == index.into()).then(|| step.args[0])
        };
        let mut owners = parts.iter().zip(0..).map(owner);
        owners.next()?.filter(|&first| owners.all(|other| other == Some(first)))
    }

    /// A value, or what a pointer points to.
    pub fn whole(&mut self, owner: Value) -> Expr {
        if let Type::Pointer(..) = self.kind(self.type_of(owner)) { self.place(owner) } else { self.value(owner) }
    }

    /// The larger matrix whose upper left corner a `Construct` takes.
    pub fn truncated_matrix(&self, construct: &Inst) -> Option<Value> {
        let is_matrix = |ty| matches!(self.kind(ty), Type::Matrix { .. });
        let whole_row = |&row: &Value| match self.folded(row).map(|inst| (&inst.op, inst)) {
            Some((Op::Swizzle(kept), cut)) if [0, 1, 2].starts_with(kept.components()) => cut.args[0],
            _ => row,
        };
        let rows: Option<Vec<_>> =
            is_matrix(self.result_type(construct)).then(|| construct.args.iter().map(whole_row).collect());
        self.common_owner(&rows?).filter(|&owner| is_matrix(self.pointee(owner)))
    }

    /// `value` before a conversion between `int` and `uint`, for a use that takes either.
    pub fn with_any_sign(&self, value: Value) -> Value {
        let is_word = |value| matches!(self.scalar_of(value), Some(Scalar::I32 | Scalar::U32));
        let cast = self.folded(value).filter(|inst| matches!(inst.op, Op::Convert | Op::Bitcast));
        cast.map(|cast| cast.args[0]).filter(|&source| is_word(source) && is_word(value)).unwrap_or(value)
    }

    /// What was there before a conversion that `inst` only undoes: the `i` of `int(uint(i))`. A change of a matrix's
    /// order needs no spelling either.
    pub fn round_trip(&self, inst: &Inst) -> Option<Value> {
        let source = matches!(inst.op, Op::Convert | Op::Bitcast).then(|| self.with_any_sign(inst.args[0]))?;
        self.kind(self.type_of(source)).is_like(self.kind(self.result_type(inst))).then_some(source)
    }

    /// An index or an offset, which needs no suffix and no conversion of its sign.
    pub fn plain_integer(&mut self, value: Value) -> Expr {
        match self.module.defs.as_number(value).and_then(|number| i32::try_from(number.to_int()).ok()) {
            Some(number) => (value.as_constant().and_then(|constant| self.constant_by_name(constant)))
                .unwrap_or_else(|| Expr::atom(number.to_string())),
            None => self.value(self.with_any_sign(value)),
        }
    }

    /// The two operands of a componentwise operator, one of them as a scalar if it is a splat: `v * 2.0`.
    pub fn narrowed_operands(&mut self, left: Value, right: Value) -> [Expr; 2] {
        match (self.splat_scalar(left), self.splat_scalar(right)) {
            (_, Some(right)) => [self.value(left), self.value(right)],
            (narrow, None) => [self.value(narrow.unwrap_or(left)), self.value(right)],
        }
    }

    /// A bool, or its opposite without a needless `!`.
    pub fn condition(&mut self, condition: Value, is_negated: bool) -> Expr {
        if !is_negated {
            return self.value(condition);
        }
        let Some(inst) = self.folded(condition) else { return Expr::prefix("!", self.value(condition)) };
        let is_ordered = || matches!(self.kind(self.type_of(inst.args[0])), Type::Scalar(scalar) if !scalar.is_float());
        let opposite = match inst.op {
            Op::Unary(Unary::Not) => return self.value(inst.args[0]),
            Op::Compare(Compare::Equal) => Compare::NotEqual,
            Op::Compare(Compare::NotEqual) => Compare::Equal,
            Op::Compare(Compare::Less) if is_ordered() => Compare::GreaterEqual,
            Op::Compare(Compare::LessEqual) if is_ordered() => Compare::Greater,
            Op::Compare(Compare::Greater) if is_ordered() => Compare::LessEqual,
            Op::Compare(Compare::GreaterEqual) if is_ordered() => Compare::Less,
            _ => return Expr::prefix("!", self.value(condition)),
        };
        self.operation(&Inst { op: Op::Compare(opposite), ..inst.clone() })
    }

    pub(super) fn form(&self, inst: &Inst) -> Form {
        match (D::form(self, inst), &inst.op) {
            (Form::Expression, &Op::Call(callee)) if self.spelling(callee).is_some_and(repeats_an_argument) => {
                Form::Repeating
            }
            (Form::Expression, Op::Insert(_)) => Form::Statement,
            (_, Op::Store | Op::Construct | Op::Select) if self.is_copied_in_parts(inst) => Form::Statement,
            (form, _) => form,
        }
    }

    pub(super) fn result_of(&mut self, inst: &Inst) -> Expr {
        let is_address = inst.op.leads_to_pointer() && self.is_device_pointer(Value::Local(inst.results[0]));
        if is_address { D::address_of(self, inst) } else { self.operation(inst) }
    }

    fn operation(&mut self, inst: &Inst) -> Expr {
        let outer_span = self.span;
        self.span = inst.span.or(outer_span);
        let printed = match inst.op {
            Op::If { then, otherwise } => self.conditional(inst.args[0], [then, otherwise]),
            _ => D::operation(self, inst),
        };
        self.span = outer_span;
        printed
    }

    fn is_device_pointer(&self, value: Value) -> bool {
        matches!(self.kind(self.type_of(value)), Type::Pointer(Space::Device, _))
    }

    fn conditional(&mut self, condition: Value, arms: [RegionId; 2]) -> Expr {
        let [then, otherwise] = arms.map(|arm| self.function.regions[arm].exit.args[0]);
        self.choice(condition, then, otherwise)
    }

    /// `&&` or `||` where an arm is a constant bool or the condition itself, and otherwise `?:`.
    fn choice(&mut self, condition: Value, then: Value, otherwise: Value) -> Expr {
        let known = |arm: Value, when_condition: bool| match self.module.defs.as_number(arm) {
            Some(number) if self.type_of(arm) == TypeId::BOOL => Some(number.is_true()),
            _ => (arm == condition).then_some(when_condition),
        };
        let (is_negated, operator, rest) = match (known(then, true), known(otherwise, false)) {
            (_, Some(false)) => (false, "&&", then),
            (Some(true), _) => (false, "||", otherwise),
            (Some(false), _) => (true, "&&", otherwise),
            (_, Some(true)) => (true, "||", then),
            (None, None) => {
                let choice = Expr::conditional(self.value(condition), self.value(then), self.value(otherwise));
                return D::typed_choice(self, self.type_of(then), choice);
            }
        };
        Expr::infix(self.condition(condition, is_negated), operator, self.value(rest))
    }

    /// The operations that C has, as C writes them.
    pub fn common_operation(&mut self, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        let is_logical = || self.type_of(args[0]) == TypeId::BOOL;
        match inst.op {
            Op::Unary(Unary::Negate) => Expr::prefix("-", self.value(args[0])),
            Op::Unary(Unary::Not) if is_logical() => self.condition(args[0], true),
            Op::Unary(Unary::Not) => Expr::prefix("~", self.value(args[0])),
            Op::Binary(op) => {
                let operator = if is_logical() { logical_operator(op) } else { binary_operator(op) };
                Expr::infix(self.value(args[0]), operator, self.value(args[1]))
            }
            Op::Compare(op) => Expr::infix(self.value(args[0]), comparison_operator(op), self.value(args[1])),
            Op::Select => self.choice(args[0], args[1], args[2]),
            Op::Convert | Op::Construct | Op::Splat => {
                let name = D::type_name(self, self.result_type(inst));
                Expr::call(&name, self.values(args))
            }
            Op::Extract(index) => {
                let whole = self.value(args[0]);
                self.part(whole, self.type_of(args[0]), index)
            }
            Op::ExtractDynamic => self.value(args[0]).index(D::index(self, args[1])),
            Op::Swizzle(swizzle) => self.value(args[0]).swizzle(swizzle.components()),
            Op::Load => self.place(args[0]),
            Op::Store => {
                let place = self.place(args[0]);
                self.assignment(place, args[1])
            }
            Op::StoreSwizzle(swizzle) => {
                let place = self.place(args[0]).swizzle(swizzle.components());
                self.assignment(place, args[1])
            }
            Op::FieldPointer(index) => self.field_place(args[0], index),
            Op::ElementPointer => {
                let (whole, ty) = (self.place(args[0]), self.pointee(args[0]));
                match self.module.defs.as_number(args[1]).and_then(|index| u32::try_from(index.to_int()).ok()) {
                    Some(index) => self.part(whole, ty, index),
                    None => whole.index(D::index(self, args[1])),
                }
            }
            Op::OffsetPointer => Expr::infix(self.value(args[0]), "+", self.value(args[1])),
            Op::NonUniform => self.value(args[0]),
            Op::Call(callee) => match self.spelling(callee) {
                Some(pattern) => self.spell(pattern, inst),
                None => Expr::call(&self.function_name(callee), self.values(args)),
            },
            _ => self.unsupported(&format!("the operation `{}`", inst.op)),
        }
    }

    /// `Void` where it has none.
    pub fn result_type(&self, inst: &Inst) -> TypeId {
        self.function.result_type(inst)
    }

    pub fn pointee(&self, pointer: Value) -> TypeId {
        let ty = self.type_of(pointer);
        self.module.defs.types.without_pointer(ty)
    }

    /// A field, component, row or element of `whole`, whose type is `ty`.
    pub fn part(&mut self, whole: Expr, ty: TypeId, index: u32) -> Expr {
        match self.kind(ty) {
            Type::Struct(id) => whole.member(&self.field_name(id, index)),
            Type::Vector(_, count) if index < count.into() => whole.swizzle(&[index as u8]),
            _ => whole.index(index),
        }
    }

    /// As `x = y`, `x += y` or `x++`.
    pub fn assignment(&mut self, place: Expr, value: Value) -> Expr {
        let is_counter = matches!(self.kind(self.type_of(value)), Type::Scalar(scalar) if scalar.is_integer());
        let value = self.value(value);
        let text = match value.as_update_of(&place) {
            Some((operator @ ("+" | "-"), "1" | "1u")) if is_counter && D::HAS_INCREMENT => {
                format!("{}{operator}{operator}", place.at(Precedence::Postfix))
            }
            Some((operator, operand)) => format!("{place} {operator}= {operand}"),
            None => format!("{place} = {value}"),
        };
        Expr::new(Precedence::Conditional, text)
    }
}

pub fn binary_operator(op: Binary) -> &'static str {
    match op {
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Remainder => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
    }
}

fn logical_operator(op: Binary) -> &'static str {
    match op {
        Binary::And => "&&",
        Binary::Or => "||",
        _ => "!=",
    }
}

pub fn comparison_operator(op: Compare) -> &'static str {
    match op {
        Compare::Equal => "==",
        Compare::NotEqual => "!=",
        Compare::Less => "<",
        Compare::LessEqual => "<=",
        Compare::Greater => ">",
        Compare::GreaterEqual => ">=",
    }
}
