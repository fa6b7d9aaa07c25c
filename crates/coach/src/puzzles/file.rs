//! Picking rows out of Lichess's CSV, of which there may be millions.

use std::io::{self, BufRead, BufReader, Read};

use super::Row;

/// No row is longer, in bytes.
pub const LONGEST_ROW: u64 = 4096;

/// The wanted rows of a text, a line each, and how many of its lines are neither a rated puzzle nor the heading.
///
/// # Errors
///
/// If the text cannot be read.
pub fn pick_rows(text: &mut dyn Read, is_wanted: &mut dyn FnMut(&Row<'_>) -> bool) -> io::Result<(String, u64)> {
    let mut text = BufReader::with_capacity(1 << 16, text);
    let mut wanted = String::new();
    let mut unreadable = 0;
    let mut bytes = Vec::new();
    while (&mut text).take(LONGEST_ROW).read_until(b'\n', &mut bytes)? > 0 {
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim();
        match Row::read(line) {
            Some(row) if is_wanted(&row) => wanted.extend([line, "\n"]),
            None if !line.is_empty() && !line.contains("PuzzleId") => unreadable += 1,
            _ => {}
        }
        bytes.clear();
    }
    Ok((wanted, unreadable))
}
