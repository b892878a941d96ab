//! Runs every `console` block of the manual, one page in one folder, and compares the output.
//! A command must exit with 0, unless `echo $?` follows it and shows another code.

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
            let examples = block.split("\n$ ").skip(1);
            let mut examples =
                examples.map(|text| text.split_once('\n').unwrap_or((text, ""))).peekable();
            while let Some((command, expected)) = examples.next() {
                let ran = place.shell(&format!("exec 2>&1; {command}"));
                let shown_code = examples.next_if(|(next, _)| *next == "echo $?");
                let code = shown_code.map_or(0, |(_, code)| code.trim().parse().unwrap());
                assert_eq!(steady(&ran.out), steady(expected), "{}: {command}", page.display());
                assert_eq!(ran.code, code, "{}: {command}", page.display());
                count += 1;
            }
        }
    }
    assert!(count > 10);
}
