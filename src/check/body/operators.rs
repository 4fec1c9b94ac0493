//! Operators. Those on scalars, vectors and matrices are resolved directly; only other types search for overloads.

use super::BodyChecker;
use super::expr::{Overloads, Term};
use super::literals::{as_loose, binary_literal, takes_type, unary_literal};
use super::overload::NoMatch;
use crate::check::foreign;
use crate::check::items::lookup::{Found, FoundList};
use crate::check::solve::numeric::{Class, Form, Shape};
use crate::ir::{self, Binary, Compare, Number, Scalar};
use crate::model::tree::{Expr, ExprKind, OPTIONAL_FLAG};
use crate::model::{Constant, Ty, TyKind};
use crate::source::{Span, Warning};
use crate::syntax::ast::{self, BinaryOp, Name, UnaryOp};
use crate::syntax::modifiers::ModifierKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Arithmetic(Binary),
    Bitwise(Binary),
    Shift(Binary),
    Logical(Binary),
    Compare(Compare),
}

pub struct Operator {
    pub meaning: Meaning,
    /// The name of a function that overloads it.
    pub name: &'static str,
    /// The name of a function that overloads its assigning form, such as `+=`.
    pub assigning_name: &'static str,
}

pub fn describe(op: BinaryOp) -> Operator {
    let (meaning, name, assigning_name) = match op {
        BinaryOp::Add => (Meaning::Arithmetic(Binary::Add), "operator+", "operator+="),
        BinaryOp::Subtract => (Meaning::Arithmetic(Binary::Subtract), "operator-", "operator-="),
        BinaryOp::Multiply => (Meaning::Arithmetic(Binary::Multiply), "operator*", "operator*="),
        BinaryOp::Divide => (Meaning::Arithmetic(Binary::Divide), "operator/", "operator/="),
        BinaryOp::Remainder => (Meaning::Arithmetic(Binary::Remainder), "operator%", "operator%="),
        BinaryOp::ShiftLeft => (Meaning::Shift(Binary::ShiftLeft), "operator<<", "operator<<="),
        BinaryOp::ShiftRight => (Meaning::Shift(Binary::ShiftRight), "operator>>", "operator>>="),
        BinaryOp::BitAnd => (Meaning::Bitwise(Binary::And), "operator&", "operator&="),
        BinaryOp::BitOr => (Meaning::Bitwise(Binary::Or), "operator|", "operator|="),
        BinaryOp::BitXor => (Meaning::Bitwise(Binary::Xor), "operator^", "operator^="),
        BinaryOp::And => (Meaning::Logical(Binary::And), "operator&&", ""),
        BinaryOp::Or => (Meaning::Logical(Binary::Or), "operator||", ""),
        BinaryOp::Equal => (Meaning::Compare(Compare::Equal), "operator==", ""),
        BinaryOp::NotEqual => (Meaning::Compare(Compare::NotEqual), "operator!=", ""),
        BinaryOp::Less => (Meaning::Compare(Compare::Less), "operator<", ""),
        BinaryOp::LessEqual => (Meaning::Compare(Compare::LessEqual), "operator<=", ""),
        BinaryOp::Greater => (Meaning::Compare(Compare::Greater), "operator>", ""),
        BinaryOp::GreaterEqual => (Meaning::Compare(Compare::GreaterEqual), "operator>=", ""),
    };
    Operator { meaning, name, assigning_name }
}

impl<'a> BodyChecker<'_, 'a> {
    /// Follows a chain's left side in a loop, so that its length costs no stack.
    pub fn binary_term(&mut self, written: &'a ast::Expr<'a>) -> Term<'a> {
        let (mut first, mut steps) = (written, smallvec::SmallVec::<[_; 4]>::new());
        while let ast::ExprKind::Binary { op, left, right } = first.kind {
            steps.push((op, right, first.span));
            first = left;
        }
        let mut term = self.term(first);
        for (op, right, span) in steps.into_iter().rev() {
            term = if op == BinaryOp::BitAnd && !matches!(term, Term::Value(_)) {
                let (left, right) = (self.as_type(term, first.span), self.type_expr(right));
                Term::Type(self.conjunction(left, right, span))
            } else {
                let (left, right) = (self.as_value(term, first.span), self.value(right));
                Term::Value(self.binary(op, left, right, span))
            };
        }
        term
    }

    pub fn binary(&mut self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>, span: Span) -> Expr<'a> {
        self.operator(describe(op).name, &[left, right], span, |checker| {
            checker.glsl_binary(op, left, right, span).or_else(|| checker.builtin_binary(op, left, right, span))
        })
    }

    /// An overload of the user's that fits exactly wins; then the built-in meaning; then any overload.
    fn operator(
        &mut self,
        text: &'a str,
        args: &[Expr<'a>],
        span: Span,
        builtin: impl FnOnce(&mut Self) -> Option<Expr<'a>>,
    ) -> Expr<'a> {
        if args.iter().any(|arg| self.types.has_error(arg.ty)) {
            return Expr::error(span);
        }
        let name = Name { text, span };
        let has_arithmetic = !args.iter().any(|arg| self.is_narrow(arg.ty));
        let exact = if self.user_names.contains(text) { self.overloaded(name, args, true) } else { None };
        // The library's overloads are for other types; they would let `1 << 0.5` through.
        let for_others = |checker: &mut Self| {
            let is_numeric = args.iter().all(|arg| checker.shape(arg.ty).is_some());
            (!is_numeric || checker.user_names.contains(text)).then(|| checker.overloaded(name, args, false))?
        };
        exact.or_else(|| has_arithmetic.then(|| builtin(self))?).or_else(|| for_others(self)).unwrap_or_else(|| {
            let types: Vec<_> = args.iter().map(|arg| format!("`{}`", self.show(arg.ty))).collect();
            let mut message = format!("`{}` cannot be applied to {}", &text["operator".len()..], types.join(" and "));
            let heads: Vec<_> = args.iter().map(|arg| self.head_name(arg.ty)).collect();
            message.extend(foreign::for_operator(text, &heads).map(|advice| format!("; {advice}")));
            self.error(span, message);
            Expr::error(span)
        })
    }

    pub fn overloaded(&mut self, name: Name<'a>, args: &[Expr<'a>], only_exact: bool) -> Option<Expr<'a>> {
        let as_member = self.member_operator(args[0], name);
        let as_static = as_member.map(|overloads| Overloads { receiver: None, ..overloads });
        let free = match self.quietly(|checker| checker.find_name(name.text, name.span)).0 {
            Some(Term::Functions(overloads)) => Some(Overloads { receiver: None, ..*overloads }),
            _ => None,
        };
        for (overloads, args, is_static) in
            [(as_member, &args[1..], false), (as_static, args, true), (free, args, true)]
        {
            let Some(overloads) = overloads else { continue };
            let candidates = self.candidates(&overloads, args);
            // What a generic operator comes down to in the end is the built-in one.
            let are_scalars = args.iter().all(|arg| arg.ty.as_scalar().is_some()) && is_static;
            let suits = |found: &&Found| {
                let decl = &self.decls[found.decl];
                let other_side = if self.is_postfix { ModifierKind::Prefix } else { ModifierKind::Postfix };
                let is_step = matches!(name.text, "operator++" | "operator--");
                self.is_static(found.decl) == is_static
                    && !(only_exact && (decl.is_library() || (are_scalars && !decl.params.is_empty())))
                    && !(is_step && decl.ast.has_modifier(other_side))
            };
            let found: FoundList = candidates.iter().filter(suits).copied().collect();
            if found.is_empty() {
                continue;
            }
            let overloads = Overloads { found: self.alloc_slice(&found), ..overloads };
            let is_exact = |(_, cost, arg): &(_, u32, Expr)| *cost == 0 || matches!(arg.kind, ExprKind::Reorder(_));
            match self.best_overload(&overloads, args) {
                Ok(best) if !only_exact || best.args.iter().all(is_exact) => {
                    return Some(self.finish_call(best, &overloads, name.span));
                }
                Err(NoMatch::Ambiguous(..)) if !only_exact => {
                    return Some(self.call(&overloads, args, name.span));
                }
                _ => {}
            }
        }
        None
    }

    pub fn builtin_binary(&mut self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        let meaning = describe(op).meaning;
        let (left, right) = (self.contents(left).unwrap_or(left), self.contents(right).unwrap_or(right));
        let (plain_left, plain_right) = (self.tag_type(left.ty), self.tag_type(right.ty));
        let (plain_left, plain_right) = (self.canonical(plain_left), self.canonical(plain_right));
        let (Some(a), Some(b)) = (self.shape(plain_left), self.shape(plain_right)) else {
            return self.structural_binary(op, left, right, span);
        };
        let form = self.common_form(a.form, b.form)?;
        let element = self.operating_element(meaning, [(left, a), (right, b)])?;
        let on_bits = matches!(meaning, Meaning::Bitwise(_) | Meaning::Shift(_));
        if on_bits && !(self.is_in_class(a.element, Class::Logical) && self.is_in_class(b.element, Class::Logical)) {
            return None;
        }
        if let Meaning::Arithmetic(op) | Meaning::Bitwise(op) | Meaning::Shift(op) = meaning
            && let Some(folded) = binary_literal(op, &left, &right, span)
        {
            return Some(folded);
        }
        let ty = self.with_form(form, element);
        let is_flags = matches!(meaning, Meaning::Bitwise(_)) && left.ty == right.ty && left.ty != plain_left;
        let operation = self.numeric_binary(meaning, [left, right], ty, span);
        Some(if is_flags { self.numeric_cast(operation, left.ty) } else { operation })
    }

    /// The scalar type that both operands are converted to.
    fn operating_element(&mut self, meaning: Meaning, operands: [(Expr<'a>, Shape); 2]) -> Option<Ty> {
        let [(left, a), (right, b)] = operands;
        let element = match meaning {
            Meaning::Logical(_) => return Some(Ty::BOOL),
            Meaning::Shift(_) => return Some(if a.element == Ty::BOOL { Ty::INT } else { a.element }),
            _ if takes_type(&right, a.element) && as_loose(&left).is_none() => a.element,
            _ if takes_type(&left, b.element) && as_loose(&right).is_none() => b.element,
            _ => self.common_element(a.element, b.element)?,
        };
        let keeps_bool = matches!(meaning, Meaning::Bitwise(_) | Meaning::Compare(Compare::Equal | Compare::NotEqual));
        if element.as_scalar().is_some() || self.decls[self.here.scope].is_library() {
            return Some(if element == Ty::BOOL && !keeps_bool { Ty::INT } else { element });
        }
        let [(_, generic), (other, named)] = if a.element == element { operands } else { [operands[1], operands[0]] };
        let is_float_variable = other.as_number().is_none() && named.element.as_scalar().is_some_and(Scalar::is_float);
        if generic.form == Form::Scalar || !self.is_in_class(element, Class::Float) {
            return self.may_become(&other, element).then_some(element);
        }
        // The named float type is used, since the generic one may be narrower and overflow.
        Some(if matches!(generic.form, Form::Vector(_)) && is_float_variable { named.element } else { element })
    }

    /// Whether `operand` converts implicitly to the generic scalar `element`. That may be of any width, so of the named
    /// types only a literal does, and a float literal only to a float.
    fn may_become(&mut self, operand: &Expr<'a>, element: Ty) -> bool {
        match operand.as_number() {
            Some(number) => !number.scalar.is_float() || self.is_in_class(element, Class::Float),
            None => {
                let plain = self.tag_type(operand.ty);
                self.scalar_of(plain).as_scalar().is_none()
            }
        }
    }

    fn numeric_binary(&mut self, meaning: Meaning, operands: [Expr<'a>; 2], ty: Ty, span: Span) -> Expr<'a> {
        let [left, right] = operands.map(|operand| self.numeric_cast(operand, ty));
        if let Meaning::Shift(op) = meaning
            && let Some(emptied) = self.shifted_out(op, left, operands[1], span)
        {
            return emptied;
        }
        let known = left.as_number().zip(right.as_number());
        let is_zero = right.as_number().is_some_and(|divisor| divisor.bits == 0 && divisor.scalar.is_integer());
        // In a body it is an error only where it is reached, which lowering finds out.
        let is_in_body = self.decls[self.here.scope].ast.function().is_some();
        if is_zero && !is_in_body && matches!(meaning, Meaning::Arithmetic(Binary::Divide | Binary::Remainder)) {
            self.error(span, "this divides an integer by zero");
        }
        let (left, right) = (self.alloc(left), self.alloc(right));
        let (folded, kind, ty) = match meaning {
            Meaning::Compare(op) => (
                known.map(|(a, b)| Number::from_bool(a.compare(op, b))),
                ExprKind::Compare(op, left, right),
                self.like(ty, Ty::BOOL),
            ),
            Meaning::Logical(op) if ty == Ty::BOOL => {
                (known.and_then(|(a, b)| a.binary(op, b)), ExprKind::ShortCircuit(op, left, right), ty)
            }
            Meaning::Arithmetic(op) | Meaning::Bitwise(op) | Meaning::Shift(op) | Meaning::Logical(op) => {
                (known.and_then(|(a, b)| a.binary(op, b)), ExprKind::Binary(op, left, right), ty)
            }
        };
        Expr { kind: folded.map_or(kind, ExprKind::Number), ty, span }
    }

    /// A constant shifted by its width or more loses every bit, as in slangc. At run time and in HLSL the count wraps.
    fn shifted_out(&mut self, op: Binary, value: Expr<'a>, count: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        let bits = value.ty.as_scalar()?.bits();
        count.as_number().filter(|count| count.to_int() >= bits.into())?;
        self.warn(Warning::LongShift, span, format!("this shifts a value of {bits} bits by its whole width or more"));
        let Constant::Number(number) = self.constant(&value).filter(|_| !self.is_hlsl())? else { return None };
        let fill = if op == Binary::ShiftRight && number.to_int() < 0 { -1 } else { 0 };
        Some(Expr::number(Number::from_int(number.scalar, fill), span))
    }

    /// The operators of pointers, optionals and tuples.
    fn structural_binary(&mut self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        use TyKind::{Null, Optional, Pointer, Tuple};
        let meaning = describe(op).meaning;
        match (meaning, self.types[left.ty], self.types[right.ty]) {
            (Meaning::Compare(Compare::Equal | Compare::NotEqual), TyKind::None, Optional(_)) => {
                self.structural_binary(op, right, left, span)
            }
            (Meaning::Compare(Compare::Equal | Compare::NotEqual), Optional(_), TyKind::None) => {
                let flag = self.part_expr(left, OPTIONAL_FLAG, Ty::BOOL);
                if op == BinaryOp::Equal { self.builtin_unary(UnaryOp::Not, flag, span) } else { Some(flag) }
            }
            (Meaning::Compare(_), Pointer { .. } | Null, Pointer { .. } | Null) => {
                Some(self.numeric_binary(meaning, [left, right], Ty::scalar(Scalar::U64), span))
            }
            (Meaning::Compare(_), Tuple(a), Tuple(b))
                if a.len() == b.len() && !a.iter().chain(b).any(|&part| self.types.is_run(part)) =>
            {
                Some(self.compare_tuples(op, left, right, span))
            }
            (Meaning::Logical(_), ..) if self.converts(left.ty, Ty::BOOL) && self.converts(right.ty, Ty::BOOL) => {
                let operands = [left, right].map(|operand| self.convert(operand, Ty::BOOL));
                Some(self.numeric_binary(meaning, operands, Ty::BOOL, span))
            }
            (Meaning::Arithmetic(Binary::Add | Binary::Subtract), Pointer { .. }, _) if self.is_scalar(right.ty) => {
                let mut count = self.integer_index(right);
                if op == BinaryOp::Subtract {
                    let signed = self.numeric_cast(count, Ty::scalar(Scalar::I64));
                    count = self.builtin_unary(UnaryOp::Negate, signed, span)?;
                }
                Some(Expr { kind: ExprKind::Offset(self.alloc(left), self.alloc(count)), ty: left.ty, span })
            }
            (Meaning::Arithmetic(Binary::Add), _, Pointer { .. }) if self.is_scalar(left.ty) => {
                self.structural_binary(op, right, left, span)
            }
            _ => None,
        }
    }

    /// Compares two tuples by the first pair of elements that differ.
    fn compare_tuples(&mut self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>, span: Span) -> Expr<'a> {
        let ((bind_left, left), (bind_right, right)) = (self.evaluate_once(left), self.evaluate_once(right));
        let holds_when_equal = matches!(op, BinaryOp::Equal | BinaryOp::LessEqual | BinaryOp::GreaterEqual);
        let mut answer = Expr::number(Number::from_bool(holds_when_equal), span);
        for (index, (a, b)) in self.stored_types(left.ty).into_iter().zip(self.stored_types(right.ty)).enumerate().rev()
        {
            let [a, b] = [(left, a), (right, b)].map(|(whole, ty)| self.part_expr(whole, index as u32, ty));
            let [same, decided] = [BinaryOp::Equal, op].map(|op| {
                let compared = self.binary(op, a, b, span);
                self.condition(compared)
            });
            answer = Expr { kind: ExprKind::Conditional(self.alloc([same, answer, decided])), ty: Ty::BOOL, span };
        }
        Expr { kind: ExprKind::Sequence(self.alloc_slice(&[bind_left, bind_right, answer])), ty: Ty::BOOL, span }
    }

    pub fn unary_expr(&mut self, op: UnaryOp, written: &'a ast::Expr<'a>, span: Span) -> Expr<'a> {
        let operand = self.value(written);
        // Without its sign, the least `int` or `int64_t` is too large for its type, so the sign and digits are read
        // together.
        if let (UnaryOp::Negate, ast::ExprKind::Int { value, suffix, is_decimal: true }) = (op, written.kind) {
            match (value, suffix) {
                (0x8000_0000, ast::IntSuffix::None) if !self.is_hlsl() => {
                    return Expr::number(Number::from_bits(Scalar::I32, value), span);
                }
                (0x8000_0000_0000_0000, ast::IntSuffix::None | ast::IntSuffix::Long) => {
                    return Expr::number(Number::from_bits(Scalar::I64, value), span);
                }
                _ => {}
            }
        }
        let name = match op {
            UnaryOp::Plus => "operator+",
            UnaryOp::Negate => "operator-",
            UnaryOp::Not => "operator!",
            UnaryOp::Complement => "operator~",
            UnaryOp::Dereference => "operator*",
            UnaryOp::AddressOf => "operator&",
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => "operator++",
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => "operator--",
        };
        self.is_postfix = matches!(op, UnaryOp::PostIncrement | UnaryOp::PostDecrement);
        self.operator(name, &[operand], span, |checker| checker.builtin_unary(op, operand, span))
    }

    fn builtin_unary(&mut self, op: UnaryOp, operand: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        let operand = if op == UnaryOp::Dereference { operand } else { self.contents(operand).unwrap_or(operand) };
        let plain = self.tag_type(operand.ty);
        let (ir_op, ty) = match op {
            UnaryOp::Dereference => return self.look_through(operand).map(|pointee| Expr { span, ..pointee }),
            UnaryOp::AddressOf => return Some(self.address_of(operand, span)),
            UnaryOp::PreIncrement | UnaryOp::PostIncrement | UnaryOp::PreDecrement | UnaryOp::PostDecrement => {
                return self.step(op, operand, span);
            }
            UnaryOp::Not if self.shape(plain).is_none() => {
                let flag = self.try_convert(operand, Ty::BOOL)?.1;
                return self.builtin_unary(op, flag, span);
            }
            UnaryOp::Not => (Some(ir::Unary::Not), self.like(plain, Ty::BOOL)),
            UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Complement => {
                let element = self.shape(plain)?.element;
                if op == UnaryOp::Complement && !self.is_in_class(element, Class::Logical) {
                    return None;
                }
                let ir_op = match op {
                    UnaryOp::Negate => Some(ir::Unary::Negate),
                    _ => (op == UnaryOp::Complement).then_some(ir::Unary::Not),
                };
                if let Some(literal) = ir_op.and_then(|op| unary_literal(op, &operand, span)) {
                    return Some(literal);
                }
                let counts = element == Ty::BOOL && (op != UnaryOp::Complement || self.is_hlsl());
                (ir_op, if counts { self.like(plain, Ty::INT) } else { plain })
            }
        };
        let converted = self.numeric_cast(operand, ty);
        let kind = match (ir_op, converted.as_number()) {
            (None, _) => ExprKind::Sequence(self.alloc_slice(&[converted])),
            (Some(op), Some(number)) => ExprKind::Number(number.unary(op)),
            (Some(op), None) => ExprKind::Unary(op, self.alloc(converted)),
        };
        let keeps_enum = op == UnaryOp::Complement && plain != operand.ty;
        Some(self.numeric_cast(Expr { kind, ty, span }, if keeps_enum { operand.ty } else { ty }))
    }

    pub fn conditional(&mut self, [condition, then, otherwise]: [Expr<'a>; 3], span: Span) -> Expr<'a> {
        if [condition, then, otherwise].iter().any(|part| self.types.has_error(part.ty)) {
            return Expr::error(span);
        }
        let common = match (then.ty, otherwise.ty) {
            (Ty::LIST, ty) | (ty, Ty::LIST) => Some(ty).filter(|&ty| ty != Ty::LIST),
            (Ty::NONE, ty) | (ty, Ty::NONE) if !matches!(self.types[ty], TyKind::Optional(_)) => {
                Some(self.types.intern(TyKind::Optional(ty)))
            }
            (a, b) => self.common_type(a, b).or_else(|| self.shared_interface(a, b)),
        };
        let Some(mut ty) = common else {
            let (a, b) = (self.show(then.ty), self.show(otherwise.ty));
            self.error(span, format!("the two sides of `?:` have no common type: `{a}` and `{b}`"));
            return Expr::error(span);
        };
        let condition = match self.shape(condition.ty).map(|shape| shape.form).filter(|&form| !self.is_single(form)) {
            Some(form) => {
                let (element, flags) = (self.scalar_of(ty), self.with_form(form, Ty::BOOL));
                ty = self.with_form(form, element);
                self.numeric_cast(condition, flags)
            }
            None => self.condition(condition),
        };
        let [then, otherwise] = [then, otherwise].map(|side| match self.converts_back(side.ty, ty) {
            true => self.numeric_cast(side, ty),
            false => self.convert(side, ty),
        });
        Expr { kind: ExprKind::Conditional(self.alloc([condition, then, otherwise])), ty, span }
    }

    fn shared_interface(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        let shared = self.supertypes(a).iter().copied();
        shared
            .filter(|&interface| self.head_name(interface).is_none())
            .collect::<Vec<_>>()
            .into_iter()
            .find(|&interface| self.conforms(b, interface))
    }
}
