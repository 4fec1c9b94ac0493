//! Makes the `ReadNone` decoration say what a function's body shows.

use crate::ir::{Decoration, Definitions, EffectAnalysis, Effects, Function, FunctionId};
use crate::source::{Diagnostic, Diagnostics, Warning};

pub fn reconcile(
    defs: &Definitions,
    id: FunctionId,
    function: &mut Function,
    effects: &EffectAnalysis,
    diagnostics: &mut Diagnostics,
) {
    let is_promised = function.decorations.contains(&Decoration::ReadNone);
    if !function.has_body() || is_promised == effects.of_function(id).is_read_none() {
        return;
    }
    if !is_promised {
        return function.decorations.push(Decoration::ReadNone);
    }
    function.decorations.retain(|decoration| *decoration != Decoration::ReadNone);
    let mut offences = Vec::new();
    function.visit_insts(function.body, &mut |_, inst| {
        offences.extend(offence(effects.seen_by_caller(defs, function, inst)).map(|what| (inst.span, what)));
    });
    if let Some(&(span, what)) = offences.first()
        && !function.decorations.contains(&Decoration::Library)
    {
        let message = format!("`{}` is marked `[__readNone]`, but this {what}", function.name);
        let warning = Diagnostic::warning(Warning::BrokenReadNone, span.or(function.span), message);
        diagnostics.push(warning.with_note("calls to it are neither merged nor removed on that promise"));
    }
}

/// `out` parameters are results, and a function of which nothing is known breaks no promise visibly.
fn offence(effects: Effects) -> Option<&'static str> {
    let outside = effects - (Effects::READS_FUNCTION | Effects::WRITES_FUNCTION);
    if outside.is_read_none() || (effects | Effects::READS_FUNCTION | Effects::WRITES_FUNCTION).is_all() {
        None
    } else if outside.is_observable() {
        Some("has a side effect")
    } else if outside.intersects(Effects::READS | Effects::READS_FIXED) {
        Some("reads something other than its arguments")
    } else {
        Some("depends on other invocations")
    }
}
