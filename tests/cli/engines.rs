//! The files that game engines and their editors save.

use crate::*;

const UNITY: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Script: {fileID: 1, guid: 90645acc, type: 3}\n";
const TILED: &str = r#"<?xml version="1.0"?><map width="2" height="2" tilewidth="8" infinite="0"><tileset firstgid="1"/><layer name="one" width="2" height="2">DATA</layer></map>"#;

/// What solving gives with the filter that the refusal of the file suggests, once `names` are put in it.
fn with_suggested_filter(name: &str, text: &str, command: &str, names: &[(&str, &str)]) -> Ran {
    let place = Place::new();
    place.write(name, text);
    let advice = place.run(&format!("survey --levels {name}")).exits(2).err;
    let filter = advice.split('\'').nth(1).unwrap_or_else(|| panic!("{advice}")).to_owned();
    place.write(
        "filter.jq",
        names.iter().fold(filter, |filter, (ours, own)| filter.replace(ours, own)),
    );
    place.run(&format!("{command} {name} --map @filter.jq"))
}

#[test]
fn fromhex_gets_each_run_of_digits_as_it_was_written() {
    let place = Place::new();
    let runs = [
        "02000000ffffffff",
        "10000000",
        "1e000000",
        "00000000",
        "0000000010000000",
        "1000000020000000300000004000000050000000",
        "",
    ];
    let fields = String::from_iter(runs.map(|run| format!("  - {run}\n")));
    let more = "--- !u!1 &2 stripped\nGameObject:\n  note: 'one\n\n'\n  share: 0.25\n";
    let filter = r#"'.MonoBehaviour // empty | {rows: 1, cols: 2, kinds: 1, name: (.runs | map(fromhex(4)) | tojson)}'"#;
    for (name, text) in [
        ("a.asset", format!("{UNITY}  runs:\n{fields}{more}")),
        ("a.yaml", format!("MonoBehaviour:\n  runs:\n{fields}")),
    ] {
        place.write(&format!("{name}s/{name}"), text.replace('\n', "\r\n"));
        let dealt = place
            .run(&format!("generate llk --levels {name}s --format csv --map {filter}"))
            .exits(0);
        assert_eq!(column(&dealt.out, "name"), "[[2,-1],[16],[30],[0],[0,16],[16,32,48,64,80],[]]");
    }
    for (call, words) in [
        ("\"010\" | fromhex(1)", "3 digits"),
        ("\"0g\" | fromhex(1)", "hexadecimal"),
        ("\"00\" | fromhex(0)", "1 to 8"),
    ] {
        place.pipe("{}", &format!("solve - --map '{call}'")).says(words);
    }
}

#[test]
fn a_folder_under_a_filter_has_its_usual_files_too() {
    let place = Place::new();
    place.write("pack/1.lvl", "2 4");
    place.write("pack/2.txt", "4 4");
    place.write("pack/2.txt.meta", "guid: 1");
    let filter = r#"--map 'split(" ") | {rows: .[0], cols: .[1], kinds: 2}'"#;
    let dealt = place.run(&format!("generate llk --levels pack --format csv {filter}")).exits(0);
    assert_eq!(rows(&dealt.out).len(), 2);
    place.write("art/a.png", "");
    let refusal = place.run(&format!("survey --levels art {filter}")).exits(2).says(".asset");
    assert!(!refusal.err.contains("--map"));
}

#[test]
fn the_suggested_filters_read_tiled_maps_or_say_what_to_change() {
    let tiled =
        |data: &str| with_suggested_filter("a.tmx", &TILED.replace("DATA", data), "solve", &[]);
    let solved = tiled("<data encoding=\"csv\">\n1,2,\n2147483649,2\n</data>").exits(0);
    assert_eq!(column(&solved.out, "board"), "12/12");
    tiled(r#"<data encoding="base64">AQAAAA==</data>"#).says("save the layer as CSV");
    tiled(r#"<data encoding="csv"><chunk x="0">1,1</chunk></data>"#).says("turn off Infinite");
    let infinite =
        r#"{"tilewidth": 8, "layers": [{"type": "tilelayer", "width": 16, "chunks": []}]}"#;
    with_suggested_filter("a.tmj", infinite, "solve", &[]).says("turn off Infinite");
}

#[test]
fn the_suggested_filter_names_the_element_that_is_a_level() {
    let names = [("NAME", "id"), ("ROWS", "h"), ("COLS", "w"), ("KINDS", "n")];
    for (name, text) in [
        ("a.xml", r#"<game><meta v="1" by="x"/><all><board id="a" h="2" w="3" n="1"/><board id="b" h="2" w="3" n="1"/></all></game>"#.to_owned()),
        ("a.xml", "<levels><level id=\"a\">\n <h>2</h> <w>3</w> <n>1</n>\n</level></levels>".to_owned()),
        ("a.xml", "<Level><id>a</id><h>2</h><w>3</w><n>1</n><prize k=\"1\"/><prize k=\"2\"/></Level>".to_owned()),
        ("a.asset", format!("{UNITY}  id: a\n  h: 2\n  w: 3\n  n: 1\n")),
    ] {
        let dealt = with_suggested_filter(name, &text, "generate llk --format csv --levels", &names);
        dealt.exits(0).says("AAA/AAA,a");
    }
}
