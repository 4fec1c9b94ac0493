//! Matches the grammar against tokens. Methods that `build/matcher.rs` compiles from it take the text that matches, and
//! pest's own parser says what is wrong with the rest.

use std::ops::Range;

use pest::Parser as _;
use pest::error::{ErrorVariant, InputLocation};

use super::kind::Kind;
use super::token::Token;
use crate::base::{limits, with_measured_stack};

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

/// How many rules may be open at once. One level of the tree takes up to six.
const MOST_OPEN_RULES: u32 = 8 * limits::TREE_DEPTH as u32;

/// What the grammar reads: one character for each token.
pub fn kinds(tokens: &[Token]) -> String {
    String::from_utf8(tokens.iter().map(|token| token.kind as u8).collect()).expect("kinds are ASCII")
}

/// Why a rule does not match.
pub struct Mismatch {
    /// The index of the token.
    pub position: usize,
    /// The rules that failed there; `None` if the text is too deep to read.
    pub expected: Option<Vec<Rule>>,
}

/// Matches `rule` from the token at `position`.
pub fn parse(rule: Rule, kinds: &str, position: usize) -> Result<Tree, Mismatch> {
    let nodes = Vec::with_capacity(kinds.len().min(128));
    let mut matcher = Matcher { kinds: kinds.as_bytes(), nodes, open_rules: 0, too_deep_at: None };
    match (matcher.rule(rule, position), matcher.too_deep_at) {
        (_, Some(position)) => Err(Mismatch { position, expected: None }),
        (Some(_), None) => Ok(Tree(matcher.nodes)),
        (None, None) => {
            let error = with_measured_stack(|| Grammar::parse(rule, &kinds[position..]).err())
                .expect("both parsers have the same grammar");
            let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
            let expected = match error.variant {
                ErrorVariant::ParsingError { positives, .. } => Some(positives),
                ErrorVariant::CustomError { .. } => None,
            };
            Err(Mismatch { position: position + offset, expected })
        }
    }
}

/// The pairs of one match, each followed by those inside it.
pub struct Tree(Vec<Node>);

#[derive(Clone, Copy)]
struct Node {
    rule: Rule,
    start: u32,
    end: u32,
    /// How many nodes it and those inside it take.
    size: u32,
}

impl Tree {
    pub fn first(&self) -> Option<Pair<'_>> {
        Pairs(&self.0).next()
    }
}

/// A named rule and the tokens that it matched.
#[derive(Clone, Copy)]
pub struct Pair<'t>(&'t [Node]);

impl<'t> Pair<'t> {
    pub fn rule(self) -> Rule {
        self.0[0].rule
    }

    /// The indices of its tokens.
    pub fn range(self) -> Range<usize> {
        self.0[0].start as usize..self.0[0].end as usize
    }

    pub fn children(self) -> Pairs<'t> {
        Pairs(&self.0[1..])
    }
}

/// Pairs that stand side by side, to be taken in the order that their rule gives them.
#[derive(Clone)]
pub struct Pairs<'t>(&'t [Node]);

impl<'t> Pairs<'t> {
    pub fn peek(&self) -> Option<Pair<'t>> {
        self.clone().next()
    }

    pub fn optional(&mut self, rule: Rule) -> Option<Pair<'t>> {
        if self.0.first()?.rule == rule { self.next() } else { None }
    }

    pub fn required(&mut self) -> Pair<'t> {
        self.next().expect("the grammar requires this child")
    }
}

impl<'t> Iterator for Pairs<'t> {
    type Item = Pair<'t>;

    fn next(&mut self) -> Option<Pair<'t>> {
        let size = self.0.first()?.size as usize;
        self.0.split_off(..size).map(Pair)
    }
}

struct Matcher<'k> {
    kinds: &'k [u8],
    nodes: Vec<Node>,
    open_rules: u32,
    /// Once this is set, every rule fails.
    too_deep_at: Option<usize>,
}

/// What a failed alternative goes back to.
#[derive(Clone, Copy)]
struct Mark {
    position: usize,
    nodes: usize,
    open_rules: u32,
}

impl Matcher<'_> {
    #[inline(always)]
    fn kind(&self, position: usize) -> u8 {
        if position < self.kinds.len() { self.kinds[position] } else { Kind::End as u8 }
    }

    fn enter(&mut self, position: usize) -> Option<()> {
        self.open_rules += 1;
        if self.open_rules > MOST_OPEN_RULES {
            self.too_deep_at.get_or_insert(position);
            // Nothing matches an empty input, which ends the search.
            self.kinds = &[];
            return None;
        }
        Some(())
    }

    fn leave(&mut self, end: usize) -> usize {
        self.open_rules -= 1;
        end
    }

    fn open(&mut self, rule: Rule, start: usize) -> usize {
        self.nodes.push(Node { rule, start: start as u32, end: 0, size: 0 });
        self.nodes.len() - 1
    }

    fn close(&mut self, pair: usize, end: usize) -> usize {
        let size = (self.nodes.len() - pair) as u32;
        (self.nodes[pair].end, self.nodes[pair].size) = (end as u32, size);
        self.leave(end)
    }

    fn mark(&self, position: usize) -> Mark {
        Mark { position, nodes: self.nodes.len(), open_rules: self.open_rules }
    }

    fn undo(&mut self, mark: Mark) -> usize {
        self.nodes.truncate(mark.nodes);
        self.open_rules = mark.open_rules;
        mark.position
    }
}

#[cfg(test)]
mod tests {
    use pest::Parser as _;

    use super::{Grammar, Rule, kinds, parse};
    use crate::syntax::token::tokenize;
    use crate::syntax::{brackets, library};

    #[test]
    fn the_matcher_agrees_with_pest_on_whole_and_damaged_declarations() {
        let (mut matched, mut refused) = (0, 0);
        for (index, item) in library::names().step_by(3).flat_map(library::find).enumerate() {
            let mut tokens = tokenize(library::text(item.head().to(item.body().unwrap_or(item.head()))), 0);
            if index % 2 == 1 {
                let (from, to) = (index * 31 % tokens.len(), index * 17 % tokens.len());
                tokens[to] = tokens[from];
            }
            brackets::disambiguate(&mut tokens);
            let kinds = kinds(&tokens);
            // `parse` panics if it refuses what pest takes.
            let Ok(tree) = parse(Rule::declaration, &kinds, 0) else {
                refused += 1;
                continue;
            };
            let ours = tree.0.iter().map(|node| (node.rule, node.start as usize, node.end as usize));
            let pairs = Grammar::parse(Rule::declaration, &kinds).unwrap().flatten();
            assert!(ours.eq(pairs.map(|pair| (pair.as_rule(), pair.as_span().start(), pair.as_span().end()))));
            matched += 1;
        }
        assert!(matched > 100 && refused > 20, "{matched} matched and {refused} were refused");
    }
}
