//! Checks the rules on imports. A module imports only those above it in the table in `docs/architecture.md`, no files
//! import each other in a circle, and a rule system is named only by its own two modules.

#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

/// The product's source files at or under `path`.
fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") => Vec::new(),
        Ok(entries) => entries.flatten().flat_map(|entry| sources(&entry.path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// A file's text, without its tests.
fn product_code(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

#[test]
fn each_module_imports_only_those_above_it() {
    let rows = include_str!("../docs/architecture.md").lines();
    let modules: Vec<&str> = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(modules.last(), Some(&"cli"));
    for (place, module) in modules.iter().enumerate() {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
            let product = product_code(&file);
            for below in &modules[place + 1..] {
                assert!(!product.contains(&format!("crate::{below}")), "{} imports {below}", file.display());
            }
        }
    }
}

/// Each module in a folder, with the other modules in that folder that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Every path in a file's product code, with `use` trees flattened.
fn paths_in(file: &Path) -> Vec<Vec<String>> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"//.*|\br"[^"]*"|"(?s:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|::|\w+|\S"#).unwrap());
    let text = product_code(file);
    let mut tokens = TOKEN.find_iter(&text).map(|token| token.as_str()).filter(|token| !token.starts_with("//"));
    let mut paths = Vec::new();
    let mut path = Vec::<String>::new();
    // `groups` holds the prefix of each `::{` that is open.
    let mut groups = Vec::new();
    while let Some(token) = tokens.next() {
        if token == "::" {
            match tokens.next() {
                Some("{") => groups.push(path.clone()),
                segment => path.extend(segment.map(String::from)),
            }
            continue;
        }
        if path.len() > 1 {
            paths.push(path);
        }
        if token == "}" {
            groups.pop();
        }
        path = groups.last().cloned().unwrap_or_default();
        if token.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            path.push(token.into());
        }
    }
    paths
}

/// The module that a file or a folder is, as a path from `crate`.
fn module_of(path: &Path) -> Vec<String> {
    let path = path.with_extension("");
    let names = path.iter().skip(1).map(|name| name.to_string_lossy().into_owned());
    ["crate".into()].into_iter().chain(names.filter(|name| name != "mod" && name != "lib")).collect()
}

/// `path`, as written in `module`, made absolute.
fn absolute(module: &[String], path: &[String]) -> Vec<String> {
    let mut full = if path[0] == "crate" { Vec::new() } else { module.to_vec() };
    for segment in path {
        match segment.as_str() {
            "super" => {
                full.pop();
            }
            "self" => {}
            _ => full.push(segment.clone()),
        }
    }
    full
}

fn imports_within(folder: &Path) -> Imports {
    let parent = module_of(folder);
    // This gives the paths in a file that lead into this folder, each without the path of the folder itself.
    let inward = |file: &Path| -> Vec<Vec<String>> {
        let paths = paths_in(file).into_iter().map(|path| absolute(&module_of(file), &path));
        paths
            .filter_map(|path| Some(path.strip_prefix(&parent[..])?.to_vec()))
            .filter(|path| !path.is_empty())
            .collect()
    };
    let sibling = |file: &Path| module_of(file).get(parent.len()).cloned();
    let (children, mod_files): (Vec<_>, Vec<_>) = sources(folder).into_iter().partition(|file| sibling(file).is_some());
    // A name in the folder is a sibling, or something that `mod.rs` imports from one.
    let mut owners: BTreeMap<_, _> =
        children.iter().filter_map(|file| sibling(file)).map(|name| (name.clone(), name)).collect();
    for path in mod_files.iter().flat_map(|file| inward(file)) {
        if owners.get(&path[0]) == Some(&path[0]) {
            owners.entry(path[path.len() - 1].clone()).or_insert(path[0].clone());
        }
    }
    let mut imports = Imports::new();
    for file in &children {
        let from = sibling(file).unwrap();
        let others = inward(file).into_iter().filter_map(|path| owners.get(&path[0]).cloned()).filter(|to| *to != from);
        imports.entry(from.clone()).or_default().extend(others);
    }
    imports
}

/// One circle of imports, if there is any.
fn circle(mut imports: Imports) -> Option<Vec<String>> {
    // Remove the modules that import none of those remaining. Any walk through the rest must then come to a circle.
    while let Some(end) = imports.keys().find(|name| imports[*name].iter().all(|to| !imports.contains_key(to))) {
        imports.remove(&end.clone());
    }
    let mut walk = vec![imports.keys().next()?.clone()];
    loop {
        let next = imports[walk.last()?].iter().find(|to| imports.contains_key(*to))?;
        let seen = walk.iter().position(|name| name == next);
        walk.push(next.clone());
        if let Some(start) = seen {
            return Some(walk.split_off(start));
        }
    }
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let files = sources(Path::new("src")).into_iter();
    let folders: BTreeSet<PathBuf> = files.map(|file| file.parent().unwrap().into()).collect();
    let describe =
        |folder: &PathBuf| Some(format!("{}: {}", folder.display(), circle(imports_within(folder))?.join(" -> ")));
    let circles: Vec<String> = folders.iter().filter_map(describe).collect();
    assert!(circles.is_empty(), "imports go in a circle:\n{}", circles.join("\n"));
}

/// The module of each fight system that a preset uses.
fn system_names() -> Vec<String> {
    let presets = std::fs::read_to_string("src/rules/preset.rs").unwrap();
    let used = Regex::new(r"\bFight::([A-Z]\w+)\(").unwrap();
    let names: BTreeSet<String> = used.captures_iter(&presets).map(|found| found[1].to_lowercase()).collect();
    for name in &names {
        assert!(Path::new("src/report/systems").join(name).with_extension("rs").exists(), "{name} has no presentation");
    }
    assert!(!names.is_empty());
    names.into_iter().collect()
}

#[test]
fn only_its_own_modules_name_a_rule_system() {
    let names = system_names().join("|");
    let system = Regex::new(&format!(
        r"\b({names}|d20|successes)::|\bFight::[A-Z]|\bPreset::[A-Z][a-z]|with_system!|\b(OwnState|DiceRule)::[A-Z]"
    ))
    .unwrap();
    // Sheets and the notation read ratings on every scale, but the window and the exports do not ask which.
    let scale = Regex::new(r"\b(Scale|Die|Rating)::(Fudge|D20)").unwrap();
    let is_in = |file: &Path, folders: &[&str]| folders.iter().any(|folder| file.starts_with(folder));
    let mut found = Vec::new();
    for file in sources(Path::new("src")) {
        let may_name_systems = is_in(&file, &["src/rules", "src/report/systems", "src/store/format"]);
        let may_name_scales = !is_in(&file, &["src/gui", "src/report/export"]);
        for line in product_code(&file).lines() {
            if (!may_name_systems && system.is_match(line)) || (!may_name_scales && scale.is_match(line)) {
                found.push(format!("{}: {}", file.display(), line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "these know a rule system:\n{}", found.join("\n"));
}
