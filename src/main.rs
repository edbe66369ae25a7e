//! The `banyan` program.

#[global_allocator]
static ALLOCATOR: banyan::internals::Allocator = banyan::internals::Allocator;

fn main() -> std::process::ExitCode {
    banyan::internals::main()
}
