//! A folder of `src/` imports only from those before it, and only the last one prints.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 10] = [
    "platform", "chess", "notation", "eval", "lookup", "search", "engine", "review", "train",
    "frontend",
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Each Rust file below a path with its code, less comments and unit tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return entries(path).flat_map(|entry| sources(&entry)).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    vec![(path.to_owned(), code.join("\n"))]
}

/// What follows each `crate::`. A re-export or a brace would hide the folder, and shows as itself.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    let ends_name = |letter: char| !letter.is_alphanumeric() && !"_{".contains(letter);
    code.split("crate::").skip(1).filter_map(move |rest| rest.split(ends_name).next())
}

#[test]
fn every_folder_is_a_layer() {
    for folder in entries(&source_folder()).filter(|path| path.is_dir()) {
        assert!(LAYERS.iter().any(|layer| folder.ends_with(layer)), "{}", folder.display());
    }
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let mut checked = 0;
    for (index, layer) in LAYERS.into_iter().enumerate() {
        for (path, code) in sources(&source_folder().join(layer)) {
            for name in imports(&code) {
                assert!(LAYERS[..=index].contains(&name), "{} uses crate::{name}", path.display());
                checked += 1;
            }
            for later in &LAYERS[index + 1..] {
                let climbs = code.contains(&format!("super::super::{later}::"));
                assert!(!climbs, "{} uses {later}", path.display());
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn only_the_front_end_prints() {
    for layer in LAYERS.into_iter().filter(|&layer| layer != "frontend") {
        for (path, code) in sources(&source_folder().join(layer)) {
            for word in ["print!", "println!", "dbg!", "io::stdout", "io::stderr"] {
                assert!(!code.contains(word), "{} uses {word}", path.display());
            }
        }
    }
}
