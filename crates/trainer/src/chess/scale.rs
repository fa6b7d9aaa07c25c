//! Fitting the curve that turns centipawns into expected points.

use std::sync::{Arc, Mutex};
use std::{collections::HashMap, ops::ControlFlow};

use rookroll_ai::arena::{Choice, EnginePlayer, Match, Player, PlayerError, Turn};
use rookroll_ai::{ChessEngine, Evaluation, Limits};
use rookroll_core::{Chess, Position};

use crate::duel::{self, Terms};

/// The mover's lead in each position that was searched, by its key.
type Leads = Arc<Mutex<HashMap<u64, i32>>>;

struct Recorder(EnginePlayer<ChessEngine>, Leads);

impl Player<Chess> for Recorder {
    fn new_game(&mut self, seed: u64, start: &Chess) -> Result<(), PlayerError> {
        self.0.new_game(seed, start)
    }

    fn choose(&mut self, turn: &Turn<'_, Chess>) -> Result<Choice, PlayerError> {
        let choice = self.0.choose(turn)?;
        if let (Some(Evaluation::Centipawns(lead)), Ok(mut leads)) = (choice.evaluation, self.1.lock()) {
            leads.insert(turn.game.position().key(), lead);
        }
        Ok(choice)
    }
}

/// The scale for which `1 / (1 + e^(-lead / scale))` best foretells the results of self-play.
pub(crate) fn fit(terms: Terms) -> i32 {
    let leads = Leads::default();
    let mut samples = Vec::new();
    // A slight difference in nodes keeps a pair's two games from being the same.
    let seat = |extra: u64| {
        let player = EnginePlayer::new(ChessEngine::with_hash_mib(2), Limits::nodes(terms.match_nodes + extra));
        Box::new(Recorder(player, leads.clone()))
    };
    let mut contest = Match::new(duel::chess_openings(terms.games), terms.games);
    contest.adjudicate = true;
    contest.play(&mut duel::tables(|| [seat(0), seat(terms.match_nodes / 20)]), |played, _| {
        if let (Some(outcome), Ok(leads)) = (played.game.outcome(), leads.lock()) {
            let sample = |position: &Chess| {
                Some((f64::from(*leads.get(&position.key())?), f64::from(outcome.points(position.turn()))))
            };
            samples.extend(played.game.positions().iter().filter_map(sample));
        }
        ControlFlow::Continue(())
    });
    let error = |scale: &i32| -> f64 {
        samples.iter().map(|(lead, points)| (1.0 / (1.0 + (-lead / f64::from(*scale)).exp()) - points).powi(2)).sum()
    };
    (50..500).step_by(5).min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or_default()
}
