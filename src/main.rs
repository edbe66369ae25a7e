//! The `banyan` program.

fn main() -> std::process::ExitCode {
    banyan::internals::main()
}
