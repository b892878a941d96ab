//! Turns a position with no allowed move into a short clause.
//!
//! Take any set of cards, a *knot*. The first of them to leave must link to its partner's home
//! while the whole knot is still there. So in every solution one of the pairs that link past the
//! knot, its *ways out*, is a pair of partners. That is sound for any set. It is a conflict if all
//! the ways out are ruled out at present, and the smaller the knot, the more it teaches.

use super::clauses::{Clauses, Literal};
use super::partners::Partners;
use crate::base::bits::ones;
use crate::lianliankan::meter::Meter;
use crate::lianliankan::still::deal::Cards;
use crate::lianliankan::still::monotone::StaticPosition;

/// A card of the knot with a pair that would free it, ordered by when that pair was ruled out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WayOut {
    time: u32,
    card: usize,
    variable: u32,
}

/// A small knot among the cards of `stuck`, in which no allowed move is left, and its ways out.
pub fn ways_out(
    stuck: &StaticPosition,
    partners: &Partners,
    clauses: &Clauses,
    meter: &mut Meter,
) -> (Cards, Vec<Literal>) {
    let mut knot = stuck.clone();
    // The cards without which the whole knot dissolves. Freeing one settles a trial at once.
    let mut keystones = Cards::default();
    // Pairs ruled out from this time on count as allowed, which steers towards early causes.
    let mut horizon = u32::MAX;
    let mut ways = list(&knot, partners, clauses, meter);
    while let Some(&way) = ways.iter().filter(|way| !keystones.has(way.card)).max() {
        if meter.check().is_err() {
            break;
        }
        let trial_horizon = if keystones.is_empty() { way.time } else { horizon };
        let allowed = |card: usize, partner: usize| {
            let variable = partners.variable(card, partner);
            !clauses.is(variable, false) || clauses.time(variable) >= trial_horizon
        };
        let mut trial = knot.clone();
        trial.flip(way.card);
        if trial.dissolve(allowed, &keystones, meter) || trial.cards.is_empty() {
            keystones.flip(way.card);
        } else {
            (knot, horizon) = (trial, trial_horizon);
            ways = list(&knot, partners, clauses, meter);
        }
    }
    (knot.cards, ways.iter().map(|way| Literal::new(way.variable, true)).collect())
}

/// Leaves out the pairs that are ruled out whatever is decided.
fn list(
    knot: &StaticPosition,
    partners: &Partners,
    clauses: &Clauses,
    meter: &mut Meter,
) -> Vec<WayOut> {
    let (deal, mut ways) = (knot.deal, Vec::new());
    for kind in ones(knot.kinds).map(|index| &deal.kinds[index]) {
        for card in kind.clone().filter(|&card| knot.cards.has(card)) {
            meter.add(kind.len());
            for partner in kind.clone().filter(|&partner| partner != card) {
                let variable = partners.variable(card, partner);
                let links = || knot.field.joins(&knot.cross(card), &knot.cross(partner));
                if !clauses.is(variable, false) {
                    debug_assert!(!links(), "an allowed pair would have freed its card");
                } else if !clauses.is_fixed(variable) && links() {
                    ways.push(WayOut { time: clauses.time(variable), card, variable });
                }
            }
        }
    }
    ways
}
