//! Gives constants their names back. Code holds only a constant's value, so that it folds. Lowering keeps each name as
//! an unused global, and a value is printed as that name where its source line mentions it.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Dialect, Expr, Printer};
use crate::ir::{ConstantId, ConstantKind, Constants, GlobalId, Initializer, Scalar, Space};
use crate::source::{Sources, Span};

/// How many bytes of a line are read on each side, so that a long one takes linear time.
const REACH: usize = 200;

#[derive(Default)]
pub struct NamedConstants<'a> {
    by_value: FxHashMap<ConstantId, FxHashMap<&'a str, GlobalId>>,
    used: IndexSet<GlobalId>,
}

/// Infinities are written as calls, which not every compiler takes in a constant.
fn is_plain_number(constants: &Constants, id: ConstantId) -> bool {
    match &constants[id].kind {
        ConstantKind::Number(number) => number.scalar != Scalar::Bool && number.to_float().is_finite(),
        ConstantKind::Composite(parts) => parts.iter().all(|&part| is_plain_number(constants, part)),
        _ => false,
    }
}

/// The names and numbers in the line where `span` starts.
fn words_near<'a>(sources: &Sources<'a>, span: Span) -> Option<impl Iterator<Item = &'a str> + Clone> {
    let (file, range) = sources.range(span)?;
    let text = sources.text(file).as_bytes();
    let in_line = |byte: &&u8| **byte != b'\n';
    let start = range.start - text[..range.start].iter().rev().take(REACH).take_while(in_line).count();
    let end = range.start + text[range.start..].iter().take(REACH).take_while(in_line).count();
    let words = text[start..end].split(|byte| !byte.is_ascii_alphanumeric() && !b"_.".contains(byte));
    Some(words.filter_map(|word| str::from_utf8(word).ok()))
}

impl<D: Dialect> Printer<'_, D> {
    /// From now on constants are written by name, and [`Self::named_constant_declarations`] must be printed.
    pub fn name_constants(&mut self, declared: &[GlobalId]) {
        let (defs, declared) = (&self.module.defs, IndexSet::<_>::from_iter(declared));
        for (id, global) in defs.globals.iter() {
            if let (Space::Constant, Some(Initializer::Constant(value))) = (global.space, global.initializer)
                && defs.types.scalar_of(global.ty).is_some()
                && is_plain_number(&defs.constants, value)
                && !declared.contains(&id)
            {
                self.named_constants.by_value.entry(value).or_default().insert(&global.name, id);
            }
        }
    }

    /// None where the line has the same value by another name too, or as a literal.
    pub(super) fn constant_by_name(&mut self, constant: ConstantId) -> Option<Expr> {
        let names = self.named_constants.by_value.get(&constant)?;
        let mut words = words_near(self.sources, self.span)?;
        let mut mentioned = words.clone().flat_map(|word| word.split('.')).filter_map(|word| names.get(word));
        let global = *mentioned.next().filter(|&first| mentioned.all(|other| other == first))?;
        if let ConstantKind::Number(number) = self.module.defs.constants[constant].kind {
            let literal = |word: &str| word.trim_end_matches(char::is_alphabetic).parse::<f32>();
            if words.any(|word| literal(word) == Ok(number.to_float().abs() as f32)) {
                return None;
            }
        }
        self.named_constants.used.insert(global);
        Some(Expr::atom(&*self.global_name(global)))
    }

    /// `qualifiers float NAME = 1.5` for each name that was written, in the order of the source.
    pub fn named_constant_declarations(&mut self, qualifiers: &str) -> Vec<String> {
        let (mut used, globals) = (std::mem::take(&mut self.named_constants).used, &self.module.defs.globals);
        used.sort_by_key(|&id| self.sources.order(globals[id].span));
        let declare = |id: GlobalId| {
            let (name, value) = (self.global_name(id), self.initial_value(id)?);
            Some(format!("{qualifiers} {} = {value}", D::declaration(self, globals[id].ty, &name)))
        };
        used.into_iter().filter_map(declare).collect()
    }
}
