//! Parses the standard library piece by piece, and keeps the pieces for a session's later compilations.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::ast::{Body, Decl, DeclKind, Function, Members, Name, Stmt};
use super::library::{self, Item};
use super::parser::Parser;
use super::token::tokenize;
use super::{Syntax, tree};
use crate::source::Span;

/// The checker asks for pieces when the session's own arena is out of reach. So it parses them for itself, and the
/// session parses them once more before its next compilation.
#[derive(Default)]
pub struct LibraryTrees<'a> {
    decls: FxHashMap<Item, &'a Decl<'a>>,
    bodies: FxHashMap<Span, Option<&'a Stmt<'a>>>,
    missed_decls: RefCell<Vec<Item>>,
    missed_bodies: RefCell<Vec<Span>>,
}

impl<'a> LibraryTrees<'a> {
    pub(super) fn add_missed(&mut self, syntax: &mut Syntax<'a>) {
        self.decls.extend(self.missed_decls.take().into_iter().map(|item| (item, syntax.library_decl(item))));
        self.bodies.extend(self.missed_bodies.take().into_iter().map(|span| (span, syntax.library_body(span))));
    }
}

impl<'a> Syntax<'a> {
    /// A library declaration, but for a function's body and a type's members.
    pub fn library_decl(&mut self, item: Item) -> &'a Decl<'a> {
        if let Some(trees) = self.library_trees {
            match trees.decls.get(&item) {
                Some(known) => return known,
                None => trees.missed_decls.borrow_mut().push(item),
            }
        }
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
        if let Some(trees) = self.library_trees {
            match trees.bodies.get(&span) {
                Some(&known) => return known,
                None => trees.missed_bodies.borrow_mut().push(span),
            }
        }
        Parser::new(self).block(tokenize(library::text(span), span.start))
    }
}
