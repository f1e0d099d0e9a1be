//! Imports point one way: up the table of modules in `docs/architecture.md`.

use std::path::{Path, PathBuf};

/// The product's source files at or under `path`.
fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_module_imports_only_those_above_it() {
    let rows = include_str!("../docs/architecture.md").lines();
    let modules: Vec<&str> = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(modules.last(), Some(&"cli"));
    for (place, module) in modules.iter().enumerate() {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for below in &modules[place + 1..] {
                assert!(!product.contains(&format!("crate::{below}")), "{} imports {below}", file.display());
            }
        }
    }
}
