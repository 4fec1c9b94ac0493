//! Descriptor handles and heaps, `__DynamicResource`, and pointers with a layout.

use argot_host::bytemuck::{cast_slice, pod_collect_to_vec};
use argot_host::vk::{DescriptorType, ShaderStageFlags};
use argot_host::{Binding, Buffer, Descriptor, Gpu};

use super::modules::{JUDGES, compute, disassembled, operands};
use crate::support::{check_each, compile, compile_error, compile_text, glslang, gpu, installed, spirv_val};

const HEAPS: &[&str] = &["-capability", "spvDescriptorHeapEXT"];

/// From the SPIR-V target, and from GLSL.
fn modules(source: &str) -> [Vec<u8>; 2] {
    [compile(source, &["-target", "spirv"]), glslang(&compile_text(source, &["-target", "glsl"]), "comp")]
}

fn storage(buffer: Buffer, set: u32, binding: u32, element: u32) -> Binding {
    Binding { element, ..Descriptor::buffer(DescriptorType::STORAGE_BUFFER, buffer).at(set, binding) }
}

fn dispatch(gpu: &Gpu, module: &[u8], bindings: &[Binding], push_constants: &[u8]) {
    let shader = gpu.shader(ShaderStageFlags::COMPUTE, module, "main").unwrap();
    let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(bindings, push_constants).unwrap(), &[]).unwrap();
    gpu.dispatch(&pipeline, [1; 3]).unwrap();
}

fn words(gpu: &Gpu, buffer: Buffer) -> Vec<u32> {
    pod_collect_to_vec(&gpu.read_buffer(buffer).unwrap())
}

#[test]
fn a_handle_finds_its_element() {
    let Some(gpu) = gpu().filter(|_| installed(&["glslang"])) else { return };
    let own_heap = "[vk::binding(2, 1)] __DynamicResource all[];
        export T getDescriptorFromHandle<T>(DescriptorHandle<T> h) where T : IOpaqueDescriptor
        { return all[3 - uint2(h).x].asOpaqueDescriptor<T>(); }";
    let helper = "[noinline] uint second(StructuredBuffer<uint> from) { return from[1]; }";
    let body = "let h = StructuredBuffer<uint>.Handle(uint2(i, 0));
        ByteAddressBuffer bytes = ResourceDescriptorHeap[NonUniformResourceIndex(i)];
        b[i] = nonuniform(h)[0] + second(nonuniform(h)) + bytes.Load(8);";
    for (declarations, expected) in [("", [111, 222, 333, 444]), (own_heap, [444, 333, 222, 111])] {
        for module in modules(&compute(&format!("{declarations} {helper}"), body)) {
            let output = gpu.buffer(&[0; 16]).unwrap();
            let element = |n: u32| storage(gpu.buffer(cast_slice(&[n, 10 * n, 100 * n])).unwrap(), 1, 2, n - 1);
            let bindings: Vec<_> = (1..=4).map(element).chain([storage(output, 0, 0, 0)]).collect();
            dispatch(&gpu, &module, &bindings, &[]);
            assert_eq!(words(&gpu, output), expected);
        }
    }
}

const EVERY_KIND: &str = "struct Item { float4 a; float4x4 m[2]; uint kind; };
    uniform SamplerState.Handle s; uniform Sampler2D.Handle pair; uniform Texture2D.Handle read;
    uniform RWTexture2D<uint>.Handle image; uniform Buffer<float>.Handle texels; uniform RWBuffer<float>.Handle more;
    uniform ConstantBuffer<Item>.Handle item; uniform ByteAddressBuffer.Handle bytes;
    uniform RaytracingAccelerationStructure.Handle scene;
    float corner<T : __BuiltinFloatingPointType>(Texture2D<vector<T, 4>> from) { return __realCast<float>(from[0].x); }";

const EVERY_USE: &str = "RayQuery<0> query; query.TraceRayInline(scene, 0, 255, {}); query.Proceed();
    uint count; bytes.GetDimensions(count); InterlockedAdd(image[int2(i)], count + item.kind);
    more[0] = read.SampleLevel(s, 0.5, 0).x + nonuniform(pair)->SampleLevel(0.5, 0).y + (*texels)[1] + item.m[i][1].z
        + bytes.Load<float4>(16).w + query.CommittedRayT() + corner(read) + float(s == s);";

#[test]
fn each_kind_has_the_binding_that_the_options_give_it() {
    if !installed(JUDGES) || !installed(&["glslang"]) {
        return;
    }
    let separate = "export T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> h)
        { return defaultGetDescriptorFromHandle(h, BindlessDescriptorOptions.None); }";
    for (options, expected) in [("", "012"), (separate, "01234567")] {
        let source = compute(&format!("{EVERY_KIND} {options}"), EVERY_USE);
        let text = disassembled(&source, &["-bindless-space-index", "9"]);
        let marks = operands(&text, "OpDecorate");
        let arrays = marks.iter().filter_map(|mark| mark.strip_suffix(" DescriptorSet 9"));
        let binding = |array| marks.iter().find_map(|mark| mark.strip_prefix(&format!("{array} Binding ")));
        let bindings: std::collections::BTreeSet<_> = arrays.filter_map(binding).collect();
        assert_eq!(String::from_iter(bindings), expected);
        glslang(&compile_text(&source, &["-target", "glsl"]), "comp");
    }
}

#[test]
fn heaps_need_no_bindings() {
    let source = compute(EVERY_KIND, EVERY_USE);
    if installed(JUDGES) {
        let cases: [(&[&str], _); 3] = [
            (&[], "ArrayStrideIdEXT"),
            (&["-spirv-resource-heap-stride", "96"], "ArrayStride 96"),
            (&["-spirv-unified-descriptor-heap-stride"], "UGreaterThan"),
        ];
        for (flags, expected) in cases {
            let text = disassembled(&source, &[HEAPS, flags].concat());
            assert!(text.contains(expected) && text.matches("DescriptorSet").count() == 1, "{text}");
        }
    }
    let text = compile_text(&source, &["-target", "hlsl"]);
    assert!(text.contains("SamplerDescriptorHeap[NonUniformResourceIndex("), "{text}");
}

#[test]
fn what_a_handle_cannot_reach_is_an_error() {
    let cases = [
        ("spirv", "uniform AppendStructuredBuffer<int>.Handle h;", "h.Append(1);", "two descriptors"),
        ("spirv", "struct S { Texture2D t; int n; }; uniform ConstantBuffer<S>.Handle h;", "b[0] = h.n;", "handles"),
        ("spirv", "", "SamplerState s = ResourceDescriptorHeap[0];", "expected `SamplerState`"),
        ("spirv", "__DynamicResource x, y;", "b[0] = (i > 1 ? x : y).as<ByteAddressBuffer>().Load(0);", "which"),
        ("hlsl", "__DynamicResource x;", "b[0] = x.as<ByteAddressBuffer>().Load(0);", "not available"),
        ("wgsl", "uniform ByteAddressBuffer.Handle h;", "b[0] = h.Load(0);", "cannot be followed"),
        ("cpp", "", "ByteAddressBuffer x = ResourceDescriptorHeap[0]; b[0] = x.Load(0);", "the resource itself"),
    ];
    let check = |&(target, declarations, body, words): &(_, _, _, &str)| {
        let error = compile_error(&compute(declarations, body), &["-target", target]);
        assert!(error.contains(words) && error.contains("shader.slang:2:"), "{error}");
    };
    check_each(&cases, |case| case.2.to_owned(), check);
}

#[test]
fn a_pointer_follows_the_layout_that_it_names() {
    let Some(gpu) = gpu().filter(|_| installed(JUDGES) && installed(&["glslang"])) else { return };
    let body = "if (i > 0) return;
        uint at = b[0] + 1;
        Item copy = items[at];
        let inner = &items[at].pairs[0];
        b[0] = copy.v.y; b[1] = uint(copy.m[1][0]); b[2] = inner[at].y; b[3] = uint((items + 1).m[at][at]);
        items[at].m[0] = 0; items.flag = true; items.pairs[at] = 0; InterlockedAdd(items.v.z, 1000);
        items[2] = *items;";
    // Each word starts as its own index. These give the words at which the fields start, and the words in an item.
    let layouts = [
        ("Std140DataLayout", [4, 8, 16, 24], 28, 4),
        ("Std430DataLayout", [4, 8, 12, 16], 20, 2),
        ("ScalarDataLayout", [1, 4, 8, 12], 13, 2),
    ];
    for (layout, [v, pairs, m, flag], size, step) in layouts {
        let declarations = format!(
            "struct Item {{ uint first; uint3 v; uint2 pairs[2]; column_major uint2x2 m; bool flag; }};
            [vk::push_constant] cbuffer Pushed {{ LayoutPtr<Item, {layout}> items; }}"
        );
        let mut expected: Vec<u32> = (0..96).collect();
        for (word, value) in [(size + m, 0), (size + m + step, 0), (flag, 1), (pairs + step, 0), (pairs + step + 1, 0)]
        {
            expected[word] = value;
        }
        expected[v + 2] += 1000;
        let in_pairs = [pairs, m].into_iter().flat_map(|at| [at, at + 1, at + step, at + step + 1]);
        for word in [0, v, v + 1, v + 2, flag].into_iter().chain(in_pairs) {
            expected[2 * size + word] = expected[word];
        }
        let modules = modules(&compute(&declarations, body));
        if layout != "ScalarDataLayout" {
            spirv_val(&modules[0], &[]);
        }
        for module in modules {
            let [output, items] = [vec![0; 4], (0..96u32).collect()].map(|it| gpu.buffer(cast_slice(&it)).unwrap());
            dispatch(&gpu, &module, &[storage(output, 0, 0, 0)], &gpu.address(items).to_le_bytes());
            let read = [v + 1, m + 1, pairs + step + 1, m + step + 1].map(|word| (size + word) as u32);
            assert_eq!((words(&gpu, output), words(&gpu, items)), (read.into(), expected.clone()), "{layout}");
        }
    }
}

#[test]
fn a_coherent_local_or_parameter_makes_its_heap_coherent() {
    if !installed(JUDGES) {
        return;
    }
    let take = "RWStructuredBuffer<uint> found = ResourceDescriptorHeap[b[0]];";
    let count = "void count(globallycoherent RWStructuredBuffer<uint> counts) { counts[0]++; }";
    for (source, marks) in [
        (compute("", &format!("globallycoherent {take} found[i]++;")), 1),
        (compute(count, &format!("{take} count(found);")), 1),
        (compute("", &format!("{take} found[i]++;")), 0),
    ] {
        assert_eq!(disassembled(&source, &[]).matches("%heap Coherent").count(), marks);
        assert_eq!(compile_text(&source, &["-target", "glsl"]).matches("coherent ").count(), marks);
        assert_eq!(compile_text(&source, &["-target", "hlsl"]).matches("  globallycoherent ").count(), marks);
    }
}

#[test]
fn a_module_with_heaps_can_be_listed() {
    let source = "uniform Texture2D.Handle image; uniform SamplerState.Handle sampler;
        [shader(\"fragment\")] float4 main() : SV_Target { return image.Sample(sampler, 0); }";
    assert!(compile_text(source, &[&["-target", "spirv-asm"], HEAPS].concat()).contains("OpUntypedVariableKHR"));
    assert!(!compile_error(source, &["-target", "wgsl"]).contains("options"));
}
