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

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

#[test]
fn the_examples_in_the_manual_are_true() {
    let mut count = 0;
    for page in pages() {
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

/// As GitHub makes one from a heading.
fn anchor(heading: &str) -> String {
    let kept =
        heading.trim().chars().filter(|&mark| mark.is_alphanumeric() || " -_".contains(mark));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part = || {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|line| anchor(line.trim_start_matches('#')) == part)
            };
            let is_there = target.exists() && (part.is_empty() || has_part());
            assert!(link.starts_with("https:") || is_there, "{}: {link}", page.display());
        }
    }
}
