//! Reads a proof that a board without movement cannot be cleared, and checks it step by step.

use super::clauses::{Clauses, Literal};
use super::table::{NOTHING, Table, is_frozen, kind_of};
use super::{Failure, Work};
use crate::base::text::quoted;
use crate::lianliankan::{Board, Gravity, Rules};

/// Fails unless the proof shows that the board cannot be cleared under these rules.
pub fn verify(board: &Board, rules: Rules, proof: &str, work: &mut Work) -> Result<(), Failure> {
    let mut steps: Vec<&str> = proof.split_whitespace().collect();
    if rules.gravity != Gravity::None {
        return wrong("a proof holds only where cards do not move");
    } else if steps.first().is_some_and(|word| word.starts_with("seal:"))
        && steps.remove(0) != seal(board, rules, &steps.join(" "))
    {
        return Err(Failure::BrokenSeal);
    }
    let table = Table::new(board, rules);
    let mut clauses = Clauses::new(table.pieces.len(), &table.kinds(), work)?;
    for (number, step) in (1..).zip(&steps) {
        let clause = match step.split_once(':') {
            Some(("knot", cells)) => {
                cards(&table, cells).and_then(|knot| ways_out(&table, &knot, &clauses, work))
            }
            Some(("odd", cells)) => cards(&table, cells)
                .and_then(|cards| outside_partners(&table, &cards, &clauses, work)),
            Some(("clause", literals)) => derived(literals, &mut clauses, work),
            _ => wrong("it is no knot, odd or clause"),
        };
        match clause {
            Err(Failure::Wrong(why)) => {
                return wrong(format!("step {number}, {}, fails: {why}", quoted(step)));
            }
            clause => clauses.add(clause?, work)?,
        }
    }
    if clauses.is_refuted {
        Ok(())
    } else {
        wrong("the proof ends before it reaches a contradiction")
    }
}

fn wrong<T>(why: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Wrong(why.into()))
}

/// The steps with their seal in front.
pub fn sealed(board: &Board, rules: Rules, steps: &str) -> String {
    format!("{} {steps}", seal(board, rules, steps))
}

/// The CRC-32 of the puzzle and the steps. Soundness does not rest on it.
fn seal(board: &Board, rules: Rules, steps: &str) -> String {
    let frozen = Vec::from_iter(
        board.frozen().iter().map(|(row, col)| (row * board.cols() + col).to_string()),
    );
    let text = format!(
        "{board};{};{};{steps}",
        if rules.outside { "outside" } else { "inside" },
        frozen.join("+")
    );
    format!("seal:{:08x}", crc32fast::hash(text.as_bytes()))
}

/// One or more different cells, each with a card.
fn cards(table: &Table, list: &str) -> Result<Vec<usize>, Failure> {
    let card = |text: &str| {
        text.parse()
            .ok()
            .filter(|&cell| table.pieces.get(cell).is_some_and(|&piece| kind_of(piece).is_some()))
    };
    let Some(mut cells) = list.split('+').map(card).collect::<Option<Vec<usize>>>() else {
        return wrong("it lists something that is no cell with a card");
    };
    cells.sort_unstable();
    if cells.windows(2).any(|pair| pair[0] == pair[1]) {
        wrong("it lists a cell twice")
    } else {
        Ok(cells)
    }
}

/// The table with its stones, and only these of its cards.
fn with_only(table: &Table, cards: &[usize]) -> Table {
    let mut fewer = table.clone();
    fewer
        .pieces
        .iter_mut()
        .filter(|piece| kind_of(**piece).is_some())
        .for_each(|piece| *piece = NOTHING);
    cards.iter().for_each(|&cell| fewer.pieces[cell] = table.pieces[cell]);
    fewer
}

/// The first of a knot's cards to leave does so while all of them are there. So it links to its
/// partner past them, and any ice on either was thawed by a card that is not in the knot.
fn ways_out(
    table: &Table,
    knot: &[usize],
    clauses: &Clauses,
    work: &mut Work,
) -> Result<Vec<Literal>, Failure> {
    let rest = with_only(table, knot);
    let may_be_gone = |cell: usize| table.pieces[cell] != rest.pieces[cell];
    let may_be_thawed =
        |cell: usize| !is_frozen(table.pieces[cell]) || table.beside(cell).any(may_be_gone);
    pairs_that(|a, b| may_be_thawed(a) && may_be_thawed(b) && rest.links(a, b), knot, clauses, work)
}

/// An odd number of cards of one kind cannot all pair with each other. So one of them has a partner
/// elsewhere, and links to it past the stones.
fn outside_partners(
    table: &Table,
    cards: &[usize],
    clauses: &Clauses,
    work: &mut Work,
) -> Result<Vec<Literal>, Failure> {
    let kind = |cell: usize| kind_of(table.pieces[cell]);
    if cards.len().is_multiple_of(2) || cards.iter().any(|&cell| kind(cell) != kind(cards[0])) {
        return wrong("it is not an odd number of cards of one kind");
    }
    let bare = with_only(table, &[]);
    pairs_that(|a, b| cards.binary_search(&b).is_err() && bare.links(a, b), cards, clauses, work)
}

/// The clause that some card among `cards` is the partner of one that `fits` with it.
fn pairs_that(
    fits: impl Fn(usize, usize) -> bool,
    cards: &[usize],
    clauses: &Clauses,
    work: &mut Work,
) -> Result<Vec<Literal>, Failure> {
    work.spend(2 * clauses.partners.len())?;
    let mut clause = Vec::new();
    for &card in cards {
        work.spend(Work::LINK * clauses.partners[card].len())?;
        let fitting = clauses.partners[card].iter().filter(|&&(partner, _)| fits(card, partner));
        clause.extend(fitting.map(|&(_, pair)| (pair, true)));
    }
    Ok(clause)
}

/// A clause that the proof spells out, which must follow from those before it.
fn derived(list: &str, clauses: &mut Clauses, work: &mut Work) -> Result<Vec<Literal>, Failure> {
    work.spend(list.len() * (1 + clauses.partners.len() / 64))?;
    let literal = |text: &str| {
        let (a, b) = text.strip_prefix('!').unwrap_or(text).split_once('-')?;
        let (partners, b) =
            (clauses.partners.get(a.parse::<usize>().ok()?)?, b.parse::<usize>().ok()?);
        partners
            .iter()
            .find(|(partner, _)| *partner == b)
            .map(|&(_, pair)| (pair, !text.starts_with('!')))
    };
    let Some(clause) = list.split('+').map(literal).collect::<Option<Vec<_>>>() else {
        return wrong("it lists something that is not two cards of one kind");
    };
    if clauses.implies(&clause, work)? {
        Ok(clause)
    } else {
        wrong("it does not follow from the steps before it")
    }
}
