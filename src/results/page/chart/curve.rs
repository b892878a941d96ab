//! One series of shares: its marks, and its line and band where its values are neighbours.

use super::Pen;
use super::axes::{ShareAxis, ValueAxis, round, shown};
use crate::base::text::{counted, percent};
use crate::results::stats::interval::Share;
use crate::results::tables::breakdown::Group;
use maud::{Markup, html};

/// Along an axis with more values, a line has no mark at each point.
const MOST_MARKS: usize = 32;

pub struct Point {
    /// Its value's place on the axis.
    place: usize,
    part: Share,
    /// What pointing at it shows.
    words: String,
}

impl Point {
    pub fn new(place: usize, Group { values, total, shares, .. }: &Group, slot: usize) -> Self {
        let (part, values) =
            (shares[slot], Vec::from_iter(values.iter().map(|value| shown(value))));
        let (values, share, boards) =
            (values.join(", "), percent(part.share), counted(*total, "board"));
        Self { place, part, words: format!("{values}: {} {share} of {boards}", part.verdict) }
    }
}

pub struct Curve<'a> {
    pub points: Vec<Point>,
    pub pen: &'a Pen,
    /// Among words, how far it stands beside them, so that the series do not hide each other.
    pub offset: f64,
    /// The widest gap between two numbers that its line may cross.
    pub longest_join: f64,
}

impl Curve<'_> {
    pub fn draw(mut self, x_axis: &ValueAxis, y_axis: ShareAxis, height: f64) -> Markup {
        self.points.sort_by_key(|point| point.place);
        let offset = if x_axis.numbers.is_some() { 0.0 } else { self.offset };
        let x = |point: &Point| round(x_axis.x(point.place) + offset);
        let y = |share: f64| round(height * (1.0 - y_axis.fraction(share)));
        let is_off_scale =
            |point: &Point| matches!(y_axis, ShareAxis::Logarithmic(..)) && point.part.count == 0;
        let are_joined = |a: &Point, b: &Point| {
            let gap = x_axis.numbers.as_ref().map(|numbers| numbers[b.place] - numbers[a.place]);
            b.place == a.place + 1
                && gap.is_some_and(|gap| gap <= self.longest_join)
                && !is_off_scale(a)
                && !is_off_scale(b)
        };
        let trace = |points: &mut dyn Iterator<Item = &Point>, of: fn(&Share) -> f64| {
            String::from_iter(points.map(|point| format!("{},{} ", x(point), y(of(&point.part)))))
        };
        let mark = |point: &Point| {
            html! { circle cx=(x(point)) cy=(y(point.part.share)) r="2.8" { title { (point.words) } } }
        };
        self.pen.group(html! {
            @for stretch in self.points.chunk_by(are_joined) {
                @match stretch {
                    [point] if is_off_scale(point) => @if point.part.has_interval {
                        path d={ "M" (x(point)) " " (y(point.part.high)) "h3l-3 5l-3-5z" } fill="none" stroke="currentColor" opacity="0.7" {
                            title { (point.words) }
                        }
                    },
                    [point] => {
                        @if point.part.has_interval {
                            path d={ "M" (x(point)) " " (y(point.part.low)) "V" (y(point.part.high)) } stroke="currentColor" stroke-width="1.5" {}
                        }
                        (mark(point))
                    },
                    _ => {
                        @if stretch.iter().all(|point| point.part.has_interval) {
                            polygon opacity="0.2" points={ (trace(&mut stretch.iter(), |part| part.low)) (trace(&mut stretch.iter().rev(), |part| part.high)) } {}
                        }
                        (self.pen.line(&trace(&mut stretch.iter(), |part| part.share)))
                        @for point in stretch.iter().filter(|_| x_axis.values.len() <= MOST_MARKS) { (mark(point)) }
                    },
                }
            }
        })
    }
}
