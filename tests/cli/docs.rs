//! Runs every `console` block of the manual, one page in one folder, and compares the output.

use crate::*;

/// Time and memory vary, so the lines that give them are not compared.
fn steady(text: &str) -> Vec<&str> {
    text.lines()
        .map(str::trim_end)
        .filter(|line| !line.ends_with("boards a second") && !line.starts_with("Peak memory"))
        .collect()
}

#[test]
fn the_examples_in_the_manual_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|path| path.extension().unwrap() == "md")
    {
        let (text, place) = (fs::read_to_string(&page).unwrap(), Place::new());
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let ran = place.shell(&format!("exec 2>&1; {command}"));
                assert_eq!(steady(&ran.out), steady(expected), "{}: {command}", page.display());
                count += 1;
            }
        }
    }
    assert!(count > 10);
}
