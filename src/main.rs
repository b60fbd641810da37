//! The `nimsum` program.

fn main() -> std::process::ExitCode {
    nimsum::run()
}
