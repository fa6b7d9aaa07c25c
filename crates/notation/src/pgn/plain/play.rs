//! Plays the steps of a plain game. What is rare is left to the full rules.

use std::sync::LazyLock;

use rookroll_core::cpu::Cpu;
use rookroll_core::{CastlingSide, Chess, Color, Position, Reason};

use super::board::{Roster, Slim};
use super::prefix::{KINGSIDE, PREFIXES, QUEENSIDE};
use super::words::Step;
use crate::GameResult;
use crate::san::{Mark, Spelling};

/// A position can stand for the fifth time only after so many moves that can be taken back.
const FIVEFOLD_CLOCK: u32 = 16;

/// All that does not live in registers.
struct Game<'a> {
    text: &'a [u8],
    rosters: [Roster; 2],
    /// The occupied squares after each of the last plies.
    occupied: [u64; 256],
    /// The first ply at which a draw by rule may stand on the board.
    drawn_at: Option<usize>,
    /// A move was marked as mate, and is one.
    mated: bool,
}

/// Whether every step is legal and rightly marked, and the board has nothing to say against the result.
#[inline(always)]
pub(super) fn is_sound<C: Cpu>(cpu: C, text: &[u8], steps: &[Step], result: GameResult) -> bool {
    static START: LazyLock<Chess> = LazyLock::new(Chess::new);
    let mut board = Slim::new(cpu, &START);
    let rosters = [board.roster(Color::White), board.roster(Color::Black)];
    let mut game = Game { text, rosters, occupied: [board.occupied(); 256], drawn_at: None, mated: false };
    let mut ply = 0;
    while let Some(step) = steps.get(ply) {
        if !game.play(cpu, &mut board, Color::White, step, ply) {
            return false;
        }
        let Some(step) = steps.get(ply + 1) else { break };
        if !game.play(cpu, &mut board, Color::Black, step, ply + 1) {
            return false;
        }
        ply += 2;
    }
    let plies = steps.len();
    if game.drawn_at.is_some_and(|ply| ply < plies || result != GameResult::Draw) {
        return false;
    }
    let can_move =
        if plies.is_multiple_of(2) { board.king_can_move(Color::White) } else { board.king_can_move(Color::Black) };
    can_move || game.ends_with(board, plies, result)
}

impl Game<'_> {
    #[inline(always)]
    fn play<C: Cpu>(&mut self, cpu: C, board: &mut Slim<C>, us: Color, step: &Step, ply: usize) -> bool {
        let prefix = &PREFIXES[usize::from(step.prefix)];
        let mut played = board.shift(us, &mut self.rosters[us.index()], prefix, step.to.into());
        if !played && matches!(step.prefix, KINGSIDE | QUEENSIDE) {
            played = board
                .castle(us, if step.prefix == KINGSIDE { CastlingSide::Kingside } else { CastlingSide::Queenside });
            self.rosters[us.index()] = board.roster(us);
        }
        if !played {
            let Some(after) = self.play_in_full(*board, step, ply) else { return false };
            *board = Slim::new(cpu, &after);
            self.rosters[us.index()] = board.roster(us);
        } else if !board.is_as_told(us, step.checks) {
            return false;
        }
        self.occupied[(ply + 1) % 256] = board.occupied();
        if board.clock >= FIVEFOLD_CLOCK || board.is_thin() {
            self.watch_for_draw(*board, ply + 1);
        }
        true
    }

    fn position<C: Cpu>(&self, board: Slim<C>, ply: usize) -> Option<Chess> {
        board.to_chess(Color::ALL[ply % 2], self.occupied[ply.saturating_sub(1) % 256])
    }

    /// Promotion, en passant, mate, a piece whose twin is pinned, or a wrong move.
    #[cold]
    #[inline(never)]
    fn play_in_full<C: Cpu>(&mut self, board: Slim<C>, step: &Step, ply: usize) -> Option<Chess> {
        let (spelling, _) = Spelling::parse_prefix(&self.text[step.at as usize..])?;
        let before = self.position(board, ply)?;
        let mv = spelling.resolve(&before).ok()?;
        let after = before.after_unchecked(mv);
        self.mated = spelling.mark == Mark::Mate;
        (spelling.mark == Mark::of(&after) && spelling.says_capture() != Some(before.captured(mv).is_none()))
            .then_some(after)
    }

    #[cold]
    #[inline(never)]
    fn watch_for_draw<C: Cpu>(&mut self, board: Slim<C>, ply: usize) {
        let (clock, occupied) = (board.clock.min(150) as usize, board.occupied());
        let alike = (0..clock / 2 + 1).filter(|back| self.occupied[(ply - 2 * back) % 256] == occupied).count();
        let too_little = || self.position(board, ply).is_none_or(|position| position.is_insufficient_material());
        if clock == 150 || alike >= 5 || (clock == 0 && too_little()) {
            self.drawn_at.get_or_insert(ply);
        }
    }

    #[cold]
    #[inline(never)]
    fn ends_with<C: Cpu>(&self, board: Slim<C>, ply: usize, result: GameResult) -> bool {
        if self.mated {
            return result.winner() == Some(!Color::ALL[ply % 2]);
        }
        let agrees = |position: Chess| {
            position.outcome().is_none_or(|outcome| outcome.reason != Reason::Checkmate && result == outcome.into())
        };
        self.position(board, ply).is_some_and(agrees)
    }
}
