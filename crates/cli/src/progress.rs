//! Progress bars, which only a terminal sees.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that clears itself when it is dropped. Off a terminal it draws nothing.
pub(crate) fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}
