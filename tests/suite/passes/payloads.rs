//! Legalisation of what ray-tracing stages share.

use crate::support::{compile, compile_text, glslang, installed, spirv_val};

#[test]
fn an_empty_payload_can_still_be_named() {
    let source = "struct Empty {}; RaytracingAccelerationStructure scene;
        [shader(\"raygeneration\")] void main() {
            Empty payload; RayDesc ray = {}; TraceRay(scene, 0, 255, 0, 0, 0, ray, payload); CallShader(0, payload);
        }";
    if installed(&["glslang", "spirv-val"]) {
        glslang(&compile_text(source, &["-target", "glsl"]), "rgen");
        spirv_val(&compile(source, &["-target", "spirv"]), &[]);
    }
}
