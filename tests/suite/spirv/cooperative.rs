//! The instructions of cooperative vectors and matrices. Few devices have them, so these are only validated.

use super::modules::JUDGES;
use crate::support::{check_each, compile, compile_error, installed, spirv_dis, spirv_val};

fn shader(code: &str) -> String {
    format!(
        "using namespace linalg;
        RWStructuredBuffer<float> data;
        RWByteAddressBuffer bytes;
        uniform float* pointer;
        groupshared float kept[256];
        typealias Of<T : ICoopElement> = CoopMat<T, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;
        static const let Rows = CoopMatMatrixLayout.RowMajor;
        static const let Halves = CoopVecComponentType.Float16;
        float decode(uint* block, uint which[2], uint inside[2]) {{ return float(*block); }}

        [numthreads(32, 1, 1)] void main()
        {{
            var m = Of<float>.Load<Rows>(pointer, 0, 16);
            var v = coopVecLoad<8, half>(bytes);
            float k = data[3];
            {code}
            m.Store<Rows>(data, 0, 16);
            v.store(bytes);
        }}"
    )
}

const PRODUCT: &str =
    "v = coopVecMatMul<half, 8>(v, Halves, bytes, 0, Halves, CoopVecMatrixLayout.RowMajor, false, 16);";

#[test]
fn each_operation_is_its_instruction() {
    if !installed(JUDGES) {
        return;
    }
    let cases = [
        ("OpFDiv", "Of<float> two[2] = { m, m * k }; for (int i = 0; i < k; i++) m = m / two[i & 1];"),
        ("OpUConvert", "m = Of<float>(Of<int>(Of<uint8_t>(m)));"),
        ("BFloat16KHR", "var narrow = Of<BFloat16>(m); narrow[1] = BFloat16(k); m = Of<float>(narrow);"),
        ("MakePointerAvailable", "m.StoreCoherent<Rows>(pointer, 0, 16); m.Store<Rows>(kept, 0, 16);"),
        ("MatrixPerElementOp", "m = m.MapElement((uint row, uint column, float x) => x * k + row);"),
        ("MatrixPerElementOp", "m = makeTuple(m, m).MapElement((uint row, uint column, float x, float y) => x * y);"),
        ("MatrixReduce", "m = m.ReduceRow<16>((float x, float y) => max(x, y));"),
        ("TransposeNV", "m.Transpose().Store<Rows>(bytes, 0, 16);"),
        ("TensorView", "TensorView<2, true, 1, 0> view; m = Of<float>.Load(bytes, 0, TensorLayout<2>(), view);"),
        ("DecodeFunc", "TensorLayout<2> tiles; m = Of<float>.Load(bytes, 0, tiles.Dimension(16, 16), decode);"),
        ("OpCooperativeVectorMatrixMulNV", PRODUCT),
        ("ReduceSumAccumulateNV", "coopVecReduceSumAccumulate(v, bytes, 64);"),
        (
            "OuterProductAccumulateNV",
            "coopVecOuterProductAccumulate(v, v, pointer, 0, 0, CoopVecMatrixLayout.TrainingOptimal, Halves);",
        ),
    ];
    check_each(
        &cases,
        |(word, _)| word.to_string(),
        |(word, code)| {
            let module = compile(&shader(code), &["-target", "spirv", "-capability", "spvCooperativeVectorNV"]);
            spirv_val(&module, &[]);
            assert!(spirv_dis(&module).contains(word));
        },
    );
}

#[test]
fn a_product_needs_the_extension_only_for_the_drivers_layouts() {
    if !installed(JUDGES) {
        return;
    }
    let is_native =
        |code: &str| spirv_dis(&compile(&shader(code), &["-target", "spirv"])).contains("cooperative_vector");
    assert!(!is_native(PRODUCT));
    assert!(is_native(&PRODUCT.replace("RowMajor", "InferencingOptimal")));
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let refused = |code, target| compile_error(&shader(code), &["-target", target]);
    assert!(refused("m = m.ReduceRow<16>((float x, float y) => x + k);", "spirv").contains("cannot capture"));
    assert!(refused("", "glsl").contains("cooperative matrices need the spirv target"));
    assert!(
        refused("k = spirv_asm { result : $$float = OpFNegate $k };", "glsl").contains("`spirv_asm` needs the spirv")
    );
}
