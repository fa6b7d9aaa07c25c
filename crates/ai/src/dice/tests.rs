use rookroll_core::cpu::{Portable, Task, dispatch};
use rookroll_dice::SeededDice;

use super::node::{Node, final_value};
use super::one_die::Deepening;
use super::outlook::Lookout;
use super::root::Root;
use super::search::Search;
use super::trial::Trials;
use super::*;
use crate::budget::Budget;

const EXHAUSTIVE: Filter = Filter { margin: f32::INFINITY, most: usize::MAX };

/// Positions from random games, some of them near the end of the move clock.
fn positions(rule: Rule, count: usize) -> Vec<DiceChess> {
    let mut found = Vec::new();
    for seed in 0..count as u64 {
        let mut position = DiceChess::new(rule);
        let dice = SeededDice::new(seed);
        for turn in 0..10 + seed * 37 % 150 {
            let mut moves = position.choices(dice.face(&position));
            moves.retain(|mv| final_value(&position.after_unchecked(mv)).is_none());
            let Some(index) = (math::scramble(seed << 16 | turn) as usize).checked_rem(moves.len()) else { break };
            position = position.after_unchecked(moves[index]);
        }
        let mut setup = position.to_setup();
        setup.halfmove_clock = if seed % 4 == 0 { 98 } else { 0 };
        found.push(DiceChess::from_setup(&setup, rule).unwrap());
    }
    found
}

/// What a move is worth by plain expectimax, with nothing carried from one position to the next.
fn plain(network: &Network, position: &DiceChess, mv: Move, depth: u32) -> f32 {
    let next = position.after_unchecked(mv);
    if depth == 1 {
        return Node::new(&network.0, *position).value_of(Portable, &network.0, mv);
    }
    let best =
        |face| next.choices(face).iter().map(|&reply| plain(network, &next, reply, depth - 1)).fold(0.0, f32::max);
    1.0 - final_value(&next).unwrap_or_else(|| Face::ALL.into_iter().map(|face| next.chance(face) * best(face)).sum())
}

#[test]
fn pruning_gives_the_value_of_plain_expectimax() {
    for rule in Rule::ONE_DIE {
        let network = Network::shipped(rule);
        let mut engine = DiceEngine { filter: EXHAUSTIVE, ..DiceEngine::new() };
        let ending = DiceChess::from_fen("8/8/3k4/8/8/2N1K3/8/8 w - - 0 1", rule).unwrap();
        for (position, depth) in positions(rule, 4).into_iter().map(|position| (position, 3)).chain([(ending, 4)]) {
            let face = SeededDice::new(0).face(&position);
            let mut limits = Limits::depth(depth);
            limits.lines = 2;
            for line in engine.search(&position, face, &limits, |_| {}).lines {
                let expected = plain(&network, &position, line.mv, depth);
                assert!((line.score - expected).abs() < 1e-5, "{position:?}: {} and {expected}", line.score);
            }
        }
    }
}

#[test]
fn a_window_gives_a_true_bound() {
    let network = Network::shipped(Rule::Pawn);
    let mut table = Table::new(1);
    for position in positions(Rule::Pawn, 6) {
        let node = Node::new(&network.0, position);
        let mv = position.legal_moves()[0];
        let exact = plain(&network, &position, mv, 3);
        for offset in [-0.3, 0.3, -0.01, 0.01, -0.001] {
            let alpha = exact + offset;
            let beta = exact + offset + 0.002;
            let mut search = Search::new(Portable, &network.0, &mut table, EXHAUSTIVE, Budget::new(&Limits::default()));
            let value = search.value_of(&node, mv, 3, alpha, beta);
            let least = exact.min(beta) - 1e-5;
            let most = exact.max(alpha) + 1e-5;
            assert!(least <= value && value <= most, "{position:?}: {value} for {exact} in {alpha}..{beta}");
        }
    }
}

#[test]
fn trials_add_what_further_turns_of_play_would_show() {
    for rule in Rule::ONE_DIE {
        let network = Network::shipped(rule);
        let mut table = Table::new(1);
        let mut search = Search::new(Portable, &network.0, &mut table, EXHAUSTIVE, Budget::new(&Limits::default()));
        let mut missed_before = 0.0;
        let mut missed_after = 0.0;
        for position in positions(rule, 8) {
            let mv = position.legal_moves()[0];
            let node = Node::new(&network.0, position);
            let start = node.child(&network.0, mv);
            let mut trials = Trials::default();
            let mut lookout = Lookout::default();
            (0..12).for_each(|_| trials.play_block(&mut search, &mut lookout, &start, 2));
            // The surprises of the second and third turns after the move.
            let added = trials.beyond(2) - trials.beyond(4);
            let error = search.value_of(&node, mv, 4, -1.0, 2.0) - search.value_of(&node, mv, 2, -1.0, 2.0);
            missed_before += error.powi(2);
            missed_after += (error - added).powi(2);
        }
        assert!(missed_after < missed_before / 4.0, "{rule}: {missed_after} and {missed_before}");
    }
}

#[test]
fn a_race_gives_every_line_in_order_and_heeds_its_limit() {
    for position in Rule::ONE_DIE.into_iter().flat_map(|rule| positions(rule, 6)) {
        let face = SeededDice::new(1).face(&position);
        for nodes in [1, 700, 20_000] {
            let limits = Limits { lines: 3, ..Limits::nodes(nodes) };
            let report = DiceEngine::with_hash_mib(1).search(&position, face, &limits, |_| {});
            assert_eq!(report.lines.len(), position.choices(face).len().min(3), "{position:?}");
            assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score), "{report:?}");
            assert!(report.lines.iter().all(|line| (0.0..=1.0).contains(&line.score)), "{report:?}");
            assert!(report.nodes < nodes + 300, "{report:?}");
        }
    }
}

#[test]
fn updated_sums_equal_fresh_ones() {
    let network = Network::shipped(Rule::Pass);
    let special = DiceChess::from_fen("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2", Rule::Pass).unwrap();
    for position in positions(Rule::Pass, 20).into_iter().chain([special]) {
        for mv in position.legal_moves() {
            let child = Node::new(&network.0, position).child(&network.0, mv);
            if !child.position.is_king_captured() {
                assert_eq!(child, Node::new(&network.0, child.position), "{position:?} {mv:?}");
            }
        }
    }
}

#[test]
fn every_cpu_path_gives_the_same_answer() {
    for position in Rule::ONE_DIE.into_iter().flat_map(|rule| positions(rule, 3)) {
        let network = Network::shipped(position.rule());
        let limits = Limits::nodes(30_000);
        let answer = |portable: bool| {
            let mut engine = DiceEngine::new();
            let mut seen = Vec::new();
            let roots = vec![Root::new(&position.legal_moves(), 2)];
            let on_depth = &mut |roots: &[Root], _, budget: &Budget| seen.push((roots[0].lines(), budget.nodes));
            let task = Deepening {
                engine: &mut engine,
                network: &network,
                position: &position,
                roots,
                has_trials: true,
                limits: &limits,
                on_depth,
            };
            if portable {
                task.run(Portable)
            } else {
                dispatch(task)
            }
            seen
        };
        assert_eq!(answer(true), answer(false));
    }
}
