//! Progress bars, which only a terminal sees.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::safe_text;

/// A bar on standard error that clears itself when it is dropped. Off a terminal it draws nothing.
pub(crate) fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}

/// A bar for the bytes of a file. A small file has none.
pub(crate) fn reading(name: &str, size: Option<u64>) -> ProgressBar {
    const WORTH_A_BAR: u64 = 1 << 20;
    let template = match size {
        Some(size) if size < WORTH_A_BAR => return ProgressBar::hidden(),
        Some(_) => "{msg} [{wide_bar}] {percent}%, {bytes_per_sec}, {eta} left",
        None => "{msg} {bytes}, {bytes_per_sec}",
    };
    bar(size, template).with_message(safe_text::line(name).into_owned())
}
