//! The `glyphcade` program: the library's games, with no plugin added.

fn main() -> std::process::ExitCode {
    glyphcade::run(|_app| {})
}
