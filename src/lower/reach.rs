//! What each entry point reaches: no recursion, only operations that its stage has, and the statics to initialise.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use crate::ir::{Decoration, FunctionId, GlobalId, Named, Op, Stage};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;

#[derive(Default)]
pub struct Uses<'a> {
    pub callees: Vec<(FunctionId, Span)>,
    /// Those whose first value is not constant.
    pub statics: Vec<GlobalId>,
    pub discards: bool,
    limited: Vec<Limited<'a>>,
    /// A walk has found nothing to check or initialise here or in any callee, so later entry points can skip it.
    is_plain: bool,
}

/// A use of something that only some stages have.
struct Limited<'a> {
    name: &'a str,
    stages: Vec<Stage>,
    span: Span,
}

/// A function on the way down from an entry point, with the call that led to it and the uses still to follow.
struct Step {
    function: FunctionId,
    call: Span,
    rest: std::vec::IntoIter<(FunctionId, Span)>,
}

impl<'a> Lowerer<'_, 'a> {
    /// Notes a call of a built-in that only some stages have.
    pub(super) fn note_limits(&mut self, callee: &ast::Decl<'a>) {
        if let Some(attribute) = callee.attribute(AttributeKind::Stages) {
            let stages = attribute.args.iter().filter_map(|arg| Stage::from_source_name(arg.as_word()?)).collect();
            self.code.uses.limited.push(Limited { name: callee.name.text, stages, span: self.code.span });
        }
    }

    pub(super) fn note_discard(&mut self) {
        self.code.uses.discards = true;
        self.code.uses.limited.push(Limited { name: "discard", stages: vec![Stage::Fragment], span: self.code.span });
    }

    /// Checks an entry point or patch function, and starts it with the initialisers of the statics that it reaches.
    pub(super) fn finish_root(&mut self, root: FunctionId, stage: Stage) {
        let reached = self.walk(root, Some(stage), &mut FxHashSet::default());
        let used = reached.iter().filter_map(|function| self.uses.get(function)).flat_map(|uses| &uses.statics);
        let statics: FxHashMap<_, _> = used.map(|global| (self.globals.initializers[global], *global)).collect();
        let mut initializers: Vec<_> = reached.into_iter().filter(|function| statics.contains_key(function)).collect();
        // In source order, except that each comes after those that it reads.
        let place = |function: &FunctionId| self.module.defs.globals[statics[function]].span;
        initializers.sort_by_key(|function| self.model.order(place(function)));
        let mut seen = FxHashSet::default();
        let ordered: Vec<_> = initializers.into_iter().flat_map(|first| self.walk(first, None, &mut seen)).collect();
        let function = &mut self.module.functions[root];
        let calls = ordered.into_iter().filter(|function| statics.contains_key(function));
        let calls: Vec<_> =
            calls.map(|callee| function.add_inst(Op::Call(callee), Default::default(), function.span)).collect();
        function.regions[function.body].insts.splice(0..0, calls);
    }

    /// The functions that `root` reaches and that are not in `seen`, callees first. With a stage, checks them too.
    fn walk(&mut self, root: FunctionId, stage: Option<Stage>, seen: &mut FxHashSet<FunctionId>) -> Vec<FunctionId> {
        let (mut order, mut path, mut on_path) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut next = Some((root, Span::NONE));
        loop {
            match next {
                Some((function, _)) if self.is_plain(function) => {}
                Some((function, call)) if seen.insert(function) => {
                    path.push(Step { function, call, rest: self.successors(function).into_iter() });
                    on_path.insert(function);
                    stage.into_iter().for_each(|stage| self.check_stage(&path, stage));
                }
                Some((function, call)) if stage.is_some() && on_path.contains(&function) => {
                    self.report_cycle(function, call)
                }
                Some(_) => {}
                None => {
                    if let Some(Step { function, call, .. }) = path.pop() {
                        on_path.remove(&function);
                        order.push(function);
                        // An initialiser, which no call leads to, must be found for every entry point.
                        if !call.is_none() {
                            self.note_if_plain(function);
                        }
                    }
                }
            }
            let Some(step) = path.last_mut() else { return order };
            next = step.rest.next();
        }
    }

    fn is_plain(&self, function: FunctionId) -> bool {
        self.uses.get(&function).is_none_or(|uses| uses.is_plain)
    }

    fn note_if_plain(&mut self, function: FunctionId) {
        let Uses { callees, statics, limited, .. } = &self.uses[&function];
        let is_plain = statics.is_empty() && limited.is_empty() && callees.iter().all(|call| self.is_plain(call.0));
        self.uses.entry(function).or_default().is_plain = is_plain;
    }

    fn successors(&self, function: FunctionId) -> Vec<(FunctionId, Span)> {
        let Some(uses) = self.uses.get(&function) else { return Vec::new() };
        let initializers = uses.statics.iter().map(|global| (self.globals.initializers[global], Span::NONE));
        uses.callees.iter().copied().chain(initializers).collect()
    }

    fn report_cycle(&mut self, function: FunctionId, call: Span) {
        // A static's initialiser may call a function that names the static; it then sees no value yet.
        if !call.is_none() {
            let name = self.module.functions[function].name.clone();
            self.error_at(
                call,
                format!("`{name}` calls itself, directly or through other functions; shaders cannot recurse"),
            );
        }
    }

    /// The fault lies with the entry point, since others may be free to use the same code.
    fn check_stage(&mut self, path: &[Step], stage: Stage) {
        let Some(uses) = path.last().and_then(|last| self.uses.get(&last.function)) else { return };
        let entry = &self.module.functions[path[0].function];
        for Limited { name, stages, span } in uses.limited.iter().filter(|limited| !limited.stages.contains(&stage)) {
            let allowed: Vec<_> = stages.iter().map(|stage| stage.name()).collect();
            let rule = format!("it belongs to these stages: {}", allowed.join(", "));
            let message = format!("`{}` uses `{name}`, which cannot be used in the {} stage", entry.name, stage.name());
            let mut error = Diagnostic::error(entry.span, message).with_label(*span, "used here").with_note(rule);
            for step in path.iter().skip(1).rev() {
                let function = &self.module.functions[step.function];
                if !function.decorations.contains(&Decoration::Library) && !step.call.is_none() {
                    error = error.with_label(step.call, format!("reached through this call of `{}`", function.name));
                }
            }
            self.diagnostics.push(error);
        }
    }
}
