//! The loop for Dice Chess with one die. It takes plain moves, their numbers and the short comments that hold rolls.

use rookroll_core::cpu::{Cpu, Task};
use rookroll_core::{Move, Position, Role};

use super::moves::Step;
use super::step;
use crate::Visitor;
use crate::pgn::movetext::Movetext;
use crate::pgn::standard::tokens;
use crate::scan::Block;

pub(super) struct DiceLoop<'r, 'g, 'a> {
    pub(super) text: &'r [u8],
    pub(super) at: usize,
    pub(super) game: &'r mut Movetext<'g, 'a>,
    pub(super) visitor: &'r mut dyn Visitor,
}

impl Task for DiceLoop<'_, '_, '_> {
    /// It ends with `None` at a token that it leaves.
    type Output = Option<()>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<()> {
        let Self { text, mut at, game, visitor } = self;
        while !game.stopped {
            if text.get(at) == Some(&b'{')
                && let Some((comment, end)) = tokens::short_comment(cpu, text, at)
            {
                game.comment(comment, &(at..end), visitor).ok()?;
                game.last_other = at..end;
                at = end + Block::at(cpu, text, end)?.spaces_from(0);
            }
            let step = match play_plain(Block::at(cpu, text, at)?, at, game) {
                Some(step) => step,
                None => step::take(cpu, text, at, game, visitor)?,
            };
            if let Some(mv) = step.played {
                visitor.play(game.line.before(), mv, game.line.position());
                game.stopped = visitor.is_done();
            }
            at = step.next;
        }
        Some(())
    }
}

/// Plays a move that takes no king, after any number.
#[inline(always)]
fn play_plain(block: Block<'_, impl Cpu>, at: usize, game: &mut Movetext<'_, '_>) -> Option<Step> {
    let us = game.line.turn();
    let start = match game.expected_number(us, block.word(0)) {
        Some(len) => len + block.spaces_from(len),
        None => 0,
    };
    let written = tokens::plain_move(block, start, at)?;
    let san = written.mv;
    if written.checks || (game.strict && san.names_origin()) || game.draw_ahead_of(us, false).is_some() {
        return None;
    }
    let before = game.line.position().dice()?;
    let kings = before.board().by_role(Role::King);
    if !(kings - san.to()).several() {
        return None;
    }
    let mv = Move::new(san.role(), san.origin(before.board(), us)?, san.to());
    let after = before.after_one_die(mv);
    game.line.set_next(after.into());
    game.note_move(us, mv, at + start..written.end);
    Some(Step { next: written.next, played: Some(mv) })
}
