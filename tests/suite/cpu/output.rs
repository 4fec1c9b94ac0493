//! What the generated text holds, and what is refused.

use crate::support::{Scratch, build_cpp, compile_error, compile_text, installed};

fn kernel(body: &str) -> String {
    format!(
        "RWStructuredBuffer<float> data;\nuniform uint count;\n\
         [numthreads(16, 4, 1)] void main(uint3 id : SV_DispatchThreadID)\n{{\n{body}\n}}\n"
    )
}

/// The lane program's own function.
fn wave_function(body: &str) -> String {
    let text = compile_text(&kernel(body), &["-target", "cpp"]);
    text.split_once(" main_wave(").unwrap().1.split_once("\n}\n").unwrap().0.to_owned()
}

#[test]
fn neighbouring_lanes_share_an_access() {
    let code = wave_function("data[id.y * count + id.x] = data[2 * id.x + 1] + data[id.y] + data[id.x * id.x];");
    for routine in ["store_linear<f32, 4, 1>", "load_linear<f32, 1, 4, 2>", "load<f32, 1, 4>", "gather<f32, 1, 4>"] {
        assert_eq!(code.matches(routine).count(), 1, "{routine} in {code}");
    }
}

#[test]
fn a_counter_stays_scalar_while_lanes_leave_its_loop() {
    let code = wave_function(
        "for (uint turn = 0; turn < count; turn++) { if (data[id.x] > data[turn]) break; data[id.x] += 1; }",
    );
    assert!(code.contains("load<f32, 1, 4>") && !code.contains("gather"), "{code}");
}

#[test]
fn a_wave_takes_a_tile_only_where_a_divergent_loop_outweighs_contiguous_accesses() {
    let is_tile = |step: &str, bound: &str| {
        let body = format!(
            "float x = id.x * id.y; for (uint turn = 0; {bound}; turn++) x = sin(x) + {step}; data[id.y * count + id.x] = x;"
        );
        !wave_function(&body).contains("store_linear")
    };
    assert!(is_tile("x", "x < 100"));
    assert!(!is_tile("x", "turn < count"));
    assert!(!is_tile("data[id.x + turn]", "x < 100"));
}

#[test]
fn a_wave_along_a_row_is_given_its_buffers() {
    let code = wave_function("data[id.x] *= 2;");
    assert!(!code.contains("peek<u64>") && code.contains("handle_at_8"), "{code}");
}

#[test]
fn a_check_goes_only_where_a_range_proves_it_needless() {
    let is_checked = |statement: &str| {
        let body = format!("static const float ROOTS[] = {{ 0, 1, 1.4, 1.7, 2, 2.2 }}; uint at = id.x; {statement}");
        !wave_function(&body).contains("u64(0xFFFFFFFFFFFFFFFFu)")
    };
    for (statement, expected) in [
        ("data[0] = ROOTS[at % 6];", false),
        ("data[0] = ROOTS[at % 7];", true),
        ("data[0] = ROOTS[(at & 3) + 2];", false),
        ("data[0] = ROOTS[(at & 3) - 1];", true),
        ("if (at < 6) data[0] = ROOTS[at];", false),
        ("if (at > 5) return; data[0] = ROOTS[at];", false),
        ("if (at < 6) data[1] = 0; data[0] = ROOTS[at];", true),
        ("if (int(at) < 6) data[0] = ROOTS[at];", true),
        ("data[0] = ROOTS[clamp(int(at), 0, 5)];", false),
        ("data[0] = ROOTS[min(int(at), 5)];", true),
        ("[loop] for (int i = 0; i < 6; i++) data[at + i] += ROOTS[i];", false),
        ("[loop] for (int i = 0; i < 6; i--) data[at + i] += ROOTS[i];", true),
    ] {
        assert_eq!(is_checked(statement), expected, "{statement}");
    }
}

#[test]
fn only_a_shader_that_cannot_tell_gets_wider_waves() {
    let is_fitted = |body: &str, flags: &[&str]| {
        compile_text(&kernel(body), &[&["-target", "cpp"], flags].concat()).contains("ARGOT_LANES ARGOT_FITTING(")
    };
    assert!(is_fitted("data[id.x] = 1; GroupMemoryBarrierWithGroupSync();", &[]));
    assert!(!is_fitted("data[id.x] = 1;", &["-cpu-lanes", "8"]));
    for body in [
        "data[id.x] = WaveActiveSum(1.0);",
        "data[0] = WaveGetLaneCount();",
        "data[0] = ddx(data[id.x]);",
        "static groupshared uint flag; uint seen = 0; while (seen == 0) InterlockedOr(flag, id.x, seen);",
    ] {
        assert!(!is_fitted(body, &[]), "{body}");
    }
}

#[test]
fn only_the_runtime_in_use_is_emitted() {
    let [plain, with_sine] =
        ["data[id.x] = 1;", "data[id.x] = sin(data[0]);"].map(|body| compile_text(&kernel(body), &["-target", "cpp"]));
    assert!(with_sine.contains("V sin(") && !plain.contains("V sin("));
    for absent in ["exp2", "Texture", "Update::", "Search", "#include <vector>"] {
        assert!(!with_sine.contains(absent), "{absent}");
    }
}

#[test]
fn the_runtime_is_chosen_by_code_and_not_by_strings() {
    let printing = kernel(r#"float M_PIf = data[0]; printf("\"Hit\" // %f", sin(M_PIf));"#);
    let sampling = "Sampler2D s; RWStructuredBuffer<float> data;
        [numthreads(1, 1, 1)] void main() { data[0] = s.CalculateLevelOfDetail(0.5); }";
    let sources = [&printing, sampling];
    for source in sources.iter().filter(|_| installed(&["g++"])) {
        let text = compile_text(source, &["-target", "cpp"]);
        assert!(!text.contains("Search"), "{text}");
        build_cpp(&text, &["-shared", "-fPIC"]);
    }
}

#[test]
fn an_unsized_array_behind_a_pointer_is_read_again_after_a_store() {
    let source = "struct List { int items[]; } uniform List* list; uniform int at; RWStructuredBuffer<int> data;
        [numthreads(1, 1, 1)] void main() { list.items[at] += 1; data[0] = list.items[at]; }";
    let text = compile_text(source, &["-target", "cpp"]);
    assert_eq!(text.split_once(" main_wave(").unwrap().1.matches("load<u32, 1, 4>").count(), 2, "{text}");
}

#[test]
fn a_matrix_of_the_other_order_has_no_pointer_to_keep() {
    let source = "struct S { row_major float2x2 m; } uniform S* s; RWStructuredBuffer<float2x2*> kept;
        [numthreads(1, 1, 1)] void main() { kept[0] = &s.m; }";
    assert!(compile_error(source, &["-target", "cpp"]).contains("found `row_major float2x2*`"));
}

#[test]
fn one_thread_runs_alone_only_where_threads_do_not_cooperate() {
    for (body, has_thread) in [
        ("data[id.x] = 1;", true),
        ("data[id.x] = WaveActiveSum(1.0);", false),
        ("AllMemoryBarrierWithGroupSync();", false),
    ] {
        for target in ["cpp", "hpp"] {
            assert_eq!(
                compile_text(&kernel(body), &["-target", target]).contains("main_0_Thread("),
                has_thread,
                "{body}"
            );
        }
    }
}

#[test]
fn entry_points_share_structs_but_not_their_parameters() {
    let shader = "struct Shared { int value; } RWStructuredBuffer<int> data;
        [numthreads(1, 1, 1)] void first(uniform int a) { data[0] = a; }
        [numthreads(1, 1, 1)] void second(uniform Shared b) { data[0] = b.value; }
        [numthreads(1, 1, 1)] void third(uniform Shared c) { data[0] = c.value; }";
    let host =
        "using namespace third_shader; GlobalParams globals; EntryPointParams params = {second_shader::Shared{}};";
    if installed(&["g++"]) {
        build_cpp(&(compile_text(shader, &["-target", "hpp"]) + host), &["-c"]);
    }
}

#[test]
fn the_dump_shows_the_lane_program() {
    let scratch = Scratch::new();
    scratch.write("shader.slang", kernel("if (data[id.x] > 0) data[id.x] = 1;"));
    let finished = scratch.argotc(&["shader.slang", "-o", "shader.cpp", "-cpu-lanes", "16", "-dump-ir"]).success();
    let dump = finished.text() + &finished.stderr;
    assert!(dump.split_once("// after widen").unwrap().1.contains("boolx16"), "{dump}");
}

#[test]
fn what_the_cpu_cannot_do_is_refused_at_its_line() {
    let cases = [
        ("data[0] = QuadReadAcrossX(data[id.x]);", "1", "quad operation"),
        ("data[data.IncrementCounter()] = 1;", "8", "counter"),
        (
            "RayQuery<0> queries[2]; queries[id.x] = queries[count]; data[0] = queries[1].RayTMin();",
            "8",
            "copying a `RayQuery`",
        ),
    ];
    for (body, lanes, complaint) in cases {
        let error = compile_error(&kernel(body), &["-target", "cpp", "-cpu-lanes", lanes]);
        assert!(error.contains(complaint) && error.contains("shader.slang:5"), "{error}");
    }
}

#[test]
fn entry_points_that_the_cpu_cannot_run_are_refused() {
    let cases = [
        ("[shader(\"fragment\")] float4 main() : SV_Target { return 0; }", "is a fragment shader"),
        ("[WaveSize(32)] [numthreads(64, 1, 1)] void main() {}", "needs waves of 32"),
        (&kernel("float many[50000000]; many[id.x] = 1; data[0] = many[count];"), "more than 1 GiB"),
    ];
    for (source, complaint) in cases {
        let error = compile_error(source, &["-target", "cpp"]);
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn structs_that_double_at_each_level_are_refused() {
    let levels: String = (0..24).map(|level| format!("struct S{} {{ S{level} a, b; }}\n", level + 1)).collect();
    let shader = "RWStructuredBuffer<S24> data; [numthreads(1, 1, 1)] void main() { data[0] = data[1]; }";
    let error = compile_error(&format!("struct S0 {{ float a, b; }}\n{levels}{shader}"), &["-target", "cpp"]);
    assert!(error.contains("too many fields"), "{error}");
}

#[test]
fn names_that_only_resemble_macros_are_kept() {
    let source =
        "struct Light { float L_dir; float M_view; }; ConstantBuffer<Light> light; RWStructuredBuffer<float> data;
        [numthreads(1, 1, 1)] void main() { data[0] = light.L_dir + light.M_view; }";
    let header = compile_text(source, &["-target", "hpp"]);
    assert!(header.contains(" L_dir;") && header.contains(" M_view;"), "{header}");
}

#[test]
fn a_precise_static_or_result_counts_as_a_precise_local_does() {
    let compiled = |declaration: &str, statement: &str| {
        let source = format!(
            "RWStructuredBuffer<float> data; {declaration} [numthreads(1, 1, 1)] void main() {{ {statement} data[2] = r; }}"
        );
        compile_text(&source, &["-target", "cpp"]).contains("precise(")
    };
    let sum = "r = data[0] * data[1] + data[2];";
    assert!(compiled("", &format!("precise float {sum}")) && !compiled("", &format!("float {sum}")));
    assert!(compiled("static precise float r;", sum));
    assert!(compiled("precise float f() { return data[0] * data[1] + data[2]; }", "float r = f();"));
}

#[test]
fn an_entry_point_gives_way_to_the_c_library() {
    let entry = |name| format!("[shader(\"compute\")] [numthreads(1, 1, 1)] void {name}() {{ data[0] += 1; }}\n");
    let entries: String = ["time", "free", "gammaf", "EOF", "advance"].map(entry).concat();
    let text = compile_text(&format!("RWStructuredBuffer<float> data;\n{entries}"), &["-target", "cpp"]);
    for name in ["time_0", "free_0", "gammaf_0", "EOF_0", "advance"] {
        assert!(text.contains(&format!("ARGOT_EXPORT void {name}(")), "no {name}");
    }
    if installed(&["g++"]) {
        build_cpp(&text, &["-c"]);
    }
}

#[test]
fn noinline_reaches_the_cpp_compiler() {
    let source =
        format!("[noinline] float twice(float x) {{ return 2 * x; }}\n{}", kernel("data[0] = twice(data[1]);"));
    let text = compile_text(&source, &["-target", "cpp"]);
    assert!(text.lines().any(|line| line.starts_with("ARGOT_OUTLINE") && line.contains("twice")), "{text}");
}
