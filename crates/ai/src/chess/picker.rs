//! A node's moves, likeliest first, generated only when they are reached.

use rookroll_core::cpu::Cpu;
use rookroll_core::movegen::Sink;
use rookroll_core::{Bitboard, Chess, Move, Position, Rank, Role, attacks};

use super::exchange::{wins_at_least, worth};
use super::history::{Context, History};

/// Moves with their priorities. Every node on the path keeps its own at the end.
pub(super) type MoveStack = Vec<(i32, Move)>;

const KILLER: i32 = 1 << 19;
/// Brings quiet checks up before late moves are skipped.
const CHECK: i32 = 16_000;
const LOSING: i32 = -(1 << 19);

/// Whether a move changes the material: a capture, or a promotion to a queen.
#[inline(always)]
pub(super) fn is_noisy(position: &Chess, mv: Move) -> bool {
    position.board().by_color(!position.turn()).contains(mv.to())
        || mv.is_en_passant()
        || mv.promotion() == Some(Role::Queen)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListNoisy,
    Noisy,
    /// The quiet moves, and then the captures that lose material.
    Rest,
}

pub(super) struct Picker {
    stage: Stage,
    remembered: Move,
    killer: Move,
    context: Context,
    /// Where this node's moves start on the stack.
    base: usize,
    /// Once set, no more quiet moves come.
    pub(super) skip_quiets: bool,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(stack: &MoveStack, remembered: Move, killer: Move, context: Context) -> Self {
        Self { stage: Stage::Remembered, remembered, killer, context, base: stack.len(), skip_quiets: false }
    }

    /// Whether the table's move and the captures that do not lose material have all been given.
    #[inline(always)]
    pub(super) fn is_late(&self) -> bool {
        self.stage == Stage::Rest
    }

    #[inline(always)]
    pub(super) fn finish(&self, stack: &mut MoveStack) {
        stack.truncate(self.base);
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Chess,
        history: &History,
        stack: &mut MoveStack,
    ) -> Option<Move> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::ListNoisy;
            if !self.remembered.is_pass() && position.is_legal(self.remembered) {
                return Some(self.remembered);
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::Noisy;
            self.list(cpu, position, history, stack, true);
        }
        loop {
            let best = best_of(&stack[self.base..]).map(|index| self.base + index);
            match best.map(|index| (index, stack[index])) {
                Some((index, (priority, mv))) if self.stage == Stage::Noisy && priority > LOSING / 2 => {
                    if wins_at_least(cpu, position, mv, 0) {
                        return Some(stack.swap_remove(index).1);
                    }
                    stack[index].0 += LOSING;
                }
                _ if self.stage == Stage::Noisy => {
                    self.stage = Stage::Rest;
                    if !self.skip_quiets {
                        self.list(cpu, position, history, stack, false);
                    }
                }
                Some((_, (priority, _))) if self.skip_quiets && priority > LOSING / 2 => {
                    for index in (self.base..stack.len()).rev() {
                        if stack[index].0 > LOSING / 2 {
                            stack.swap_remove(index);
                        }
                    }
                }
                other => return other.map(|(index, _)| stack.swap_remove(index).1),
            }
        }
    }

    #[inline(always)]
    fn list(&self, cpu: impl Cpu, position: &Chess, history: &History, stack: &mut MoveStack, noisy: bool) {
        let (board, us, first) = (position.board(), position.turn(), stack.len());
        let promotions = (board.pieces(us, Role::Pawn).forward(us) & Rank::Eighth.relative_to(us)) - board.occupied();
        let targets = if noisy { board.by_color(!us) | promotions } else { !board.by_color(!us) };
        generate(cpu, position, targets, stack);
        let posts = if noisy { [Bitboard::EMPTY; 6] } else { checking_posts(cpu, position) };
        for index in (first..stack.len()).rev() {
            let mv = stack[index].1;
            stack[index].0 = match () {
                () if mv == self.remembered || is_noisy(position, mv) != noisy => {
                    stack.swap_remove(index);
                    continue;
                }
                () if noisy => {
                    16 * (position.captured(mv).map_or(0, worth) + mv.promotion().map_or(0, worth))
                        + history.capture(position, mv) / 4
                }
                () if mv == self.killer => KILLER,
                () => {
                    history.quiet(us, mv, self.context) + CHECK * i32::from(posts[mv.role().index()].contains(mv.to()))
                }
            };
        }
    }
}

/// By role, the squares from which the side to move would attack the enemy king.
#[inline(always)]
fn checking_posts(cpu: impl Cpu, position: &Chess) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.board().occupied());
    let king = position.king(them);
    let (diagonal, straight) = (cpu.bishop_attacks(king, occupied), cpu.rook_attacks(king, occupied));
    [attacks::pawn(them, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

fn generate(cpu: impl Cpu, position: &Chess, targets: Bitboard, stack: &mut MoveStack) {
    struct Unranked<'a>(&'a mut MoveStack);

    impl Sink for Unranked<'_> {
        #[inline(always)]
        fn one(&mut self, mv: Move) {
            self.0.push((0, mv));
        }
    }

    cpu.enter(
        #[inline(always)]
        || position.generate(cpu, targets, &mut Unranked(stack)),
    );
}

/// The index rides in the low bits, so that finding the best takes no branch.
#[inline(always)]
fn best_of(moves: &[(i32, Move)]) -> Option<usize> {
    let keys = moves.iter().zip(0..).map(|(&(priority, _), index)| priority << 10 | index);
    keys.max().map(|key| (key & 1023) as usize)
}
