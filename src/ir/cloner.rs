//! Copying code, for inlining and unrolling.

use rustc_hash::FxHashMap;

use super::{Args, Exit, ExitKind, Function, Inst, InstId, Local, LocalId, Op, Origin, RegionId, Value};
use crate::source::Span;

/// Copies regions from one function to another, or within one. Values and constructs from outside what is copied
/// stay as they are, unless they are mapped first.
#[derive(Default)]
pub struct Cloner {
    values: FxHashMap<LocalId, Value>,
    constructs: FxHashMap<InstId, InstId>,
    /// An exit, and what its copies become.
    pub redirect: Option<(ExitKind, ExitKind)>,
    /// For code that the user did not write: every copy has this span, and no name.
    pub span: Option<Span>,
}

impl Cloner {
    pub fn map(&mut self, old: LocalId, new: Value) {
        self.values.insert(old, new);
    }

    pub fn mapped(&self, value: Value) -> Value {
        if let Value::Local(local) = value { self.values.get(&local).copied().unwrap_or(value) } else { value }
    }

    /// A new region of `to`, like `region` of `from`; `from` is `None` where that is `to` itself.
    pub fn clone_region(&mut self, from: Option<&Function>, region: RegionId, to: &mut Function) -> RegionId {
        let copy = to.add_region();
        for param in from.unwrap_or(to).regions[region].params.clone() {
            let param = self.clone_local(from, param, to, Origin::Parameter(copy));
            to.regions[copy].params.push(param);
        }
        to.regions[copy].exit = self.clone_contents(from, region, to, copy);
        copy
    }

    /// Appends copies of `region`'s instructions to `into`, and gives the copy of its exit. Its parameters must be
    /// mapped.
    pub fn clone_contents(
        &mut self,
        from: Option<&Function>,
        region: RegionId,
        to: &mut Function,
        into: RegionId,
    ) -> Exit {
        for index in 0..from.unwrap_or(to).regions[region].insts.len() {
            let inst = from.unwrap_or(to).regions[region].insts[index];
            let copy = self.clone_inst(from, inst, to);
            to.regions[into].insts.push(copy);
        }
        let exit = &from.unwrap_or(to).regions[region].exit;
        let construct = |id| self.constructs.get(&id).copied().unwrap_or(id);
        let redirected = self.redirect.filter(|&(from, _)| from == exit.kind).map(|(_, to)| to);
        let kind = redirected.unwrap_or(exit.kind.retargeted(construct));
        Exit { kind, args: self.mapped_all(&exit.args), span: self.span.unwrap_or(exit.span) }
    }

    /// The copy sits in no region yet.
    pub fn clone_inst(&mut self, from: Option<&Function>, id: InstId, to: &mut Function) -> InstId {
        let source = &from.unwrap_or(to).insts[id];
        let (mut op, results) = (source.op.clone(), source.results.clone());
        let inst = Inst {
            op: Op::Variable,
            args: self.mapped_all(&source.args),
            results: Default::default(),
            decorations: source.decorations.clone(),
            span: self.span.unwrap_or(source.span),
        };
        let copy = to.insts.push(inst);
        for &result in &results {
            let result = self.clone_local(from, result, to, Origin::Result(copy));
            to.insts[copy].results.push(result);
        }
        if op.has_regions() {
            self.constructs.insert(id, copy);
            op.regions_mut().into_iter().for_each(|region| *region = self.clone_region(from, *region, to));
        }
        to.insts[copy].op = op;
        copy
    }

    fn clone_local(&mut self, from: Option<&Function>, local: LocalId, to: &mut Function, origin: Origin) -> LocalId {
        let Local { ty, name, .. } = &from.unwrap_or(to).locals[local];
        let copy = Local { ty: *ty, origin, name: name.clone().filter(|_| self.span.is_none()) };
        let copy = to.locals.push(copy);
        self.map(local, Value::Local(copy));
        copy
    }

    fn mapped_all(&self, values: &[Value]) -> Args {
        values.iter().map(|&value| self.mapped(value)).collect()
    }
}
