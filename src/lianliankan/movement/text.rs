//! Movements as text.

use super::{Area, Direction, Flow, Step, WHOLE};
use crate::base::error::{Error, Result, ensure};
use crate::base::text::quoted;
use crate::lianliankan::board::MAX_SIDE;

const MOST_STEPS: usize = 32;
const FORMS: &str = "none, down, up, left, right, split-x, split-y, gather-x, gather-y, a rectangle \
such as down@r2c1-r7c4, steps such as left+down, or phases such as down/left";

const NAMES: [(&str, Flow); 8] = [
    ("down", Flow::All(Direction::Down)),
    ("up", Flow::All(Direction::Up)),
    ("left", Flow::All(Direction::Left)),
    ("right", Flow::All(Direction::Right)),
    ("split-x", Flow::Halves(Direction::Left)),
    ("gather-x", Flow::Halves(Direction::Right)),
    ("split-y", Flow::Halves(Direction::Up)),
    ("gather-y", Flow::Halves(Direction::Down)),
];

/// Every word that a movement can have.
pub fn words() -> impl Iterator<Item = &'static str> {
    NAMES.into_iter().map(|(name, _)| name).chain(["none"])
}

/// The phases, without what does nothing: `none`, a step done twice running, and repeats of the cycle.
pub fn read(text: &str) -> Result<Vec<Vec<Step>>> {
    let count = text.split(['/', '+']).count();
    ensure!(
        count <= MOST_STEPS,
        Options,
        "found a movement of {count} steps; the limit is {MOST_STEPS}"
    );
    let phase = |text: &str| {
        let words = text.split('+').map(|word| word.trim().to_ascii_lowercase());
        let step = |word: String| {
            step(&word).ok_or_else(|| {
                Error::options(format!("found the movement {}, expected {FORMS}", quoted(&word)))
            })
        };
        let mut steps =
            words.filter(|word| word != "none").map(step).collect::<Result<Vec<_>>>()?;
        steps.dedup();
        Ok(steps)
    };
    let mut phases = text.split('/').map(phase).collect::<Result<Vec<_>>>()?;
    let is_period = |&period: &usize| phases.chunks(period).all(|cycle| cycle == &phases[..period]);
    phases.truncate((1..phases.len()).find(is_period).unwrap_or(phases.len()));
    Ok(phases)
}

fn step(word: &str) -> Option<Step> {
    let (name, area) = match word.split_once('@') {
        Some((name, rectangle)) => (name.trim(), area(rectangle)?),
        None => (word, WHOLE),
    };
    let (_, flow) = NAMES.into_iter().find(|(known, _)| *known == name)?;
    Some(Step { flow, area })
}

/// From the top left cell to the bottom right one, clipped to the largest board.
fn area(text: &str) -> Option<Area> {
    let cell = |text: &str| {
        let (row, col) = text.trim().strip_prefix('r')?.split_once('c')?;
        Some([row.parse::<u64>().ok()?, col.parse().ok()?])
    };
    let (first, last) = text.split_once('-')?;
    let (first, last) = (cell(first)?, cell(last)?);
    let clipped = |number: u64| number.min(MAX_SIDE as u64) as usize;
    let side = |axis: usize| {
        (1..=last[axis])
            .contains(&first[axis])
            .then(|| clipped(first[axis] - 1)..clipped(last[axis]))
    };
    Some([side(0)?, side(1)?])
}

pub fn write(phases: &[Vec<Step>]) -> String {
    let step = |Step { flow, area }: &Step| {
        let name = NAMES.iter().find(|(_, named)| named == flow).map_or("", |(name, _)| name);
        let [top, left] = [area[0].start + 1, area[1].start + 1];
        let [bottom, right] = [area[0].end.max(top), area[1].end.max(left)];
        match *area == WHOLE {
            true => name.to_owned(),
            false => format!("{name}@r{top}c{left}-r{bottom}c{right}"),
        }
    };
    let phase = |steps: &Vec<Step>| match &steps[..] {
        [] => "none".to_owned(),
        _ => steps.iter().map(step).collect::<Vec<_>>().join("+"),
    };
    phases.iter().map(phase).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use crate::lianliankan::Gravity;

    #[test]
    fn spellings_of_the_same_steps_are_equal_and_print_as_given() {
        let pairs = [
            ("split-x+none/up", "split-x/up+up/split-x/up"),
            ("down@r2c1-r99c04", "down@r2c1-r32c4"),
            ("none/left", "none+none/left@r1c1-r50c50"),
        ];
        for (a, b) in pairs {
            let [first, second] = [a, b].map(|text| text.parse::<Gravity>().unwrap());
            assert_eq!(
                (first, first.to_string(), second.to_string()),
                (second, a.into(), b.into())
            );
            assert!(
                first.canonical().to_string() == second.canonical().to_string()
                    && !first.is_spelt_as(second)
            );
        }
        assert_eq!(" Left + DOWN ".parse::<Gravity>().unwrap().to_string(), "left+down");
        assert_ne!("left+down".parse::<Gravity>(), "left/down".parse());
        assert_ne!("up/down/up".parse::<Gravity>(), "up/down".parse());
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_canonical_spelling_and_a_whole_cycle_change_nothing(
            text in "((none|(up|left|split-x|gather-y)(@r[1-3]c[1-3]-r[3-9][0-9]?c[3-9][0-9]?)?)[+/]){0,5}down",
        ) {
            let gravity: Gravity = text.parse().unwrap();
            for made in [gravity.canonical(), gravity.after_move()] {
                assert_eq!(super::read(&made.to_string()), Ok(made.steps()));
            }
            assert_eq!(text.split('/').fold(gravity, |gravity, _| gravity.after_move()), gravity);
        }
    }

    #[test]
    fn bad_text_is_refused_with_the_forms() {
        for text in [
            "",
            "sideways",
            "down+",
            "/up",
            "down@",
            "down@r0c1-r2c2",
            "down@r3c1-r2c2",
            "none@r1c1-r2c2",
        ] {
            assert!(
                text.parse::<Gravity>().unwrap_err().to_string().contains("down@r2c1-r7c4"),
                "{text}"
            );
        }
        assert!(["up/down"; 16].join("+").parse::<Gravity>().is_ok());
        assert!(
            ["up"; 33]
                .join("+")
                .parse::<Gravity>()
                .unwrap_err()
                .to_string()
                .contains("limit is 32")
        );
    }
}
