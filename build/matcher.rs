//! Compiles pest's grammar to methods of `Matcher` in `src/syntax/pairs.rs`. They give the pairs that pest would,
//! several times as fast: they keep no record of what failed, and try only the alternatives that can start with the
//! next token.

use std::collections::HashMap;

use pest_meta::ast::RuleType;
use pest_meta::optimizer::{OptimizedExpr as Expr, OptimizedRule};

/// A bit for each kind of token. Bit 0 stands for the end of the input, which nothing consumes.
type Kinds = u128;
const ANY_TOKEN: Kinds = !1;

/// The tokens in front of which an expression may match.
#[derive(Clone, Copy)]
struct Starts {
    consuming: Kinds,
    empty: Kinds,
}

pub fn methods(grammar: &str) -> String {
    let (_, rules) = pest_meta::unwrap_or_report(pest_meta::parse_and_optimize(grammar));
    let mut compiler = Compiler { rules: rules.iter().map(|rule| (rule.name.as_str(), rule)).collect(), labels: 0 };
    let (mut methods, mut arms) = (String::new(), String::new());
    for OptimizedRule { name, ty, expr } in &rules {
        if compiler.class(&Expr::Ident(name.clone())).is_some() {
            continue;
        }
        let body = compiler.code(expr, "'rule");
        let body = format!(
            "'rule: {{ {body} return {}; }} None",
            match ty {
                RuleType::Silent => "Some(self.leave(at))",
                _ => "Some(self.close(pair, at))",
            }
        );
        let open =
            if *ty == RuleType::Silent { String::new() } else { format!("let pair = self.open(Rule::{name}, at);") };
        methods +=
            &format!("fn r_{name}(&mut self, mut at: usize) -> Option<usize> {{ self.enter(at)?; {open} {body} }}\n");
        arms += &format!("Rule::{name} => self.r_{name}(at),\n");
    }
    let dispatch = format!("match rule {{ {arms} _ => unreachable!(\"{{rule:?}} is a token\") }}");
    format!(
        "#[allow(unused, clippy::all)]\nimpl Matcher<'_> {{\n{methods}\
         fn rule(&mut self, rule: Rule, at: usize) -> Option<usize> {{ {dispatch} }}\n}}\n"
    )
}

struct Compiler<'g> {
    rules: HashMap<&'g str, &'g OptimizedRule>,
    labels: usize,
}

impl Compiler<'_> {
    /// The kinds that `expr` takes, if it takes one token and makes no pair.
    fn class(&self, expr: &Expr) -> Option<Kinds> {
        match expr {
            Expr::Range(first, last) => {
                Some((first.as_bytes()[0]..=last.as_bytes()[0]).fold(0, |kinds, kind| kinds | 1 << kind) & ANY_TOKEN)
            }
            Expr::Ident(name) if name == "ANY" => Some(ANY_TOKEN),
            Expr::Ident(name) if self.rules[&**name].ty == RuleType::Silent => self.class(&self.rules[&**name].expr),
            Expr::Choice(first, second) => Some(self.class(first)? | self.class(second)?),
            _ => None,
        }
    }

    fn starts(&self, expr: &Expr) -> Starts {
        if let Some(consuming) = self.class(expr) {
            return Starts { consuming, empty: 0 };
        }
        match expr {
            Expr::Ident(name) => self.starts(&self.rules[&**name].expr),
            Expr::Seq(first, second) => match self.starts(first) {
                first @ Starts { empty: 0, .. } => first,
                Starts { consuming, empty } => {
                    let second = self.starts(second);
                    Starts { consuming: consuming | empty & second.consuming, empty: empty & second.empty }
                }
            },
            Expr::Choice(first, second) => {
                let (first, second) = (self.starts(first), self.starts(second));
                Starts { consuming: first.consuming | second.consuming, empty: first.empty | second.empty }
            }
            Expr::Opt(inner) | Expr::Rep(inner) => Starts { empty: !0, ..self.starts(inner) },
            Expr::PosPred(inner) => Starts { consuming: 0, empty: self.guard(inner) },
            Expr::NegPred(inner) => Starts { consuming: 0, empty: !self.class(inner).unwrap_or(0) },
            _ => panic!("the matcher has no code for `{expr}`"),
        }
    }

    fn guard(&self, expr: &Expr) -> Kinds {
        let Starts { consuming, empty } = self.starts(expr);
        consuming | empty
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("'l{}", self.labels)
    }

    /// Statements that move `at` past `expr`, or else break out of `failure`.
    fn code(&mut self, expr: &Expr, failure: &str) -> String {
        if let Some(kinds) = self.class(expr) {
            return format!("if !{} {{ break {failure}; }} at += 1;", test(kinds));
        }
        let done = self.label();
        match expr {
            Expr::Ident(name) => {
                format!("match self.r_{name}(at) {{ Some(end) => at = end, None => break {failure} }}")
            }
            Expr::Seq(first, second) => self.code(first, failure) + &self.code(second, failure),
            Expr::Choice(first, second) => {
                format!(
                    "{done}: {{ {} {} }}",
                    self.attempt(first, &format!("break {done};")),
                    self.last(second, failure)
                )
            }
            Expr::Opt(inner) => format!("{done}: {{ {} }}", self.attempt(inner, &format!("break {done};"))),
            Expr::Rep(inner) => {
                format!("{done}: loop {{ {} break {done}; }}", self.attempt(inner, &format!("continue {done};")))
            }
            Expr::PosPred(inner) => {
                let found = format!("at = self.undo(mark); break {done};");
                format!("{done}: {{ {} break {failure}; }}", self.attempt(inner, &found))
            }
            Expr::NegPred(inner) => self.attempt(inner, &format!("break {failure};")),
            _ => panic!("the matcher has no code for `{expr}`"),
        }
    }

    /// [`Self::code`] for the rest of a choice, which is not entered unless it may match.
    fn last(&mut self, expr: &Expr, failure: &str) -> String {
        format!("if !{} {{ break {failure}; }} {}", test(self.guard(expr)), self.code(expr, failure))
    }

    /// Statements that run `success`, which must jump, if `expr` matches, and otherwise change nothing.
    fn attempt(&mut self, expr: &Expr, success: &str) -> String {
        let failure = self.label();
        let (guard, code) = (test(self.guard(expr)), self.code(expr, &failure));
        format!("if {guard} {{ let mark = self.mark(at); {failure}: {{ {code} {success} }} at = self.undo(mark); }}")
    }
}

/// An expression for whether the token at `at` is among `kinds`.
fn test(kinds: Kinds) -> String {
    let has = |kind: &u32| kinds.checked_shr(*kind).is_some_and(|rest| rest & 1 == 1);
    let firsts = (0..Kinds::BITS).filter(|kind| has(kind) && !has(&kind.wrapping_sub(1)));
    let ranges =
        Vec::from_iter(firsts.map(|first| format!("{first}..={}", first + (kinds >> first).trailing_ones() - 1)));
    if ranges.is_empty() { "false".into() } else { format!("matches!(self.kind(at), {})", ranges.join(" | ")) }
}
