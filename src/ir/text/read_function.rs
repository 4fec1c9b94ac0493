//! Reads a function's signature and body from text.

use rustc_hash::FxHashMap;

use super::read::{Reader, declared_twice};
use super::tokens::{Parsed, Token, hint};
use crate::ir::{Args, Case, Exit, ExitKind, Function, InstId, LocalId, Op, RegionId, Swizzle, TypeId, Value};
use crate::source::Diagnostic;

/// The function being read.
struct Body<'t> {
    function: Function,
    locals: FxHashMap<&'t str, LocalId>,
    /// From the outermost in.
    constructs: Vec<Construct<'t>>,
}

struct Construct<'t> {
    inst: InstId,
    label: Option<&'t str>,
    is_loop: bool,
}

impl<'t> Body<'t> {
    fn declare(&mut self, name: Token<'t>, local: LocalId) -> Parsed<()> {
        self.function.locals[local].name = hint(name.text);
        self.locals.insert(name.text, local).map_or(Ok(()), |_| Err(declared_twice(name)))
    }
}

impl<'t> Reader<'t> {
    pub fn function(&mut self) -> Parsed<()> {
        let id = self.function_name()?;
        let function = self.module.functions[id].clone();
        let mut body = Body { function, locals: FxHashMap::default(), constructs: Vec::new() };
        self.tokens.expect("(")?;
        self.list(")", |reader| {
            let (name, ty) = reader.typed_name()?;
            body.function.add_param(ty, None, reader.decorations()?, name.span);
            body.declare(name, body.function.params[body.function.params.len() - 1].local)
        })?;
        if self.tokens.accept("->") {
            body.function.result = self.ty()?;
        }
        body.function.decorations = self.decorations()?;
        if body.function.has_body() {
            let region = body.function.body;
            self.region_contents(&mut body, region)?;
        }
        self.module.functions[id] = body.function;
        Ok(())
    }

    fn typed_name(&mut self) -> Parsed<(Token<'t>, TypeId)> {
        let name = self.tokens.name('%')?;
        self.tokens.expect(":")?;
        Ok((name, self.ty()?))
    }

    fn label(&mut self) -> Option<Token<'t>> {
        self.tokens.peek().text.starts_with('\'').then(|| self.tokens.take())
    }

    /// They start on the line of their instruction.
    fn arguments(&mut self, body: &Body) -> Parsed<Args> {
        let mut args = Args::new();
        let first = self.tokens.peek();
        let mut has_more = !first.starts_line && !matches!(first.text, "{" | "}" | "#[");
        while has_more {
            args.push(match self.tokens.peek().text.chars().next() {
                Some('%') => Value::Local(self.tokens.read("a declared value", |name| body.locals.get(name).copied())?),
                Some('@') => Value::Global(self.global_name()?),
                _ => Value::Constant(self.constant()?),
            });
            has_more = self.tokens.accept(",");
        }
        Ok(args)
    }

    fn region(&mut self, body: &mut Body<'t>) -> Parsed<RegionId> {
        let region = body.function.add_region();
        self.nested(|reader| reader.region_contents(body, region))?;
        Ok(region)
    }

    fn region_contents(&mut self, body: &mut Body<'t>, region: RegionId) -> Parsed<()> {
        self.tokens.expect("{")?;
        if self.tokens.accept("|") {
            for (name, ty) in self.list("|", Self::typed_name)? {
                let param = body.function.add_region_param(region, ty);
                body.declare(name, param)?;
            }
        }
        body.function.regions[region].exit = loop {
            if let Some(exit) = self.exit(body)? {
                break exit;
            }
            let inst = self.inst(body)?;
            body.function.regions[region].insts.push(inst);
        };
        self.tokens.expect("}")
    }

    fn exit(&mut self, body: &Body) -> Parsed<Option<Exit>> {
        let Token { text, span, .. } = self.tokens.peek();
        if !matches!(text, "leave" | "continue" | "repeat" | "fall_through" | "return" | "unreachable") {
            return Ok(None);
        }
        self.tokens.take();
        let mut target = || {
            let label = self.label().map(|label| label.text);
            let is_meant = |construct: &&Construct| match label {
                Some(_) => construct.label == label,
                None => construct.is_loop || text != "continue",
            };
            let construct = body.constructs.iter().rev().find(is_meant).map(|construct| construct.inst);
            construct.ok_or_else(|| Diagnostic::error(span, format!("no enclosing construct fits this `{text}`")))
        };
        let kind = match text {
            "leave" => ExitKind::Leave(target()?),
            "continue" => ExitKind::Continue(target()?),
            "repeat" => ExitKind::Repeat(target()?),
            "fall_through" => ExitKind::FallThrough,
            "return" => ExitKind::Return,
            _ => ExitKind::Unreachable,
        };
        Ok(Some(Exit { kind, args: self.arguments(body)?, span }))
    }

    fn inst(&mut self, body: &mut Body<'t>) -> Parsed<InstId> {
        let has_results = self.tokens.peek().text.starts_with('%');
        let results = if has_results { self.list("=", Self::typed_name)? } else { Vec::new() };
        let Token { text: name, span, .. } = self.tokens.peek();
        let op = if self.tokens.accept("call") {
            Some(Op::Call(self.function_name()?))
        } else if matches!(name, "if" | "loop" | "switch" | "block") {
            self.tokens.take();
            None
        } else {
            Some(self.tokens.read("an operation or an exit", operation)?)
        };
        let label = self.label().map(|label| label.text);
        let inst = body.function.add_inst(Op::Variable, self.arguments(body)?, span);
        body.function.insts[inst].decorations = self.decorations()?.into();
        body.constructs.push(Construct { inst, label, is_loop: name == "loop" });
        body.function.insts[inst].op = op.map_or_else(|| self.construct(body, name), Ok)?;
        body.constructs.pop();
        for (name, ty) in results {
            let result = body.function.add_result(inst, ty);
            body.declare(name, result)?;
        }
        Ok(inst)
    }

    fn construct(&mut self, body: &mut Body<'t>, name: &str) -> Parsed<Op> {
        if name == "switch" {
            let mut cases = Vec::new();
            while self.tokens.accept("case") {
                cases.push(self.case(body)?);
            }
            return Ok(Op::Switch(cases.into()));
        }
        let first = self.region(body)?;
        if name == "block" {
            return Ok(Op::Block(first));
        }
        self.tokens.expect(if name == "if" { "else" } else { "continuing" })?;
        let second = self.region(body)?;
        Ok(if name == "if" {
            Op::If { then: first, otherwise: second }
        } else {
            Op::Loop { body: first, continuing: second }
        })
    }

    fn case(&mut self, body: &mut Body<'t>) -> Parsed<Case> {
        let (mut values, mut is_default) = (Vec::new(), false);
        while self.tokens.peek().text != "{" {
            if self.tokens.accept("default") {
                is_default = true;
            } else {
                values.push(self.number()?.bits);
            }
            self.tokens.accept(",");
        }
        Ok(Case { values, is_default, region: self.region(body)? })
    }
}

fn operation(name: &str) -> Option<Op> {
    let swizzle = |letters: &str| -> Option<Swizzle> {
        let components = letters.chars().map(|letter| "xyzw".find(letter).map(|index| index as u8));
        components.collect::<Option<_>>().filter(|_| letters.len() <= 4)
    };
    match name.split_once('.') {
        Some(("extract", index)) => index.parse().ok().map(Op::Extract),
        Some(("insert", index)) => index.parse().ok().map(Op::Insert),
        Some(("field_pointer", index)) => index.parse().ok().map(Op::FieldPointer),
        Some(("swizzle", letters)) => swizzle(letters).map(Op::Swizzle),
        Some(("store_swizzle", letters)) => swizzle(letters).map(Op::StoreSwizzle),
        _ => Op::from_name(name),
    }
}
