//! The `editor` binary.

fn main() -> std::process::ExitCode {
    doppelforge::cli::run()
}
