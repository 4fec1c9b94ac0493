//! Expressions as text that knows how tightly it binds, so that parentheses appear only where they are wanted.

use std::fmt;
use std::ops::Range;

/// From loosest to tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Prefix,
    Postfix,
}

impl Precedence {
    fn of(operator: &str) -> Precedence {
        match operator {
            "||" => Precedence::LogicalOr,
            "&&" => Precedence::LogicalAnd,
            "|" => Precedence::BitOr,
            "^" => Precedence::BitXor,
            "&" => Precedence::BitAnd,
            "==" | "!=" => Precedence::Equality,
            "<" | "<=" | ">" | ">=" => Precedence::Relational,
            "<<" | ">>" => Precedence::Shift,
            "+" | "-" => Precedence::Additive,
            _ => Precedence::Multiplicative,
        }
    }

    /// The loosest other operator that may stand bare beside this one. Stricter than C where readers, and compilers'
    /// warnings, expect parentheses: `(a & b) | c`, `a << (b + c)`, `(a && b) || c`.
    fn loosest_operand(self) -> Precedence {
        match self {
            Precedence::Conditional => Precedence::LogicalOr,
            Precedence::LogicalOr | Precedence::LogicalAnd => Precedence::Equality,
            Precedence::Equality | Precedence::Relational => Precedence::Additive,
            Precedence::Additive => Precedence::Multiplicative,
            _ => Precedence::Prefix,
        }
    }
}

#[derive(Clone, Debug)]
struct Infix {
    left_end: usize,
    operator: &'static str,
    /// Without its parentheses.
    right: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub text: String,
    precedence: Precedence,
    infix: Option<Infix>,
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// `a, b, c`
pub fn comma_list(items: impl IntoIterator<Item = Expr>) -> String {
    items.into_iter().map(|item| item.text).collect::<Vec<_>>().join(", ")
}

impl Expr {
    pub fn new(precedence: Precedence, text: impl Into<String>) -> Expr {
        Expr { text: text.into(), precedence, infix: None }
    }

    /// A name, a call, or a literal with or without a sign.
    pub fn atom(text: impl Into<String>) -> Expr {
        let text = text.into();
        Expr::new(if text.starts_with('-') { Precedence::Prefix } else { Precedence::Postfix }, text)
    }

    pub fn call(name: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        let mut text = String::with_capacity(name.len() + 32);
        text.extend([name, "("]);
        for (index, arg) in args.into_iter().enumerate() {
            text.extend([if index > 0 { ", " } else { "" }, &arg.text]);
        }
        Expr::atom(text + ")")
    }

    /// Also a cast, as `(float)`.
    pub fn prefix(operator: &str, operand: Expr) -> Expr {
        let would_fuse = operator == "-" && operand.text.starts_with('-');
        let operand = operand.at(if would_fuse { Precedence::Postfix } else { Precedence::Prefix });
        Expr::new(Precedence::Prefix, format!("{operator}{operand}"))
    }

    pub fn infix(left: Expr, operator: &'static str, right: Expr) -> Expr {
        let precedence = Precedence::of(operator);
        let loosest = precedence.loosest_operand();
        let chains =
            left.precedence == precedence && !matches!(precedence, Precedence::Equality | Precedence::Relational);
        let mut text = if chains { left.text } else { left.at(loosest) };
        let left_end = text.len();
        let margin = usize::from(right.precedence < loosest);
        text.reserve(operator.len() + right.text.len() + 4);
        text.extend([" ", operator, " "]);
        let right_start = text.len() + margin;
        text += &right.at(loosest);
        let infix = Infix { left_end, operator, right: right_start..text.len() - margin };
        Expr { text, precedence, infix: Some(infix) }
    }

    pub fn conditional(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let [condition, then] = [condition, then].map(|part| part.at(Precedence::LogicalOr));
        Expr::new(Precedence::Conditional, format!("{condition} ? {then} : {otherwise}"))
    }

    pub fn member(self, name: &str) -> Expr {
        Expr::atom(self.at(Precedence::Postfix) + "." + name)
    }

    /// Components by number, as `.xzy`.
    pub fn swizzle(self, components: &[u8]) -> Expr {
        self.member(&components.iter().map(|&component| ['x', 'y', 'z', 'w'][component as usize]).collect::<String>())
    }

    pub fn index(self, index: impl fmt::Display) -> Expr {
        Expr::atom(format!("{}[{index}]", self.at(Precedence::Postfix)))
    }

    pub fn method(self, name: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        self.member(&Expr::call(name, args).text)
    }

    /// Its text, in parentheses if it binds less tightly than `needed`.
    pub fn at(self, needed: Precedence) -> String {
        if self.precedence < needed { format!("({})", self.text) } else { self.text }
    }

    /// The same text, which an assignment will not shorten to `+=` or its kin.
    pub fn without_update(self) -> Expr {
        Expr { infix: None, ..self }
    }

    /// The operator and right operand, where this is `place operator right` and `operator=` exists.
    pub fn as_update_of(&self, place: &Expr) -> Option<(&'static str, &str)> {
        let infix = self.infix.as_ref()?;
        let is_arithmetic = matches!(self.precedence, Precedence::BitOr | Precedence::BitXor | Precedence::BitAnd)
            || self.precedence >= Precedence::Shift;
        (is_arithmetic && self.text[..infix.left_end] == place.text)
            .then(|| (infix.operator, &self.text[infix.right.clone()]))
    }
}
