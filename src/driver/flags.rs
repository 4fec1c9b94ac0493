//! The flags that say how to compile, spelled as slangc spells them. The library, manifests and the command line all
//! take them. slangc's single dashes and meaningful order rule out an argument parsing crate.

use std::str::FromStr;

use super::{Error, Options};
use crate::ir::Stage;
use crate::source::closest;
use crate::syntax::language_version;
use crate::target::{BindingShift, BufferPacking, LineDirectives, MatrixOrder};

pub const HELP: &str = include_str!("flags.txt");

/// slangc's flags that cannot change what Argot's output does.
const WITHOUT_EFFECT: &str = "-emit-spirv-directly -emit-spirv-via-glsl -emit-cpu-via-cpp -skip-spirv-validation \
    -restrictive-capability-check -ignore-capabilities -minimum-slang-optimization -disable-non-essential-validations \
    -disable-source-map -disable-specialization -validate-ir -validate-ir-detailed -verbose-paths -no-mangle \
    -experimental-feature -enable-experimental-rich-diagnostics -parameter-blocks-use-register-spaces \
    -enable-experimental-dynamic-dispatch -enable-experimental-passes -serial-ir -verify-debug-serial-ir \
    -report-downstream-time -Wall -Wextra -Wpedantic";
const WITHOUT_EFFECT_WITH_VALUE: &str = "-module-name -file-system -spirv-core-grammar -bindless-space-index";

/// slangc's flags that would, or that ask for a report. A `*` stands for any ending.
const NOT_BUILT: &str = "-specialize -emit-ir -r -disable-short-circuit -preserve-params -msvc-style-bitfield-packing \
    -default-image-format-unknown -disable-dynamic-dispatch -obfuscate -fspv-reflect \
    -enable-effect-annotations -incomplete-library -separate-debug-info -debug-info-include-source -emit-cpu-via-llvm \
    -pass-through -no-hlsl-binding -no-hlsl-pack-constant-buffer-elements -validate-uniformity -allow-glsl \
    -zero-initialize -output-includes -embed-downstream-ir -default-downstream-compiler -heterogeneous -help-style \
    -enable-machine-readable-diagnostics -no-codegen -skip-codegen -separate-debug-info-output -gdwarf -gc7 -gpdb \
    -gstabs -gcoff -dxc-path -fxc-path -glslang-path -X* -dump-* -trace-* -coverage-* -report-* -llvm-* -get-* \
    -spirv-resource-heap-stride -spirv-sampler-heap-stride -spirv-unified-descriptor-heap-stride";

/// The words of a command line that are still to be read.
pub struct Arguments(std::vec::IntoIter<String>);

impl Iterator for Arguments {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.next()
    }
}

impl Arguments {
    pub fn new(words: Vec<String>) -> Self {
        Arguments(words.into_iter())
    }

    #[cfg(feature = "cli")]
    pub fn rest(&self) -> &[String] {
        self.0.as_slice()
    }

    pub fn value(&mut self, flag: &str) -> Result<String, Error> {
        self.next().ok_or_else(|| Error::plain(format!("`{flag}` needs a value")))
    }

    pub fn number<T: FromStr>(&mut self, flag: &str) -> Result<T, Error> {
        number(flag, &self.value(flag)?)
    }

    pub fn choice<T: Copy>(&mut self, flag: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        choose(flag, &self.value(flag)?, choices)
    }

    /// The value of a one-letter flag, joined to it or apart.
    pub fn joined_value(&mut self, flag: &str) -> Result<String, Error> {
        if flag.len() > 2 { Ok(flag[2..].trim_start().to_string()) } else { self.value(flag) }
    }
}

pub fn number<T: FromStr>(flag: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::plain(format!("`{flag}` takes a whole number, not `{text}`")))
}

fn choose<T: Copy>(flag: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    choices.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::plain(format!("`{flag}` takes {}, not `{text}`", names.join(", ")))
    })
}

fn lists(list: &str, flag: &str) -> bool {
    list.split_whitespace()
        .any(|listed| listed.strip_suffix('*').map_or(listed == flag, |start| flag.starts_with(start)))
}

/// The error for a flag that nothing took, with a suggestion from among those that the help texts name.
pub fn unknown(flag: &str, help_texts: &[&str]) -> Error {
    if lists(NOT_BUILT, flag) {
        return Error::plain(format!("slangc's `{flag}` is not supported"));
    }
    let words = help_texts.iter().chain([&WITHOUT_EFFECT]).flat_map(|text| text.split([' ', ',', '\n']));
    // Any one letter is close to any other.
    let words = words.filter(|word| word.starts_with('-') && (word.len() > 2 || word.eq_ignore_ascii_case(flag)));
    let hint = closest(flag, words).map(|likely| format!("; did you mean `{likely}`?"));
    Error::plain(format!("unknown option `{flag}`{}", hint.unwrap_or_default()))
}

fn warning_codes(flag: &str, list: &str) -> Result<Vec<u32>, Error> {
    list.split(',').map(|code| number(flag, code.trim_start_matches('E'))).collect()
}

impl Options {
    /// Whether the flag is one of these; if so, its values have been read too.
    pub(crate) fn apply_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        Ok(self.apply_source_flag(flag, arguments)?
            || self.apply_code_flag(flag, arguments)?
            || self.apply_layout_flag(flag, arguments)?
            || self.apply_warning_flag(flag, arguments)?
            || skip_flag_without_effect(flag, arguments)?)
    }

    fn apply_source_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        match flag {
            "-entry" => self.entries.push((arguments.value(flag)?, None)),
            "-stage" => {
                let name = arguments.value(flag)?;
                let unknown = || Error::plain(format!("unknown stage `{name}`; `argotc -h` lists the stages"));
                let stage = Stage::from_source_name(&name).ok_or_else(unknown)?;
                *self.entries.last_mut().map_or(&mut self.default_stage, |(_, stage)| stage) = Some(stage);
            }
            "-lang" => self.is_hlsl = Some(arguments.choice(flag, &[("slang", false), ("hlsl", true)])?),
            "-std" => {
                let name = arguments.value(flag)?;
                let unknown = || Error::plain(format!("`-std` takes 2018, 2025, 2026, latest, not `{name}`"));
                self.language_version = Some(language_version(&name).ok_or_else(unknown)?);
            }
            "-conformance" => self.conformances.push(arguments.value(flag)?),
            "-unscoped-enum" => self.unscoped_enums = true,
            _ if flag.starts_with("-I") => self.search_paths.push(arguments.joined_value(flag)?.into()),
            _ if flag.starts_with("-U") => self.macros.push((arguments.joined_value(flag)?, None)),
            _ if flag.starts_with("-D") => {
                let definition = arguments.joined_value(flag)?;
                let (name, value) = definition.split_once('=').unwrap_or((&definition, ""));
                self.macros.push((name.to_string(), Some(value.to_string())));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply_code_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        let target = &mut self.target;
        match flag {
            "-profile" => {
                self.default_stage = self.profile.add_profile(&arguments.value(flag)?)?.or(self.default_stage)
            }
            "-capability" => self.profile.add_capabilities(&arguments.value(flag)?),
            "-O0" | "-Onone" => target.optimization = 0,
            "-O" | "-O1" | "-Odefault" => target.optimization = 1,
            "-O2" | "-Ohigh" => target.optimization = 2,
            "-O3" | "-Omaximal" => target.optimization = 3,
            "-g0" | "-gnone" => target.debug_level = 0,
            "-g1" | "-gminimal" => target.debug_level = 1,
            "-g" | "-g2" | "-gstandard" => target.debug_level = 2,
            "-g3" | "-gmaximal" => target.debug_level = 3,
            "-line-directive-mode" => {
                use LineDirectives::{Glsl, None, Standard};
                let modes = [("none", None), ("default", None), ("standard", Standard), ("glsl", Glsl)];
                target.line_directives = arguments.choice(flag, &modes)?;
            }
            "-fp-mode" | "-floating-point-mode" => {
                target.is_precise =
                    arguments.choice(flag, &[("default", false), ("fast", false), ("precise", true)])?;
            }
            "-cpu-lanes" => target.cpu_lanes = arguments.choice(flag, &[("1", 1), ("4", 4), ("8", 8), ("16", 16)])?,
            "-template-dir" => self.template_dir = Some(arguments.value(flag)?.into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply_layout_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        let target = &mut self.target;
        match flag {
            "-matrix-layout-row-major" => target.matrix_order = MatrixOrder::RowMajor,
            "-matrix-layout-column-major" => target.matrix_order = MatrixOrder::ColumnMajor,
            "-fvk-use-scalar-layout" | "-force-glsl-scalar-layout" => target.packing = BufferPacking::Scalar,
            "-fvk-use-dx-layout" => target.packing = BufferPacking::Direct3d,
            "-fvk-use-gl-layout" => target.packing = BufferPacking::Gl,
            "-fvk-use-c-layout" => target.packing = BufferPacking::C,
            "-fvk-use-entrypoint-name" => target.use_entry_point_name = true,
            "-fvk-invert-y" => target.invert_y = true,
            "-fvk-use-dx-position-w" => target.reciprocal_position_w = true,
            "-fvk-bind-globals" => target.globals_binding = Some((arguments.number(flag)?, arguments.number(flag)?)),
            "-fvk-b-shift" | "-fvk-t-shift" | "-fvk-s-shift" | "-fvk-u-shift" => {
                let register_class = char::from(flag.as_bytes()["-fvk-".len()]);
                let (amount, space) = (arguments.number(flag)?, arguments.value(flag)?);
                let space = if space == "all" { None } else { Some(number(flag, &space)?) };
                target.binding_shifts.push(BindingShift { register_class, space, amount });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply_warning_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        let warnings = &mut self.warnings;
        if flag == "-warnings-disable" {
            warnings.disabled.extend(warning_codes(flag, &arguments.value(flag)?)?);
        } else if flag == "-warnings-as-errors" {
            match arguments.value(flag)?.as_str() {
                "all" => warnings.all_as_errors = true,
                list => warnings.as_errors.extend(warning_codes(flag, list)?),
            }
        } else if let Some(list) = flag.strip_prefix("-Wno-") {
            warnings.disabled.extend(warning_codes("-Wno-", list)?);
        } else if let Some(Ok(enabled)) = flag.strip_prefix("-W").map(str::parse::<u32>) {
            warnings.disabled.retain(|&code| code != enabled);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

fn skip_flag_without_effect(flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
    match flag {
        "-denorm-mode-fp16" | "-denorm-mode-fp32" | "-denorm-mode-fp64" => arguments.choice(flag, &[("any", ())])?,
        _ if lists(WITHOUT_EFFECT_WITH_VALUE, flag) => drop(arguments.value(flag)?),
        _ => return Ok(lists(WITHOUT_EFFECT, flag)),
    }
    Ok(true)
}
