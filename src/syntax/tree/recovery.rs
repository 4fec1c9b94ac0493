//! Builds what it can from the tokens that the grammar skipped, and records what of it is a guess.

use super::Builder;
use crate::syntax::ast::{Decl, DeclKind, Expr, ExprKind, Members, Stmt, StmtKind};
use crate::syntax::kind::Kind;
use crate::syntax::pairs::{self, Pair, Rule, Tree};
use crate::syntax::recovery::repair::{self, Mended, Quality};

impl<'a> Builder<'_, 'a> {
    /// The statements of a `bad_statement`.
    pub(super) fn recover_statements(&mut self, skipped: Pair) -> Vec<Stmt<'a>> {
        let mut statements = Vec::new();
        self.recover(skipped, Rule::statement, |builder, pair, quality| {
            let mut statement = builder.statement(pair);
            if let StmtKind::Decls(decls) = &mut statement.kind {
                *decls = builder.arena.alloc_slice_fill_iter(decls.iter().map(|&decl| builder.distrust(decl, quality)));
            }
            statements.push(statement);
        });
        statements
    }

    /// The declarations of a `bad_declaration`. Returns whether they are all surely as meant.
    pub(super) fn recover_declarations(&mut self, skipped: Pair, out: &mut Vec<Decl<'a>>) -> bool {
        let broken = self.syntax.damage.declarations.len();
        let is_read = self.recover(skipped, Rule::declaration, |builder, pair, quality| {
            let start = out.len();
            builder.member(pair, out);
            for decl in &mut out[start..] {
                *decl = builder.distrust(*decl, quality);
            }
        });
        is_read && self.syntax.damage.declarations.len() == broken
    }

    /// Mends and builds one `rule` after another. Returns whether that took all the tokens.
    fn recover(
        &mut self,
        skipped: Pair,
        rule: Rule,
        mut build: impl FnMut(&mut Builder<'_, 'a>, Pair, Quality),
    ) -> bool {
        let range = skipped.range();
        // After a guess, further errors in the same piece may be of its making.
        let (mut position, mut follows_guess) = (range.start, false);
        while position < range.end {
            let rest = &self.tokens[position..range.end];
            let mended = (!self.faults.are_too_many()).then(|| repair::mend(rest, rule, &mut self.faults.budget));
            let mended = mended.flatten();
            let is_whole = mended.as_ref().is_some_and(|mended| mended.quality == Quality::Whole);
            if position == range.start || !(is_whole || follows_guess) {
                self.explain_skipped(position, rule);
            }
            let Some(Mended { tokens, taken, mut quality }) = mended else {
                self.syntax.damage.add(rest, &self.syntax.sources);
                return false;
            };
            if follows_guess && !rest[0].starts_line() {
                quality = Quality::Guessed;
            }
            let unreliable = match quality {
                Quality::Whole if !follows_guess => 0,
                Quality::Whole => rest[..taken].iter().take_while(|token| token.kind != Kind::LBrace).count(),
                _ => taken,
            };
            self.syntax.damage.add(&rest[..unreliable], &self.syntax.sources);
            follows_guess |= matches!(quality, Quality::FaultyValue | Quality::Guessed);
            position += taken;

            let kinds = pairs::kinds(&tokens);
            let mut inner = Builder::new(self.syntax, &tokens, &kinds, self.faults);
            inner.depth = self.depth;
            if let Some(pair) = inner.parse_at(0, rule).as_ref().and_then(Tree::first) {
                build(&mut inner, pair, quality);
            }
        }
        true
    }

    /// Keeps the name of a declaration that was guessed at, and makes every use of it an error that is not reported.
    fn distrust(&mut self, mut decl: Decl<'a>, quality: Quality) -> Decl<'a> {
        match (&mut decl.kind, quality) {
            (_, Quality::Whole | Quality::LacksSemicolon) => return decl,
            (DeclKind::Variable { .. }, Quality::FaultyValue) => return decl,
            (DeclKind::Variable { ty, .. }, _) => {
                let kind = ExprKind::Error(ty.map_or(&[], std::slice::from_ref));
                *ty = Some(self.arena.alloc(Expr { kind, span: decl.name.span }));
            }
            _ => {}
        }
        self.mark_broken(&decl);
        decl
    }

    pub(super) fn mark_broken(&mut self, decl: &Decl<'a>) {
        let damage = &mut self.syntax.damage;
        damage.declarations.insert(decl.name.span);
        damage.spans.push(decl.name.span);
        match decl.kind {
            // What these bring into scope goes by other names than theirs.
            DeclKind::Import(_) | DeclKind::Include(_) | DeclKind::Using(_) => damage.has_gap = true,
            // A generic parameter that it constrains has these members.
            DeclKind::Interface { members: Members::Parsed(members), .. } => {
                damage.names.extend(members.iter().map(|member| member.name.text));
            }
            // A member that meets a requirement may be the broken one.
            DeclKind::Struct { bases, .. } | DeclKind::Extension { bases, .. } => {
                damage.spans.extend(bases.iter().map(|base| base.span));
            }
            _ => {}
        }
    }
}
