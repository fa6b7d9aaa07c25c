//! Whole games, cut at `--ply` and put into words on the threads that read them.

use std::io;

use rookroll_notation::{GameResult, Record, Report};

use super::{GamesArgs, Scan, ThreadsArg};
use crate::input::no_such_ply;
use crate::status::Status;

/// Ends a game after `ply` moves, and says whether it was too short for that.
pub(super) fn cut(Record { tree, report, .. }: &mut Record, ply: Option<usize>) -> bool {
    let Some(ply) = ply else { return false };
    let Some(id) = tree.at_ply(ply) else { return report.error.is_none() };
    if tree[id].next().is_some() {
        tree.set_result(GameResult::Unknown);
        tree.tags.remove("PlyCount");
        tree.tags.remove("Termination");
        tree.delete_after(id);
    }
    false
}

impl GamesArgs {
    /// Gives `emit` what `render` has written of each game, sound or faulty, in order and with the name of its file.
    /// Only `emit` knows the game's number.
    ///
    /// Among many games, one that is shorter than `ply` stays whole. Alone, it is refused.
    pub(crate) fn render_all(
        &self,
        ply: Option<usize>,
        threads: ThreadsArg,
        render: impl Fn(Record, &mut Vec<u8>) -> io::Result<()> + Sync,
        mut emit: impl FnMut(&str, &Report, &[u8]) -> io::Result<()> + Send,
    ) -> anyhow::Result<Status> {
        let mut is_first = true;
        let mut held: Option<(String, Report, Vec<u8>)> = None;
        let status = Scan::new(self, self.search().with_faulty().bulky(), threads)?.printing().all(
            |game| {
                let mut record = game.to_record();
                let is_short = cut(&mut record, ply);
                let mut bytes = Vec::new();
                render(record, &mut bytes).map(|()| (bytes, is_short))
            },
            |file, report, rendered| {
                let (bytes, is_short) = rendered?;
                if std::mem::take(&mut is_first) && is_short {
                    held = Some((file.to_owned(), report.clone(), bytes));
                    return Ok(());
                }
                if let Some((file, report, bytes)) = held.take() {
                    emit(&file, &report, &bytes)?;
                }
                Ok(emit(file, report, &bytes)?)
            },
        )?;
        match held.zip(ply) {
            Some(((_, report, _), ply)) => Err(no_such_ply(ply, report.plies)),
            None => Ok(status),
        }
    }
}
