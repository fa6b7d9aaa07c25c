//! Times as the command line gives them.

use std::time::Duration;

/// Reads a number of units of so many seconds, up to a week.
pub(crate) fn duration(text: &str, unit: f64) -> Option<Duration> {
    const WEEK: f64 = 7.0 * 86_400.0;
    let seconds = text.trim().parse::<f64>().ok()? * unit;
    (0.0..=WEEK).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}
