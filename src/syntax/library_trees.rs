//! Parses the standard library piece by piece, and keeps the pieces for a session's later compilations.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::ast::{Body, Decl, DeclKind, Function, Members, Name, Stmt};
use super::library::{self, Item};
use super::parser::Parser;
use super::token::tokenize;
use super::{Syntax, tree, used_bytes};
use crate::source::Span;

/// Lowering and editors ask for pieces when the session's own arena is out of reach. So they parse them for themselves,
/// and the session parses them once more before its next compilation.
#[derive(Default)]
pub struct LibraryTrees<'a> {
    decls: FxHashMap<Item, &'a Decl<'a>>,
    bodies: FxHashMap<Span, Option<&'a Stmt<'a>>>,
    /// What they take of the arena.
    pub(super) bytes: usize,
    missed_decls: RefCell<Vec<Item>>,
    missed_bodies: RefCell<Vec<Span>>,
}

impl<'a> Syntax<'a> {
    pub(super) fn keep_missed_pieces(&mut self) {
        let Some(kept) = &self.kept else { return };
        let (decls, bodies) = (kept.library.missed_decls.take(), kept.library.missed_bodies.take());
        decls.into_iter().for_each(|item| _ = self.library_decl(item));
        bodies.into_iter().for_each(|span| _ = self.library_body(span));
    }

    fn trees(&self) -> Option<&LibraryTrees<'a>> {
        self.kept.as_ref().map(|kept| &kept.library).or(self.library_trees)
    }

    /// Gives what `parse` does, and has `keep` put it among the session's trees if those are within reach.
    fn parse_piece<T: Copy>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> T,
        keep: impl FnOnce(&mut LibraryTrees<'a>, T),
    ) -> T {
        let before = used_bytes(self.arena);
        let piece = parse(self);
        if let Some(kept) = &mut self.kept {
            kept.library.bytes += used_bytes(self.arena) - before;
            keep(&mut kept.library, piece);
        }
        piece
    }

    /// A library declaration, but for a function's body and a type's members.
    pub fn library_decl(&mut self, item: Item) -> &'a Decl<'a> {
        if let Some(known) = self.trees().and_then(|trees| trees.decls.get(&item)) {
            return known;
        }
        self.library_trees.inspect(|trees| trees.missed_decls.borrow_mut().push(item));
        self.parse_piece(|syntax| syntax.parse_library_decl(item), |trees, decl| _ = trees.decls.insert(item, decl))
    }

    fn parse_library_decl(&mut self, item: Item) -> &'a Decl<'a> {
        let head = item.head();
        let mut tokens = tokenize(library::text(head), head.start);
        if let Some(body) = item.body() {
            tokens.extend(tokenize("{}", body.start));
        }
        let decls = Parser::new(self).declarations(tokens);
        let Some(decl) = decls.iter().find(|decl| decl.name.text == item.name()).or(decls.first()) else {
            let name = Name { text: item.name(), span: head };
            return self.arena.alloc(tree::bare_decl(name, DeclKind::Unsupported("a faulty library declaration")));
        };
        let Some(body) = item.body() else { return decl };
        let mut decl = *decl;
        match &mut decl.kind {
            DeclKind::Function(function) | DeclKind::Constructor(function) => {
                *function = self.arena.alloc(Function { body: Body::Unparsed(body), ..**function });
            }
            DeclKind::Struct { members: Some(members), .. }
            | DeclKind::Interface { members, .. }
            | DeclKind::Extension { members, .. } => *members = Members::Indexed(item),
            _ => unreachable!("the index leaves out only the bodies of functions and types"),
        }
        self.arena.alloc(decl)
    }

    pub fn library_body(&mut self, span: Span) -> Option<&'a Stmt<'a>> {
        if let Some(&known) = self.trees().and_then(|trees| trees.bodies.get(&span)) {
            return known;
        }
        self.library_trees.inspect(|trees| trees.missed_bodies.borrow_mut().push(span));
        let parse = |syntax: &mut Self| Parser::new(syntax).block(tokenize(library::text(span), span.start));
        self.parse_piece(parse, |trees, body| _ = trees.bodies.insert(span, body))
    }
}
