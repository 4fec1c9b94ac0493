//! Completes a faulty statement or declaration: where the grammar stops, it is given the token that it expects, or
//! loses the one that it found, whichever lets it read further. A missing name or operand is a name without text.

use std::ops::Range;

use crate::syntax::errors;
use crate::syntax::kind::Kind;
use crate::syntax::pairs::{self, Rule};
use crate::syntax::token::Token;

/// Enough to close a half-typed line.
const MOST_EDITS: usize = 16;
/// An unfinished line may swallow those after it, such as attributes, before reading fails.
const LINES_LOOKED_BACK: usize = 4;
/// Dropping a token always gets one further, so it must do better than that to be believed.
const PROOF_OF_DELETION: usize = 3;

/// How far the tree of mended tokens can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quality {
    /// Nothing was changed.
    Whole,
    /// Only a `;` was added, at the end of a line.
    LacksSemicolon,
    /// All was well up to an `=`, so a variable's name and type are as meant.
    FaultyValue,
    Guessed,
}

pub struct Mended<'a> {
    /// The rule matches exactly these.
    pub tokens: Vec<Token<'a>>,
    /// How many of the given tokens they stand for; at least one.
    pub taken: usize,
    pub quality: Quality,
}

/// Replaces some tokens with made-up ones.
struct Edit {
    replaced: Range<usize>,
    kinds: &'static [Kind],
}

struct Draft<'b, 'a> {
    tokens: Vec<Token<'a>>,
    rule: Rule,
    /// How many more tokens may be parsed on trial.
    budget: &'b mut usize,
}

/// Mends the first `rule` among `tokens`. `None` if no few edits do, or the budget is spent.
pub fn mend<'a>(tokens: &[Token<'a>], rule: Rule, budget: &mut usize) -> Option<Mended<'a>> {
    *budget = budget.checked_sub(tokens.len())?;
    let mut draft = Draft { tokens: tokens.to_vec(), rule, budget };
    let (mut offered, mut quality) = (tokens.len(), Quality::Whole);
    for _ in 0..MOST_EDITS {
        let (place, expected) = match draft.read(&Edit { replaced: 0..0, kinds: &[] })? {
            Ok(end) => {
                let taken = offered.saturating_sub(draft.tokens.len() - end).max(1);
                draft.tokens.truncate(end);
                return Some(Mended { tokens: draft.tokens, taken, quality });
            }
            Err(failure) => failure,
        };
        if let Some(line) = draft.fresh_start(place) {
            offered = offered.saturating_sub(draft.tokens.len() - line);
            draft.tokens.truncate(line);
            continue;
        }
        let edit = draft.best_edit(place, expected)?;
        let ends_line = draft.tokens.get(place).is_none_or(Token::starts_line);
        quality = match quality {
            Quality::Whole if edit.kinds == [Kind::Semicolon] && ends_line => Quality::LacksSemicolon,
            Quality::Guessed => Quality::Guessed,
            _ if draft.tokens[..place].iter().any(|token| token.kind == Kind::Assign) => Quality::FaultyValue,
            _ => Quality::Guessed,
        };
        let neighbour = *draft.tokens.get(place.saturating_sub(1))?;
        draft.tokens.splice(edit.replaced, edit.kinds.iter().map(|&kind| Token::made_up(kind, &neighbour)));
    }
    None
}

impl Draft<'_, '_> {
    /// Parses the tokens as `edit` would leave them. Gives where the match ends, or where it fails and what would help.
    fn read(&mut self, edit: &Edit) -> Option<Result<usize, (usize, errors::Remedies)>> {
        *self.budget = self.budget.checked_sub(self.tokens.len())?;
        let mut kinds = pairs::kinds(&self.tokens);
        kinds.replace_range(edit.replaced.clone(), &String::from_iter(edit.kinds.iter().map(|&it| it as u8 as char)));
        match pairs::parse(self.rule, &kinds, 0) {
            Ok(tree) => Some(Ok(tree.first()?.range().end)),
            Err(mismatch) => errors::remedies(&mismatch).map(Err),
        }
    }

    /// The start of a line shortly before `place` from which something whole can be read, past `place`. What comes
    /// before it is then only unfinished, as `a.` is while someone types.
    fn fresh_start(&mut self, place: usize) -> Option<usize> {
        let before = self.tokens.get(..=place)?;
        let lines = (1..=place).rev().filter(|&index| before[index].starts_line());
        let lines: Vec<usize> = lines.take(LINES_LOOKED_BACK).collect();
        lines.into_iter().rev().find(|&line| {
            let count = |kind| self.tokens[..line].iter().filter(|token| token.kind == kind).count();
            // A line of attributes belongs to what follows it, and a block to what it follows.
            let is_attribute = self.tokens[0].kind == Kind::LBracket && self.tokens[line - 1].kind == Kind::RBracket;
            count(Kind::LBrace) == count(Kind::RBrace)
                && !is_attribute
                && self.tokens[line].kind != Kind::LBrace
                && matches!(self.read(&Edit { replaced: 0..line, kinds: &[] }), Some(Ok(end)) if line + end > place)
        })
    }

    /// The edit at `place` after which most is read; of equals, the one that the error message asks for.
    fn best_edit(&mut self, place: usize, expected: errors::Remedies) -> Option<Edit> {
        let mut edits: Vec<Edit> = expected.iter().map(|kinds| Edit { replaced: place..place, kinds }).collect();
        match self.tokens.get(place).map(|token| token.kind) {
            // Braces have been balanced, and must stay so.
            None | Some(Kind::LBrace | Kind::RBrace) => {}
            Some(Kind::Invalid) => {
                edits = [&[Kind::Identifier][..], &[]].map(|kinds| Edit { replaced: place..place + 1, kinds }).into();
            }
            Some(_) => edits.push(Edit { replaced: place..place + 1, kinds: &[] }),
        }
        let scored = edits.into_iter().rev().filter_map(|edit| Some((self.score(&edit)?, edit)));
        scored.max_by_key(|&(score, _)| score).map(|(_, edit)| edit)
    }

    /// How many of the present tokens are read after `edit`, and whether the rule then matches.
    fn score(&mut self, edit: &Edit) -> Option<(usize, bool)> {
        let (end, matches) = self.read(edit)?.map_or_else(|(place, _)| (place, false), |end| (end, true));
        let reached = (end + edit.replaced.len()).saturating_sub(edit.kinds.len());
        let place = edit.replaced.start;
        let is_doubtful = edit.kinds.is_empty() && reached < self.tokens.len().min(place + PROOF_OF_DELETION);
        Some(if is_doubtful && !matches { (place, false) } else { (reached, matches) })
    }
}
