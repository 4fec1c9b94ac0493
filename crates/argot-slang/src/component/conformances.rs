//! The numbers by which a host and its shaders know the type that an interface value holds. They hold for a session.

use std::path::PathBuf;
use std::sync::Mutex;

use super::Parts;
use crate::abi::lock;
use crate::abi::values::Status;
use crate::blob::{Failure, Outcome};
use crate::reflection::types::Type;

#[derive(Clone, Debug)]
pub struct Conformance {
    pub ty: String,
    pub interface: String,
    pub id: u32,
    /// Of the modules that declare the two.
    pub files: Vec<PathBuf>,
}

/// Each with whether the host has made a component of it.
#[derive(Default)]
pub struct Conformances(Mutex<Vec<(Conformance, bool)>>);

impl Conformances {
    pub fn ask(&self, ty: &'static Type, interface: &'static Type) -> Outcome<u32> {
        Ok(self.number(ty, interface, None, false)?.id)
    }

    pub fn link(&self, ty: &'static Type, interface: &'static Type, id: Option<u32>) -> Outcome<Conformance> {
        self.number(ty, interface, id, true)
    }

    fn number(&self, ty: &'static Type, bound: &'static Type, id: Option<u32>, links: bool) -> Outcome<Conformance> {
        let (name, interface) = (ty.facts.full_name.clone(), bound.facts.full_name.clone());
        if !ty.is_subtype(bound) {
            return Err(Failure::new(Status::FAIL, format_args!("`{name}` does not conform to `{interface}`")));
        }
        let files = [ty.files(), bound.files()].concat();
        let mut known = lock(&self.0);
        let index = known.iter().position(|(it, _)| it.ty == name && it.interface == interface).unwrap_or_else(|| {
            let ids = known.iter().filter(|(it, _)| it.interface == interface).map(|(it, _)| it.id.saturating_add(1));
            let id = ids.max().unwrap_or(0);
            known.push((Conformance { ty: name, interface, id, files }, false));
            known.len() - 1
        });
        let (conformance, is_linked) = &mut known[index];
        (conformance.id, *is_linked) = (id.unwrap_or(conformance.id), *is_linked || links);
        Ok(conformance.clone())
    }

    /// Those among the parts, and those whose numbers the host has only asked for, where the program has their types.
    pub(super) fn of_program(&self, parts: &Parts) -> Vec<Conformance> {
        let known = lock(&self.0);
        let asked = known.iter().filter(|(it, is_linked)| !is_linked && it.files.iter().all(|it| parts.reads(it)));
        parts.conformances.iter().chain(asked.map(|(it, _)| it)).cloned().collect()
    }
}
