//! Chooses what to embed: the network, which OpenBench names through `BANYAN_NETWORK`, and the
//! app's files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=BANYAN_NETWORK");
    let chosen = env::var("BANYAN_NETWORK").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=BANYAN_NETWORK={}", chosen.as_deref().unwrap_or("banyan.nnue"));

    if let Some(output) = env::var_os("CARGO_FEATURE_GUI").and(env::var_os("OUT_DIR")) {
        let mut entries = Vec::new();
        for folder in ["web", "gui/page"] {
            println!("cargo::rerun-if-changed=src/frontend/{folder}");
            list(folder, &mut entries)?;
        }
        entries.sort();
        fs::write(PathBuf::from(output).join("files.rs"), format!("&[{}]", entries.concat()))?;
    }
    Ok(())
}

/// Adds the name and the contents of each file for a browser below a folder of `src/frontend`.
fn list(folder: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in Path::new("src/frontend").join(folder).read_dir()? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&name, entries)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|ending| name.ends_with(ending)) {
            let path =
                format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/src/frontend/", {name:?})"#);
            entries.push(format!("({name:?}, include_str!({path})),\n"));
        }
    }
    Ok(())
}
