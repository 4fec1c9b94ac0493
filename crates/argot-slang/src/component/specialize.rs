//! `specialize`: arguments for generic entry points, and types for parameters of interface type.

use argotc::Format;
use argotc::reflect::declared::TypeId;

use super::{Component, Parts};
use crate::abi::object::{Object, Ref};
use crate::abi::values::{Status, Text};
use crate::blob::{Failure, Outcome};
use crate::reflection::catalog::Catalog;
use crate::reflection::types::Type;

/// `SpecializationArg`
#[repr(C)]
pub struct Argument {
    kind: i32,
    value: ArgumentValue,
}

#[repr(C)]
union ArgumentValue {
    ty: Option<&'static Type>,
    text: Text,
}

#[derive(Clone)]
pub enum Given {
    Type(&'static Type),
    /// Source text for a type or a number.
    Text(String),
}

impl Argument {
    pub fn read(&self) -> Option<Given> {
        // SAFETY: `kind` says which the union holds.
        match self.kind {
            1 => unsafe { self.value.ty }.map(Given::Type),
            2 => unsafe { self.value.text }.get().map(Given::Text),
            _ => None,
        }
    }
}

impl Given {
    pub fn text(&self) -> &str {
        match self {
            Given::Type(ty) => &ty.facts.full_name,
            Given::Text(text) => text,
        }
    }

    pub fn files(&self) -> Vec<std::path::PathBuf> {
        if let Given::Type(ty) = self { ty.files() } else { Vec::new() }
    }
}

/// What takes an argument.
enum Slot {
    /// Of the entry point with this index.
    Generic(usize),
    Interface(&'static Type),
}

impl Component {
    /// Those of the global parameters, and then each entry point's.
    fn slots(&self) -> Outcome<Vec<Slot>> {
        let program = self.parts.program();
        let catalog = self.session.catalog(program.modules)?;
        let interfaces = |types: Vec<TypeId>| {
            let inside = types.into_iter().flat_map(|ty| catalog.ask(|it| it.interfaces_in(ty)));
            inside.map(|interface| Slot::Interface(catalog.ty(interface)))
        };
        let mut slots = Vec::new();
        if !self.parts.modules.is_empty() && !self.parts.is_settled {
            slots.extend(interfaces(catalog.parameters().iter().filter_map(|it| it.ty).collect()));
        }
        for (index, (entry, chosen)) in self.parts.entries.iter().zip(&program.entry_points).enumerate() {
            slots.extend((0..entry.generics).map(|_| Slot::Generic(index)));
            if let Some(function) = catalog.entry_function(chosen).filter(|_| !entry.is_settled) {
                slots.extend(interfaces(function.children().iter().filter_map(|it| it.ty).collect()));
            }
        }
        Ok(slots)
    }

    pub(super) fn open_parameter_count(&self) -> Outcome<usize> {
        Ok(self.slots()?.len())
    }
}

impl Object<Component> {
    pub fn specialized(&self, arguments: &[Given]) -> Outcome<Ref<Component>> {
        let slots = self.slots()?;
        if slots.len() != arguments.len() {
            let message =
                format_args!("{} specialisation argument(s) are needed, not {}", slots.len(), arguments.len());
            return Err(Failure::new(Status::FAIL, message));
        }
        if slots.is_empty() {
            return Ok(self.share());
        }
        let mut parts = Parts { is_settled: !self.parts.modules.is_empty(), ..self.parts.clone() };
        parts.needed.extend(arguments.iter().flat_map(Given::files));
        let mut generics = vec![Vec::new(); parts.entries.len()];
        for (slot, argument) in slots.iter().zip(arguments) {
            match slot {
                Slot::Generic(entry) => generics[*entry].push(argument.text()),
                Slot::Interface(interface) => {
                    let ty = type_given(self.session.catalog(parts.program().modules)?, argument)?;
                    parts.conformances.push(self.session.conformances.link(ty, interface, None)?);
                }
            }
        }
        for (entry, generics) in parts.entries.iter_mut().zip(generics) {
            entry.name.extend((!generics.is_empty()).then(|| format!("<{}>", generics.join(", "))));
            (entry.generics, entry.is_settled) = (0, true);
        }
        // Text may name a type of a module that is composed with this only later.
        let catalog = self.session.catalog(parts.program().modules)?;
        let can_be_checked = arguments.iter().all(|argument| type_given(catalog, argument).is_ok());
        let specialized = self.with_parts(parts);
        if can_be_checked {
            let options = specialized.options(Format::default(), None)?;
            self.session.compile(|it| it.check_program(&specialized.parts.program(), &options))?;
        }
        Ok(specialized)
    }
}

fn type_given(catalog: &'static Catalog, argument: &Given) -> Outcome<&'static Type> {
    match argument {
        Given::Type(ty) => Ok(ty),
        Given::Text(text) => catalog.find_type(text),
    }
}
