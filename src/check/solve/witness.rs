//! How a type meets one requirement of an interface. The answer is a small body that uses the type's member of that
//! name as a user would, so a field can serve as a property, a static or generic method as a plain one, and so on.

use std::sync::Arc;

use crate::check::Checker;
use crate::check::items::lookup::FoundList;
use crate::model::tree::{Body, Checked};
use crate::model::{DeclId, DeclRef, Ty};
use crate::source::{Diagnostic, Span};

pub enum Witness<'a> {
    /// Its locals start with the requirement's `this` and parameters.
    Forward(Body<'a>),
    /// The interface's own body.
    Default,
    /// With the reason, where the type has a member that nearly fits.
    Missing(Option<Diagnostic>),
}

impl<'a> Checker<'a> {
    pub fn witness(&mut self, requirement: DeclRef<'a>, span: Span) -> Witness<'a> {
        let Some(this) = self.implementer(requirement) else { return Witness::Missing(None) };
        let (has_default, mut problem) = (self.has_default_body(requirement.decl), None);
        let assumed = self.here.assumed.clone();
        let checked = self.checked(self.here.scope, |checker| {
            (checker.here.sees_all, checker.here.assumed) = (true, assumed);
            let (forward, error) = checker.quietly(|checker| checker.forward(requirement, this, span));
            problem = error;
            forward
        });
        match checked.root {
            Some(root) if problem.is_none() => {
                Witness::Forward(Arc::new(Checked { locals: checked.locals, root, unsupported: checked.unsupported }))
            }
            _ if has_default => Witness::Default,
            _ => Witness::Missing(problem),
        }
    }

    /// The members of `this` that might meet a requirement, among them the default bodies of derived interfaces.
    pub fn candidates_for(&mut self, requirement: DeclId, this: Ty) -> FoundList<'a> {
        let name = self.decls[requirement].name;
        let own = self.implemented_members(this, name);
        if !own.is_empty() {
            return own;
        }
        let mut inherited = self.find_members(this, name);
        let position =
            inherited.iter().position(|found| self.decls[found.decl].parent == self.decls[requirement].parent);
        inherited.truncate(position.unwrap_or(inherited.len()));
        inherited
    }
}
