//! DXIL through DXC.

use super::words;
use crate::support::{Scratch, installed};

const SHADERS: &str = r#"RWStructuredBuffer<float> data;
[shader("compute")] [numthreads(4, 1, 1)] void plain(uint i : SV_GroupIndex) { data[i] = 1; }
[shader("compute")] [numthreads(4, 1, 1)] void narrow(uint i : SV_GroupIndex) { data[i] = half(data[0]) * 3.0h; }
[shader("raygeneration")] void trace() { data[DispatchRaysIndex().x] = 2; }
__target_intrinsic(hlsl, "NAME_FOR_DXC") float foreign();
[numthreads(1, 1, 1)] void faulty<let N : int>()
{
    data[N] = foreign();
}
"#;

fn project() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.slang", SHADERS);
    scratch
}

/// The kind of program and its shader model, from the first word of the container's `DXIL` part.
fn program_version(container: &[u8]) -> (u32, u32, u32) {
    let word = |at: usize| u32::from_le_bytes(container[at..at + 4].try_into().unwrap());
    assert_eq!(&container[..4], b"DXBC");
    let mut parts = (0..word(28) as usize).map(|index| word(32 + 4 * index) as usize);
    let version = word(parts.find(|&part| &container[part..part + 4] == b"DXIL").unwrap() + 8);
    (version >> 16, version >> 4 & 15, version & 15)
}

#[test]
fn the_profile_follows_the_stage_the_flags_and_the_code() {
    const COMPUTE: u32 = 5;
    const LIBRARY: u32 = 6;
    if !installed(&["dxc"]) {
        return;
    }
    let scratch = project();
    for (flags, expected) in [
        ("-entry plain", (COMPUTE, 6, 0)),
        ("-entry plain -profile sm_6_5 -g -fp-mode precise", (COMPUTE, 6, 5)),
        ("-entry plain -denorm-mode-fp32 preserve", (COMPUTE, 6, 2)),
        ("-entry narrow", (COMPUTE, 6, 2)),
        ("-entry trace", (LIBRARY, 6, 3)),
        ("-entry plain -profile lib_6_6", (LIBRARY, 6, 6)),
        ("", (LIBRARY, 6, 3)),
    ] {
        scratch.argotc(&words(&format!("a.slang {flags} -o a.dxil"))).success();
        assert_eq!(program_version(&scratch.read("a.dxil")), expected, "{flags}");
    }
}

#[test]
fn its_errors_are_at_the_users_lines_and_it_takes_flags() {
    if !installed(&["dxc"]) {
        return;
    }
    let scratch = project();
    let compile = |flags| scratch.argotc(&words(&format!("a.slang -entry faulty -specialize 1 -o a.dxil {flags}")));
    let report = compile("").failure();
    assert!(report.contains("DXC: use of undeclared identifier") && report.contains("a.slang:8:5"), "{report}");
    compile("-Xdxc -DNAME_FOR_DXC=1.5").success();
    compile("-Xdxc... -D NAME_FOR_DXC=OTHER -D OTHER=2 -X. -O2").success();
}

#[test]
fn without_dxc_the_error_says_where_to_get_it() {
    let report = project().argotc(&words("a.slang -target dxil -dxc-path absent")).failure();
    assert!(report.contains("DXIL needs DXC") && report.contains("DirectXShaderCompiler/releases"), "{report}");
}
