//! Metal's argument tables and function constants.

use std::fmt::Write;

use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};
use naga::{AddressSpace, Expression, StorageAccess, TypeInner};

use super::{Refusal, validate};

/// Where the host puts the lengths of the buffers whose arrays have none: the last of Metal's 31 buffers.
const SIZES_BUFFER: u8 = 30;

pub fn write(module: &mut naga::Module) -> Result<String, Refusal> {
    let ids = overrides_to_constants(module);
    let info = validate(module, msl::supported_capabilities())?;
    let resources = resources(module)?;
    let options = msl::Options {
        lang_version: (2, 4),
        per_entry_point_map: module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())).collect(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..Default::default()
    };
    let pipeline = msl::PipelineOptions { allow_and_force_point_size: true, ..Default::default() };
    let (text, written) =
        msl::write_string(module, &info, &options, &pipeline).map_err(|error| Refusal::new(&error, None))?;
    match written.entry_point_names.into_iter().find_map(Result::err) {
        Some(error) => Err(Refusal::new(&error, None)),
        None => Ok(declare_function_constants(&text, &ids)),
    }
}

/// Layout has numbered buffers, textures and samplers apart.
fn resources(module: &naga::Module) -> Result<EntryPointResources, Refusal> {
    let mut resources = EntryPointResources { sizes_buffer: Some(SIZES_BUFFER), ..Default::default() };
    for (handle, global) in module.global_variables.iter() {
        let Some(binding) = global.binding else { continue };
        let is_buffer = global.space != AddressSpace::Handle;
        let Some(slot) = u8::try_from(binding.binding).ok().filter(|&slot| !is_buffer || slot < SIZES_BUFFER) else {
            let word = module.global_variables.get_span(handle).to_range().map(|bytes| bytes.start / 4);
            return Err(Refusal { reason: format!("Metal has no slot {}", binding.binding), word });
        };
        let mutable = matches!(global.space, AddressSpace::Storage { access } if access.contains(StorageAccess::STORE));
        let target = match module.types[global.ty].inner {
            _ if is_buffer => BindTarget { buffer: Some(slot), mutable, ..Default::default() },
            TypeInner::Sampler { .. } => {
                BindTarget { sampler: Some(BindSamplerTarget::Resource(slot)), ..Default::default() }
            }
            _ => BindTarget { texture: Some(slot), ..Default::default() },
        };
        resources.resources.insert(binding, target);
    }
    Ok(resources)
}

/// naga writes no overrides for Metal, so they become its last constants. Gives their ids.
fn overrides_to_constants(module: &mut naga::Module) -> Vec<u16> {
    let (mut ids, mut constants) = (Vec::new(), Vec::new());
    for (_, constant, span) in module.overrides.drain() {
        let init = constant.init.expect("a specialisation constant has a default");
        let name = Some(constant.name.unwrap_or_else(|| "specialized".into()));
        constants.push(module.constants.append(naga::Constant { name, ty: constant.ty, init }, span));
        ids.extend(constant.id);
    }
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entries) {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::Override(handle) = *expression {
                *expression = Expression::Constant(constants[handle.index()]);
            }
        }
    }
    ids
}

/// Rewrites the last lines of the form `constant int n = 3;` so that the host may give another value.
fn declare_function_constants(text: &str, ids: &[u16]) -> String {
    let declaration = |line| str::strip_prefix(line, "constant ")?.strip_suffix(';')?.split_once(" = ");
    let others = text.lines().filter_map(declaration).count().saturating_sub(ids.len());
    let mut ids = std::iter::repeat_n(None, others).chain(ids.iter().map(Some));
    let mut rewritten = String::new();
    for line in text.lines() {
        _ = match declaration(line).and_then(|(declared, default)| Some((declared, default, ids.next()??))) {
            Some((declared, default, id)) => {
                let given = format!("{}__given", declared.rsplit(' ').next().unwrap_or_default());
                _ = writeln!(rewritten, "constant {declared}__given [[function_constant({id})]];");
                writeln!(
                    rewritten,
                    "constant {declared} = is_function_constant_defined({given}) ? {given} : {default};"
                )
            }
            None => writeln!(rewritten, "{line}"),
        };
    }
    rewritten
}
