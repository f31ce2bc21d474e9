//! A module imports only from the floors below its own, as `docs/architecture.md` lists them.

use std::{fs, path::Path};

use crate::support::in_repository;

/// For each folder, its modules from the top floor down.
const FLOORS: [(&str, &[&str]); 4] = [
    ("", &["cli", "frontend storage games", "arcade"]),
    (
        "arcade",
        &[
            "session",
            "player",
            "registry",
            "screen",
            "grid random text refusal labels factory background clock",
        ],
    ),
    (
        "games/candy",
        &[
            "app",
            "commands options",
            "campaign",
            "daily built_in",
            "editor",
            "tools",
            "bots view mechanics",
            "rules",
            "level",
            "board",
        ],
    ),
    ("frontend", &["window console", "screens", "layout", "theme"]),
];

/// Every path in a `use` tree such as `a::{b, c::d}`.
fn paths(tree: &str) -> Vec<String> {
    let (mut found, mut stems, mut path) = (Vec::new(), vec![String::new()], String::new());
    for character in tree.chars().filter(|character| !character.is_whitespace()).chain([',']) {
        match character {
            '{' => stems.push(stems.last().unwrap().clone() + &std::mem::take(&mut path)),
            ',' | '}' => {
                found.push(stems.last().unwrap().clone() + &std::mem::take(&mut path));
                stems.truncate(stems.len() - usize::from(character == '}'));
            }
            _ => path.push(character),
        }
    }
    found
}

fn floor_of(path: &str, folder: &str, floors: &[&str]) -> Option<usize> {
    let module = path.strip_prefix(folder)?.trim_start_matches('/').split('/').next()?;
    floors.iter().position(|floor| floor.split(' ').any(|name| name == module))
}

fn check(module: &str, source: &str, faults: &mut Vec<String>) {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    for tree in code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
        for path in paths(tree) {
            let mut target: Vec<&str> = module.split('/').collect();
            match path.split("::").next() {
                Some("crate") => target.clear(),
                Some("super") => {}
                _ => continue,
            }
            for part in path.split("::").filter(|part| *part != "crate") {
                if part == "super" { _ = target.pop() } else { target.push(part) }
            }
            let target = target.join("/");
            let mut is_wrong = target.starts_with("prelude");
            for (folder, floors) in FLOORS {
                if let (Some(own), Some(other)) =
                    (floor_of(module, folder, floors), floor_of(&target, folder, floors))
                {
                    is_wrong |= other < own;
                }
            }
            faults.extend(is_wrong.then(|| format!("{module} imports {target}")));
        }
    }
}

fn check_folder(folder: &Path, module: &str, faults: &mut Vec<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = format!("{module}/{name}");
        let inner = inner.trim_start_matches('/').trim_end_matches("/mod");
        match fs::read_to_string(&path) {
            Ok(source) => check(inner, &source, faults),
            Err(_) => check_folder(&path, inner, faults),
        }
    }
}

#[test]
fn imports_run_one_way() {
    let mut faults = Vec::new();
    check_folder(&in_repository("src"), "", &mut faults);
    assert_eq!(faults, [""; 0]);
    check("arcade/screen/line", "\nuse crate::arcade::{grid::Cell, session::Mode};", &mut faults);
    assert_eq!(faults, ["arcade/screen/line imports arcade/session/Mode"]);
}
