//! How many boards a wanted precision takes.

/// The standard normal distribution's 97.5th percentile, for intervals of 95%.
pub const Z: f64 = 1.959_963_984_540_054;

/// The fewest boards whose interval is at most `half_width` either way, whatever the share.
/// The interval is widest at one half, where its half-width is `Z / (2 sqrt(n + Z^2))`.
pub fn count_for(half_width: f64) -> u64 {
    ((Z / (2.0 * half_width)).powi(2) - Z * Z).ceil().max(1.0) as u64
}
