//! Each folder of the library imports only those below it, so there are no circles between them.

use std::path::Path;
use walkdir::WalkDir;

/// From the bottom up. Those of one line may not import each other.
const LAYERS: [&[&str]; 13] = [
    &["base"],
    &["lianliankan", "matrix"],
    &["puzzle"],
    &["check", "explain", "generators"],
    &["input"],
    &["request"],
    &["results"],
    &["engine"],
    &["pipeline"],
    &["run"],
    &["embed", "tuning", "fuzz"],
    &["cli"],
    &["lib", "main"],
];

/// The folder of a module, or of a type that the crate's root exports.
fn home_of(name: &str) -> &str {
    match name {
        "Error" | "ErrorKind" | "Game" | "Mention" | "Stop" | "Verdict" => "base",
        "Puzzle" => "puzzle",
        "Explanation" => "explain",
        module => module,
    }
}

fn height(folder: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&folder));
    layer.unwrap_or_else(|| panic!("give {folder} a layer"))
}

/// The first names of the paths that start with `crate::`. Comments and tests may name anything.
fn imports(source: &str) -> Vec<String> {
    let code = source.split("#[test]").next().unwrap().lines();
    let code = String::from_iter(code.map(|line| line.split("//").next().unwrap()));
    let first_name = |path: &str| {
        path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>()
    };
    let names = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => Vec::from_iter(list.split('}').next().unwrap().split(',').map(first_name)),
        None => vec![first_name(rest)],
    });
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_point_down() {
    let (root, mut checked) = (Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    for file in ["src", "generators"].into_iter().flat_map(|dir| WalkDir::new(root.join(dir))) {
        let path = file.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs")
        {
            continue;
        }
        let inner = path.strip_prefix(root.join("src")).or(path.strip_prefix(root)).unwrap();
        let own = inner.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        for name in imports(&std::fs::read_to_string(&path).unwrap()) {
            let other = home_of(&name);
            assert!(other == own || height(other) < height(own), "{inner:?} imports {name}");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}
