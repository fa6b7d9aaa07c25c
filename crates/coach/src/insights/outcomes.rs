//! Results against what the play deserved: won positions that were not won, and the luck of the dice.

use serde::Serialize;

use super::{Example, PlayedGame, rounded};

/// The score from which a position counts as won: a lead of nearly a rook.
const WON: f32 = 0.85;

/// The finished games of chess in which the player had a won position after a move of their own.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WonPositions {
    /// How many there are.
    pub reached: usize,
    /// How many of them were drawn or lost.
    pub thrown_away: usize,
    /// How many of those were lost on time.
    pub on_time: usize,
    /// The move that gave away most, in a few of them.
    pub examples: Vec<Example>,
}

impl WonPositions {
    pub(super) fn of(games: &[PlayedGame]) -> Self {
        let mut found = Self::default();
        for (index, game) in games.iter().enumerate().filter(|(_, game)| game.tree.start().chess().is_some()) {
            let mut since = game.own_moves().skip_while(|own| game.own_score(own.reviewed.score) < WON).peekable();
            let Some(points) = game.points().filter(|_| since.peek().is_some()) else { continue };
            found.reached += 1;
            if points < 1.0 {
                found.thrown_away += 1;
                found.on_time += usize::from(game.is_lost_on_time());
                let marked = since.filter(|own| own.reviewed.mark.is_some());
                let worst = marked.max_by(|a, b| a.reviewed.loss.total_cmp(&b.reviewed.loss));
                found.examples.extend(worst.map(|own| Example::new(games, index, own.ply, own.reviewed.loss)));
            }
        }
        Self { examples: Example::choose(found.examples), ..found }
    }
}

/// What the dice gave, over the reviewed games of Dice Chess that have a result.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Luck {
    /// How many games those are.
    pub games: usize,
    /// The player's points in them.
    pub points: f32,
    /// Those points, less the player's luck, plus the opponents'.
    pub without_luck: f32,
}

impl Luck {
    pub(super) fn of(games: &[PlayedGame]) -> Option<Self> {
        let mut luck = Self::default();
        for game in games {
            if let Some((review, points)) = game.own_review().filter(|review| review.has_dice).zip(game.points()) {
                luck.games += 1;
                luck.points += points;
                luck.without_luck += points - review.side(game.side).luck + review.side(!game.side).luck;
            }
        }
        (luck.games > 0).then(|| Self { without_luck: rounded(luck.without_luck), ..luck })
    }
}
