//! `spirv_asm` blocks. What an operand means depends on SPIR-V's grammar for its instruction, so they are read here and
//! not by pest; the pieces of Slang in them go back to the tree builder.

pub mod items;
mod vocabulary;

use std::collections::VecDeque;
use std::ops::Range;

use rspirv::grammar::{INSTRUCTION_TABLE, LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv::{Op, Word};
use rustc_hash::FxHashMap;

use super::ast::ExprKind;
use super::kind::Kind;
use super::literal;
use super::token::{Marks, Token};
use crate::source::Span;
use crate::syntax::assembly::items::{Item, Opcode, Use, string_words};

pub type Fault = (Span, String);

#[derive(Default)]
pub struct Block {
    pub items: Vec<Item>,
    /// The pieces of Slang, by their tokens.
    pub quotes: Vec<(Use, Range<usize>)>,
    /// The piece that is the type of `result`.
    pub result_type: Option<u32>,
    pub faults: Vec<Fault>,
}

/// A `%name`, with where it was first met.
struct Id<'a> {
    token: Token<'a>,
    is_defined: bool,
}

struct Reader<'t, 'a> {
    /// Up to the block's closing brace.
    tokens: &'t [Token<'a>],
    next: usize,
    block: Block,
    ids: Vec<Id<'a>>,
    numbers: FxHashMap<&'a str, u32>,
    result: Option<Span>,
}

const fn one(kind: OperandKind) -> LogicalOperand {
    LogicalOperand { kind, quantifier: OperandQuantifier::One }
}

/// The operands of `__truncate` and its kin.
const CONVERSION: &[LogicalOperand] =
    &[one(OperandKind::IdResultType), one(OperandKind::IdResult), one(OperandKind::IdRef), one(OperandKind::IdRef)];

/// Reads the instructions from `start` on. The last of `tokens` is the closing brace.
pub(super) fn read(tokens: &[Token], start: usize) -> Block {
    let (block, ids, numbers) = Default::default();
    let mut reader = Reader { tokens, next: start, block, ids, numbers, result: None };
    while reader.next + 1 < tokens.len() {
        if reader.accept(Kind::Semicolon) {
            continue;
        }
        if let Some(result) = reader.result.take() {
            reader.block.faults.push((result, "only the last instruction of a block can give its `result`".into()));
        }
        if let Err(fault) = reader.instruction() {
            reader.block.faults.push(fault);
            while !reader.is_at_end() {
                reader.next += 1;
            }
        }
    }
    if reader.block.faults.is_empty() {
        let undefined = reader.ids.iter().filter(|id| !id.is_defined).map(|id| id.token);
        reader.block.faults.extend(undefined.map(|id| (id.span, format!("no instruction defines `%{}`", id.text))));
    }
    reader.block
}

impl<'a> Reader<'_, 'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    fn is_at_end(&self) -> bool {
        self.next + 1 >= self.tokens.len() || self.peek().kind == Kind::Semicolon
    }

    fn accept(&mut self, kind: Kind) -> bool {
        let is_next = self.next + 1 < self.tokens.len() && self.peek().kind == kind;
        self.next += usize::from(is_next);
        is_next
    }

    fn expected<T>(&self, what: &str) -> Result<T, Fault> {
        Err((self.peek().span, format!("expected {what}, found `{}`", self.peek().text)))
    }

    fn take(&mut self, what: &str, fits: impl Fn(&Token) -> bool) -> Result<Token<'a>, Fault> {
        if self.is_at_end() || !fits(&self.peek()) {
            return self.expected(what);
        }
        self.next += 1;
        Ok(self.tokens[self.next - 1])
    }

    fn word_or_number(&mut self, what: &str) -> Result<Token<'a>, Fault> {
        self.take(what, |token| token.is_word() || token.kind == Kind::Number)
    }

    /// `%id : type = Op operands`, `%id = Op operands` or `Op operands`.
    fn instruction(&mut self) -> Result<(), Fault> {
        let (mut ty, mut id) = (None, None);
        if self.peek().kind == Kind::Percent || self.peek().text == "result" {
            id = Some(self.definition()?);
            ty = self.accept(Kind::Colon).then(|| self.id_operand()).transpose()?;
            self.take("`=`", |token| token.kind == Kind::Assign)?;
        }
        let name = self.word_or_number("an instruction")?;
        let (opcode, grammar) = opcode(name)?;
        let mut wanted: VecDeque<_> = grammar.unwrap_or_default().iter().cloned().collect();
        let start = self.block.items.len();
        self.block.items.push(Item::Opcode(opcode));
        if id.is_some() && grammar.is_some() {
            let mut has = |kind| wanted.front().is_some_and(|next| next.kind == kind) && wanted.pop_front().is_some();
            let problem = match (has(OperandKind::IdResultType), has(OperandKind::IdResult)) {
                (_, false) => Some("gives no value to assign"),
                (false, _) if ty.is_some() => Some("gives a value without a type"),
                (true, _) if ty.is_none() => Some("needs a type, as in `%x : $$int = ...`"),
                _ => None,
            };
            if let Some(problem) = problem {
                return Err((name.span, format!("`{}` {problem}", name.text)));
            }
        }
        self.block.items.extend(ty.into_iter().chain(id));
        self.operands(name, wanted, grammar.is_none())?;
        match (self.result, &self.block.items[start..]) {
            (None, _) => {}
            (_, &[_, Item::Argument(Use::Type, ty), Item::Result, ..]) => self.block.result_type = Some(ty),
            (Some(span), _) => return Err((span, "`result` needs a Slang type, as in `result : $$int = ...`".into())),
        }
        Ok(())
    }

    /// `is_open` once the grammar cannot say what follows.
    fn operands(&mut self, name: Token, mut wanted: VecDeque<LogicalOperand>, mut is_open: bool) -> Result<(), Fault> {
        while !self.is_at_end() {
            let repeats = wanted.front().is_some_and(|next| next.quantifier == OperandQuantifier::ZeroOrMore);
            let kind = if repeats { wanted.front().cloned() } else { wanted.pop_front() }.map(|next| next.kind);
            if kind.is_none() && !is_open {
                let message = format!("too many operands for `{}`; is a `;` missing?", name.text);
                return Err((self.peek().span, message));
            }
            if self.peek().kind == Kind::String {
                let token = self.take("a string", |_| true)?;
                let text = literal::string(token.text).map_err(|message| (token.span, message))?;
                self.block.items.extend(string_words::<Vec<_>>(&text).into_iter().map(Item::Word));
                continue;
            }
            let item = self.operand(kind)?;
            self.block.items.push(item);
            let further = match (item, kind) {
                (Item::Word(value), Some(kind)) => vocabulary::further_operands(kind, value),
                (Item::Argument(Use::Literal, _), _) if kind != Some(OperandKind::LiteralInteger) => None,
                _ => Some(Vec::new()),
            };
            match further {
                Some(further) => further.into_iter().rev().for_each(|operand| wanted.push_front(operand)),
                None => (is_open, wanted) = (true, VecDeque::new()),
            }
        }
        match wanted.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count() {
            0 => Ok(()),
            missing => Err((name.span, format!("`{}` needs {missing} more operand(s)", name.text))),
        }
    }

    fn operand(&mut self, kind: Option<OperandKind>) -> Result<Item, Fault> {
        use OperandKind::{IdMemorySemantics, IdRef, IdResult, IdResultType, IdScope};
        let token = self.peek();
        let is_number = token.kind == Kind::Number;
        if kind == Some(IdResult) || kind.is_none() && token.text == "result" {
            return self.definition();
        }
        if kind == Some(OperandKind::LiteralContextDependentNumber) && (is_number || token.kind == Kind::Minus) {
            return self.typed_number();
        }
        if self.accept(Kind::Bang) {
            return self.quote(Use::Literal);
        }
        if kind == Some(IdResultType) || !is_number && !token.is_word() || is_id_word(token.text) {
            return self.id_operand();
        }
        let mut value = self.enumerant(kind)?;
        while self.accept(Kind::Pipe) {
            value |= self.enumerant(kind)?;
        }
        // Many instructions take a constant's id where a reader expects its value.
        Ok(if matches!(kind, Some(IdScope | IdMemorySemantics | IdRef)) {
            Item::Constant(value)
        } else {
            Item::Word(value)
        })
    }

    fn enumerant(&mut self, kind: Option<OperandKind>) -> Result<Word, Fault> {
        let token = self.word_or_number("an operand")?;
        if token.kind == Kind::Number {
            return word(token);
        }
        let value = match kind {
            Some(OperandKind::LiteralExtInstInteger) => vocabulary::glsl_instruction(token.text),
            Some(OperandKind::LiteralSpecConstantOpInteger) => {
                let name = format!("Op{}", token.text.trim_start_matches("Op"));
                vocabulary::instruction(&name).map(|entry| entry.opcode as Word)
            }
            _ => vocabulary::enumerant(kind, token.text),
        };
        let name = token.text;
        value.ok_or_else(|| (token.span, format!("SPIR-V has no `{name}` here; a Slang value is written `${name}`")))
    }

    fn typed_number(&mut self) -> Result<Item, Fault> {
        let is_negative = self.accept(Kind::Minus);
        let token = self.take("a number", |token| token.kind == Kind::Number)?;
        match literal::number(token.text).map_err(|message| (token.span, message))? {
            ExprKind::Int { value, .. } => Ok(Item::Integer(if is_negative { value.wrapping_neg() } else { value })),
            ExprKind::Float { value, .. } if value.is_finite() => {
                Ok(Item::Float(if is_negative { -value } else { value }))
            }
            _ => Err((token.span, "write the bits of this number, as an integer".into())),
        }
    }

    fn id(&mut self) -> Result<u32, Fault> {
        let token = self.word_or_number("a name after `%`")?;
        Ok(*self.numbers.entry(token.text).or_insert_with(|| {
            self.ids.push(Id { token, is_defined: false });
            self.ids.len() as u32 - 1
        }))
    }

    fn definition(&mut self) -> Result<Item, Fault> {
        if !self.accept(Kind::Percent) {
            self.result = Some(self.take("`%name` or `result`", |token| token.text == "result")?.span);
            return Ok(Item::Result);
        }
        let (number, token) = (self.id()?, self.tokens[self.next - 1]);
        match std::mem::replace(&mut self.ids[number as usize].is_defined, true) {
            true => Err((token.span, format!("`%{}` is defined twice", token.text))),
            false => Ok(Item::Id(number)),
        }
    }

    fn id_operand(&mut self) -> Result<Item, Fault> {
        if self.accept(Kind::Percent) {
            return Ok(Item::Id(self.id()?));
        } else if self.accept(Kind::Ampersand) {
            return self.quote(Use::Address);
        } else if self.accept(Kind::Dollar) {
            let usage = if self.accept(Kind::Dollar) { Use::Type } else { Use::Value };
            return self.quote(usage);
        }
        let word = self.take("an operand, such as `%id`, `$value` or `$$type`", |token| is_id_word(token.text))?;
        match word.text {
            "glsl450" => Ok(Item::GlslSet),
            "debugPrintf" => Ok(Item::PrintfSet),
            "__entryPoint" => Ok(Item::EntryPoint),
            _ if !matches!(self.peek().kind, Kind::LParen | Kind::LCast) => self.expected("`(`"),
            name => {
                let (mut inside, usage) = (self.group()?, call_use(name));
                let usage = match (usage, &self.tokens[inside.clone()]) {
                    (Some(usage), _) => usage,
                    (None, [builtin, Token { kind: Kind::Colon, .. }, ..]) => {
                        inside.start += 2;
                        let code = vocabulary::enumerant(Some(OperandKind::BuiltIn), builtin.text);
                        Use::Builtin(code.ok_or((builtin.span, format!("SPIR-V has no built-in `{}`", builtin.text)))?)
                    }
                    _ => return Err((word.span, "expected `builtin(Name : type)`".into())),
                };
                self.add_quote(usage, inside)
            }
        }
    }

    /// Passes a bracket and all up to its partner, and gives what lies between.
    fn group(&mut self) -> Result<Range<usize>, Fault> {
        let (start, is_angle) = (self.next, matches!(self.peek().kind, Kind::Less | Kind::LAngle));
        let (mut brackets, mut angles) = (0, 0);
        while self.next == start || brackets + angles > 0 {
            match self.take("a closing bracket", |_| true)?.kind {
                Kind::LParen | Kind::LCast | Kind::LBracket => brackets += 1,
                Kind::RParen | Kind::RBracket => brackets -= 1,
                Kind::Less | Kind::LAngle if is_angle && brackets == 0 => angles += 1,
                Kind::Greater | Kind::HalfShift if is_angle && brackets == 0 => angles -= 1,
                _ => {}
            }
        }
        Ok(start + 1..self.next - 1)
    }

    /// Anything in parentheses, or a name or literal with the postfix operators that follow it.
    fn quote(&mut self, usage: Use) -> Result<Item, Fault> {
        let start = self.next;
        if matches!(self.peek().kind, Kind::LParen | Kind::LCast) {
            let inside = self.group()?;
            return self.add_quote(usage, inside);
        }
        self.word_or_number("a name, or an expression in parentheses")?;
        loop {
            match self.peek().kind {
                Kind::Dot | Kind::Scope | Kind::Arrow => {
                    self.next += 1;
                    self.take("a name", |token| token.is_word())?;
                }
                Kind::Star => self.next += 1,
                Kind::LParen | Kind::LCast if self.peek().marks.contains(Marks::FOLLOWS_SPACE) => break,
                Kind::LParen | Kind::LCast | Kind::LBracket | Kind::Less | Kind::LAngle => _ = self.group()?,
                _ => break,
            }
        }
        self.add_quote(usage, start..self.next)
    }

    fn add_quote(&mut self, usage: Use, tokens: Range<usize>) -> Result<Item, Fault> {
        if tokens.is_empty() {
            return Err((self.tokens[tokens.start].span, "expected something in these parentheses".into()));
        }
        self.block.quotes.push((usage, tokens));
        Ok(Item::Argument(usage, self.block.quotes.len() as u32 - 1))
    }
}

/// With its operands, unless it is given by a number that the grammar does not know.
fn opcode(name: Token) -> Result<(Opcode, Option<&'static [LogicalOperand]>), Fault> {
    let entry = match name.text {
        "__truncate" => return Ok((Opcode::Truncate, Some(CONVERSION))),
        "__element" => return Ok((Opcode::Element, Some(CONVERSION))),
        "__regroup" => return Ok((Opcode::Regroup, Some(CONVERSION))),
        _ if name.kind == Kind::Number => {
            let number = u16::try_from(word(name)?).map_err(|_| (name.span, "an opcode has 16 bits".to_owned()))?;
            let Some(entry) = INSTRUCTION_TABLE.lookup_opcode(number.into()) else {
                return Ok((Opcode::Core(number.into()), None));
            };
            entry
        }
        text => {
            vocabulary::instruction(text).ok_or_else(|| (name.span, format!("SPIR-V has no instruction `{text}`")))?
        }
    };
    if matches!(entry.opcode, Op::Function | Op::FunctionParameter | Op::FunctionEnd | Op::EntryPoint | Op::MemoryModel)
    {
        return Err((name.span, format!("`{}` cannot stand inside a function", name.text)));
    }
    Ok((Opcode::Core(entry.opcode as Word), Some(entry.operands)))
}

fn word(token: Token) -> Result<Word, Fault> {
    match literal::number(token.text).map_err(|message| (token.span, message))? {
        ExprKind::Int { value, .. } if value <= Word::MAX.into() => Ok(value as Word),
        _ => Err((token.span, "expected an integer of at most 32 bits".into())),
    }
}

fn call_use(name: &str) -> Option<Use> {
    Some(match name {
        "__sampledType" => Use::SampledType,
        "__imageType" => Use::ImageType,
        "__sampledImageType" => Use::SampledImageType,
        "__convertTexel" => Use::Texel,
        "__constant" => Use::Constant,
        "__elements" => Use::Elements,
        "__parts" => Use::Parts,
        "__function" => Use::Function,
        "__plainFunction" => Use::PlainFunction,
        "__captures" => Use::Captures,
        _ => return None,
    })
}

fn is_id_word(word: &str) -> bool {
    matches!(word, "glsl450" | "debugPrintf" | "__entryPoint" | "builtin") || call_use(word).is_some()
}
