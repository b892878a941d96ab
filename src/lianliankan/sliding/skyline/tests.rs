use super::beam::Beam;
use super::training::Trainer;
use super::*;
use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::base::simd::{Simd, Vectors, call_with_vectors};
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::board::{EMPTY, KINDS};
use crate::lianliankan::sliding::layers::Layers;
use crate::lianliankan::sliding::layout::Layout;
use crate::lianliankan::sliding::trail::ROOT;
use crate::lianliankan::testing::assert_clears;
use crate::lianliankan::{Board, Gravity, Move, Rules, reference};
use std::collections::BTreeSet;
use strum::EnumCount;

/// A deal that is most often a skyline. Where it has gaps, its cards have yet to fall.
pub fn any_skyline(most_side: usize, most_cards: usize, rng: &mut SeededRng) -> (Board, Rules) {
    let (rows, cols) = (rng.between(2, most_side), rng.between(2, most_side));
    let room = most_cards.min(rows * cols - rng.pick(&[0, 0, 2]));
    let mut cells = Vec::new();
    for &kind in KINDS.iter() {
        let copies = rng.pick(&[2, 2, 4, 4, 4, 4, 6]);
        if cells.len() + copies <= room {
            cells.resize(cells.len() + copies, kind);
        }
    }
    cells.resize(rows * cols, EMPTY);
    rng.shuffle(&mut cells);
    let mut axes =
        [["down", "up", "gather-y", "split-y"], ["left", "right", "gather-x", "split-x"]];
    rng.shuffle(&mut axes);
    let (fall, sideways) = (axes[0][rng.below(2)], rng.pick(&axes[1]));
    let movement = if rng.one_in(2) { fall.to_owned() } else { format!("{fall}+{sideways}") };
    (Board::from_symbols(cols, cells), Rules::new(!rng.one_in(3), movement.parse().unwrap()))
}

fn full_deal(rows: usize, cols: usize, rng: &mut SeededRng) -> Board {
    let mut cells: Vec<u8> = (0..rows * cols).map(|cell| KINDS[cell / 4]).collect();
    rng.shuffle(&mut cells);
    Board::from_symbols(cols, cells)
}

/// Plays some random games side by side, one in each lane.
fn assert_lists_plain_moves<V: Vectors>(terrain: &Terrain, deal: &Board, rng: &mut SeededRng) {
    let (layout, mut skyline) = (terrain.layout, Skyline::<V>::new(terrain));
    let lanes = if layout.size() > 36 { 2 } else { rng.between(1, LANES) };
    let (mut games, mut notes) = (vec![(Vec::new(), deal.clone()); lanes], value::Notes::new());
    for played in 0..layout.pairs {
        let record = |(line, _): &(Vec<_>, _)| [skyline.key_after(line), vec![0]].concat();
        let records: Vec<u64> = games.iter().flat_map(record).collect();
        let [mut listed, mut appraised] = [Vec::new(), Vec::new()];
        skyline.list_legal_moves(&records, played, &mut listed);
        let lane_of = |all: &[Moves], lane: usize| -> Vec<MoveId> {
            all.iter().filter(|moves| moves.lanes >> lane & 1 == 1).map(|moves| moves.id).collect()
        };
        if played > 0 {
            let lessons = lessons::Lessons::default();
            let mut value = value::Value::new(&trained(terrain.style)[0], &lessons);
            skyline.appraise(&records, &mut notes, &mut value, &mut appraised);
            (0..games.len())
                .for_each(|lane| assert_eq!(lane_of(&listed, lane), lane_of(&appraised, lane)));
        }
        let mut lanes = 0..;
        games.retain_mut(|(line, board)| {
            // The deal's moves are given for its first lane alone.
            let ids = lane_of(&listed, lanes.next().filter(|_| played > 0).unwrap_or(0));
            let to_move =
                |id| layout.to_move(terrain.to_places(&[&line[..], &[id]].concat())[played]);
            let mut found: Vec<Move> = ids.iter().copied().map(to_move).collect();
            found.sort_by_key(|step| (step.from, step.to));
            let rules = layout.rules;
            assert_eq!(found, Vec::from_iter(reference::moves(board, rules)), "{board} {rules}");
            if !ids.is_empty() {
                let id = rng.pick(&ids);
                *board = reference::play(board, rules, to_move(id));
                line.push(id);
            }
            !ids.is_empty()
        });
        if games.is_empty() {
            break;
        }
    }
}

#[test]
fn a_batch_lists_the_plain_moves_in_each_lane() {
    let (styles, unsettled): ([Seen; Style::COUNT], Seen) = Default::default();
    for_cases(1, 400, |rng| {
        let side = rng.pick(&[4, 5, 6, 6, 6, 9, 9, 12, 20]);
        let (board, rules) = any_skyline(side, 200, rng);
        let layout = Layout::new(&board, rules);
        let Some(terrain) = Terrain::new(&layout) else { return };
        let (simd, terrain, board) = (rng.pick(&Simd::available()), &terrain, &board);
        call_with_vectors!(
            simd,
            assert_lists_plain_moves(terrain: &'a Terrain<'a>, board: &'a Board, rng: &'a mut SeededRng) -> ()
        );
        styles[terrain.style as usize].add();
        terrain.openings.as_ref().inspect(|_| unsettled.add());
    });
    styles.iter().chain([&unsettled]).for_each(|seen| seen.at_least(15));
}

/// The keys of each layer, and the number of moves that were played to reach them.
fn every_layer(terrain: &Terrain, plays_every_move: bool) -> (Vec<BTreeSet<Vec<u64>>>, usize) {
    let (mut skyline, meter) =
        (Skyline::<crate::base::simd::Portable>::new(terrain), &mut Meter::new(u64::MAX));
    let (width, mut all, mut count) = (skyline.width(), Vec::new(), 0);
    let mut layers = Layers::new(width);
    layers.start_from(&terrain.start, meter).unwrap();
    for played in 0..skyline.game_length() {
        let size = layers.closed();
        layers.reserve_for(size, meter).unwrap();
        for first in (0..size).step_by(LANES) {
            let (batch, mut moves) = (layers.records(first..size.min(first + LANES)), Vec::new());
            if plays_every_move {
                skyline.list_legal_moves(batch, played, &mut moves);
            } else {
                skyline.list_moves(batch, played, &mut moves, meter);
            }
            count += moves.iter().flat_map(|moves| ones(moves.lanes.into())).count();
            layers
                .add_children(&mut skyline, (first, played), &[ROOT; LANES], &moves, meter)
                .unwrap();
        }
        let children = layers.close(0..size, meter).unwrap();
        let keys =
            layers.records(0..children).chunks(width + 1).map(|record| record[..width].to_vec());
        let layer = BTreeSet::from_iter(keys);
        assert_eq!(layer.len(), children, "a layer has each position once");
        all.push(layer);
    }
    (all, count)
}

#[test]
fn leaving_out_reordered_moves_loses_no_position() {
    let seen = Seen::default();
    for_cases(2, 400, |rng| {
        let (board, rules) = any_skyline(6, 24, rng);
        let layout = Layout::new(&board, rules);
        let Some(terrain) = Terrain::new(&layout) else { return };
        if matches!(terrain.motion, Motion::Falling { .. }) {
            let [(expected, all), (found, fewer)] =
                [true, false].map(|all| every_layer(&terrain, all));
            assert!(found == expected, "{board} {rules}");
            (fewer < all).then(|| seen.add());
        }
    });
    seen.at_least(100);
}

/// The first win of a few beams, and the nodes that they took.
fn run_beams<V: Vectors>(terrain: &Terrain) -> (Option<Vec<PlacePair>>, u64) {
    let (mut skyline, mut meter) = (Skyline::<V>::new(terrain), Meter::new(u64::MAX));
    let mut beam = Beam::new(&skyline, trained(terrain.style));
    ((0..4).find_map(|_| beam.run(&mut skyline, &mut meter, |_| ()).unwrap()), meter.nodes())
}

#[test]
fn a_beam_wins_by_legal_moves_and_takes_the_same_course_on_either_path() {
    let wins = Seen::default();
    for_cases(3, 150, |rng| {
        let (board, rules) = any_skyline(10, 100, rng);
        let layout = Layout::new(&board, rules);
        let Some(terrain) = Terrain::new(&layout) else { return };
        let (terrain, paths) = (&terrain, Simd::available());
        let on = |simd: Simd| call_with_vectors!(simd, run_beams(terrain: &'a Terrain<'a>) -> (Option<Vec<PlacePair>>, u64));
        let portable = on(paths[0]);
        assert_eq!(on(paths[paths.len() - 1]), portable, "{board} {rules}");
        if let (Some(line), _) = portable {
            assert_clears(
                &board,
                rules,
                &Vec::from_iter(line.into_iter().map(|pair| layout.to_move(pair))),
            );
            wins.add();
        }
    });
    wins.at_least(60);
}

#[test]
fn training_makes_a_beam_win_more_deals() {
    let (rng, mut trainer) = (&mut SeededRng::new(4, 0), Trainer::default());
    let mut round = || {
        let deal = |_| Layout::new(&full_deal(6, 12, rng), Rules::new(true, Gravity::Left));
        trainer.train(Style::Tall, &Vec::from_iter((0..100).map(deal)), 8, 0.05)
    };
    let [first, _, last] = [round(), round(), round()];
    assert!(last.won > first.won + 0.1, "{first:?} {last:?}");
}
