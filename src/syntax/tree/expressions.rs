//! Expressions and types. Both come from the grammar as a flat chain of operands and operators.

use smallvec::SmallVec;

use super::chain::Chain;
use super::{Builder, bare_decl};
use crate::base::limits;
use crate::source::Span;
use crate::syntax::ast::{
    BinaryOp, Body, DeclKind, Doubt, DoubtKind, Expr, ExprKind, Function, Name, Stmt, StmtKind, UnaryOp, Undecided,
};
use crate::syntax::kind::Kind;
use crate::syntax::pairs::{Pair, Pairs, Rule};
use crate::syntax::token::{Marks, Token};
use crate::syntax::{errors, literal};

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    Conditional,
    Is,
    As,
}

const ASSIGNMENT: u8 = 1;

/// An infix operator and how tightly it binds, by its first token.
fn infix(kind: Kind) -> (Infix, u8) {
    let binary = |op, precedence| (Infix::Binary(op), precedence);
    let assign = |op| (Infix::Assign(Some(op)), ASSIGNMENT);
    match kind {
        Kind::Star => binary(BinaryOp::Multiply, 12),
        Kind::Slash => binary(BinaryOp::Divide, 12),
        Kind::Percent => binary(BinaryOp::Remainder, 12),
        Kind::Plus => binary(BinaryOp::Add, 11),
        Kind::Minus => binary(BinaryOp::Subtract, 11),
        Kind::ShiftLeft => binary(BinaryOp::ShiftLeft, 10),
        Kind::HalfShift => binary(BinaryOp::ShiftRight, 10),
        Kind::Less => binary(BinaryOp::Less, 9),
        Kind::LessEqual => binary(BinaryOp::LessEqual, 9),
        Kind::Greater => binary(BinaryOp::Greater, 9),
        Kind::GreaterEqual => binary(BinaryOp::GreaterEqual, 9),
        Kind::KwIs => (Infix::Is, 9),
        Kind::KwAs => (Infix::As, 9),
        Kind::Equal => binary(BinaryOp::Equal, 8),
        Kind::NotEqual => binary(BinaryOp::NotEqual, 8),
        Kind::Ampersand => binary(BinaryOp::BitAnd, 7),
        Kind::Caret => binary(BinaryOp::BitXor, 6),
        Kind::Pipe => binary(BinaryOp::BitOr, 5),
        Kind::AndAnd => binary(BinaryOp::And, 4),
        Kind::OrOr => binary(BinaryOp::Or, 3),
        Kind::Question => (Infix::Conditional, 2),
        Kind::Assign => (Infix::Assign(None), ASSIGNMENT),
        Kind::PlusAssign => assign(BinaryOp::Add),
        Kind::MinusAssign => assign(BinaryOp::Subtract),
        Kind::StarAssign => assign(BinaryOp::Multiply),
        Kind::SlashAssign => assign(BinaryOp::Divide),
        Kind::PercentAssign => assign(BinaryOp::Remainder),
        Kind::AmpersandAssign => assign(BinaryOp::BitAnd),
        Kind::PipeAssign => assign(BinaryOp::BitOr),
        Kind::CaretAssign => assign(BinaryOp::BitXor),
        Kind::ShiftLeftAssign => assign(BinaryOp::ShiftLeft),
        Kind::ShiftRightAssign => assign(BinaryOp::ShiftRight),
        _ => unreachable!("the grammar has no other infix operator"),
    }
}

fn placeholder<'a>(span: Span) -> Expr<'a> {
    Expr { kind: ExprKind::Error(&[]), span }
}

impl<'a> Builder<'_, 'a> {
    /// Of an `expr` or a `generic_argument`. The outermost one gathers the doubts of all inside it.
    pub(super) fn expr(&mut self, pair: Pair) -> Expr<'a> {
        let range = pair.range();
        // The checker must see an initialiser list for what it is, so each element stands alone.
        let is_list = self.tokens[range.start].kind == Kind::LBrace && pair.children().count() == 1;
        if self.whole.is_some() || is_list {
            return self.chain(pair);
        }
        self.whole = Some(range.clone());
        let guess = self.chain(pair);
        self.whole = None;
        if self.doubts.is_empty() {
            return guess;
        }
        let doubts = self.arena.alloc_slice_fill_iter(self.doubts.drain(..));
        let tokens = self.arena.alloc_slice_copy(&self.tokens[range]);
        let undecided = Undecided { guess: self.arena.alloc(guess), doubts, tokens };
        Expr { kind: ExprKind::Undecided(self.arena.alloc(undecided)), span: guess.span }
    }

    pub(super) fn expr_ref(&mut self, pair: Pair) -> &'a Expr<'a> {
        self.arena.alloc(self.expr(pair))
    }

    pub(super) fn exprs(&mut self, pairs: Pairs) -> &'a [Expr<'a>] {
        self.slice(pairs, Self::expr)
    }

    pub(super) fn ty(&mut self, pair: Pair) -> &'a Expr<'a> {
        self.arena.alloc(self.chain(pair))
    }

    /// One or more expressions with commas between them.
    pub fn list(&mut self, pairs: Pairs) -> &'a Expr<'a> {
        match self.exprs(pairs) {
            all @ [first, .., last] => {
                self.arena.alloc(Expr { kind: ExprKind::Comma(all), span: first.span.to(last.span) })
            }
            only => &only[0],
        }
    }

    pub(super) fn chain(&mut self, pair: Pair) -> Expr<'a> {
        match self.tokens_of(pair) {
            // The commonest expression by far.
            [only] if only.kind != Kind::String && only.kind != Kind::Signedness => self.atom(only),
            tokens => self.operators(&mut Chain::of(pair, self.tokens), ASSIGNMENT, tokens[0].span),
        }
    }

    /// Precedence climbing: an operand and every operator after it that binds at least as tightly as `loosest`.
    fn operators(&mut self, chain: &mut Chain<'_, 'a>, loosest: u8, span: Span) -> Expr<'a> {
        let built = self.nested(span, |builder| {
            let tallest_before = std::mem::take(&mut builder.height);
            let mut left = builder.operand(chain);
            while let Some((operator, precedence)) = chain.peek_token().map(|token| infix(token.kind))
                && precedence >= loosest
            {
                left = builder.apply_infix(chain, left, operator, precedence);
            }
            builder.height = builder.height.max(tallest_before);
            left
        });
        built.unwrap_or_else(|| {
            chain.skip_rest();
            placeholder(span)
        })
    }

    fn apply_infix(&mut self, chain: &mut Chain<'_, 'a>, left: Expr<'a>, operator: Infix, precedence: u8) -> Expr<'a> {
        let then = match chain.take_pair() {
            Some(pair) => pair.children().next().map(|list| self.list(list.children())),
            None => {
                chain.take_token();
                None
            }
        };
        let groups_right = matches!(operator, Infix::Assign(_) | Infix::Conditional);
        let right = self.operators(chain, if groups_right { ASSIGNMENT } else { precedence + 1 }, left.span);
        let (left, right) = (&*self.arena.alloc(left), &*self.arena.alloc(right));
        let kind = match operator {
            Infix::Binary(op) => ExprKind::Binary { op, left, right },
            Infix::Assign(op) => ExprKind::Assign { op, target: left, value: right },
            Infix::Conditional => ExprKind::Conditional(self.arena.alloc([left, then.unwrap_or(left), right])),
            Infix::Is => ExprKind::Is { value: left, ty: right },
            Infix::As => ExprKind::As { value: left, ty: right },
        };
        if matches!(operator, Infix::Is | Infix::As) {
            self.grow(left.span);
        }
        Expr { kind, span: left.span.to(right.span) }
    }

    /// Counts a level that a loop, not recursion, puts on top of the tree.
    pub(super) fn grow(&mut self, span: Span) {
        self.height += 1;
        if self.height > limits::TREE_DEPTH {
            self.faults.give_up(errors::too_deep(span));
        }
    }

    fn operand(&mut self, chain: &mut Chain<'_, 'a>) -> Expr<'a> {
        let mut prefixes: SmallVec<[Pair; 2]> = SmallVec::new();
        let mut expr = loop {
            match chain.take_pair() {
                Some(pair) if matches!(pair.rule(), Rule::prefix | Rule::type_prefix) => {
                    let word = self.first_token(pair);
                    prefixes.push(pair);
                    // Its pattern is all that follows.
                    if word.text == "expand" {
                        break self.operators(chain, ASSIGNMENT, word.span);
                    }
                }
                Some(pair) => break self.primary(pair),
                None => break self.atom(chain.take_token()),
            }
        };
        while let Some(longer) = self.with_postfix(chain, expr) {
            expr = longer;
            self.grow(expr.span);
        }
        while let Some(prefix) = prefixes.pop() {
            expr = self.prefix(prefix, self.arena.alloc(expr));
            self.grow(expr.span);
        }
        expr
    }

    /// `base` under the postfix operator that comes next, if one does.
    fn with_postfix(&mut self, chain: &mut Chain<'_, 'a>, base: Expr<'a>) -> Option<Expr<'a>> {
        match chain.peek_rule() {
            Some(Rule::postfix | Rule::type_postfix | Rule::last_pointer) => {
                Some(self.postfix(chain.take_pair()?, self.arena.alloc(base)))
            }
            None if chain.peek_token()?.kind == Kind::Dot => {
                let (_, name) = (chain.take_token(), &*self.arena.alloc(chain.take_token().name()));
                Some(Expr { kind: ExprKind::Member(self.arena.alloc(base), name), span: base.span.to(name.span) })
            }
            _ => None,
        }
    }

    fn primary(&mut self, pair: Pair) -> Expr<'a> {
        if matches!(pair.rule(), Rule::atom | Rule::type_name | Rule::name) {
            return self.atom(self.first_token(pair));
        }
        let span = self.span(pair);
        let kind = match pair.rule() {
            Rule::paren => self.paren(pair),
            Rule::init_list => ExprKind::InitList(self.exprs(pair.children())),
            Rule::strings => ExprKind::String(self.strings(pair)),
            Rule::global_name => ExprKind::GlobalName(self.tokens_of(pair)[1].text),
            Rule::operator_name => ExprKind::Name(self.name(pair).text),
            Rule::integer_type => ExprKind::Name(self.integer_type(pair)),
            Rule::spirv_asm => self.assembly(pair),
            Rule::lambda => self.lambda(pair),
            Rule::function_type => ExprKind::FunctionType(self.slice(pair.children(), Self::chain)),
            Rule::pack_query => ExprKind::PackQuery(
                self.arena.alloc((self.first_token(pair).name(), self.exprs(pair.children().required().children()))),
            ),
            rule => unreachable!("{rule:?} is no operand"),
        };
        Expr { kind, span }
    }

    pub(super) fn atom(&mut self, token: &Token<'a>) -> Expr<'a> {
        let kind = match token.kind {
            Kind::Number => literal::number(token.text),
            Kind::Character => literal::character(token.text),
            Kind::Boolean => Ok(ExprKind::Bool(token.text == "true")),
            _ if token.is_made_up() => Ok(ExprKind::Error(&[])),
            _ => Ok(ExprKind::Name(token.text)),
        };
        kind.map(|kind| Expr { kind, span: token.span }).unwrap_or_else(|message| {
            self.error(token.span, message);
            placeholder(token.span)
        })
    }

    fn paren(&mut self, pair: Pair) -> ExprKind<'a> {
        let opener = pair.range().start;
        match self.exprs(pair.children()) {
            [inner] => {
                self.doubt(opener, DoubtKind::IsType, inner);
                ExprKind::Paren(inner)
            }
            all => ExprKind::ParenList(all),
        }
    }

    /// The doubts inside a lambda are its own, since only there are its parameters known.
    fn lambda(&mut self, pair: Pair) -> ExprKind<'a> {
        let outer = (self.whole.take(), std::mem::take(&mut self.doubts), self.height);
        let (name, mut children) = (Name { text: "operator()", span: self.span(pair) }, pair.children());
        let (params, body) = (self.parameters(children.required()), children.required());
        let body = if body.rule() == Rule::block {
            self.statement_ref(body)
        } else {
            let value = self.expr_ref(body);
            self.arena.alloc(Stmt {
                attributes: Stmt::NO_ATTRIBUTES,
                kind: StmtKind::Return(Some(value)),
                span: value.span,
            })
        };
        (self.whole, self.doubts, self.height) = outer;
        let function = self.arena.alloc(Function { params, result: None, throws: None, body: Body::Parsed(body) });
        ExprKind::Lambda(self.arena.alloc(bare_decl(name, DeclKind::Function(function))))
    }

    pub(super) fn strings(&mut self, pair: Pair) -> &'a str {
        let mut joined = String::new();
        for token in self.tokens_of(pair) {
            match literal::string(token.text) {
                Ok(text) => joined += &text,
                Err(message) => self.error(token.span, message),
            }
        }
        self.arena.alloc_str(&joined)
    }

    /// C's `unsigned short` and its kin.
    fn integer_type(&self, pair: Pair) -> &'static str {
        let words = self.tokens_of(pair);
        let unsigned = match words.get(1).map(|word| word.text) {
            Some("char") => "uint8_t",
            Some("short") => "uint16_t",
            Some("long") => "uint64_t",
            _ => "uint",
        };
        &unsigned[usize::from(words[0].text == "signed")..]
    }

    fn prefix(&mut self, pair: Pair, operand: &'a Expr<'a>) -> Expr<'a> {
        let token = self.first_token(pair);
        let unary = |op| ExprKind::Unary(op, operand);
        let kind = match token.kind {
            Kind::Plus => unary(UnaryOp::Plus),
            Kind::Minus => unary(UnaryOp::Negate),
            Kind::Bang => unary(UnaryOp::Not),
            Kind::Tilde => unary(UnaryOp::Complement),
            Kind::Increment => unary(UnaryOp::PreIncrement),
            Kind::Decrement => unary(UnaryOp::PreDecrement),
            Kind::Star => unary(UnaryOp::Dereference),
            Kind::Ampersand => unary(UnaryOp::AddressOf),
            Kind::LCast => {
                let opener = pair.range().start;
                let ty = self.ty(pair.children().required());
                self.doubt(opener, DoubtKind::IsType, ty);
                ExprKind::Cast { ty, value: operand }
            }
            Kind::TypeModifier | Kind::KwNoDiff => ExprKind::Modified(self.arena.alloc(token.name()), operand),
            _ => match token.text {
                "try" => ExprKind::Try(operand),
                "expand" => ExprKind::Expand(operand),
                "each" => ExprKind::Each(operand),
                _ => ExprKind::Unsupported("`new`"),
            },
        };
        Expr { kind, span: token.span.to(operand.span) }
    }

    fn postfix(&mut self, pair: Pair, base: &'a Expr<'a>) -> Expr<'a> {
        let range = pair.range();
        let span = base.span.to(self.tokens[range.end - 1].span);
        let kind = match self.tokens[range.start].kind {
            Kind::LParen | Kind::LCast => ExprKind::Call(self.arena.alloc((base, self.exprs(pair.children())))),
            Kind::Dot | Kind::Scope => ExprKind::Member(base, self.name_ref(pair.children().required())),
            Kind::Arrow => {
                let pointee = Expr { kind: ExprKind::Unary(UnaryOp::Dereference, base), span: base.span };
                ExprKind::Member(self.arena.alloc(pointee), self.name_ref(pair.children().required()))
            }
            Kind::LBracket => ExprKind::Index(self.arena.alloc((base, self.exprs(pair.children())))),
            Kind::LAngle | Kind::Less => {
                // A comparison would need an operand after the `>`.
                if pair.rule() == Rule::postfix && self.whole.as_ref().is_some_and(|whole| range.end < whole.end) {
                    self.doubt(range.start, DoubtKind::IsGeneric, base);
                }
                ExprKind::Specialize(self.arena.alloc((base, self.exprs(pair.children()))))
            }
            Kind::Increment => ExprKind::Unary(UnaryOp::PostIncrement, base),
            Kind::Decrement => ExprKind::Unary(UnaryOp::PostDecrement, base),
            Kind::Star => ExprKind::PointerTo(base),
            kind => unreachable!("{kind:?} starts no postfix operator"),
        };
        Expr { kind, span }
    }

    /// Notes the guess made about the token at `index`, if it was one.
    fn doubt(&mut self, index: usize, kind: DoubtKind, subject: &'a Expr<'a>) {
        let token = &self.tokens[index];
        if let Some(whole) = &self.whole
            && token.marks.contains(Marks::DOUBTFUL)
        {
            let guessed = token.kind != Kind::LParen;
            self.doubts.push(Doubt { kind, subject, guessed, token: (index - whole.start) as u32 });
        }
    }
}
