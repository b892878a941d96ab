//! What the page and its figures show.

use crate::*;

impl Place {
    fn figures(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(dir).join("figures")).into_iter().flatten();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }
}

/// The texts that a figure shows, without those of its tooltips.
fn labels(svg: &str) -> Vec<&str> {
    svg.split("</text>")
        .filter_map(|before| before.rsplit_once('>'))
        .map(|(_, text)| text)
        .collect()
}

/// The lines of a figure, of which any legend has one for each series.
fn lines(svg: &str) -> usize {
    svg.matches("<polyline").count()
}

#[test]
fn a_value_that_limits_another_is_never_charted_alone() {
    let place = Place::new();
    let survey = "survey llk --cols 4 --copies 2 --count 3000 --seed 1";
    place.run(&format!("{survey} --rows 2-4 --kinds 2-8 --out tied")).exits(0);
    let mut shares = place.figures("tied");
    shares.retain(|name| !name.starts_with("boards-by"));
    assert_eq!(shares, ["yes-by-kinds-rows.svg"]);
    let heading = "<small>2–4 rows, 4 columns, 8–16 cards, 2–8 kinds; links inside, no gravity; seed 1</small></h1>";
    assert!(place.read("tied/report.html").contains(heading));
    place.run(&format!("{survey} --rows 2-4 --kinds 3-4 --out free")).exits(0);
    assert!(place.figures("free").contains(&"yes-by-rows.svg".to_owned()));
}

#[test]
fn a_share_that_a_filter_chose_has_no_interval() {
    let place = Place::new();
    let ran = place.run("survey llk --verdict no --count 3 --seed 1 --out a").exits(0);
    let tries =
        ran.out.split("verdict no were kept: 3 of ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(tries.parse::<u64>().unwrap() > 3 && !ran.out.contains("95%"), "{ran:?}");
    let page = place.read("a/report.html");
    assert!(page.contains(&format!("3 of {tries} boards tried")) && !page.contains("43.85%"));
    assert_eq!(column(&place.read("a/summary.csv"), "low").trim(), "");
    place.run("survey llk --family trap --count 2 --out b").exits(0).says("has no interval");
}

#[test]
fn only_what_the_data_supports_is_drawn_and_all_of_it_is_labelled() {
    let place = Place::new();
    let rules = ["gravity-left", "outside gravity-left", "outside gravity-gather-x"];
    let mut table = String::from("board,verdict,rules,size,step\n");
    for number in 0..600 {
        let (verdict, rules) = (["yes", "no"][number % 2], rules[number % 3]);
        table +=
            &format!("AA/BB,{verdict},{rules},{},{}\n", [4, 36][number / 300], number / 100 + 1);
    }
    place.write("a.csv", table + "AA/BB,no,,4,7\n");
    place.run("report a.csv --by size --out gap").exits(0);
    let apart = place.read("gap/figures/yes-by-size.svg");
    assert!(lines(&apart) == 0 && !labels(&apart).contains(&"no"));

    place.run("report a.csv --by step --out few").exits(0);
    let steps = place.read("few/figures/yes-by-step.svg");
    assert!(
        lines(&steps) == 1
            && steps.contains("fewer than 25 boards")
            && !labels(&steps).contains(&"7")
    );

    place.run("report few --by rules,cols").exits(0);
    assert_eq!(place.figures("few"), ["yes-by-rules-cols.svg"]);
    let words = place.read("few/figures/yes-by-rules-cols.svg");
    assert!(rules.iter().all(|rules| labels(&words).contains(rules)));
}

#[test]
fn rows_are_counted_by_their_folder_and_their_size() {
    let place = Place::new();
    place.write("in/b/1.txt", "AB/BA\nAAAAAAAAAA/BBBBBBBBBB\n");
    place.write("in/a/1.txt", "AA/BB\n");
    place.run("solve in --out a").exits(0);
    place.run("report a --by folder,size").exits(0);
    let counts = rows(&place.read("a/by.csv"));
    let groups = counts
        .iter()
        .step_by(3)
        .map(|row| format!("{} {} {}", row["folder"], row["size"], row["count"]));
    assert_eq!(Vec::from_iter(groups), ["in/a 2x2 1", "in/b 2x2 0", "in/b 2x10 1"]);
    let ran = place.run("report a/verdicts.csv --by size --out b").exits(0).says("2x10");
    assert_eq!(ran.err, "");
}

#[test]
fn an_experiment_has_an_axis_curves_and_panels_and_tiny_shares_a_log_scale() {
    let place = Place::new();
    let varied = "--vary walls=32-36 --vary phones=1,4 --vary family=scatter,maze";
    place
        .run(&format!("survey matrix {varied} --count 200 --seed 1 --out a"))
        .exits(0)
        .says("figures/");
    let figure = place.read("a/figures/escape-by-walls-phones-family.svg");
    assert!(
        figure.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\"") && !figure.contains("var(")
    );
    assert!(
        ["phones:", "family = maze", "walls", "36"]
            .iter()
            .all(|label| labels(&figure).contains(label))
    );
    assert_eq!([lines(&figure), figure.matches("<polygon").count()], [2 + 4, 4]);

    place
        .run("survey llk --rows 3 --copies 2 --vary cols=5-8 --count 3000 --seed 1 --out b")
        .exits(0);
    let figure = place.read("b/figures/no-by-cols.svg");
    assert!(
        ["share of no (log scale)", "0.1%", "1%"]
            .iter()
            .all(|label| labels(&figure).contains(label))
    );
}

#[test]
fn a_figure_that_is_the_users_stays() {
    let (place, survey) = (Place::new(), "survey matrix --count 50 --seed 1 --out a --force");
    place.run(&format!("{survey} --vary walls=32,33")).exits(0);
    let edited = place.read("a/figures/verdicts-by-walls.svg").replace("Share of", "Part of");
    place.write("a/figures/verdicts-by-walls.svg", &edited);
    place.run("report a").exits(0);
    assert_eq!(place.figures("a"), ["verdicts-by-walls-2.svg", "verdicts-by-walls.svg"]);
    place.run(&format!("{survey} --vary phones=1,2")).exits(0);
    assert_eq!(place.figures("a"), ["verdicts-by-phones.svg", "verdicts-by-walls.svg"]);
    assert_eq!(place.read("a/figures/verdicts-by-walls.svg"), edited);
    assert!(!place.path("a/.boardsift-next").exists());
}
