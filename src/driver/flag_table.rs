//! Every flag that says how to compile, and what it does to the options.

use super::flags::{Arguments, number};
use super::{Error, Options};
use crate::ir::Stage;
use crate::source::Warning;
use crate::syntax::language_version;
use crate::target::{BindingShift, BufferPacking, Denormals, LineDirectives, MatrixOrder};
use Effect::{Idle, IdleWithValue, NotBuilt, Read, Set};

type Outcome = Result<(), Error>;

pub enum Effect {
    Set(fn(&mut Options)),
    /// Takes the flag as it was written, and reads its values.
    Read(fn(&mut Options, &str, &mut Arguments) -> Outcome),
    /// It steers slangc's inner workings, and cannot change what the output does.
    Idle,
    IdleWithValue,
    /// It would change the output, or it asks for a report, so it is an error.
    NotBuilt,
}

/// Each row has its names, in which a `*` stands for any ending. The first row that has a flag takes it.
#[rustfmt::skip]
pub const FLAGS: &[(&[&str], Effect)] = &[
    (&["-entry"], Read(|options, flag, words| words.value(flag).map(|name| options.entries.push((name, None))))),
    (&["-stage"], Read(stage)),
    (&["-specialize"], Read(specialize)),
    (&["-lang"], Read(|options, flag, words| {
        let language = words.choice(flag, &["slang", "hlsl", "glsl"].map(|name| (name, name)))?;
        options.is_hlsl = Some(language == "hlsl");
        if language == "glsl" {
            allow_glsl(options);
        }
        Ok(())
    })),
    (&["-allow-glsl"], Set(allow_glsl)),
    (&["-std"], Read(standard)),
    (&["-conformance"], Read(|options, flag, words| words.value(flag).map(|text| options.conformances.push(text)))),
    (&["-unscoped-enum"], Set(|options| options.unscoped_enums = true)),
    (&["-disable-short-circuit"], Set(|options| options.target.evaluates_both_sides = true)),
    (&["-zero-initialize"], Set(|options| {
        options.target.zero_initializes = true;
        options.warnings.disabled.push(Warning::Uninitialized.into());
    })),
    (&["-I*"], Read(|options, flag, words| {
        words.joined_value(flag).map(|path| options.search_paths.push(path.into()))
    })),
    (&["-U*"], Read(|options, flag, words| words.joined_value(flag).map(|name| options.macros.push((name, None))))),
    (&["-D*"], Read(define)),

    (&["-profile"], Read(profile)),
    (&["-capability"], Read(|options, flag, words| options.profile.add_capabilities(&words.value(flag)?))),
    (&["-restrictive-capability-check"], Set(|options| options.target.keeps_to_profile = true)),
    (&["-ignore-capabilities"], Set(|options| options.target.ignores_capabilities = true)),
    (&["-O0", "-Onone"], Set(|options| options.target.optimization = 0)),
    (&["-O", "-O1", "-Odefault"], Set(|options| options.target.optimization = 1)),
    (&["-O2", "-Ohigh"], Set(|options| options.target.optimization = 2)),
    (&["-O3", "-Omaximal"], Set(|options| options.target.optimization = 3)),
    (&["-g0", "-gnone"], Set(|options| options.target.debug_level = 0)),
    (&["-g1", "-gminimal"], Set(|options| options.target.debug_level = 1)),
    (&["-g", "-g2", "-gstandard"], Set(|options| options.target.debug_level = 2)),
    (&["-g3", "-gmaximal"], Set(|options| options.target.debug_level = 3)),
    (&["-line-directive-mode"], Read(line_directives)),
    (&["-fp-mode", "-floating-point-mode"], Read(|options, flag, words| {
        let modes = [("default", false), ("fast", false), ("precise", true)];
        words.choice(flag, &modes).map(|is_precise| options.target.is_precise = is_precise)
    })),
    (&["-denorm-mode-fp16"], Read(|options, flag, words| denormals(&mut options.target.denormals[0], flag, words))),
    (&["-denorm-mode-fp32"], Read(|options, flag, words| denormals(&mut options.target.denormals[1], flag, words))),
    (&["-denorm-mode-fp64"], Read(|options, flag, words| denormals(&mut options.target.denormals[2], flag, words))),
    (&["-preserve-params"], Set(|options| options.target.preserves_parameters = true)),
    (&["-obfuscate"], Set(|options| options.target.obfuscates = true)),
    (&["-no-codegen", "-skip-codegen"], Set(|options| options.skips_code = true)),
    (&["-dxc-path"], Read(|options, flag, words| words.value(flag).map(|path| options.dxc.path = Some(path.into())))),
    (&["-Xdxc"], Read(|options, flag, words| words.value(flag).map(|word| options.dxc.arguments.push(word)))),
    (&["-Xdxc..."], Read(|options, _, words| {
        options.dxc.arguments.extend(words.take_while(|word| word != "-X."));
        Ok(())
    })),
    (&["-cpu-lanes"], Read(|options, flag, words| {
        let lanes = words.choice(flag, &[("1", 1), ("4", 4), ("8", 8), ("16", 16)]);
        lanes.map(|lanes| options.target.cpu_lanes = Some(lanes))
    })),
    (&["-validate"], Set(|options| options.validates = true)),
    (&["-template-dir"], Read(|options, flag, words| {
        words.value(flag).map(|folder| options.template_dir = Some(folder.into()))
    })),

    (&["-matrix-layout-row-major"], Set(|options| options.target.matrix_order = MatrixOrder::RowMajor)),
    (&["-matrix-layout-column-major"], Set(|options| options.target.matrix_order = MatrixOrder::ColumnMajor)),
    (&["-fvk-use-scalar-layout", "-force-glsl-scalar-layout"], Set(|options| {
        options.target.packing = BufferPacking::Scalar;
    })),
    (&["-fvk-use-dx-layout"], Set(|options| options.target.packing = BufferPacking::Direct3d)),
    (&["-fvk-use-gl-layout"], Set(|options| options.target.packing = BufferPacking::Gl)),
    (&["-fvk-use-c-layout"], Set(|options| options.target.packing = BufferPacking::C)),
    (&["-fvk-use-entrypoint-name"], Set(|options| options.target.use_entry_point_name = true)),
    (&["-fvk-invert-y"], Set(|options| options.target.invert_y = true)),
    (&["-fvk-use-dx-position-w"], Set(|options| options.target.reciprocal_position_w = true)),
    (&["-fvk-bind-globals"], Read(|options, flag, words| {
        options.target.globals_binding = Some((words.number(flag)?, words.number(flag)?));
        Ok(())
    })),
    (&["-fvk-b-shift", "-fvk-t-shift", "-fvk-s-shift", "-fvk-u-shift"], Read(shift)),
    (&["-bindless-space-index"], Read(|options, flag, words| {
        words.number(flag).map(|space| options.target.bindless_space = Some(space))
    })),
    (&["-spirv-resource-heap-stride"], Read(|options, flag, words| {
        words.number(flag).map(|stride| options.target.heap_strides.resources = stride)
    })),
    (&["-spirv-sampler-heap-stride"], Read(|options, flag, words| {
        words.number(flag).map(|stride| options.target.heap_strides.samplers = stride)
    })),
    (&["-spirv-unified-descriptor-heap-stride"], Set(|options| options.target.heap_strides.is_unified = true)),

    (&["-report-checkpoint-intermediates"], Set(|options| options.target.reports_checkpoints = true)),
    (&["-warnings-disable"], Read(|options, flag, words| {
        warning_codes(flag, &words.value(flag)?).map(|codes| options.warnings.disabled.extend(codes))
    })),
    (&["-Wno-*"], Read(|options, flag, _| {
        warning_codes("-Wno-", &flag["-Wno-".len()..]).map(|codes| options.warnings.disabled.extend(codes))
    })),
    (&["-warnings-as-errors"], Read(warnings_as_errors)),
    (&["-Wall", "-Wextra", "-Wpedantic"], Idle),
    (&["-W*"], Read(|options, flag, _| {
        number("-W", &flag["-W".len()..]).map(|enabled: u32| options.warnings.disabled.retain(|&code| code != enabled))
    })),

    (&["-emit-spirv-directly", "-emit-spirv-via-glsl", "-emit-cpu-via-cpp", "-skip-spirv-validation",
        "-minimum-slang-optimization", "-disable-non-essential-validations", "-disable-source-map",
        "-disable-specialization", "-validate-ir", "-validate-ir-detailed", "-verbose-paths", "-no-mangle",
        "-experimental-feature", "-enable-experimental-rich-diagnostics", "-parameter-blocks-use-register-spaces",
        "-enable-experimental-dynamic-dispatch", "-enable-experimental-passes", "-emit-ir", "-serial-ir",
        "-verify-debug-serial-ir", "-report-downstream-time"], Idle),
    (&["-module-name", "-file-system", "-spirv-core-grammar"], IdleWithValue),
    (&["-msvc-style-bitfield-packing", "-default-image-format-unknown", "-disable-dynamic-dispatch", "-fspv-reflect",
        "-enable-effect-annotations", "-incomplete-library", "-separate-debug-info", "-debug-info-include-source",
        "-emit-cpu-via-llvm", "-pass-through", "-no-hlsl-binding", "-no-hlsl-pack-constant-buffer-elements",
        "-validate-uniformity", "-output-includes", "-embed-downstream-ir", "-default-downstream-compiler",
        "-heterogeneous", "-help-style", "-enable-machine-readable-diagnostics", "-separate-debug-info-output",
        "-gdwarf", "-gc7", "-gpdb", "-gstabs", "-gcoff", "-fxc-path", "-glslang-path", "-X*", "-dump-*", "-trace-*",
        "-coverage-*", "-report-*", "-llvm-*", "-get-*"], NotBuilt),
];

fn stage(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    let name = words.value(flag)?;
    let unknown = || Error::plain(format!("unknown stage `{name}`; `argotc -h` lists the stages"));
    let stage = Stage::from_source_name(&name).ok_or_else(unknown)?;
    *options.entries.last_mut().map_or(&mut options.default_stage, |(_, stage)| stage) = Some(stage);
    Ok(())
}

/// Adds a generic argument to the last entry point's name.
fn specialize(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    let argument = words.value(flag)?;
    let (name, _) = options.entries.last_mut().ok_or_else(|| Error::plain("`-specialize` must follow an `-entry`"))?;
    *name = match name.strip_suffix('>') {
        Some(open) => format!("{open}, {argument} >"),
        None => format!("{name}<{argument} >"),
    };
    Ok(())
}

fn standard(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    let name = words.value(flag)?;
    let unknown = || Error::plain(format!("`-std` takes 2018, 2025, 2026, latest, not `{name}`"));
    options.language_version = Some(language_version(&name).ok_or_else(unknown)?);
    Ok(())
}

fn allow_glsl(options: &mut Options) {
    options.macros.push((crate::syntax::glsl::MACRO.into(), Some("1".into())));
}

fn define(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    let definition = words.joined_value(flag)?;
    let (name, value) = definition.split_once('=').unwrap_or((&definition, ""));
    options.macros.push((name.to_string(), Some(value.to_string())));
    Ok(())
}

fn profile(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    options.default_stage = options.profile.add_profile(&words.value(flag)?)?.or(options.default_stage);
    Ok(())
}

fn line_directives(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    use LineDirectives::{Glsl, None, Standard};
    let modes = [("none", None), ("default", None), ("standard", Standard), ("glsl", Glsl)];
    options.target.line_directives = words.choice(flag, &modes)?;
    Ok(())
}

fn denormals(mode: &mut Option<Denormals>, flag: &str, words: &mut Arguments) -> Outcome {
    let modes = [("any", None), ("preserve", Some(Denormals::Preserve)), ("ftz", Some(Denormals::FlushToZero))];
    *mode = words.choice(flag, &modes)?;
    Ok(())
}

fn shift(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    let register_class = char::from(flag.as_bytes()["-fvk-".len()]);
    let (amount, space) = (words.number(flag)?, words.value(flag)?);
    let space = if space == "all" { None } else { Some(number(flag, &space)?) };
    options.target.binding_shifts.push(BindingShift { register_class, space, amount });
    Ok(())
}

fn warnings_as_errors(options: &mut Options, flag: &str, words: &mut Arguments) -> Outcome {
    match words.value(flag)?.as_str() {
        "all" => options.warnings.all_as_errors = true,
        list => options.warnings.as_errors.extend(warning_codes(flag, list)?),
    }
    Ok(())
}

fn warning_codes(flag: &str, list: &str) -> Result<Vec<u32>, Error> {
    list.split(',').map(|code| number(flag, code.trim_start_matches('E'))).collect()
}
