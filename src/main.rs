//! The `argotc` command.

fn main() -> std::process::ExitCode {
    argotc::cli::main()
}
