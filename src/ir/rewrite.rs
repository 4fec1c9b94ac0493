//! Changing a function: replacing values, replacing instructions, and copying regions.

use smallvec::SmallVec;

use super::{Args, Builder, Definitions, Exit, ExitKind, Function, Id, Inst, InstId, Local, LocalId, Op, Origin};
use super::{RegionId, Value};
use crate::source::Span;

/// Values to be replaced by others, which may be replaced in turn.
#[derive(Default)]
pub struct Substitution(Vec<Option<Value>>);

impl Substitution {
    pub fn set(&mut self, old: LocalId, new: Value) {
        if self.0.len() <= old.index() {
            self.0.resize(old.index() + 1, None);
        }
        self.0[old.index()] = (new != Value::Local(old)).then_some(new);
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Value::Local(local) = value
            && let Some(&Some(new)) = self.0.get(local.index())
        {
            value = new;
        }
        value
    }

    pub fn resolve_all(&self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| *value = self.resolve(*value));
    }

    /// Replaces every use in the function.
    pub fn apply(&self, function: &mut Function) {
        if !self.0.is_empty() {
            function.insts.iter_mut().for_each(|(_, inst)| self.resolve_all(&mut inst.args));
            function.regions.iter_mut().for_each(|(_, region)| self.resolve_all(&mut region.exit.args));
        }
    }
}

/// What becomes of an instruction, after whatever was built in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    Keep,
    /// It goes; nothing may use its result.
    Remove,
    /// It goes, and this value takes the place and the name of its result.
    Replace(Value),
}

impl Function {
    /// Offers each instruction, in order and with earlier replacements already in its arguments, to `visit`, whose
    /// builder appends in front of it with its span. What `visit` builds is not offered.
    pub fn rewrite(&mut self, defs: &mut Definitions, mut visit: impl FnMut(&mut Builder, InstId) -> Rewrite) {
        let body = self.body;
        let mut builder = Builder { defs, function: self, region: body, span: Span::NONE };
        rewrite_region(&mut builder, body, &mut Substitution::default(), &mut visit);
    }

    /// Only a local value can have a name.
    pub fn set_name(&mut self, value: Value, name: super::Text) {
        if let Value::Local(local) = value {
            self.locals[local].name = Some(name);
        }
    }

    /// Gives `heir` the name of `local`, unless it has one.
    pub fn pass_on_name(&mut self, local: LocalId, heir: Value) {
        if let Value::Local(heir) = heir
            && self.locals[heir].name.is_none()
        {
            self.locals[heir].name = self.locals[local].name.clone();
        }
    }
}

fn rewrite_region(
    builder: &mut Builder,
    region: RegionId,
    replaced: &mut Substitution,
    visit: &mut impl FnMut(&mut Builder, InstId) -> Rewrite,
) {
    let insts = &mut builder.function.regions[region].insts;
    for id in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
        let inst = &mut builder.function.insts[id];
        replaced.resolve_all(&mut inst.args);
        (builder.region, builder.span) = (region, inst.span);
        match visit(builder, id) {
            Rewrite::Keep => {
                builder.function.regions[region].insts.push(id);
                for nested in builder.function.insts[id].op.regions() {
                    rewrite_region(builder, nested, replaced, visit);
                }
            }
            Rewrite::Remove => {}
            Rewrite::Replace(value) => {
                if let Some(&result) = builder.function.insts[id].results.first() {
                    builder.function.pass_on_name(result, value);
                    replaced.set(result, value);
                }
            }
        }
    }
    replaced.resolve_all(&mut builder.function.regions[region].exit.args);
}

impl Op {
    pub fn has_regions(&self) -> bool {
        matches!(self, Op::If { .. } | Op::Loop { .. } | Op::Switch(_) | Op::Block(_))
    }

    /// Whether it loads, stores or finds a part through its first argument, and lets that address go nowhere else.
    pub fn is_access(&self) -> bool {
        matches!(self, Op::Load | Op::Store | Op::StoreSwizzle(_) | Op::FieldPointer(_) | Op::ElementPointer)
    }

    pub fn regions_mut(&mut self) -> SmallVec<[&mut RegionId; 2]> {
        match self {
            Op::If { then: first, otherwise: second } | Op::Loop { body: first, continuing: second } => {
                [first, second].into()
            }
            Op::Switch(cases) => cases.iter_mut().map(|case| &mut case.region).collect(),
            Op::Block(region) => smallvec::smallvec![region],
            _ => SmallVec::new(),
        }
    }
}

impl ExitKind {
    /// The construct that it leaves, continues or repeats.
    pub fn target(self) -> Option<InstId> {
        match self {
            ExitKind::Leave(target) | ExitKind::Continue(target) | ExitKind::Repeat(target) => Some(target),
            ExitKind::FallThrough | ExitKind::Return | ExitKind::Unreachable => None,
        }
    }
}

/// Copies regions from one function to another, or within one. Values and constructs from outside what is copied
/// stay as they are, unless they are mapped first.
#[derive(Default)]
pub struct Cloner {
    values: rustc_hash::FxHashMap<LocalId, Value>,
    constructs: rustc_hash::FxHashMap<InstId, InstId>,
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

    /// Appends copies of `region`'s instructions to `into`, and gives the copy of its exit. Its parameters must be mapped.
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
        let kind = redirected.unwrap_or_else(|| match exit.kind {
            ExitKind::Leave(target) => ExitKind::Leave(construct(target)),
            ExitKind::Continue(target) => ExitKind::Continue(construct(target)),
            ExitKind::Repeat(target) => ExitKind::Repeat(construct(target)),
            ExitKind::FallThrough | ExitKind::Return | ExitKind::Unreachable => exit.kind,
        });
        Exit { kind, args: self.mapped_all(&exit.args), span: self.span.unwrap_or(exit.span) }
    }

    /// The copy sits in no region yet.
    pub fn clone_inst(&mut self, from: Option<&Function>, id: InstId, to: &mut Function) -> InstId {
        let source = &from.unwrap_or(to).insts[id];
        let (mut op, results) = (source.op.clone(), source.results.clone());
        let inst = Inst {
            op: Op::Variable,
            args: self.mapped_all(&source.args),
            results: SmallVec::new(),
            decorations: source.decorations.clone(),
            span: self.span.unwrap_or(source.span),
        };
        let copy = to.insts.push(inst);
        for result in results {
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
