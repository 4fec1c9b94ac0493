//! What DXC demands beyond Slang. Compiling to HLSL hands the output to DXC, so each test also shows that it is valid.

use crate::support::{Scratch, compile_error, compile_text};

fn hlsl(source: &str) -> String {
    compile_text(source, &["-target", "hlsl"])
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|expected| assert!(text.contains(expected), "no {expected} in\n{text}"));
}

#[test]
fn clip_distances_fill_two_rows() {
    let text = hlsl(
        "[shader(\"vertex\")] float4 main(out float planes[6] : SV_ClipDistance) : SV_Position
         { planes = { 1, 2, 3, 4, 5, 6 }; return 1; }",
    );
    assert_has(&text, &["out float4 planes[2] : SV_ClipDistance", "temp[5], 0.0f, 0.0f)"]);
}

#[test]
fn a_mesh_shader_uses_shared_copies_only_if_it_must() {
    let source = "
        struct Corner { float4 position : SV_Position; float4 colour : COLOR; };
        [shader(\"mesh\")] [outputtopology(\"triangle\")] [numthreads(3, 1, 1)]
        void main(uint i : SV_GroupIndex, out vertices Corner corners[3], out indices uint3 faces[1])
        {
            SetMeshOutputCounts(3, 1);
            corners[i].position = i;
            corners[i].colour = corners[i].position;
            SetMeshOutputCounts(3, 1);
            faces[0] = uint3(0, 1, 2);
        }";
    assert_has(&hlsl(source), &["groupshared Corner shared_corners[3]", "corners[index] = shared_corners[index]"]);
    assert!(!hlsl(&source.replace("= corners[i].position", "= 1")).contains("groupshared"));
}

#[test]
fn a_shared_function_samples_as_each_stage_can() {
    let text = hlsl(include_str!("accepted/without_quads.slang"));
    let (vertex, fragment) = text.split_once("float4 displace(").unwrap().1.split_once("float4 shade(").unwrap();
    assert_has(
        vertex,
        &["SampleLevel(smooth, place, 0.0f)", "SampleLevel(smooth, place, 2.0f)", "DeviceMemoryBarrier"],
    );
    assert_has(fragment, &[".Sample(", ".SampleBias("]);
}

#[test]
fn names_and_literals_suit_dxc() {
    let text = hlsl(
        "struct payload { uint typeid; uint wchar_t; };
         RWStructuredBuffer<payload> vk;
         uint std(uint center) { return dot4add_i8packed(center, center, 0) + ((center > 1 ? 1 : 2) << center); }
         [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { vk[0].typeid = std(vk[1].wchar_t); }",
    );
    assert_has(&text, &["struct payload_", "uint std_(uint center)", "center, int(0))", "int(center > 1u ? 1 : 2) <<"]);
}

#[test]
fn what_direct3d_leaves_out_gets_a_warning() {
    let source = "
        RWStructuredBuffer<float4> data;
        [noinline] float4 twice(float4 x) { return 2 * x; }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { printf(\"%f\", data[1].x); data[0] = twice(data[1]); }";
    assert_has(&hlsl(source), &["#define printf(...)"]);
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    let said = scratch.argotc(&["shader.slang", "-target", "hlsl"]).success().stderr;
    assert_has(&said, &["Direct3D has no `printf`", "`[noinline]` is left out"]);
}

#[test]
fn what_direct3d_cannot_do_is_an_error_at_its_place() {
    let compute = |size, body| format!("[shader(\"compute\")] [numthreads({size})] void main() {{ {body} }}");
    let cases = [
        (compute("2048, 1, 1", ""), "1024 threads"),
        (compute("1, 1, 65", ""), "64 threads along z"),
        (compute("1, 1, 1", "large[int(data[0])] = 1; data[1] = large[int(data[2])];"), "32768 bytes"),
        (compute("4, 3, 1", "data[0] = ddx(data[1]);"), "derivatives need"),
        ("[shader(\"vertex\")] void main(double wide : WIDE) { data[0] = float(wide); }".to_owned(), "64 bits"),
    ];
    for (entry, expected) in cases {
        let source = format!("RWStructuredBuffer<float> data; groupshared float large[10000];\n{entry}");
        assert_has(&compile_error(&source, &["-target", "hlsl"]), &[expected, "shader.slang:2:"]);
    }
}

#[test]
fn line_directives_name_their_files() {
    let source = "RWBuffer<uint> counts; [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { counts[0] = 1; }";
    assert_has(
        &compile_text(source, &["-target", "hlsl", "-line-directive-mode", "glsl"]),
        &["#line 1 \"shader.slang\""],
    );
}

#[test]
fn payloads_say_who_uses_them() {
    let source = "struct [raypayload] Hit { float far : read(caller) : write(caller, miss); };
        [shader(\"miss\")] void main(inout Hit hit) { hit.far = -1; }";
    assert_has(&hlsl(source), &["struct [raypayload] Hit", "float far : read(caller) : write(caller, miss);"]);
    let plain = source.replace("[raypayload]", "").replace(": read(caller) : write(caller, miss)", "");
    assert!(!hlsl(&plain).contains("raypayload"));
    let text = compile_text(&plain, &["-target", "hlsl", "-profile", "lib_6_7"]);
    assert_has(&text, &["[raypayload]", "write(caller, anyhit, closesthit, miss)"]);
}

#[test]
fn a_root_signature_is_kept() {
    let source = "RWStructuredBuffer<int> data;
        [shader(\"compute\")] [RootSignature(\"UAV(u0)\")] [numthreads(1, 1, 1)] void main() { data[0] = 1; }";
    assert_has(&hlsl(source), &["[RootSignature(\"UAV(u0)\")]"]);
}

fn on_a_rare_path(declarations: &str, body: &str) -> String {
    hlsl(&format!(
        "RWStructuredBuffer<int> data; {declarations}
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main()
        {{ int n = data[1]; int few[3] = {{ data[2], data[3], data[4] }}; few[n] = 1; if (n > 3) {{ {body} }} }}"
    ))
}

#[test]
fn what_dxc_can_foresee_is_guarded() {
    let cases = [
        ("int far() { return 5; }", "data[0] = few[far()];"),
        ("int at(int all[3], int i) { return all[i + 1]; }", "data[0] = at(few, 0) + at(few, 2);"),
        ("", "for (int i = 0; i < 5; i++) if (i < data[0]) data[i] = few[i];"),
        ("", "for (int i = 2; i >= 0; i--) if (i < data[0]) data[i] = few[i - 1];"),
        ("uniform int given[3];", "[ForceUnroll] for (int i = 0; i < 5; i++) if (i < data[0]) data[i] = given[i];"),
        ("", "int k = n > 2 ? 7 : 1; data[0] = few[k];"),
        ("int nothing() { return 0; }", "data[0] = n / nothing() + uint(n) % uint(nothing());"),
        ("", "while (true) data[0]++;"),
        ("", "while (n > 4) data[0]++;"),
        ("int spin(bool goesOn) { for (;;) if (goesOn) data[0]++; else return 1; }", "data[1] = spin(true);"),
        ("int spin() { for (;;) data[0]++; }", "data[1] = spin();"),
        ("", "for (uint i = 5; i >= 0; i--) data[i] = 1;"),
        ("", "for (int i = 0; i < 4; i--) data[i]++;"),
        ("", "for (int i = 0; i < 4;) data[i]++;"),
    ];
    for (declarations, body) in cases {
        let text = on_a_rare_path(declarations, body);
        assert!(["min(", "rounds", "== 0", "data[4] = given[2]"].iter().any(|guard| text.contains(guard)), "{text}");
    }
}

#[test]
fn sound_code_gets_no_guard() {
    let text = on_a_rare_path(
        "int at(int all[3], int i) { return all[i] / (i + 1); }",
        "for (int i = 0; i < 3; i++) data[i] = at(few, i) + few[(i + 1) % 3] + few[2 - i];
         for (int i = n; i > 0; i >>= 1) data[i] = few[i] / n;
         while (true) { if (data[0]++ > n) break; }
         do { if (data[0]++ > n) continue; n--; } while (n > 0);",
    );
    assert!(!text.contains("min(") && !text.contains("rounds") && !text.contains("== 0"), "{text}");
}

#[test]
fn constants_are_copied_as_dxc_can() {
    for fields in ["int cells[2]; int count;", "float4x2 tall[2]; int count;", "int count; float3x2 tall;"] {
        let declarations = format!(
            "struct Record {{ {fields} }}; ConstantBuffer<Record> given; groupshared Record kept[3];
            RWStructuredBuffer<Record> records; int count() {{ return given.count; }}
            void keep(int i) {{ kept[i] = given; records[count()] = kept[2 - i]; }}"
        );
        assert!(!on_a_rare_path(&declarations, "keep(n);").contains("] = given;"));
    }
}

#[test]
fn built_ins_take_every_matrix() {
    // A buffer of these makes arrays of all matrices of integers.
    let text = on_a_rare_path("RWStructuredBuffer<bool2x2> flags;", "int2x2 m = n; flags[0] = mad(m, m, m) > data[0];");
    assert_has(&text, &["mad(x[1], y[1], addend[1])"]);
    let body =
        "double1x3 wide = n; float1x3 row = n; data[0] = int(floor(wide)[0][n] + asinh(row)[0][n] + asinh(row[0]).x);";
    let text = on_a_rare_path("", body);
    assert_has(&text, &["floor_double1x3("]);
}
