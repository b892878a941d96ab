//! How promising a position is: a sum of table entries, one for each of its *features*.
//!
//! The tables are learned in [`training`](super::training). They only steer the beam, so no verdict
//! rests on them. All of it is whole numbers, so a position has the same value on every machine.

use super::Skyline;
use super::batch::NEVER;
use super::lessons::Lessons;
use super::links::{Relation, Ruler};
use super::terrain::{MOST_COUPLES, Style};
use crate::base::simd::Vectors;
use crate::base::simd::bytes::{Bytes, Sums};
use crate::lianliankan::sliding::space::{Moves, Space};
use strum::EnumCount;

/// Each names a table. Those of candidates, cards and kinds have eight entries for a kind's last two
/// cards, and then eight for a kind that has more.
#[derive(Clone, Copy, EnumCount)]
pub enum Feature {
    /// A candidate in one stack: the cards between them, and their distance through a shaft.
    SameGap,
    SameShaft,
    /// In stacks next to each other: the difference of their heights, and that distance.
    NextRise,
    NextShaft,
    /// Further apart: that distance, and the differences of their heights and stacks.
    ApartShaft,
    ApartRise,
    ApartRun,
    /// In different stacks: their distances over the top and under the floor.
    Top,
    Floor,
    /// Any candidate's least distance.
    Least,
    /// A card's depth, the distance of its nearer side from being open, and its height.
    Depth,
    Side,
    Height,
    /// How far its stack is from the edge.
    Inward,
    /// Its least distance to any partner.
    Nearest,
    /// The least and the greatest of those in a kind.
    KindBest,
    KindWorst,
    /// A stack's height: at the edge, beside that, and further in.
    EdgeStack,
    SecondStack,
    InnerStack,
    /// How it stands to its lower neighbour, and to its higher one.
    Peak,
    Valley,
    /// The number of legal moves.
    Mobility,
}

/// A game has so many stages, each with tables of its own.
pub const STAGES: usize = 8;
/// The entries are signed.
pub type Tables = [[u8; 16]; Feature::COUNT];
pub type Weights = [Tables; STAGES];

/// The weights of each [`Style`] in turn.
static TRAINED: &[u8; Style::COUNT * size_of::<Weights>()] = include_bytes!("weights.bin");

pub fn trained(style: Style) -> &'static Weights {
    &TRAINED.as_chunks().0.as_chunks().0.as_chunks().0[style as usize]
}

/// Takes the features of a batch.
pub trait Appraiser<V: Vectors>: Clone {
    /// Each lane has an entry of the feature's table, or 128 and up where it does not apply.
    fn feature(&mut self, feature: Feature, entries: Bytes<V>);

    /// Follows every few features.
    fn end_group(&mut self) {}

    /// A mask of the lanes in which the candidate with this id is all that is left of its kind.
    fn last_two(&mut self, _couple: u16, _lanes: Bytes<V>) {}

    /// A card's least distance to a partner, up to 7, in the lanes where it is not `gone`.
    fn card(&mut self, _card: usize, _gone: Bytes<V>, _nearest: Bytes<V>) {}
}

/// Sums the weights of the features, less what a deal's lessons hold against a position.
#[derive(Clone)]
pub struct Value<'a, V: Vectors> {
    tables: &'a Tables,
    lessons: &'a Lessons,
    group: Bytes<V>,
    pub sums: Sums<V>,
}

impl<'a, V: Vectors> Value<'a, V> {
    #[inline(always)]
    pub fn new(tables: &'a Tables, lessons: &'a Lessons) -> Self {
        Self { tables, lessons, group: Bytes::ZERO, sums: Sums::default() }
    }
}

impl<V: Vectors> Appraiser<V> for Value<'_, V> {
    #[inline(always)]
    fn feature(&mut self, feature: Feature, entries: Bytes<V>) {
        self.group = self.group.add_signed(entries.look_up(&self.tables[feature as usize]));
    }

    #[inline(always)]
    fn end_group(&mut self) {
        self.sums.add(1, std::mem::replace(&mut self.group, Bytes::ZERO));
    }

    #[inline(always)]
    fn last_two(&mut self, candidate: u16, lanes: Bytes<V>) {
        let blame = self.lessons.blame[usize::from(candidate) % MOST_COUPLES];
        self.group = self.group.add_signed(lanes & Bytes::splat(blame.wrapping_neg()));
    }

    #[inline(always)]
    fn card(&mut self, card: usize, gone: Bytes<V>, nearest: Bytes<V>) {
        // A needed card should be gone, or failing that, near a link.
        let cost = (nearest + Bytes::splat(16)).and_not(gone);
        self.sums.add(self.lessons.need[card % 256], Bytes::ZERO - cost);
    }
}

/// Working space, by card.
pub struct Notes<V: Vectors> {
    /// What is ORed into its entries: 255 if it is gone, else 8 if its kind has more than two cards.
    flags: [Bytes<V>; 256],
    nearest: [Bytes<V>; 256],
}

impl<V: Vectors> Notes<V> {
    pub fn new() -> Box<Self> {
        Box::new(Self { flags: [Bytes::ZERO; 256], nearest: [Bytes::ZERO; 256] })
    }
}

impl<V: Vectors> Skyline<'_, V> {
    /// Gives `appraiser` the features of a batch that has settled, and appends its legal moves.
    /// Returns the steps that this took.
    #[inline(never)]
    pub(super) fn appraise(
        &mut self,
        records: &[u64],
        notes: &mut Notes<V>,
        appraiser: &mut impl Appraiser<V>,
        moves: &mut Vec<Moves>,
    ) -> usize {
        let steps = self.batch.load(self.terrain, records);
        Self::compiled(
            #[inline(always)]
            || {
                // A copy can stay in registers.
                let mut own = appraiser.clone();
                self.batch.note_lanes(self.terrain, records);
                self.begin_notes(notes);
                let measured = self.appraise_couples(notes, &mut own, moves);
                let cards = self.appraise_cards(notes, &mut own);
                self.appraise_stacks(&mut own);
                *appraiser = own;
                steps + 3 * measured + 2 * cards
            },
        )
    }

    #[inline(always)]
    fn begin_notes(&self, notes: &mut Notes<V>) {
        let batch = &*self.batch;
        for kind in &self.terrain.kinds {
            let mut left = Bytes::splat(kind.len() as u8);
            for &card in kind {
                left = left + batch.gone[usize::from(card)];
            }
            let has_more = Bytes::splat(4).at_most(left) & Bytes::splat(8);
            for &card in kind {
                notes.flags[usize::from(card)] = batch.gone[usize::from(card)] | has_more;
                notes.nearest[usize::from(card)] = Bytes::splat(7);
            }
        }
    }

    #[inline(always)]
    fn appraise_couples(
        &mut self,
        notes: &mut Notes<V>,
        appraiser: &mut impl Appraiser<V>,
        moves: &mut Vec<Moves>,
    ) -> usize {
        let (batch, mut mobility) = (&*self.batch, Bytes::ZERO);
        let (ruler, mut count) = (Ruler::new(self.terrain, batch), moves.len());
        moves.resize(count + self.terrain.candidates.len(), Moves::default());
        let room = &mut moves[..];
        let measured = self.candidates.for_each(
            #[inline(always)]
            |candidate, _| batch.lanes_with(candidate) != 0,
            #[inline(always)]
            |candidate, relation| {
                let [a, b] = [usize::from(candidate.cards[0]), usize::from(candidate.cards[1])];
                let (found, flags) =
                    (ruler.measure(candidate, relation), notes.flags[a] | notes.flags[b]);
                let least = entry(found.least, flags);
                appraiser.feature(Feature::Least, least);
                if matches!(relation, Relation::Same | Relation::Varying) {
                    let flags = flags | found.is_same ^ Bytes::ALL;
                    appraiser.feature(Feature::SameGap, entry(found.as_neighbours, flags));
                    appraiser.feature(Feature::SameShaft, entry(found.through_shaft, flags));
                }
                if matches!(relation, Relation::Next | Relation::Varying) {
                    let flags = flags | found.is_same | found.is_apart;
                    appraiser.feature(Feature::NextRise, entry(found.rise, flags));
                    appraiser.feature(Feature::NextShaft, entry(found.through_shaft, flags));
                }
                if matches!(relation, Relation::Apart | Relation::Varying) {
                    let flags = flags | found.is_apart ^ Bytes::ALL;
                    appraiser.feature(Feature::ApartShaft, entry(found.through_shaft, flags));
                    appraiser.feature(Feature::ApartRise, entry(found.rise, flags));
                    appraiser.feature(Feature::ApartRun, entry(found.run - Bytes::splat(2), flags));
                }
                if relation != Relation::Same {
                    let flags = flags | found.is_same;
                    appraiser.feature(Feature::Top, entry(found.over_top.shift_right(1), flags));
                    appraiser
                        .feature(Feature::Floor, entry(found.under_floor.shift_right(1), flags));
                }
                appraiser.last_two(candidate.id, flags.equals(Bytes::ZERO));
                appraiser.end_group();

                let least = found.least | flags.equals(Bytes::ALL);
                notes.nearest[a] = notes.nearest[a].min(least);
                notes.nearest[b] = notes.nearest[b].min(least);
                let is_linked = least.equals(Bytes::ZERO);
                mobility = mobility - is_linked;
                room[count] = Moves { id: candidate.id.into(), lanes: is_linked.lanes() };
                count += usize::from(is_linked.lanes() != 0);
            },
        );
        moves.truncate(count);
        appraiser.feature(Feature::Mobility, mobility.min(Bytes::splat(15)));
        appraiser.end_group();
        measured
    }

    /// Returns the number of cards that it looked at.
    #[inline(always)]
    fn appraise_cards(&self, notes: &Notes<V>, appraiser: &mut impl Appraiser<V>) -> usize {
        let (last_stack, mut count) = (Bytes::splat(self.terrain.layout.lines as u8 - 1), 0);
        let (terrain, batch) = (self.terrain, &*self.batch);
        for kind in &terrain.kinds {
            if kind.iter().fold(0, |any, &card| any | batch.left_in[usize::from(card)]) == 0 {
                continue;
            }
            count += kind.len();
            let (mut best, mut worst, mut kind_flags) =
                (Bytes::splat(NEVER), Bytes::ZERO, Bytes::ALL);
            for &number in kind {
                let (card, number) = (batch.card(terrain, number), usize::from(number));
                let (gone, flags, nearest) =
                    (batch.gone[number], notes.flags[number], notes.nearest[number]);
                appraiser.feature(Feature::Depth, entry(card.depth, flags));
                appraiser.feature(Feature::Side, entry(card.left.min(card.right), flags));
                appraiser.feature(Feature::Height, entry(card.height, flags));
                appraiser.feature(
                    Feature::Inward,
                    entry(card.stack.min(last_stack - card.stack), flags),
                );
                appraiser.feature(Feature::Nearest, nearest | flags);
                appraiser.end_group();
                appraiser.card(number, gone, nearest);
                (best, worst) = (best.min(nearest), worst.max(nearest.and_not(gone)));
                kind_flags = kind_flags & flags;
            }
            appraiser.feature(Feature::KindBest, best | kind_flags);
            appraiser.feature(Feature::KindWorst, worst | kind_flags);
            appraiser.end_group();
        }
        count
    }

    #[inline(always)]
    fn appraise_stacks(&self, appraiser: &mut impl Appraiser<V>) {
        let (lines, last_entry) = (self.terrain.layout.lines, Bytes::splat(15));
        for (stack, heights) in self.batch.stacks[..lines + 2].windows(3).enumerate() {
            let feature = match stack.min(lines - 1 - stack) {
                0 => Feature::EdgeStack,
                1 => Feature::SecondStack,
                _ => Feature::InnerStack,
            };
            appraiser.feature(feature, heights[1].min(last_entry));
            let raised = heights[1] + Bytes::splat(7);
            appraiser.feature(
                Feature::Peak,
                raised.saturating_sub(heights[0].min(heights[2])).min(last_entry),
            );
            appraiser.feature(
                Feature::Valley,
                raised.saturating_sub(heights[0].max(heights[2])).min(last_entry),
            );
            appraiser.end_group();
        }
    }
}

/// The entry for a number, in the half of a table that `flags` choose.
#[inline(always)]
fn entry<V: Vectors>(number: Bytes<V>, flags: Bytes<V>) -> Bytes<V> {
    number.min(Bytes::splat(7)) | flags
}
