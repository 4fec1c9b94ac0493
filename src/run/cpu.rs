//! Builds a kernel's C++ with the system's compiler, loads it and calls it on every core.

use std::ffi::c_void;
use std::path::Path;
use std::process::Command;

use super::arguments::{Argument, Content, scope_blocks, write_handles};
use super::{Kernel, Result};
use crate::emit::cpp::exported_name;

/// `NAME_Parallel`: the first and the end group, the entry point's parameters, the global ones, and a thread count.
type Parallel = unsafe extern "C" fn(*const [[u32; 3]; 2], *mut c_void, *mut c_void, u32);

const ALL_CORES: u32 = 0;
const ALIGNMENT: usize = 16;
/// Of the struct that describes a texture, whose texels are put right after it.
const TEXTURE_HEADER: usize = 40;

pub fn run(kernel: Kernel, arguments: &mut [Argument], groups: [u32; 3]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let library = folder.path().join(libloading::library_filename("kernel"));
    build(kernel.code, &folder.path().join("kernel.cpp"), &library)?;

    let mut memory = Memory::new(arguments);
    let [globals, entry] = scope_blocks(arguments).map(|block| memory.address(block));
    let name = exported_name(kernel.entry);
    // SAFETY: the library is our own output, which keeps inside the resources that `memory` describes to it.
    unsafe {
        let library = libloading::Library::new(&library)?;
        library.get::<Parallel>(format!("{name}_Parallel").as_bytes())?(&[[0; 3], groups], entry, globals, ALL_CORES);
    }
    for (argument, &start) in arguments.iter_mut().zip(&memory.starts).filter(|(argument, _)| argument.is_writable) {
        let (start, size) = (start + header(argument).len(), argument.bytes.len());
        argument.bytes.copy_from_slice(&memory.bytes[start..start + size]);
    }
    Ok(())
}

/// `CXX` is a command as a shell would split it, so it may hold a wrapper before the compiler and flags after it.
fn build(code: &[u8], source: &Path, library: &Path) -> Result<()> {
    std::fs::write(source, code)?;
    let chosen = std::env::var("CXX").unwrap_or_default().replace(std::path::MAIN_SEPARATOR, "/");
    let words = shlex::split(&chosen).ok_or("CXX has a quote that is not closed")?;
    let compiler = words.first().map_or("c++", String::as_str);
    let defaults = [("-std=", "-std=c++17"), ("-O", "-O2")].into_iter();
    let defaults = defaults.filter(|(flag, _)| !words.iter().any(|word| word.starts_with(flag)));
    let mut command = Command::new(compiler);
    command.args(words.iter().skip(1)).args(defaults.map(|(_, default)| default));
    command.args(["-shared", "-fPIC", "-pthread"]).arg(source).arg("-o").arg(library);
    let output =
        command.output().map_err(|error| format!("cannot start `{compiler}`: {error}; set CXX to a C++ compiler"))?;
    if !output.status.success() {
        return Err(format!("`{compiler}` failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(())
}

/// All the arguments in one allocation, each with its handle filled in.
struct Memory {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Memory {
    fn new(arguments: &mut [Argument]) -> Self {
        let size = |argument: &Argument| (header(argument).len() + argument.bytes.len()).next_multiple_of(ALIGNMENT);
        let mut bytes = vec![0u8; ALIGNMENT + arguments.iter().map(size).sum::<usize>()];
        let (base, mut end) = (bytes.as_mut_ptr().expose_provenance(), bytes.as_ptr().align_offset(ALIGNMENT));
        let place = |argument| {
            let start = end;
            end += size(argument);
            start
        };
        let starts: Vec<_> = arguments.iter().map(place).collect();
        write_handles(arguments, &Vec::from_iter(starts.iter().map(|start| base + start)));
        for (argument, &start) in arguments.iter().zip(&starts) {
            let mut header = header(argument);
            if let Content::Texture(_) = argument.content {
                header[..size_of::<usize>()].copy_from_slice(&(base + start + TEXTURE_HEADER).to_ne_bytes());
            }
            bytes[start..][..header.len()].copy_from_slice(&header);
            bytes[start + header.len()..][..argument.bytes.len()].copy_from_slice(&argument.bytes);
        }
        Memory { bytes, starts }
    }

    fn address(&mut self, argument: usize) -> *mut c_void {
        self.bytes.as_mut_ptr().wrapping_add(self.starts[argument]).cast()
    }
}

/// The runtime's struct for a texture, with room for the address of its texels, or for a sampler.
fn header(argument: &Argument) -> Vec<u8> {
    let fields = match &argument.content {
        Content::Texture(texture) => {
            let (shape, [width, height, depth]) = (texture.shape, texture.shape.extent);
            vec![0, 0, shape.format.as_raw() as u32, width, height, depth, shape.layers, shape.levels, 1, 0]
        }
        // The comparison, the range of levels and the border colour are all zero.
        Content::Sampler(sampler) => {
            [&[sampler.filter.as_raw() as u32; 3][..], &[sampler.address.as_raw() as u32; 3], &[0; 8]].concat()
        }
        _ => Vec::new(),
    };
    fields.iter().flat_map(|word| word.to_ne_bytes()).collect()
}
