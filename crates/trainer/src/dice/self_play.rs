//! Games of the network against itself, and what each position should have been worth.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::dice_node::{Node, Rolls, final_value};
use rookroll_ai::training::layers::Layers;
use rookroll_core::cpu::Cpu;
use rookroll_core::{Board, Color, Move, MoveList, Position, Rank, Role, Setup, Square};
use rookroll_dice::{DiceChess, Rule};

/// How much of the later turns' corrections reaches a position.
pub(super) const TRACE: f32 = 0.7;
/// The share of moves that are played at random, so that the network also meets the positions of worse players.
pub(super) const EXPLORATION: f32 = 0.04;

/// A position, and the mover's expected points if the roll does not capture the king.
#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    pub(super) board: Board,
    pub(super) turn: Color,
    pub(super) target: f32,
}

/// What a turn leaves for correcting its target once the game is known.
pub(super) struct Step {
    pub(super) winning: f32,
    /// The value that the move played had at first sight, unless it was random or the last.
    pub(super) expected: Option<f32>,
}

/// Plays a game and adds its positions.
///
/// A target starts as the average over all rolls of the best move's value, so it holds no luck. It then gains a share
/// of what the next position turned out to be worth beyond what was expected of it.
#[inline(always)]
pub(super) fn play(cpu: impl Cpu, layers: &Layers, rule: Rule, rng: &mut ChaCha8Rng, examples: &mut Vec<Example>) {
    let (start, turns) = opening(rule, rng);
    let mut node = Node::new(layers, start);
    let mut steps = Vec::new();
    let mut moves = MoveList::new();
    while steps.len() < turns && final_value(&node.position).is_none() {
        let rolls = Rolls::new(cpu, &node.position);
        let mut throw = rng.random::<f32>();
        let mut total = 0.0;
        let mut played = None;
        for &(face, chance) in rolls.cases() {
            node.position.list_choices(cpu, face, &mut moves);
            let mut best = (Move::PASS, -1.0);
            for &mv in &moves {
                let value = cpu.enter(
                    #[inline(always)]
                    || node.value_of(cpu, layers, mv),
                );
                best = if value > best.1 { (mv, value) } else { best };
            }
            total += chance * best.1;
            if (0.0..chance).contains(&throw) {
                let explores = moves.len() > 1 && rng.random::<f32>() < EXPLORATION;
                played = Some(if explores {
                    (moves[rng.random_range(0..moves.len())], None)
                } else {
                    (best.0, Some(best.1))
                });
            }
            throw -= chance;
        }
        if rolls.cases().is_empty() {
            break;
        }
        examples.push(Example {
            board: *node.position.board(),
            turn: node.position.turn(),
            target: total / (1.0 - rolls.winning),
        });
        steps.push(Step { winning: rolls.winning, expected: played.and_then(|(_, value)| value) });
        let Some((mv, _)) = played else { break };
        node = node.child(layers, mv);
    }
    correct(examples, &steps, TRACE);
}

/// Passes a share of each later turn's surprise back to the last examples, which are those of these steps.
pub(super) fn correct(examples: &mut [Example], steps: &[Step], trace: f32) {
    let mut next_value: Option<f32> = None;
    for (step, example) in steps.iter().rev().zip(examples.iter_mut().rev()) {
        if let (Some(expected), Some(next_value)) = (step.expected, next_value) {
            example.target += trace * (1.0 - next_value - expected);
        }
        next_value = Some(step.winning + (1.0 - step.winning) * example.target);
    }
}

/// Where a game starts and how many turns it may last. Whole games seldom reach small endings, so those are dealt too.
pub(super) fn opening(rule: Rule, rng: &mut ChaCha8Rng) -> (DiceChess, usize) {
    loop {
        // A game with three dice is so short that it takes more of them to outweigh the endings.
        let is_whole = rule == Rule::Three && rng.random_ratio(2, 3);
        let (setup, turns) = match if is_whole { 0 } else { rng.random_range(0..100) } {
            0..36 => (Setup::START, 160),
            36..39 => (Setup::chess960(rng.random_range(0..960)).unwrap_or_default(), 160),
            39..80 => (scatter(1, rng), 8),
            _ => (scatter(rng.random_range(0..9), rng), 12),
        };
        if let Ok(position) = DiceChess::from_setup(&setup, rule)
            && !position.is_king_captured()
        {
            return (position, turns);
        }
    }
}

/// Two kings and up to so many other men, anywhere. A king may get covered, which the caller must refuse.
fn scatter(men: usize, rng: &mut ChaCha8Rng) -> Setup {
    let mut setup = Setup::EMPTY;
    setup.turn = Color::ALL[rng.random_range(0..2)];
    for index in 0..men + 2 {
        let piece = match Color::ALL.get(index) {
            Some(&color) => Role::King.of(color),
            None => Role::ALL[rng.random_range(0..5 + men / 2).saturating_sub(men / 2)]
                .of(Color::ALL[rng.random_range(0..2)]),
        };
        let square = Square::ALL[rng.random_range(0..64)];
        if piece.role != Role::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
            setup.board.set(square, Some(piece));
        }
    }
    setup
}
