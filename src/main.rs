//! The `argotc` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Clearing a huge page takes a fifth of a small shader's time, so the command starts without them and turns them on
/// for large sources. Rust's runtime allocates before `main`, which leaves this to the C runtime's table of start-up
/// functions.
#[cfg(target_os = "linux")]
#[used]
#[unsafe(link_section = ".init_array")]
static START_WITH_SMALL_PAGES: extern "C" fn() = {
    extern "C" fn start() {
        // A refusal costs only time and memory.
        _ = rustix::thread::disable_transparent_huge_pages(true);
    }
    start
};

fn main() -> std::process::ExitCode {
    argotc::cli::main()
}
