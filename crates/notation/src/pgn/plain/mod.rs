//! A quick way through the games that make up nearly all of any large file: chess from the usual start, in standard
//! spelling, with no variation and nothing to warn about.
//!
//! It only ever says yes. At anything else it gives up, and the full reader starts the game again. Its speed comes
//! from reading all the moves before it plays any, from doing both without a branch that depends on the move, and
//! from tables that fit the nearest cache.

mod board;
mod geometry;
mod lanes;
mod play;
mod prefix;
mod scan;
mod tags;
mod words;

use rookroll_core::cpu::{Cpu, Task, dispatch};

use words::Steps;

use crate::limits;
use crate::read::findings::Verdict;

/// How many zero bytes must follow the text, so that a block can be loaded at any byte of it.
pub(crate) const PADDING: usize = 64;

/// Reads plain games. It holds the memory for their moves.
#[derive(Debug, Default)]
pub(crate) struct Plain(Steps);

impl Plain {
    /// The verdict on the game at `start`, if it is plain and sound.
    pub(crate) fn check(&mut self, padded: &[u8], start: usize) -> Option<Verdict> {
        dispatch(Job { steps: &mut self.0, padded, start, plays: true })
    }

    /// Where the game at `start` ends, if it is plainly spelled. Its moves are not played.
    pub(crate) fn end(&mut self, padded: &[u8], start: usize) -> Option<usize> {
        dispatch(Job { steps: &mut self.0, padded, start, plays: false }).map(|verdict| verdict.span.end)
    }
}

struct Job<'a> {
    steps: &'a mut Steps,
    padded: &'a [u8],
    start: usize,
    plays: bool,
}

impl Task for Job<'_> {
    type Output = Option<Verdict>;

    /// Each stage is a function of its own, so that it has all the registers.
    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<Verdict> {
        let Self { steps, padded, start, plays } = self;
        let text = &padded[..padded.len() - PADDING];
        let (tagged, at) = tags::read(padded, start)?;
        let (plies, result, end) = cpu.enter(
            #[inline(always)]
            || steps.read(padded, at),
        )?;
        let whole = matches!(text.get(end..)?.trim_ascii_start(), [] | [b'[', ..]) && end - start <= limits::GAME_BYTES;
        let is_sound = || {
            tagged.is_none_or(|tagged| tagged == result)
                && cpu.enter(
                    #[inline(always)]
                    || play::is_sound(cpu, text, steps.first(plies), result),
                )
        };
        (whole && (!plays || is_sound())).then(|| Verdict {
            span: start..end,
            closed: true,
            plies,
            result,
            ..Verdict::default()
        })
    }
}

#[cfg(test)]
mod tests;
