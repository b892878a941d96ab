//! The pairing search again, for when its reasons are wanted: a proof, or the cards that are to blame.
//!
//! It asks whether some of a deal's cards can all leave if the others are out of their way. A card
//! leaves once it links to its partner's home. For the whole deal, that is the game itself.

use super::clauses::{Clauses, Literal};
use super::partners::Partners;
use super::{PATIENCE, knot};
use crate::lianliankan::meter::{Meter, SearchAborted};
use crate::lianliankan::still::deal::{Cards, Deal};
use crate::lianliankan::still::monotone::StaticPosition;

/// The memory that the steps may take, in literals. A knot counts as 8.
const MOST_LITERALS: usize = 1 << 21;

pub enum Step {
    Knot(Box<Cards>),
    /// Two cards each, and whether they are partners. One of these statements is true.
    Clause(Vec<([usize; 2], bool)>),
}

/// The steps to a contradiction, or `None` if the cards can all leave. Every kind must have an even count.
pub fn refute(
    deal: &Deal,
    cards: Cards,
    meter: &mut Meter,
) -> Result<Option<Vec<Step>>, SearchAborted> {
    let (start, mut steps, mut size) = (StaticPosition::new(deal, cards), Vec::new(), 0);
    let stuck = dissolved(&start, |_, _| true, meter);
    if !stuck.cards.is_empty() {
        return Ok(Some(vec![Step::Knot(stuck.cards.into())]));
    }
    let (partners, mut clauses) = Partners::new(deal);
    let mut cards_of = vec![[0; 2]; clauses.activity.len()];
    for (card, partner) in (0..deal.homes.len())
        .flat_map(|card| deal.partners_of(card).map(move |partner| (card, partner)))
    {
        cards_of[partners.variable(card, partner) as usize] = [card, partner];
        meter.add(4);
    }
    for conflicts in 1_u32.. {
        let Some(conflict) = next_conflict(&start, &partners, &mut clauses, &mut steps, meter)?
        else {
            return Ok(None);
        };
        let record = |learned: &[Literal]| {
            size += 8 + learned.len();
            steps.push(Step::Clause(
                learned
                    .iter()
                    .map(|literal| (cards_of[literal.variable()], literal.value()))
                    .collect(),
            ));
        };
        if !clauses.learn(conflict, record) {
            break;
        } else if size > MOST_LITERALS {
            return Err(SearchAborted);
        } else if conflicts.is_multiple_of(PATIENCE) {
            clauses.restart();
        }
    }
    Ok(Some(steps))
}

fn dissolved<'a>(
    start: &StaticPosition<'a>,
    allowed: impl Fn(usize, usize) -> bool,
    meter: &mut Meter,
) -> StaticPosition<'a> {
    let mut rest = start.clone();
    rest.dissolve(allowed, &Cards::default(), meter);
    rest
}

/// Chooses partners until a clause fails, and returns it. `None` means that every card has left.
fn next_conflict(
    start: &StaticPosition,
    partners: &Partners,
    clauses: &mut Clauses,
    steps: &mut Vec<Step>,
    meter: &mut Meter,
) -> Result<Option<Vec<Literal>>, SearchAborted> {
    if let Some(conflict) = clauses.propagate(meter) {
        return Ok(Some(conflict));
    }
    // What has been learned may be enough already, with no more choices.
    let mut rest = dissolved(start, |a, b| !clauses.is(partners.variable(a, b), false), meter);
    if rest.cards.is_empty() {
        rest = start.clone();
        loop {
            meter.check()?;
            rest.dissolve(
                |a, b| clauses.is(partners.variable(a, b), true),
                &Cards::default(),
                meter,
            );
            let Some(variable) = best_choice(&rest, partners, clauses, meter) else { break };
            clauses.decide(Literal::new(variable, true));
            if let Some(conflict) = clauses.propagate(meter) {
                return Ok(Some(conflict));
            }
        }
    }
    Ok((!rest.cards.is_empty()).then(|| {
        let (knot, ways_out) = knot::ways_out(&rest, partners, clauses, meter);
        steps.push(Step::Knot(knot.into()));
        ways_out
    }))
}

/// Of the pairs that would free a card, the one that has had most to do with recent conflicts.
fn best_choice(
    rest: &StaticPosition,
    partners: &Partners,
    clauses: &Clauses,
    meter: &mut Meter,
) -> Option<u32> {
    let (mut best, activity) = (None, |variable: u32| clauses.activity[variable as usize]);
    for card in rest.cards.iter() {
        for partner in rest.deal.partners_of(card) {
            let variable = partners.variable(card, partner);
            meter.add(1);
            if !clauses.is(variable, false)
                && best.is_none_or(|best| activity(variable) > activity(best))
                && rest.field.joins(&rest.cross(card), &rest.cross(partner))
            {
                best = Some(variable);
            }
        }
    }
    best
}
