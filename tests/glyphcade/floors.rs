//! A module imports only from the floors below its own, as `docs/architecture.md` lists them.

use std::{collections::BTreeMap, fs, path::Path};

use crate::support::{assert_has, in_repository};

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
            "number random labels factory background clock",
            "refusal grid",
            "text",
        ],
    ),
    (
        "games/candy",
        &[
            "app",
            "commands options",
            "campaign records",
            "daily built_in help",
            "editor",
            "tools",
            "tour",
            "bots view mechanics",
            "rules",
            "level",
            "board",
        ],
    ),
    ("frontend/window", &["standalone headless devices", "screens", "input", "widgets", "state"]),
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
    // A trailing comma leaves a stem with nothing after it.
    found.retain(|path| !path.is_empty() && !path.ends_with("::"));
    found
}

fn floor_of(path: &str, folder: &str, floors: &[&str]) -> Option<usize> {
    let module = path.strip_prefix(folder)?.trim_start_matches('/').split('/').next()?;
    floors.iter().position(|floor| floor.split(' ').any(|name| name == module))
}

/// Each file's module, such as `arcade/grid`, with the paths that it imports from the crate.
type Imports = BTreeMap<String, Vec<String>>;

fn imports_of(module: &str, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.replace("pub(crate) use ", "use ").replace("pub use ", "use ");
    let mut targets = Vec::new();
    for tree in code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
        for path in paths(tree) {
            let mut target: Vec<&str> = module.split('/').collect();
            match path.split("::").next() {
                Some("crate") => target.clear(),
                Some("super") => {}
                _ => continue,
            }
            for part in path.split("::").filter(|part| *part != "crate") {
                if part == "super" {
                    target.pop();
                } else {
                    target.push(part);
                }
            }
            targets.push(target.join("/"));
        }
    }
    targets
}

fn read_folder(folder: &Path, module: &str, imports: &mut Imports) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = format!("{module}/{name}");
        let inner = inner.trim_start_matches('/').trim_end_matches("/mod");
        if path.is_dir() {
            read_folder(&path, inner, imports);
        } else if let Ok(source) = fs::read_to_string(&path) {
            imports.insert(inner.to_owned(), imports_of(inner, &source));
        }
    }
}

fn all_imports() -> Imports {
    let mut imports = Imports::new();
    read_folder(&in_repository("src"), "", &mut imports);
    imports
}

/// The crate as it would be with one more line in a module.
fn imports_with(module: &str, line: &str) -> Imports {
    let mut imports = all_imports();
    imports.get_mut(module).unwrap().extend(imports_of(module, &format!("\n{line}")));
    imports
}

fn faults(imports: &Imports, is_wrong: fn(&str, &str) -> bool) -> Vec<String> {
    let mut faults = Vec::new();
    for (module, targets) in imports {
        for target in targets.iter().filter(|target| is_wrong(module, target)) {
            faults.push(format!("{module} imports {target}"));
        }
    }
    faults
}

fn goes_up(module: &str, target: &str) -> bool {
    let is_above = |(folder, floors): &(&str, &[&str])| {
        let both = floor_of(module, folder, floors).zip(floor_of(target, folder, floors));
        both.is_some_and(|(own, other)| other < own)
    };
    target.starts_with("prelude") || FLOORS.iter().any(is_above)
}

fn goes_to_another_screen(module: &str, target: &str) -> bool {
    fn screen_of(path: &str) -> Option<&str> {
        path.strip_prefix("frontend/window/screens/")?.split('/').next()
    }
    screen_of(module).zip(screen_of(target)).is_some_and(|(own, other)| own != other)
}

fn parent_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The files of `frontend` that this one needs: those it imports from, and those it declares.
fn needs<'a>(imports: &'a Imports, module: &str) -> Vec<&'a str> {
    let mut files: Vec<&str> =
        imports.keys().map(String::as_str).filter(|file| parent_of(file) == module).collect();
    for target in imports[module].iter().filter(|target| target.starts_with("frontend/")) {
        let mut file = target.as_str();
        while !imports.contains_key(file) {
            file = parent_of(file);
        }
        files.push(file);
    }
    files
}

/// Follows every import from the last file of `way`, and returns the first way that comes back.
fn circle<'a>(imports: &'a Imports, way: &[&'a str], seen: &mut Vec<&'a str>) -> Option<String> {
    for next in needs(imports, way.last()?) {
        let longer = [way, &[next]].concat();
        if let Some(start) = way.iter().position(|file| *file == next) {
            return Some(longer[start..].join(" > "));
        }
        if !seen.contains(&next) {
            seen.push(next);
            if let Some(found) = circle(imports, &longer, seen) {
                return Some(found);
            }
        }
    }
    None
}

#[test]
fn imports_run_one_way() {
    assert_eq!(faults(&all_imports(), goes_up), [""; 0]);
    let wrong =
        imports_with("arcade/screen/line", "use crate::arcade::{grid::Cell, session::Mode};");
    assert_eq!(faults(&wrong, goes_up), ["arcade/screen/line imports arcade/session/Mode"]);
}

#[test]
fn no_screen_imports_another() {
    assert_eq!(faults(&all_imports(), goes_to_another_screen), [""; 0]);
    let wrong = imports_with("frontend/window/screens/help", "use super::game::plugin;");
    assert_eq!(faults(&wrong, goes_to_another_screen).len(), 1);
}

#[test]
fn the_front_ends_have_no_circle_of_imports() {
    assert_eq!(circle(&all_imports(), &["frontend"], &mut Vec::new()), None);
    let wrong = imports_with("frontend/window/state/font", "use super::style::Style;");
    let found = circle(&wrong, &["frontend"], &mut Vec::new()).unwrap();
    assert_has(found, &["state/font > ", "state/style > "]);
}
