//! `CompilerOptionEntry`, and the flag that each of its names stands for.

use super::{Flags, names};
use crate::abi::values::Text;
use Form::{Choice, Idle, Named, Number, Numbers, Switch, Word};

#[repr(C)]
pub struct Entry {
    pub name: u32,
    pub value: Value,
}

#[repr(C)]
pub struct Value {
    /// Whether the value is numbers (0) or strings (1).
    pub kind: u32,
    pub numbers: [i32; 2],
    pub texts: [Text; 2],
}

// The cases of `CompilerOptionName` that have other users here.
pub const MATRIX_COLUMNS: u32 = 8;
pub const MATRIX_ROWS: u32 = 9;
pub const IGNORE_CAPABILITIES: u32 = 11;
pub const PROFILE: u32 = 15;
pub const CAPABILITY: u32 = 39;
pub const FLOAT_MODE: u32 = 43;
pub const DEBUG_LEVEL: u32 = 44;
pub const LINE_DIRECTIVES: u32 = 45;
pub const OPTIMIZATION: u32 = 46;
pub const OBFUSCATE: u32 = 47;
pub const SCALAR_LAYOUT: u32 = 55;
pub const EFFECT_ANNOTATIONS: u32 = 56;
pub const PASS_THROUGH: u32 = 64;
pub const DUMP_INTERMEDIATES: u32 = 73;
pub const ALLOW_GLSL: u32 = 91;
pub const EMBED_DOWNSTREAM: u32 = 116;
pub const DX_LAYOUT: u32 = 117;
pub const C_LAYOUT: u32 = 129;
/// Our own: one word of a command line, as `parseCommandLineArguments` hands it back.
pub const RAW_WORD: u32 = 0x4152_0000;

enum Form {
    /// The flag alone, unless the value is 0.
    Switch(&'static str),
    /// The flag and the first string.
    Word(&'static str),
    Number(&'static str),
    Numbers(&'static str),
    /// The flag and the name of a profile or a capability.
    Named(&'static str),
    /// The value picks an ending for the flag, or a word to follow it where it ends in a space. An empty one means that
    /// there is nothing to say.
    Choice(&'static str, &'static [&'static str]),
    /// It steers Slang's inner workings or its command line, and cannot change what the output does.
    Idle,
}

const DENORMALS: &[&str] = &["any", "preserve", "ftz"];

fn form(name: u32) -> Option<Form> {
    Some(match name {
        3 => Word("-specialize"),
        6 => Word("-I"),
        7 => Choice("-lang ", &["", "slang", "hlsl", "glsl"]),
        MATRIX_COLUMNS => Switch("-matrix-layout-column-major"),
        MATRIX_ROWS => Switch("-matrix-layout-row-major"),
        10 => Switch("-zero-initialize"),
        IGNORE_CAPABILITIES => Switch("-ignore-capabilities"),
        12 => Switch("-restrictive-capability-check"),
        PROFILE => Named("-profile"),
        19 => Word("-warnings-as-errors"),
        20 | 22 => Word("-warnings-disable"),
        33 => Switch("-disable-short-circuit"),
        37 => Switch("-unscoped-enum"),
        38 => Switch("-preserve-params"),
        CAPABILITY => Named("-capability"),
        40 => Switch("-default-image-format-unknown"),
        41 => Switch("-disable-dynamic-dispatch"),
        FLOAT_MODE => Choice("-fp-mode ", &["", "fast", "precise"]),
        DEBUG_LEVEL => Choice("-g", &["0", "1", "2", "3"]),
        LINE_DIRECTIVES => Choice("-line-directive-mode ", &["", "none", "standard", "glsl", "source-map"]),
        OPTIMIZATION => Choice("-O", &["0", "1", "2", "3"]),
        OBFUSCATE => Switch("-obfuscate"),
        49 => Numbers("-fvk-bind-globals"),
        50 => Switch("-fvk-invert-y"),
        51 => Switch("-fvk-use-dx-position-w"),
        52 => Switch("-fvk-use-entrypoint-name"),
        53 => Switch("-fvk-use-gl-layout"),
        54 => Switch("-fspv-reflect"),
        SCALAR_LAYOUT => Switch("-fvk-use-scalar-layout"),
        EFFECT_ANNOTATIONS => Switch("-enable-effect-annotations"),
        60 => Switch("-incomplete-library"),
        PASS_THROUGH => Switch("-pass-through"),
        DUMP_INTERMEDIATES => Switch("-dump-intermediates"),
        88 => Switch("-no-hlsl-binding"),
        89 => Switch("-no-hlsl-pack-constant-buffer-elements"),
        90 => Switch("-validate-uniformity"),
        ALLOW_GLSL => Switch("-allow-glsl"),
        93 => Number("-bindless-space-index"),
        94 => Number("-spirv-resource-heap-stride"),
        95 => Number("-spirv-sampler-heap-stride"),
        107 => Number("-std"),
        108 => Word("-conformance"),
        EMBED_DOWNSTREAM => Switch("-embed-downstream-ir"),
        DX_LAYOUT => Switch("-fvk-use-dx-layout"),
        124 => Switch("-separate-debug-info"),
        125 => Choice("-denorm-mode-fp16 ", DENORMALS),
        126 => Choice("-denorm-mode-fp32 ", DENORMALS),
        127 => Choice("-denorm-mode-fp64 ", DENORMALS),
        128 => Switch("-msvc-style-bitfield-packing"),
        C_LAYOUT => Switch("-fvk-use-c-layout"),
        143 => Switch("-enable-machine-readable-diagnostics"),
        145 | 148 | 149 => Switch("-trace-coverage"),
        // Modules are named, and entry points and targets chosen, by other calls.
        1 | 2 | 4 | 5 | 13 | 14 | 16..=18 | 23..=25 | 30..=32 | 110 | 114 => Idle,
        // Reports and dumps, and what only another compiler would read.
        26..=28 | 61..=63 | 65 | 66 | 71 | 72 | 74 | 75 | 112 | 131..=134 | 138..=140 | 142 => Idle,
        29 | 34..=36 | 42 | 57..=59 | 79..=85 | 87 | 92 | 96 | 99 | 104..=106 | 109 | 115 | 118 | 120 => Idle,
        130 | 135..=137 | 141 | 144 => Idle,
        _ => return None,
    })
}

impl Entry {
    pub fn flags(&self) -> Flags {
        let text = |index: usize| (self.value.kind == 1).then(|| self.value.texts[index].get()).flatten();
        let [first, second] = self.value.numbers;
        // Slang packs the class of register into the top byte, and the space into the rest.
        let shift = |class: i32, space: String| {
            let class = ["u", "s", "t", "b"].get(class as usize).unwrap_or(&"?");
            vec![format!("-fvk-{class}-shift"), second.to_string(), space]
        };
        match (self.name, text(0)) {
            (0, Some(name)) => define(&name, &text(1).unwrap_or_default()),
            (21, Some(code)) => vec![format!("-W{code}")],
            (48, _) => shift(first >> 24, (first & 0xff_ffff).to_string()),
            (113, _) => shift(first, "all".into()),
            (RAW_WORD, Some(word)) => vec![word],
            (name, text) => spell(name, [first, second], text),
        }
    }
}

pub fn define(name: &str, value: &str) -> Flags {
    vec!["-D".into(), format!("{name}={value}")]
}

/// For an option that takes one number.
pub fn flags(name: u32, value: impl TryInto<i32>) -> Flags {
    spell(name, [value.try_into().unwrap_or(-1), 0], None)
}

/// What has no flag becomes one that the compiler refuses, at a call that can say so.
fn spell(name: u32, [first, second]: [i32; 2], text: Option<String>) -> Flags {
    let unknown = || vec![format!("-CompilerOptionName({name})={first}")];
    match form(name) {
        None if first == 0 && text.is_none() => Vec::new(),
        None => unknown(),
        Some(Idle) => Vec::new(),
        Some(Switch(flag)) => Vec::from_iter((first != 0 || text.is_some()).then(|| flag.into())),
        Some(Named(_)) if first == 0 && text.is_none() => Vec::new(),
        Some(Named(flag)) => vec![flag.into(), text.unwrap_or_else(|| names::name(first.cast_unsigned()))],
        Some(Word(flag) | Number(flag)) => vec![flag.into(), text.unwrap_or_else(|| first.to_string())],
        Some(Numbers(flag)) => vec![flag.into(), first.to_string(), second.to_string()],
        Some(Choice(flag, endings)) => match endings.get(first as usize) {
            Some(&"") => Vec::new(),
            Some(ending) => format!("{flag}{ending}").split(' ').map(String::from).collect(),
            None => unknown(),
        },
    }
}

pub fn matrix_layout(mode: u32) -> Flags {
    [flags(MATRIX_ROWS, mode == 1), flags(MATRIX_COLUMNS, mode == 2)].concat()
}
