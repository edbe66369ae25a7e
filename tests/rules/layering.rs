//! A folder of `src/` imports only from those before it, and only the last one prints. Inside
//! a folder, no two modules need each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 14] = [
    "platform", "chess", "notation", "saving", "eval", "lookup", "search", "level", "engine",
    "review", "play", "store", "train", "frontend",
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

/// A module or an item, by its names from the crate's root.
type Name = Vec<String>;

/// The paths in a piece of code, with their braces multiplied out.
fn paths(code: &str) -> Vec<String> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut found, mut prefixes, mut path) = (Vec::new(), Vec::<String>::new(), String::new());
    for letter in code.chars() {
        if is_in_name(letter) || letter == ':' {
            path.push(letter);
            continue;
        }
        let whole = prefixes.concat() + &path;
        match letter {
            '{' if path.ends_with("::") => prefixes.push(path.clone()),
            _ if !path.is_empty() && whole.contains("::") => found.push(whole),
            _ => {}
        }
        if letter == '}' {
            prefixes.pop();
        }
        path.clear();
    }
    found
}

/// The names that each module uses, from its file's path and code.
fn uses(files: impl Iterator<Item = (String, String)>) -> BTreeMap<Name, Vec<Name>> {
    let absolute = |module: &Name, path: String| {
        let mut name = module.clone();
        for part in path.split("::") {
            match part {
                "crate" => name.clear(),
                "super" => _ = name.pop(),
                "self" => {}
                _ => name.push(part.into()),
            }
        }
        name
    };
    let module = |(file, code): (String, String)| {
        let parts = file.trim_end_matches(".rs").split(['/', '\\']).filter(|&part| part != "mod");
        let module: Name = parts.map(String::from).collect();
        let names = paths(&code).into_iter().map(|path| absolute(&module, path)).collect();
        (module, names)
    };
    files.map(module).collect()
}

/// The module that defines a name, which a folder may only have re-exported.
fn home(name: &[String], uses: &BTreeMap<Name, Vec<Name>>) -> Name {
    let depth = (0..=name.len()).rfind(|&depth| uses.contains_key(&name[..depth])).unwrap_or(0);
    let (module, rest) = name.split_at(depth);
    let is_source = |other: &&Name| {
        other.last() == rest.first()
            && other.starts_with(module)
            && other.get(..=depth).is_some_and(|child| uses.contains_key(child))
    };
    let source = uses.get(module).into_iter().flatten().find(is_source);
    source.map_or(module.to_vec(), |source| home(source, uses))
}

/// The imports between siblings that lie on a cycle. A module and its own folder are one unit.
fn cycles(uses: &BTreeMap<Name, Vec<Name>>) -> BTreeSet<(String, String)> {
    let mut edges = BTreeSet::new();
    for (from, names) in uses {
        for to in names.iter().map(|name| home(name, uses)) {
            if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                edges.insert((from[..=fork].join("/"), to[..=fork].join("/")));
            }
        }
    }
    loop {
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| targets.contains(from) && sources.contains(to));
        if edges.len() == before {
            return edges;
        }
    }
}

#[test]
fn no_modules_of_a_folder_need_each_other() {
    let root = source_folder();
    let relative = |path: PathBuf| path.strip_prefix(&root).unwrap().display().to_string();
    let files = sources(&root).into_iter().map(|(path, code)| (relative(path), code));
    let cycles = cycles(&uses(files));
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn a_cycle_is_found_however_it_is_spelt() {
    for (code, is_cycle) in [
        ("use super::one::One;", true),
        ("use crate::top::{Shared, one::{self, One}};", true),
        ("fn f() { super::one::g(); }", true),
        ("use super::One;", true),
        ("use super::Shared;", false),
    ] {
        let files = [
            ("top/mod.rs", "pub use one::One; pub struct Shared;"),
            ("top/one.rs", "use super::two::inner::Two;"),
            ("top/two/mod.rs", code),
            ("top/two/inner.rs", ""),
        ];
        let files = files.into_iter().map(|(file, code)| (file.into(), code.into()));
        assert_eq!(cycles(&uses(files)).len(), if is_cycle { 2 } else { 0 }, "{code}");
    }
}
