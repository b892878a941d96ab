use super::*;
use crate::base::testing::{Seen, for_cases};
use crate::check::clears;
use crate::lianliankan::reference;
use crate::lianliankan::testing::{any_board, any_rules, with_obstacles};

/// The board with every card of one kind.
fn outline(board: &Board) -> Board {
    board.with_cells(
        board.cells().iter().map(|&cell| if is_card(cell) { b'A' } else { cell }).collect(),
    )
}

fn sorted_cells(board: &Board) -> Vec<u8> {
    let mut cells = board.cells().to_vec();
    cells.sort_unstable();
    cells
}

#[test]
fn the_checker_replays_every_mended_deal_and_only_hopeless_ones_are_called_so() {
    let [changed, hopeless] = [(); 2].map(|()| Seen::default());
    for_cases(1, 4000, |rng| {
        let (side, cards) = rng.pick(&[(4, 10), (5, 14), (10, 100)]);
        let (board, rules) = (any_board(side, cards, rng), any_rules(rng));
        let board = if rng.one_in(2) { with_obstacles(board, rng) } else { board };
        let (keeps_frozen, stop) = (rng.one_in(3), &Stop::new());
        let budget = if cards < 20 { u64::MAX } else { 2000 };
        let mender = Mender { rules, games: 2, keeps_frozen, budget, stop };
        match mender.mend(&board, rng) {
            Ok(Mended { board: mended, solution }) => {
                assert!(clears(&mended, rules, &solution), "{board:?} {rules}");
                assert_eq!(outline(&mended), outline(&board));
                assert_eq!(sorted_cells(&mended), sorted_cells(&board));
                for (row, col) in board.frozen().into_iter().filter(|_| keeps_frozen) {
                    assert_eq!(mended.cell(row, col), board.cell(row, col));
                }
                (mended != board).then(|| changed.add());
            }
            Err(Unmended::Hopeless(_)) if cards < 20 => {
                assert!(!reference::is_clearable(&outline(&board), rules), "{board:?} {rules}");
                hopeless.add();
            }
            Err(_) => assert!(keeps_frozen || cards > 20, "{board:?} {rules}"),
        }
    });
    changed.at_least(200);
    hopeless.at_least(30);
}

#[test]
fn any_order_in_which_the_cells_can_be_emptied_gives_a_deal() {
    let seen = Seen::default();
    for_cases(2, 500, |rng| {
        let (board, rules) = (with_obstacles(any_board(5, 20, rng), rng), any_rules(rng));
        let mender =
            Mender { rules, games: 0, keeps_frozen: false, budget: 10_000, stop: &Stop::new() };
        if let Ok(order) = mender.order_of_cells(&board) {
            let layout = Layout::new(&board, rules);
            let mut game = Game::new(&layout, false);
            assert!(game.follow(&order, rng) && clears(&game.mended(&board).board, rules, &order));
            (game.swaps > 0).then(|| seen.add());
        }
    });
    seen.at_least(100);
}
