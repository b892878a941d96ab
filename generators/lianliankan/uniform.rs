//! Lian Lian Kan boards made by chance alone. What a seed gives here must never change.

use crate::Error;
use crate::base::error::ensure;
use crate::base::rng::SeededRng;
use crate::generators::{Dealer, Options, Span};
use crate::lianliankan::board::{
    CONTEST_KINDS, CONTEST_SIDE, EMPTY, KINDS, MAX_SIDE, STONE, is_card,
};
use crate::lianliankan::{Board, Holes, Rules};
use crate::puzzle::effort_of_deal;

/// Draws a size, a number of cards and a number of kinds, in that order and each uniformly among
/// the values that still leave a valid board, then shuffles.
#[derive(Clone, Debug)]
pub struct Uniform {
    /// The rows and columns that have room for the cards.
    sizes: Vec<(usize, usize)>,
    /// A shape without cards, and the cells of it that may get one.
    mask: Option<(Board, Vec<usize>)>,
    /// Half the cards; `None` fills the board.
    pairs: Option<Span>,
    kinds: Span,
    copies: usize,
    dealer: Dealer,
}

impl Uniform {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let copies = options.copies;
        if let Some(odd) = copies.filter(|&copies| copies == 0 || copies % 2 == 1) {
            return Err(Error::options(format!(
                "cannot deal {odd} copies at a time: cards leave in pairs; choose 2, 4, 6 and so on"
            ))
            .about("copies"));
        }
        let fills = copies.is_some() || options.mask.is_some();
        let usual_kinds = match options.cards {
            Some(Span { low: 0, .. }) => 0,
            _ if fills => CONTEST_KINDS,
            _ => 1,
        };
        let kinds = options.kinds.unwrap_or(Span::from(usual_kinds..=CONTEST_KINDS));
        let kinds = kinds.within("kinds", 0..=KINDS.len(), "that is past the limit")?;
        // Dealt by copies or by a named dealer, a small board may end before it has used every kind.
        let fewest_kinds =
            if copies.is_some() || options.dealer.is_some() || options.kinds.is_none() {
                kinds.low.min(1)
            } else {
                kinds.low
            };

        let cards = options.cards.unwrap_or(Span::from(0..=MAX_SIDE * MAX_SIDE));
        let pairs = Span { low: cards.low.div_ceil(2).max(fewest_kinds), high: cards.high / 2 };
        if pairs.low > pairs.high || kinds.high == 0 && pairs.high > 0 {
            let why =
                "each kind needs an even number of cards, at least 2; change `cards` or `kinds`";
            return Err(Error::options(format!(
                "cannot deal {cards} cards of {kinds} kinds: {why}"
            )));
        }

        let is_full = fills && options.cards.is_none();
        ensure!(
            options.mask.is_some() || is_full || !Holes::are_made_by(options.holes),
            Options,
            "the empty cells of a random deal are no `holes`; pass a `mask` or `levels`"
        );
        let mask = options.mask.as_ref().map(|mask| slots_of(mask, options.holes)).transpose()?;
        let mut sizes = sizes(options)?;
        let room =
            |&(rows, cols): &(usize, usize)| mask.as_ref().map_or(rows * cols, |mask| mask.1.len());
        let most = sizes.iter().map(room).max().unwrap_or(0);
        sizes.retain(|size| room(size) / 2 >= pairs.low);
        if sizes.is_empty() {
            let cards = pairs.low.saturating_mul(2);
            return Err(Error::options(format!(
                "cannot deal {cards} cards into {most} cells; ask for more `rows` or `cols`, or fewer `cards` or `kinds`"
            )));
        }
        let pairs = (options.cards.is_some() || !fills).then_some(pairs);
        Ok(Self {
            sizes,
            mask,
            pairs,
            kinds,
            copies: copies.unwrap_or(2),
            dealer: options.dealer_in_use(),
        })
    }

    pub fn deal(&self, rng: &mut SeededRng) -> Board {
        let (rows, cols) = rng.pick(&self.sizes);
        let room = self.mask.as_ref().map_or(rows * cols, |(_, slots)| slots.len());
        let pairs = self.pairs.map_or(room / 2, |pairs| pairs.up_to(room / 2).draw(rng));
        let most_kinds = self.most_kinds(pairs);
        let kinds = rng.between(self.kinds.low.max(1).min(most_kinds), most_kinds);

        let mut cards = vec![EMPTY; room];
        for (turn, copies) in cards[..2 * pairs].chunks_mut(self.copies).enumerate() {
            let symbol = KINDS[self.dealer.kind(turn, kinds, rng)];
            copies.as_chunks_mut().0.iter_mut().for_each(|pair| *pair = [symbol; 2]);
        }
        rng.shuffle(&mut cards);
        let Some((shape, slots)) = &self.mask else { return Board::from_symbols(cols, cards) };
        let mut cells = shape.cells().to_vec();
        slots.iter().zip(cards).for_each(|(&slot, card)| cells[slot] = card);
        shape.with_cells(cells)
    }

    pub fn sizes(&self) -> &[(usize, usize)] {
        &self.sizes
    }

    /// Its mask, with a card in each cell that may get one.
    pub fn outline(&self) -> Option<Board> {
        let (shape, slots) = self.mask.as_ref()?;
        let mut cells = shape.cells().to_vec();
        slots.iter().for_each(|&slot| cells[slot] = KINDS[0]);
        Some(shape.with_cells(cells))
    }

    /// Only a random dealer has a use for more kinds than pairs.
    fn most_kinds(&self, pairs: usize) -> usize {
        if self.dealer == Dealer::Random { self.kinds.high } else { self.kinds.high.min(pairs) }
    }

    /// The cells that its largest board can fill.
    fn most_room(&self) -> usize {
        let largest = self.sizes.iter().map(|(rows, cols)| rows * cols).max().unwrap_or(0);
        self.mask.as_ref().map_or(largest, |(_, slots)| slots.len())
    }

    /// Fails if even its largest deal ends before it has used the fewest kinds. A random dealer may
    /// leave out any kind, so it cannot fail.
    pub fn ensure_room_for_kinds(&self) -> Result<(), Error> {
        let most_pairs = self.pairs.map_or(usize::MAX, |pairs| pairs.high);
        let cards = 2 * most_pairs.min(self.most_room() / 2);
        let (kinds, copies) = (self.kinds.low, self.copies);
        let fits = self.dealer == Dealer::Random || kinds <= cards.div_ceil(copies);
        ensure!(
            fits,
            Options,
            "{cards} cards, dealt {copies} at a time, cannot have {kinds} kinds"
        );
        Ok(())
    }

    /// `options` with the ranges that it draws from, so that equal generators have equal options.
    pub fn resolved(&self, options: Options) -> Options {
        let span = |side: fn(&(usize, usize)) -> usize| {
            let sides = || self.sizes.iter().map(side);
            Some(Span { low: sides().min()?, high: sides().max()? })
        };
        let (rows, cols) = (span(|size| size.0), span(|size| size.1));
        let room = self.most_room();
        let cards =
            self.pairs.map(|pairs| Span::from(2 * pairs.low..=2 * pairs.high.min(room / 2)));
        let mask = self.outline();
        let most_kinds = self.most_kinds(cards.map_or(room, |cards| cards.high) / 2);
        let may_be_bare = cards.is_some_and(|cards| cards.low == 0);
        let kinds =
            Span::from(self.kinds.low.max(usize::from(!may_be_bare)).min(most_kinds)..=most_kinds);
        Options { rows, cols, cards, mask, kinds: Some(kinds), ..options }
    }

    /// The effort of solving its largest deal.
    pub fn effort(&self, rules: Rules) -> usize {
        let cells = self.sizes.iter().map(|(rows, cols)| rows * cols).max().unwrap_or(0);
        effort_of_deal(cells, self.kinds.high, rules)
    }
}

fn sizes(options: &Options) -> Result<Vec<(usize, usize)>, Error> {
    let side = |what: &str, asked: Option<Span>, of_mask: Option<usize>| match (asked, of_mask) {
        (Some(asked), Some(side)) if !(asked.low..=asked.high).contains(&side) => Err(
            Error::options(format!("the mask has {side} {what}, not {asked}; leave out `{what}`")),
        ),
        (_, Some(side)) => Ok(side.into()),
        (_, None) => asked.unwrap_or(Span::from(2..=CONTEST_SIDE)).within(
            what,
            1..=MAX_SIDE,
            "that is past the limit",
        ),
    };
    let rows = side("rows", options.rows, options.mask.as_ref().map(Board::rows))?;
    let cols = side("cols", options.cols, options.mask.as_ref().map(Board::cols))?;
    Ok((rows.low..=rows.high)
        .flat_map(|rows| (cols.low..=cols.high).map(move |cols| (rows, cols)))
        .collect())
}

/// A mask's cards mark the cells to deal into. If it has none, every cell but the stones is one.
fn slots_of(mask: &Board, holes: Option<Holes>) -> Result<(Board, Vec<usize>), Error> {
    let (cells, marked) = (mask.cells(), mask.cards() > 0);
    let is_slot = |&cell: &usize| if marked { is_card(cells[cell]) } else { cells[cell] == EMPTY };
    let shape = cells.iter().map(|&cell| if cell == STONE { STONE } else { EMPTY }).collect();
    let gaps = mask.empty_cells().into_iter().filter(|_| marked);
    let shape =
        Board::from_symbols(mask.cols(), shape).with_holes(holes.unwrap_or(Holes::Fill), gaps)?;
    Ok((shape, (0..cells.len()).filter(is_slot).collect()))
}
