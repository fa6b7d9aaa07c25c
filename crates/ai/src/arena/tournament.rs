//! Ratings from the matches of several players.

use super::Standing;

/// Elo points to a unit of log-odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The matches of players who are known by their numbers, from 0.
///
/// The ratings are those under which every player's expected score is the one it made, with the luck of the dice taken
/// out. Each match counts one drawn game more than it had, so that a player who wins every game has a rating too.
#[derive(Clone, Debug, Default)]
pub struct Tournament {
    matches: Vec<([usize; 2], Standing)>,
}

/// How one player did in a [`Tournament`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// Its number.
    pub player: usize,
    /// In Elo points above the average player.
    pub rating: f64,
    /// Half the width of the rating's 95% confidence interval, if every match has had two pairs of games.
    pub margin: Option<f64>,
    /// The games won.
    pub wins: usize,
    /// The games drawn.
    pub draws: usize,
    /// The games lost.
    pub losses: usize,
    /// The points a game.
    pub score: f64,
    /// In Dice Chess, the same less the luck.
    pub adjusted: Option<f64>,
}

/// A match as the fit sees it.
#[derive(Clone, Copy)]
struct Meeting {
    players: [usize; 2],
    games: f64,
    /// The first player's, with its margin.
    score: f64,
    margin: Option<f64>,
}

impl Placing {
    /// How many games it played.
    #[must_use]
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }
}

impl Tournament {
    /// Adds a match, whose standing is the first player's. One without games is left out.
    pub fn add(&mut self, players: [usize; 2], standing: Standing) {
        if standing.games() > 0 {
            self.matches.push((players, standing));
        }
    }

    /// The matches, in the order in which they were added.
    #[must_use]
    pub fn matches(&self) -> &[([usize; 2], Standing)] {
        &self.matches
    }

    /// The players who have played, best first.
    #[must_use]
    pub fn placings(&self) -> Vec<Placing> {
        let mut players: Vec<usize> = self.matches.iter().flat_map(|&(players, _)| players).collect();
        players.sort_unstable();
        players.dedup();
        let place = |player: usize| players.partition_point(|&other| other < player);
        let meetings: Vec<Meeting> =
            self.matches.iter().map(|(players, standing)| Meeting::new(players.map(place), standing)).collect();
        let ratings = fit(&meetings, vec![0.0; players.len()]);
        let margins = margins(&meetings, &ratings);
        let placing = |(index, &player): (usize, &usize)| Placing {
            rating: ELO * ratings[index],
            margin: margins.as_ref().map(|margins| ELO * margins[index]),
            ..self.totals(player)
        };
        let mut placings: Vec<Placing> = players.iter().enumerate().map(placing).collect();
        placings.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        placings
    }

    fn totals(&self, player: usize) -> Placing {
        let mut placing = Placing { player, ..Placing::default() };
        let mut pairs = 0.0;
        let mut adjusted = 0.0;
        for (players, standing) in self.matches.iter().filter(|(players, _)| players.contains(&player)) {
            let is_first = players[0] == player;
            placing.wins += if is_first { standing.wins } else { standing.losses };
            placing.losses += if is_first { standing.losses } else { standing.wins };
            placing.draws += standing.draws;
            if let Some(score) = standing.adjusted.value() {
                pairs += standing.adjusted.count() as f64;
                adjusted += standing.adjusted.count() as f64 * if is_first { score } else { 1.0 - score };
            }
        }
        placing.score = (placing.wins as f64 + placing.draws as f64 / 2.0) / placing.games() as f64;
        placing.adjusted = (pairs > 0.0).then(|| (adjusted / pairs).clamp(0.0, 1.0));
        placing
    }
}

impl Meeting {
    fn new(players: [usize; 2], standing: &Standing) -> Self {
        let samples = if standing.adjusted.count() > 0 { standing.adjusted } else { standing.pairs };
        let games = standing.games() as f64;
        // Games that all ended alike do not show that there is no doubt.
        let margin = samples.margin().map(|margin| margin.hypot(2.0 / games));
        Self { players, games, score: samples.value().or(standing.score()).unwrap_or(0.5), margin }
    }

    /// The first player's points, with the drawn game.
    fn points(&self) -> f64 {
        self.games * self.score.clamp(0.0, 1.0) + 0.5
    }
}

/// The ratings in log-odds, with an average of zero, by Newton's method for one player at a time.
fn fit(meetings: &[Meeting], mut ratings: Vec<f64>) -> Vec<f64> {
    for _ in 0..5_000 {
        let mut largest_step: f64 = 0.0;
        for player in 0..ratings.len() {
            let mut surplus = 0.0;
            let mut slope = 0.0;
            for meeting in meetings.iter().filter(|meeting| meeting.players.contains(&player)) {
                let [first, second] = meeting.players;
                let expected = 1.0 / (1.0 + (ratings[second] - ratings[first]).exp());
                let firsts_surplus = meeting.points() - (meeting.games + 1.0) * expected;
                surplus += if player == first { firsts_surplus } else { -firsts_surplus };
                slope += (meeting.games + 1.0) * expected * (1.0 - expected);
            }
            let step = (surplus / slope).clamp(-1.0, 1.0);
            ratings[player] += step;
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < 1e-7 {
            break;
        }
    }
    let average = ratings.iter().sum::<f64>() / ratings.len() as f64;
    ratings.iter().map(|rating| rating - average).collect()
}

/// How far the ratings move as each match's score goes from one end of its margin to the other. The matches are
/// independent, so the squares add up.
fn margins(meetings: &[Meeting], ratings: &[f64]) -> Option<Vec<f64>> {
    let mut squares = vec![0.0; ratings.len()];
    for (index, meeting) in meetings.iter().enumerate() {
        let margin = meeting.margin?;
        let [low, high] = [-margin, margin].map(|change| {
            let mut changed = meetings.to_vec();
            changed[index].score = meeting.score.clamp(0.0, 1.0) + change;
            fit(&changed, ratings.to_vec())
        });
        for (square, (low, high)) in squares.iter_mut().zip(low.into_iter().zip(high)) {
            *square += ((high - low) / 2.0).powi(2);
        }
    }
    Some(squares.into_iter().map(f64::sqrt).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_ratings_that_made_the_scores() {
        let truth = [-1.0, 0.25, 0.75_f64];
        let meeting = |players: [usize; 2]| {
            let score = 1.0 / (1.0 + (truth[players[1]] - truth[players[0]]).exp());
            Meeting { players, games: 1e6, score, margin: Some(0.01) }
        };
        let meetings = [[0, 1], [0, 2], [1, 2]].map(meeting);
        let ratings = fit(&meetings, vec![0.0; 3]);
        assert!(ratings.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 1e-4), "{ratings:?}");

        // A hundredth of a point is 0.04 in log-odds between equals, and each is half of that from the average.
        let equals = [Meeting { score: 0.5, ..meeting([0, 1]) }];
        assert!((margins(&equals, &[0.0; 2]).unwrap()[0] - 0.02).abs() < 1e-4);
    }
}
