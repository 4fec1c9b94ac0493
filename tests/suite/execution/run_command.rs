//! `argotc run`, as a user types it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use argot_host::{Picture, props};
use serde_json::{Value, json};

use super::sample::keep;
use crate::support::{Finished, Scratch, argotc, gpu, installed, repository, run};

const SQUARES: &str = "
    uniform int offset;
    StructuredBuffer<int> numbers;
    RWStructuredBuffer<int> squares;
    [numthreads(2, 1, 1)]
    void computeMain(uint index : SV_DispatchThreadID) { squares[index] = numbers[index] * numbers[index] + offset; }";

/// A folder with `shader.slang` in it, if both devices are there.
fn folder_with(source: &str) -> Option<Scratch> {
    gpu().filter(|_| installed(&["g++"]))?;
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    Some(scratch)
}

/// Runs under the validation layer, which writes what it finds into standard output.
fn argotc_run(scratch: &Scratch, line: &str) -> Finished {
    let mut command = argotc();
    command.arg("run").args(line.split_whitespace()).current_dir(scratch.path("")).env("CXX", "g++ -O1");
    run(command.env("VK_LOADER_LAYERS_ENABLE", "*validation"))
}

/// The outputs, on which Vulkan and the CPU must agree.
#[track_caller]
fn outputs(scratch: &Scratch, line: &str) -> Value {
    let text = argotc_run(scratch, &format!("{line} --compare --json")).success().text();
    serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn picture(scratch: &Scratch, file: &str) -> Picture {
    Picture::load(scratch.path(file)).unwrap()
}

/// Copies the samples in, so that a command line needs no path with spaces.
fn folder_with_samples() -> Option<Scratch> {
    let scratch = folder_with("")?;
    scratch.run("cp", &[std::ffi::OsStr::new("-r"), repository("shaders").as_os_str(), ".".as_ref()]).success();
    Some(scratch)
}

#[test]
fn prints_a_table_from_either_device() {
    let Some(scratch) = folder_with(SQUARES) else { return };
    for device in ["--on vulkan", "--on cpu"] {
        let table = argotc_run(&scratch, &format!("shader.slang --set numbers=1,-2,30,4 --set offset=1 {device}"));
        assert_eq!(table.success().text(), "squares\n    [0]    2\n    [1]    5\n    [2]  901\n    [3]   17\n");
    }
}

#[test]
fn falls_back_to_the_cpu() {
    let Some(scratch) = folder_with(SQUARES) else { return };
    let without_vulkan = |flags: &[&str]| {
        let mut command = argotc();
        command.args(["run", "shader.slang", "--set", "numbers=3,4", "--json"]).args(flags);
        run(command.current_dir(scratch.path("")).env("VK_DRIVER_FILES", "none.json"))
    };
    assert!(without_vulkan(&[]).success().text().contains("[9, 16]"));
    assert!(without_vulkan(&["--on", "vulkan"]).failure().contains("Vulkan"));
}

#[test]
fn lays_values_out_for_each_device() {
    let Some(scratch) = folder_with(
        "struct Base { bool flag; }
        struct Item : Base { float3 position; float2x3 columns; row_major float2x3 rows; uint16_t codes[3]; double big; }
        struct Block { Item first; StructuredBuffer<Item> rest; }
        cbuffer Bare { float scale; int2 pairs[2]; }
        ParameterBlock<Block> block;
        StructuredBuffer<float3> lists[2];
        [vk::constant_id(3)] const int chosen = 7;
        [vk::constant_id(4)] const int kept = 8;
        RWStructuredBuffer<Item> items;
        RWStructuredBuffer<float> sums;
        [numthreads(1, 1, 1)]
        void computeMain(uniform float pushed) {
            items[0] = block.first;
            items[1] = block.rest[1];
            float each[] = { scale, pairs[1].y, lists[1][1].z, chosen, kept, pushed, block.first.columns[1][0], block.first.rows[0][2] };
            for (int index = 0; index < 8; index++) sums[index] = each[index];
        }",
    ) else {
        return;
    };
    let matrix = json!([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    let item = json!({
        "flag": true, "position": [0.5, 1.5, "inf"], "columns": matrix, "rows": matrix, "codes": [1, 2, 65535], "big": 0.1
    });
    let lists = json!([[0, 0, 0], [[1, 2, 3], [4, 5, 6]]]);
    let parameters =
        json!({ "block": { "first": item, "rest": [{}, item] }, "scale": 1, "pairs": [1, 2, 3, 4], "lists": lists });
    scratch.write("values.json", parameters.to_string());
    let settings = "--set scale=2.5 --set chosen=-1 --set pushed=9 --size items=2 --size sums=8 --groups 1";
    assert_eq!(
        outputs(&scratch, &format!("shader.slang --parameters values.json {settings}")),
        json!({ "items": [item, item], "sums": [2.5, 4.0, 6.0, -1.0, 8.0, 9.0, 4.0, 3.0] })
    );
}

#[test]
fn fills_every_kind_of_buffer_and_saves_them() {
    let Some(scratch) = folder_with(
        "ByteAddressBuffer raw;
        Buffer<float3> typed;
        ConsumeStructuredBuffer<int> queue;
        AppendStructuredBuffer<int> kept;
        RWBuffer<uint> words;
        [numthreads(1, 1, 1)]
        void main() { kept.Append(queue.Consume()); kept.Append(int(typed[1].z)); words[1] = raw.Load(4); }",
    ) else {
        return;
    };
    scratch.write("raw.bin", [0, 0, 0, 0, 1, 2, 0, 0]);
    scratch.write("queue.json", "[7, 8, 9]");
    let line =
        "shader.slang --set raw=@raw.bin --set typed=1,2,3,4,5,6 --set queue=@queue.json --size kept=5 --groups 1";
    let saves = "--size words=2 --save words=words.bin --save words=words.json";
    assert_eq!(outputs(&scratch, &format!("{line} {saves}")), json!({ "queue": [7, 8], "kept": [9, 6] }));
    assert_eq!(scratch.read("words.bin"), scratch.read("raw.bin"));
    assert_eq!(scratch.read_text("words.json"), "[0, 513]\n");
}

#[test]
fn samples_textures_that_are_given_as_json() {
    let Some(scratch) = folder_with(
        "Texture2D<float> ramp;
        SamplerState blocky;
        Sampler2D<float> smooth;
        RWTexture1D<float> seen;
        [numthreads(1, 1, 1)]
        void computeMain() { seen[0] = ramp.SampleLevel(blocky, 1.3, 0); seen[1] = smooth.SampleLevel(0.5, 0); }",
    ) else {
        return;
    };
    scratch.write("ramp.json", r#"{"size": [2, 1], "texels": [10, 20]}"#);
    let settings =
        "--set ramp=@ramp.json --set smooth=@ramp.json --set blocky.filter=nearest --set blocky.address=repeat";
    assert_eq!(
        outputs(&scratch, &format!("shader.slang {settings} --size seen=2")),
        json!({ "seen": { "size": [2, 1, 1], "texels": [[10.0], [15.0]] } })
    );
}

#[test]
fn compare_sums_up_the_differences() {
    let Some(scratch) = folder_with(
        "struct Pair { float2 same; float2 other; }
        RWStructuredBuffer<Pair> pairs;
        float bias() { __target_switch { case cpp: return 0.5; default: return 0.25; } }
        [numthreads(4, 1, 1)]
        void computeMain(uint index : SV_DispatchThreadID) { pairs[index].other.y = index < 2 ? 1.0 : bias() * (index - 1); }",
    ) else {
        return;
    };
    let message = argotc_run(&scratch, "shader.slang --compare").failure();
    assert!(message.contains("pairs[2].other[1] is 0.25 on Vulkan but 0.5 on the CPU"), "{message}");
    assert!(message.contains("2 values differ") && message.contains("by 0.5: pairs[3].other[1]"), "{message}");
    let table = argotc_run(&scratch, "shader.slang --compare --tolerance 0.6").success().text();
    assert!(table.starts_with("pairs       .same       .other\n  [0]  [0.0, 0.0]   [0.0, 1.0]\n"), "{table}");
}

#[test]
fn names_the_inputs_that_are_used_and_were_not_set() {
    let Some(scratch) = folder_with(
        "struct Tint { float amount; }
        StructuredBuffer<float> given, missing, unused;
        Texture2D<float> picture;
        ConstantBuffer<Tint> tint;
        RWStructuredBuffer<float> sums;
        [numthreads(1, 1, 1)] void main() { sums[0] = given[0] + missing[0] + picture[uint2(0, 0)] + tint.amount; }",
    ) else {
        return;
    };
    let said = argotc_run(&scratch, "shader.slang --set given=1").success().stderr;
    assert!(said.contains("no value was given for `missing`, `picture`, `tint`, so"), "{said}");
    let all = "shader.slang --set given=1 --size missing=1 --size picture=1x1 --set tint.amount=0";
    assert_eq!(argotc_run(&scratch, all).success().stderr, "");
}

#[test]
fn runs_any_name_through_a_wrapped_compiler() {
    let source = "RWStructuredBuffer<int> data; [numthreads(1, 1, 1)] void delete() { data[0] = 7; }";
    let Some(scratch) = folder_with(source) else { return };
    let mut command = argotc();
    command.args(["run", "shader.slang", "--on", "cpu", "--json"]).current_dir(scratch.path(""));
    assert!(run(command.env("CXX", "env -u 'NO SUCH' g++ -O0")).success().text().contains("[7]"));
}

#[test]
fn takes_values_and_names_as_windows_saves_them() {
    let Some(scratch) = folder_with(SQUARES) else { return };
    scratch.write("all.json", "\u{feff}{\r\n\t\"offset\": 1\r\n}");
    scratch.write("LIST.JSON", "\u{feff}[2, 3.0]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    argotc_run(&scratch, "shader.slang --parameters all.json --set numbers=@LIST.JSON --save squares=OUT.JSON")
        .success();
    assert_eq!(scratch.read_text("OUT.JSON"), "[5, 10]\n");
}

#[test]
fn mistakes_get_a_clear_error() {
    let Some(scratch) = folder_with(SQUARES) else { return };
    scratch.write("broken.png", "not a picture");
    scratch.write("short.bin", [1, 2, 3]);
    scratch.write("numbers.csv", "1,2\n");
    scratch.write("two.slang", "[numthreads(1, 1, 1)] void a() {} [numthreads(1, 1, 1)] void b() {}");
    scratch.write("pixel.slang", "[shader(\"vertex\")] float4 place() : SV_Position { return 1; }");
    scratch.write("sized.slang", "[SpecializationConstant] const int N = 4; [numthreads(N, 1, 1)] void a() {}");
    let shared = "[SpecializationConstant] const int N = 4; groupshared int tile[N]; RWStructuredBuffer<int> data;
        [numthreads(1, 1, 1)] void a() { tile[data[0]] = 1; data[0] = tile[0]; }";
    scratch.write("shared.slang", shared);
    scratch.write("member.slang", "struct App { [numthreads(1, 1, 1)] static void a() {} }");
    scratch.write("abort.slang", "[numthreads(1, 1, 1)] void a() { abort(\"stop\"); }");
    scratch.write("pushed.slang", "[numthreads(1, 1, 1)] void a(uniform float4 many[1024]) {}");
    let heap = "RWStructuredBuffer<float> data; [numthreads(1, 1, 1)]
        void a() { StructuredBuffer<float> first = ResourceDescriptorHeap[0]; data[0] = first[0]; }";
    scratch.write("heap.slang", heap);
    scratch.write("pointer.slang", "uniform int* place; [numthreads(1, 1, 1)] void a() { *place = 1; }");
    scratch
        .write("image.slang", "RWTexture2D<float> image; [numthreads(1, 1, 1)] void a() { image[uint2(0, 0)] = 1; }");
    for (line, expected) in [
        ("shader.slang --set number=1", "no parameter `number`; it has `offset`, `numbers`, `squares`"),
        ("shader.slang --set offset=1.5", "`offset` takes whole numbers from -2147483648 to 2147483647, not 1.5"),
        ("shader.slang --set offset=3000000000", "not 3000000000"),
        ("shader.slang --set offset=1,2", "2 values were given for `offset`, which takes 1"),
        ("shader.slang --set numbers=[1,null,3]", "not null"),
        ("shader.slang --set offset=null", "`offset` takes a value, not null"),
        ("shader.slang --set numbers.size=null", "`numbers.size` takes a value, not null"),
        ("shader.slang --set offset=[]", "not an empty list"),
        ("shared.slang --set N=1000000", "needs 4000000 bytes of shared memory"),
        ("abort.slang", "needs shaderAbort"),
        ("pushed.slang", "needs 16384 bytes of push constants"),
        ("shader.slang --set numbers=[1,", "not JSON"),
        ("shader.slang --set numbers=@missing.bin", "cannot read `missing.bin`"),
        ("shader.slang --set numbers=@short.bin", "whole elements of 4 bytes"),
        ("shader.slang --set numbers=@numbers.csv", "would be raw bytes in `numbers.csv`"),
        ("shader.slang --save squares=out.txt", "would be raw bytes in `out.txt`"),
        ("shader.slang --save squares=shader.slang", "would overwrite a source file"),
        ("shader.slang --size squares=0", "counts above zero"),
        ("shader.slang --size squares=100000x100000", "more than 1 GiB"),
        ("shader.slang --save square=out.json", "not among the outputs, which are `squares`"),
        ("shader.slang --save squares=out.png", "cannot be saved as a PNG"),
        ("shader.slang --compar", "did you mean `--compare`?"),
        ("shader.slang -fvk-bind-globals 0 100", "has no binding 0 in set 100"),
        ("two.slang", "choose one of `a`, `b` with `-entry`"),
        ("sized.slang --set N=0", "`N` sizes the thread group, so it cannot be 0"),
        ("sized.slang --set N=2 --on cpu", "on the CPU it must keep its default"),
        ("pixel.slang", "only a compute shader"),
        ("heap.slang --size data=1", "cannot fill a heap"),
        ("pixel.slang -entry plac", "did you mean `place`?"),
        ("member.slang -entry a", "the one of that name is inside `App`"),
        ("pointer.slang", "`place` is a pointer"),
        ("image.slang --set image=@broken.png", "broken.png"),
        ("image.slang --size image=2x2x2", "does not fit the shape"),
        ("image.slang --size image=1000000x1", "is larger than"),
    ] {
        let message = argotc_run(&scratch, line).failure();
        assert!(message.contains(expected), "`{line}` gives {message}");
    }
}

#[test]
fn watch_outlives_an_error_and_follows_includes() {
    let source =
        "#include \"value.h\"\nRWStructuredBuffer<int> out1; [numthreads(1, 1, 1)] void main() { out1[0] = VALUE; }";
    let Some(scratch) = folder_with(source) else { return };
    scratch.write("value.h", "#define VALUE 1");
    let mut command = argotc();
    command.args(["run", "shader.slang", "--watch", "--save", "out1=out.json"]).current_dir(scratch.path(""));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let mut after_run = || {
        let said: String = lines.by_ref().take_while(|line| !line.starts_with("Waiting")).collect();
        (said.contains("error"), std::fs::read_to_string(scratch.path("out.json")).unwrap_or_default())
    };
    let mut seen = vec![after_run()];
    for value in ["missing", "3"] {
        std::fs::rename(scratch.write("new.h", format!("#define VALUE {value}")), scratch.path("value.h")).unwrap();
        seen.push(after_run());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(seen, [(false, "[1]\n".into()), (true, "[1]\n".into()), (false, "[3]\n".into())]);
}

#[test]
fn a_fragment_shader_alone_covers_the_picture() {
    let source = "uniform float blue; struct Colors { float3 first : SV_Target0; int second : SV_Target2; }
        [shader(\"fragment\")] Colors shade(float4 at : SV_Position, float2 uv : UV, nointerpolation int id : ID)
        { return { float3(uv, blue), int(at.x) + id }; }";
    let Some(scratch) = folder_with(source) else { return };
    let text = argotc_run(&scratch, "shader.slang --set blue=1 --size 2x1 --save out.png --json").success().text();
    assert_eq!(picture(&scratch, "out.png").pixels, [[64, 128, 255, 255], [191, 128, 255, 255]]);
    let others: Value = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(others, json!({"SV_Target2": {"size": [2, 1, 1], "texels": [[0], [1]]}}));
}

#[test]
fn a_vertex_shader_draws_the_given_triangles() {
    let source = "struct Vertex { float2 place : P; float3 tint : T; }
        struct Shaded { float4 at : SV_Position; float3 tint : T; }
        [shader(\"vertex\")] Shaded place(Vertex given) { return { float4(given.place, 0, 1), given.tint }; }
        [shader(\"fragment\")] float4 shade(Shaded given) : SV_Target { return float4(given.tint, 1); }
        float4 other(float3 tint : T, float more : M) : SV_Target { return more; }";
    let Some(scratch) = folder_with(source) else { return };
    let line = "shader.slang --set place=0,-9,0,9,-9,0 --set tint=1,0,1 --size 2x1 --save out.png";
    assert_eq!(argotc_run(&scratch, line).success().text(), "");
    assert_eq!(picture(&scratch, "out.png").pixels, [[255, 0, 255, 255], [0, 0, 0, 255]]);
    for (line, expected) in [
        ("--vertices 4", "three vertices"),
        ("--vertices 6 --set place=1,2,3,4", "`place` takes 2 values for each of 6 vertices"),
        ("--size 1000000x1", "columns of pixels"),
        ("--groups 2", "no groups"),
        ("-entry place -entry other -stage fragment", "no output for `more`"),
    ] {
        let message = argotc_run(&scratch, &format!("shader.slang {line}")).failure();
        assert!(message.contains(expected), "`{line}` gives {message}");
    }
}

#[test]
fn statistics_sample() {
    let Some(scratch) = folder_with_samples() else { return };
    scratch.write("values.json", json!(Vec::from_iter(0..100)).to_string());
    let settings = "--set values=@values.json --set binWidth=10 --size totals=3 --size histogram=8";
    assert_eq!(
        outputs(&scratch, &format!("shaders/statistics.slang {settings}")),
        json!({ "totals": [100, 4950, 99], "histogram": [10, 10, 10, 10, 10, 10, 10, 30] })
    );
}

#[test]
fn blur_sample_reads_and_writes_png() {
    let Some(scratch) = folder_with_samples() else { return };
    let tiles = props::tiles();
    tiles.save(scratch.path("tiles.png")).unwrap();
    outputs(&scratch, "shaders/blur.slang --set source=@tiles.png --save blurred=out.png");

    let weight = |offset: i32| [20.0, 15.0, 6.0, 1.0][offset.unsigned_abs() as usize] / 64.0;
    let side = tiles.size[0] as i32;
    let texel = |x: i32, y: i32| tiles.pixels[(y.clamp(0, side - 1) * side + x.clamp(0, side - 1)) as usize];
    let blur = |at: i32, channel: usize| {
        let taps = (-3..=3).flat_map(|y| (-3..=3).map(move |x| (x, y)));
        taps.map(|(x, y)| weight(x) * weight(y) * f64::from(texel(at % side + x, at / side + y)[channel])).sum::<f64>()
    };
    let pixels = (0..side * side).map(|at| std::array::from_fn(|channel| blur(at, channel).round() as u8)).collect();
    assert_eq!(picture(&scratch, "out.png").share_differing(&Picture { pixels, size: tiles.size }, 1), 0.0);
}

#[test]
fn mandelbrot_sample() {
    let Some(scratch) = folder_with_samples() else { return };
    argotc_run(&scratch, "shaders/mandelbrot.slang --set centre=-0.6,0 --size picture=300x200 --save picture=out.png")
        .success();
    let picture = picture(&scratch, "out.png");
    keep(&picture, "mandelbrot");
    let is_in_set = |x: usize| picture.pixels[100 * 300 + x] == [0, 0, 0, 255];
    // At 0, -1 and 1 on the real axis.
    assert_eq!([195, 120, 270].map(is_in_set), [true, true, false]);
}

#[test]
fn material_system_gives_one_picture_on_vulkan_and_the_cpu() {
    let Some(scratch) = folder_with_samples() else { return };
    let preview = "shaders/materials/preview";
    outputs(
        &scratch,
        &format!("{preview}.slang --parameters {preview}.json --size picture=384x192 --save picture=out.png"),
    );
    let picture = picture(&scratch, "out.png");
    keep(&picture, "materials");
    assert!(picture.colour_count() > 5000);
}
