//! Compiles and reflects a shader through the crate `shader-slang`, which knows nothing of Argot.

use std::ffi::CString;

use shader_slang::{CompileTarget, CompilerOptions, Downcast, GlobalSession, OptimizationLevel, ParameterCategory};
use shader_slang::{SessionDesc, Stage, TargetDesc, TypeKind};

fn main() {
    let global = GlobalSession::new().unwrap();
    assert!(global.build_tag_string().contains("argot"));

    let folder = CString::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders")).unwrap();
    let options = CompilerOptions::default().optimization(OptimizationLevel::High).matrix_layout_row(true);
    let targets = [TargetDesc::default().format(CompileTarget::Spirv).profile(global.find_profile("glsl_450"))];
    let folders = [folder.as_ptr()];
    let description = SessionDesc::default().targets(&targets).search_paths(&folders).options(&options);
    let session = global.create_session(&description).unwrap();

    let module = session.load_module("blocks.slang").unwrap();
    let entry = module.find_entry_point_by_name("main").unwrap();
    let parts = [module.downcast().clone(), entry.downcast().clone()];
    let program = session.create_composite_component_type(&parts).unwrap().link().unwrap();
    assert_eq!(program.entry_point_code(0, 0).unwrap().as_slice()[..4], 0x0723_0203_u32.to_le_bytes());

    let layout = program.layout(0).unwrap();
    let pair = layout.parameter_by_index(2).unwrap();
    assert_eq!((pair.binding_space(), pair.binding_index()), (5, 3));
    assert_eq!(pair.type_layout().kind(), TypeKind::ConstantBuffer);
    assert_eq!(pair.type_layout().element_type_layout().size(ParameterCategory::Uniform), 16);
    let entry = layout.entry_point_by_index(0).unwrap();
    assert_eq!((entry.stage(), entry.compute_thread_group_size()), (Stage::Compute, [4, 2, 1]));
    println!("shader-slang compiles and reflects through libslang");
}
