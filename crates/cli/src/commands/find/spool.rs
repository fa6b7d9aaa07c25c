//! `--unique` and `--sample`, which know what to write only when all has been read.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use rookroll_query::{Sample, Sighting};

use super::Match;
use crate::{args, diagnostics};

/// Games that wait in a temporary file, so that many take little memory.
pub(super) struct Spool {
    file: BufWriter<File>,
    length: u64,
    /// The best copy of each different game, in the order in which the games first came.
    unique: Vec<Slot>,
    sample: Option<Sample<Slot>>,
}

/// Where a game's group and text stand in the file.
struct Slot {
    offset: u64,
    group_bytes: u32,
    pgn_bytes: u32,
}

/// An empty sample, whose seed is shown if the user gave none.
fn sample(size: usize, seed: Option<u64>) -> Sample<Slot> {
    let seed = seed.unwrap_or_else(|| {
        let seed = args::fresh_seed();
        diagnostics::note(format_args!("--seed {seed} draws this sample again"));
        seed
    });
    Sample::new(size, seed)
}

fn append(file: &mut impl Write, length: &mut u64, Match { pgn, group }: &Match) -> io::Result<Slot> {
    let slot = Slot { offset: *length, group_bytes: group.len() as u32, pgn_bytes: pgn.len() as u32 };
    write!(file, "{group}{pgn}")?;
    *length += (group.len() + pgn.len()) as u64;
    Ok(slot)
}

impl Spool {
    /// Keeps all games, or a sample of this size.
    pub(super) fn new(size: Option<usize>, seed: Option<u64>) -> io::Result<Self> {
        let file = BufWriter::new(tempfile::tempfile()?);
        Ok(Self { file, length: 0, unique: Vec::new(), sample: size.map(|size| sample(size, seed)) })
    }

    /// A game has a `sighting` if duplicates are dropped.
    pub(super) fn offer(&mut self, game: &Match, sighting: Option<Sighting>) -> io::Result<()> {
        let mut keep = || append(&mut self.file, &mut self.length, game);
        match (sighting, &mut self.sample) {
            (Some(Sighting::Duplicate), _) => {}
            (Some(Sighting::Better(place)), _) => self.unique[place] = keep()?,
            (None, Some(sample)) => sample.offer(keep)?,
            _ => self.unique.push(keep()?),
        }
        Ok(())
    }

    /// Gives the games that stay, in their order.
    pub(super) fn finish(self, mut each: impl FnMut(&Match) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut slots = self.unique;
        if let Some(mut sample) = self.sample {
            for slot in slots {
                sample.offer(|| Ok::<_, Infallible>(slot))?;
            }
            slots = sample.into_items().collect();
        }
        let mut file = self.file.into_inner()?;
        for slot in slots {
            let mut bytes = vec![0; slot.group_bytes as usize + slot.pgn_bytes as usize];
            file.seek(SeekFrom::Start(slot.offset))?;
            file.read_exact(&mut bytes)?;
            let mut group = String::from_utf8(bytes)?;
            let pgn = group.split_off(slot.group_bytes as usize);
            each(&Match { pgn, group })?;
        }
        Ok(())
    }
}
