//! The sizes that specialisation constants give.

use super::{Result, Values, data};
use crate::ir::{EntryPoint, Extent, GlobalId, Initializer, Length, Module, Space, Type, Value};
use crate::layout;

#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub module: &'a Module,
    pub values: &'a Values,
}

impl Sizes<'_> {
    /// An array without a length counts as empty.
    pub fn length(self, length: Length) -> Result<u32> {
        let Length::Specialized(global) = length else {
            return Ok(layout::bytes::element_count(&self.module.defs, length).unwrap_or(0));
        };
        let (defs, mut given) = (&self.module.defs, self.module.defs.globals.table(None));
        for (id, constant) in defs.globals.iter().filter(|(_, global)| global.space == Space::Specialization) {
            let (value, scalar) = (self.values.root().get(&*constant.name), defs.types.scalar_of(constant.ty));
            if let (Some(Initializer::Constant(_)), Some(value), Some(scalar)) = (constant.initializer, value, scalar) {
                given[id] = Some(data::parse_number(&constant.name, scalar, value)?);
            }
        }
        let count = self.module.specialized_number(global, &|id| given[id]);
        let fault = || format!("with these values, `{}` is not a size", defs.globals[global].name).into();
        count.and_then(|count| count.to_int().try_into().ok()).ok_or_else(fault)
    }

    pub fn group_size(self, entry: &EntryPoint) -> Result<[u32; 3]> {
        let count = |extent| -> Result<u32> {
            let global = match extent {
                Extent::Fixed(count) => return Ok(count),
                Extent::Specialized(global) => global,
            };
            let name = &self.module.defs.globals[global].name;
            match self.length(Length::Specialized(global))? {
                0 => Err(format!("`{name}` sizes the thread group, so it cannot be 0").into()),
                count => Ok(count),
            }
        };
        let [x, y, z] = self.module.functions[entry.function].group_size().map(count);
        Ok([x?, y?, z?])
    }
}

/// The CPU target fixes every size when it compiles, so code that read another value would disagree with its arrays.
pub fn require_default_sizes(module: &Module, entry: &EntryPoint, values: &Values) -> Result<()> {
    let of_group = module.functions[entry.function].group_size().into_iter().filter_map(|extent| match extent {
        Extent::Specialized(global) => Some(global),
        Extent::Fixed(_) => None,
    });
    let of_arrays = module.defs.types.iter().filter_map(|ty| match ty {
        Type::Array(_, Length::Specialized(global)) => Some(global),
        _ => None,
    });
    let mut pending: Vec<GlobalId> = of_group.chain(of_arrays).collect();
    let mut is_seen = module.defs.globals.table(false);
    while let Some(id) = pending.pop() {
        let global = &module.defs.globals[id];
        match (global.initializer, values.root().get(&*global.name)) {
            _ if std::mem::replace(&mut is_seen[id], true) => {}
            (Some(Initializer::Computed(function)), _) => {
                let function = &module.functions[function];
                function.visit_uses(function.body, &mut |value| {
                    pending.extend(if let Value::Global(source) = value { Some(source) } else { None });
                });
            }
            (Some(Initializer::Constant(default)), Some(given)) => {
                let Some(default) = module.defs.as_number(Value::Constant(default)) else { continue };
                if data::parse_number(&global.name, default.scalar, given)? != default {
                    return Err(
                        format!("`{}` gives a size, so on the CPU it must keep its default", global.name).into()
                    );
                }
            }
            _ => {}
        }
    }
    Ok(())
}
