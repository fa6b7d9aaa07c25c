//! `--sample`

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use rookroll_query::Sample;

use super::Match;
use crate::{args, diagnostics};

/// A sample whose games wait in a temporary file, so that a large one takes little memory.
pub(super) struct Draw {
    sample: Sample<Slot>,
    file: BufWriter<File>,
    length: u64,
}

/// Where a game's group and text stand in the file.
struct Slot {
    offset: u64,
    group_bytes: u32,
    pgn_bytes: u32,
}

impl Draw {
    pub(super) fn new(size: usize, seed: Option<u64>) -> io::Result<Self> {
        let seed = seed.unwrap_or_else(|| {
            let seed = args::fresh_seed();
            diagnostics::note(format_args!("--seed {seed} draws this sample again"));
            seed
        });
        Ok(Self { sample: Sample::new(size, seed), file: BufWriter::new(tempfile::tempfile()?), length: 0 })
    }

    pub(super) fn offer(&mut self, Match { pgn, group }: &Match) -> io::Result<()> {
        self.sample.offer(|| {
            let slot = Slot { offset: self.length, group_bytes: group.len() as u32, pgn_bytes: pgn.len() as u32 };
            write!(self.file, "{group}{pgn}")?;
            self.length += (group.len() + pgn.len()) as u64;
            Ok(slot)
        })
    }

    /// Gives the games that were drawn, in their order.
    pub(super) fn finish(self, mut each: impl FnMut(&Match) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut file = BufReader::new(self.file.into_inner()?);
        for slot in self.sample.into_items() {
            file.seek(SeekFrom::Start(slot.offset))?;
            let mut read = |bytes: u32| io::read_to_string(file.by_ref().take(bytes.into()));
            each(&Match { group: read(slot.group_bytes)?, pgn: read(slot.pgn_bytes)? })?;
        }
        Ok(())
    }
}
