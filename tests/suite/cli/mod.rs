//! The command line, `argotc build`, the CMake function and the library's interface.

mod build;
mod dxil;
mod flags;
mod library;
mod modules;
mod outputs;
mod requests;

use crate::support::Scratch;

/// Two entry points, one include and a macro to set.
const SHADER: &str = r#"#include "common.h"
RWStructuredBuffer<int> data;
[shader("compute")] [numthreads(1, 1, 1)] void first() { data[0] = FROM_HEADER; }
#ifdef VALUE
[shader("compute")] [numthreads(2, 1, 1)] void second() { data[1] = VALUE; }
#endif
"#;

fn project() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.slang", SHADER);
    scratch.write("common.h", "#define FROM_HEADER 1234\n");
    scratch
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&0x0723_0203_u32.to_le_bytes())
}
