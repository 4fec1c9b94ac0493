//! Makes the `static`s that a function changes into variables of its own, which it copies back at the end. A loop that
//! draws random numbers from one can then be run again like any other, and need not record them.

use rustc_hash::FxHashSet;

use super::Differentiator;
use super::code::{at_end, bytes_of};
use super::footprint::Footprint;
use super::structs::holds_resource;
use crate::ir::{Function, Op, Parameter, Space, Value};
use crate::passes::cleanup::redirect_globals;

/// A larger one costs more to copy than what is read from it costs to record.
const MAX_BYTES: u64 = 256;

impl Differentiator<'_> {
    /// `function` is flattened, so that it returns only at its end.
    pub(super) fn localize_statics(&mut self, function: &mut Function) {
        // A parameter may be the address of any of them.
        let space_of = |param: &Parameter| self.module.defs.space_of(function, Value::Local(param.local));
        if function.params.iter().any(|param| space_of(param) == Some(Space::Private)) {
            return;
        }
        let (mut stored, mut passed, mut of_calls) = (Vec::new(), FxHashSet::default(), Footprint::default());
        let global_of =
            |&value: &Value| if let Value::Global(id) = function.base_pointer(value) { Some(id) } else { None };
        function.visit_regions(function.body, &mut |_, region| {
            passed.extend(region.exit.args.iter().filter_map(global_of));
            for inst in region.insts.iter().map(|&inst| &function.insts[inst]) {
                passed.extend(inst.args[usize::from(inst.op.is_access())..].iter().filter_map(global_of));
                match inst.op {
                    Op::Store | Op::StoreSwizzle(_) => stored.extend(global_of(&inst.args[0])),
                    Op::Call(_) => self.add_footprint(function, inst, &mut of_calls),
                    _ => {}
                }
            }
        });
        stored.sort_unstable();
        stored.dedup();
        let defs = &mut self.module.defs;
        stored.retain(|&id| {
            let global = &defs.globals[id];
            let is_plain = global.space == Space::Private && !holds_resource(&defs.types, global.ty);
            is_plain && bytes_of(defs, global.ty) <= MAX_BYTES && !passed.contains(&id) && !of_calls.may_touch(id)
        });

        let (body, mut variables) = (function.body, defs.globals.table(None));
        let code = std::mem::take(&mut function.regions[body].insts);
        let mut b = at_end(defs, function);
        for &id in &stored {
            let first = b.load(Value::Global(id));
            let variable = b.variable_of(first);
            b.function.set_name(variable, b.defs.globals[id].name.clone());
            variables[id] = Some(variable);
        }
        let loads = std::mem::replace(&mut function.regions[body].insts, code);
        redirect_globals(defs, function, &variables);
        function.regions[body].insts.splice(..0, loads);
        let mut b = at_end(defs, function);
        for (id, variable) in stored.into_iter().filter_map(|id| Some((id, variables[id]?))) {
            let last = b.load(variable);
            b.store(Value::Global(id), last);
        }
    }
}
