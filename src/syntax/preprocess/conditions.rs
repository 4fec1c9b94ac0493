//! `#if` and its kin. The real parser reads a condition; this evaluates it in 64 bits, as C does.

use super::Preprocessor;
use super::directives::macro_name;
use crate::source::{Diagnostic, Span, Warning};
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, IntSuffix, UnaryOp};
use crate::syntax::brackets;
use crate::syntax::files::Opened;
use crate::syntax::kind::Kind;
use crate::syntax::parser::Parser;
use crate::syntax::token::Token;

pub struct Conditional {
    span: Span,
    has_taken_branch: bool,
    has_else: bool,
}

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value { bits: truth.into(), is_unsigned: false }
    }
}

impl<'a> Preprocessor<'_, 'a> {
    pub(super) fn open_conditional(&mut self, directive: &Token<'a>, line: &[Token<'a>]) {
        let holds = self.holds(directive, line);
        self.file.conditionals.push(Conditional { span: directive.span, has_taken_branch: holds, has_else: false });
        if !holds {
            self.skip_branches();
        }
    }

    /// An `#elif`, `#else` or `#endif` in text that is being read.
    pub(super) fn end_taken_branch(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> Result<(), Diagnostic> {
        if self.file.conditionals.is_empty() {
            return Err(Diagnostic::error(directive.span, format!("`#{}` without `#if`", directive.text)));
        }
        if !self.reads_on_after(directive, line) {
            self.skip_branches();
        }
        Ok(())
    }

    /// Moves the innermost conditional past one of its directives, and says whether the text after that counts.
    fn reads_on_after(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> bool {
        let Some(mut conditional) = self.file.conditionals.pop() else { return true };
        if matches!(directive.text, "else" | "endif") {
            self.refuse_extra(directive, line);
        }
        if directive.text == "endif" {
            return true;
        }
        if conditional.has_else {
            self.error(directive.span, format!("`#{}` after `#else`", directive.text));
        }
        conditional.has_else |= directive.text == "else";
        let takes = !conditional.has_taken_branch && (directive.text == "else" || self.holds(directive, line));
        conditional.has_taken_branch |= takes;
        self.file.conditionals.push(conditional);
        takes
    }

    fn skip_branches(&mut self) {
        while let Some(directive) = self.skip_branch() {
            let line = self.rest_of_line();
            if self.reads_on_after(&directive, &line) {
                return;
            }
        }
    }

    /// Skips to the directive that ends this branch, and gives its name.
    fn skip_branch(&mut self) -> Option<Token<'a>> {
        let start = self.position();
        if let Some(end) = self.branch_ends.get(&start) {
            self.used.bytes = self.used.bytes.saturating_sub(end.offset() - self.file.lexer.offset());
            self.used.includes = self.used.includes.saturating_sub(1);
            self.file.lexer = end.clone();
            return Some(self.file.read(false));
        }
        let mut depth = 0usize;
        loop {
            let token = self.file.read(true);
            match token.kind {
                Kind::End => return None,
                Kind::Hash if token.starts_line() => {}
                _ => continue,
            }
            let before_name = self.file.lexer.clone();
            let directive = self.file.read(false);
            match directive.text {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                "elif" | "elifdef" | "elifndef" | "else" | "endif" if depth == 0 => {
                    // Only an included file can be read again.
                    self.branch_ends.extend((!self.includers.is_empty()).then_some((start, before_name)));
                    return Some(directive);
                }
                _ => {}
            }
        }
    }

    pub(super) fn close_conditionals(&mut self) {
        for Conditional { span, .. } in std::mem::take(&mut self.file.conditionals) {
            self.error(span, "this conditional has no `#endif`");
        }
    }

    fn holds(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> bool {
        let outcome = if directive.text.ends_with("def") {
            macro_name(directive, line).map(|name| {
                self.refuse_extra(directive, &line[1..]);
                self.macros.contains_key(name.text) != directive.text.ends_with("ndef")
            })
        } else {
            self.condition(directive, line)
        };
        outcome.map_err(|error| self.report(error)).unwrap_or(false)
    }

    fn condition(&mut self, directive: &Token, line: &[Token<'a>]) -> Result<bool, Diagnostic> {
        self.isolate(line);
        let mut tokens = Vec::new();
        loop {
            let token = self.next_expanded();
            match token.text {
                _ if token.kind == Kind::End => break,
                "defined" | "__has_include" | "__has_feature" => tokens.push(self.query(token)),
                _ if token.is_word() => tokens.push(Ok(Token { kind: Kind::Identifier, ..token })),
                _ => tokens.push(Ok(token)),
            }
        }
        let tokens: Vec<Token> = tokens.into_iter().collect::<Result<_, _>>()?;
        if tokens.is_empty() {
            let error = Diagnostic::error(directive.span, format!("expected a condition after `#{}`", directive.text));
            return Err(if line.is_empty() {
                error
            } else {
                error.with_note("a macro without a value takes `#ifdef`")
            });
        }
        brackets::check_nesting(&tokens)?;
        let Some(expr) = Parser::new(self.syntax).muted(self.lacks_header).decided_expression(&tokens) else {
            self.has_lost_text = true;
            return Ok(false);
        };
        Ok(self.evaluate(expr)?.bits != 0)
    }

    /// Reads the operand of `defined` or its kin and gives the answer as a number.
    fn query(&mut self, operator: Token<'a>) -> Result<Token<'a>, Diagnostic> {
        let mut operand = vec![self.next_unexpanded()];
        let is_enclosed = operand[0].kind == Kind::LParen;
        while is_enclosed && !matches!(operand[operand.len() - 1].kind, Kind::RParen | Kind::End) {
            operand.push(self.next_unexpanded());
        }
        if let Some(end) = operand.pop_if(|last| last.kind == Kind::End) {
            self.pending.push(end);
            return Err(Diagnostic::error(operator.span, format!("expected `{}(NAME)`", operator.text)));
        }
        let operand = if is_enclosed { &operand[1..operand.len() - 1] } else { &operand };
        let answer = match (operator.text, Self::header_name(operand)) {
            ("__has_include", Some((path, []))) => matches!(self.find(operator.span, &path), Opened::File(_)),
            ("__has_feature", _) => macro_name(&operator, operand)?.text == "hlsl_vk_buffer_pointer",
            _ if operand.len() > 1 => return Err(Diagnostic::error(operand[1].span, "expected `)`")),
            _ => self.macros.contains_key(macro_name(&operator, operand)?.text),
        };
        Ok(Token { kind: Kind::Number, text: if answer { "1" } else { "0" }, ..operator })
    }

    fn evaluate(&mut self, mut expr: &Expr) -> Result<Value, Diagnostic> {
        let mut operations = Vec::new();
        while let ExprKind::Binary { op, left, right } = expr.kind {
            operations.push((op, right));
            expr = left;
        }
        let mut value = self.evaluate_operand(expr)?;
        for (op, right) in operations.into_iter().rev() {
            value = match op {
                BinaryOp::And => (value.bits != 0 && self.evaluate(right)?.bits != 0).into(),
                BinaryOp::Or => (value.bits != 0 || self.evaluate(right)?.bits != 0).into(),
                _ => arithmetic(op, value, self.evaluate(right)?)
                    .ok_or_else(|| Diagnostic::error(right.span, "division by zero in a condition"))?,
            };
        }
        Ok(value)
    }

    fn evaluate_operand(&mut self, expr: &Expr) -> Result<Value, Diagnostic> {
        match expr.kind {
            ExprKind::Int { value, suffix, .. } => {
                let has_suffix =
                    matches!(suffix, IntSuffix::Unsigned | IntSuffix::UnsignedLong | IntSuffix::UnsignedSize);
                Ok(Value { bits: value as i64, is_unsigned: has_suffix || (value as i64) < 0 })
            }
            ExprKind::Name(name) => {
                self.report(Diagnostic::warning(
                    Warning::UndefinedInCondition,
                    expr.span,
                    format!("`{name}` is no macro, so it counts as 0"),
                ));
                Ok(false.into())
            }
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => self.evaluate(inner),
            ExprKind::Unary(UnaryOp::Not, inner) => Ok((self.evaluate(inner)?.bits == 0).into()),
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                self.evaluate(inner).map(|value| Value { bits: value.bits.wrapping_neg(), ..value })
            }
            ExprKind::Unary(UnaryOp::Complement, inner) => {
                self.evaluate(inner).map(|value| Value { bits: !value.bits, ..value })
            }
            ExprKind::Conditional(&[condition, then, otherwise]) => {
                let chosen = if self.evaluate(condition)?.bits != 0 { then } else { otherwise };
                self.evaluate(chosen)
            }
            _ => Err(Diagnostic::error(expr.span, "a condition may hold only integers, macros and operators on them")),
        }
    }
}

/// `None` for a division by zero.
fn arithmetic(op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !is_shift);
    let widen = |value: Value| if is_unsigned { i128::from(value.bits as u64) } else { i128::from(value.bits) };
    let (a, b) = (widen(left), widen(right));
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b)?,
        BinaryOp::Remainder => a.checked_rem(b)?,
        BinaryOp::ShiftLeft => a << b.clamp(0, 64),
        BinaryOp::ShiftRight => a >> b.clamp(0, 64),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::And => return Some((a != 0 && b != 0).into()),
        BinaryOp::Or => return Some((a != 0 || b != 0).into()),
        BinaryOp::Equal => return Some((a == b).into()),
        BinaryOp::NotEqual => return Some((a != b).into()),
        BinaryOp::Less => return Some((a < b).into()),
        BinaryOp::LessEqual => return Some((a <= b).into()),
        BinaryOp::Greater => return Some((a > b).into()),
        BinaryOp::GreaterEqual => return Some((a >= b).into()),
    };
    Some(Value { bits: result as i64, is_unsigned })
}
