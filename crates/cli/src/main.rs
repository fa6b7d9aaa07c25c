//! The `rookroll` program.

fn main() -> std::process::ExitCode {
    rookroll::main()
}
