//! Runs a kernel through NVRTC and CUDA's driver, both of which are loaded only now.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use libloading::Library;

use super::arguments::{Argument, Content, scope_blocks, write_handles};
use super::{Kernel, Result};
use crate::emit::cuda::{PARAMETERS, kernel_symbol};

type Handle = *mut c_void;

/// The keys of `cuLaunchKernel`'s `extra`, which takes the arguments as one block of bytes.
const BYTES: usize = 1;
const BYTE_COUNT: usize = 2;

/// Calls a function of the driver. Each argument is given with its C type.
macro_rules! call {
    ($driver:expr, $name:literal $(, $value:expr => $ty:ty)*) => {{
        // SAFETY: these are the driver's documented signatures, and each pointer is to as many bytes as it is told of.
        let status = unsafe {
            $driver.get::<unsafe extern "system" fn($($ty),*) -> c_int>($name.as_bytes())?($($value),*)
        };
        if status != 0 {
            return Err(format!("CUDA's `{}` failed with error {status}", $name).into());
        }
    }};
}

pub fn run(kernel: Kernel, arguments: &mut [Argument], groups: [u32; 3]) -> Result<()> {
    let is_texture = |argument: &&Argument| matches!(argument.content, Content::Texture(_));
    if let Some(texture) = arguments.iter().find(is_texture) {
        return Err(format!("`{}` is a texture, which `argotc run` cannot supply on CUDA", texture.name).into());
    }
    let ptx = CString::new(crate::nvrtc::ptx_of(&String::from_utf8_lossy(kernel.code), kernel.target)?)?;
    // SAFETY: the driver runs nothing of note as it is loaded.
    let driver = unsafe { Library::new(if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" }) }
        .map_err(|error| format!("cannot load NVIDIA's driver: {error}"))?;
    let mut context = null_mut();
    call!(driver, "cuInit", 0 => u32);
    call!(driver, "cuCtxCreate_v2", &mut context => *mut Handle, 0 => u32, 0 => c_int);
    let outcome = run_in_context(&driver, kernel, &ptx, arguments, groups);
    // That frees all that was made in it.
    call!(driver, "cuCtxDestroy_v2", context => Handle);
    outcome
}

fn run_in_context(
    driver: &Library,
    kernel: Kernel,
    ptx: &CString,
    arguments: &mut [Argument],
    groups: [u32; 3],
) -> Result<()> {
    let (mut module, mut function, name) = (null_mut(), null_mut(), CString::new(kernel_symbol(kernel.entry))?);
    call!(driver, "cuModuleLoadData", &mut module => *mut Handle, ptx.as_ptr() => *const c_char);
    call!(driver, "cuModuleGetFunction", &mut function => *mut Handle, module => Handle,
        name.as_ptr() => *const c_char);

    let mut addresses = vec![0; arguments.len()];
    for (argument, address) in arguments.iter().zip(&mut addresses) {
        call!(driver, "cuMemAlloc_v2", address => *mut usize, argument.bytes.len().max(1) => usize);
    }
    write_handles(arguments, &addresses);
    let [globals, own] = scope_blocks(arguments);
    let mut sizes = Vec::from_iter(arguments.iter().map(|argument| argument.bytes.len()));
    if sizes[globals] > 0 {
        let (name, mut size) = (CString::new(PARAMETERS)?, 0);
        call!(driver, "cuModuleGetGlobal_v2", &mut addresses[globals] => *mut usize, &mut size => *mut usize,
            module => Handle, name.as_ptr() => *const c_char);
        sizes[globals] = size.min(sizes[globals]);
    }
    for ((argument, &address), &size) in arguments.iter().zip(&addresses).zip(&sizes) {
        call!(driver, "cuMemcpyHtoD_v2", address => usize, argument.bytes.as_ptr() => *const u8, size => usize);
    }

    let size = sizes[own];
    let extra = [
        BYTES,
        arguments[own].bytes.as_ptr().expose_provenance(),
        BYTE_COUNT,
        (&raw const size).expose_provenance(),
        0,
    ];
    let ([x, y, z], [width, height, depth]) = (groups, kernel.group_size);
    call!(driver, "cuLaunchKernel", function => Handle, x => u32, y => u32, z => u32, width => u32, height => u32,
        depth => u32, 0 => u32, null_mut() => Handle, null() => *const Handle,
        if size == 0 { null() } else { extra.as_ptr() } => *const usize);
    call!(driver, "cuCtxSynchronize");
    for (argument, &address) in arguments.iter_mut().zip(&addresses).filter(|(argument, _)| argument.is_writable) {
        call!(driver, "cuMemcpyDtoH_v2", argument.bytes.as_mut_ptr() => *mut u8, address => usize,
            argument.bytes.len() => usize);
    }
    Ok(())
}
