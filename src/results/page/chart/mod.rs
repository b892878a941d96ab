//! Charts as SVG. Colours are attributes, so that any program can draw a chart that stands alone; on the
//! page, the style sheet overrides them for a dark theme.

mod axes;
mod curve;
mod figure;
mod histogram;
mod legend;
mod shares;

pub use axes::{ShareAxis, round, shown};
pub use figure::Figure;
pub use histogram::histogram;
pub use legend::{Legend, Pen};
pub use shares::{FEW_BOARDS, SharePlot, listed};
