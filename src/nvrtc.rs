//! Builds CUDA into PTX with the NVRTC that the user has. It is loaded only when asked for.

use crate::target::Target;

#[cfg(not(feature = "run"))]
pub fn ptx_of(_: &str, _: &Target) -> Result<String, String> {
    Err("PTX needs argotc's `run` feature; use `-target cuda`, and build that with NVRTC or nvcc".into())
}

#[cfg(feature = "run")]
pub fn ptx_of(cuda: &str, target: &Target) -> Result<String, String> {
    use std::ffi::{CString, c_char, c_int, c_void};
    use std::ptr::null;

    type Program = *mut c_void;
    type Create = unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, Texts, Texts) -> c_int;
    type Texts = *const *const c_char;

    /// By name, so that the system's search path decides which copy it is.
    const NAMES: &str = "libnvrtc.so libnvrtc.so.13 libnvrtc.so.12 nvrtc64_130_0.dll nvrtc64_120_0.dll";
    // Wave operations need 7.0, and the latest NVRTC starts at 7.5.
    let asked = [("cuda_sm_9_0", 90), ("cuda_sm_8_9", 89), ("cuda_sm_8_0", 80)];
    let version = asked.into_iter().find(|(name, _)| target.has_capability(name)).map_or(75, |(_, version)| version);
    let texts = [format!("-arch=compute_{version}"), "-std=c++17".into(), "-w".into(), cuda.into()].map(CString::new);
    let [Ok(arch), Ok(standard), Ok(quiet), Ok(source)] = texts else {
        return Err("the CUDA holds a zero byte".into());
    };

    // SAFETY: these are NVRTC's documented signatures, and each text is given the room that NVRTC asks for.
    let build = |library: &libloading::Library| unsafe {
        let (mut program, mut size) = (std::ptr::null_mut(), 0);
        library.get::<Create>(b"nvrtcCreateProgram")?(
            &mut program,
            source.as_ptr(),
            c"shader.cu".as_ptr(),
            0,
            null(),
            null(),
        );
        let compile = library.get::<unsafe extern "C" fn(Program, c_int, Texts) -> c_int>(b"nvrtcCompileProgram")?;
        let is_built = compile(program, 3, [arch.as_ptr(), standard.as_ptr(), quiet.as_ptr()].as_ptr()) == 0;
        let getter = if is_built { "nvrtcGetPTX" } else { "nvrtcGetProgramLog" };
        library.get::<unsafe extern "C" fn(Program, *mut usize) -> c_int>(format!("{getter}Size").as_bytes())?(
            program, &mut size,
        );
        let mut text = vec![0u8; size];
        library.get::<unsafe extern "C" fn(Program, *mut u8) -> c_int>(getter.as_bytes())?(program, text.as_mut_ptr());
        library.get::<unsafe extern "C" fn(*mut Program) -> c_int>(b"nvrtcDestroyProgram")?(&mut program);
        let text = String::from_utf8_lossy(&text).trim_end_matches('\0').to_owned();
        Ok::<_, libloading::Error>(if is_built { Ok(text) } else { Err(format!("NVRTC refuses the CUDA:\n{text}")) })
    };
    // SAFETY: NVRTC runs nothing of note as it is loaded.
    let library = NAMES.split(' ').find_map(|name| unsafe { libloading::Library::new(name) }.ok());
    let missing = "cannot find NVRTC; install the CUDA toolkit, and put its libraries on the system's search path";
    build(&library.ok_or(missing)?).map_err(|error| format!("cannot use NVRTC: {error}"))?
}
