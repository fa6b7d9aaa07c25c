//! Lines from another program, which may send anything.

use std::io::{self, BufRead, Read};

/// The longest line, in bytes. The moves of the longest possible game take a tenth of it.
pub const LONGEST: usize = 1 << 20;

/// The lines of a stream until it ends or fails. One that is too long is skipped, and comes as `None`.
pub fn bounded(mut stream: impl BufRead) -> impl Iterator<Item = Option<String>> {
    let mut read = move || -> io::Result<Option<Option<String>>> {
        let mut bytes = Vec::new();
        stream.by_ref().take(LONGEST as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.len() > LONGEST && bytes.last() != Some(&b'\n') {
            return stream.skip_until(b'\n').map(|_| Some(None));
        }
        Ok((!bytes.is_empty()).then(|| Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())))
    };
    std::iter::from_fn(move || read().ok().flatten())
}
