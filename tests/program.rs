//! The `rookroll` program, built for the tests.

fn main() -> std::process::ExitCode {
    rookroll::main()
}
