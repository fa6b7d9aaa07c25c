//! What decided a game, in words that a child can follow.

use rookroll_core::Color;

use super::{MoveReview, Review};

/// A smaller difference in luck or loss is not worth a word.
const NOTABLE: f32 = 0.03;

const TURNED_ON: &str = "The game turned on ";
const NO_MOVES: &str = ", and there is no move to judge.";

/// How a game of Dice Chess went.
#[derive(Clone, Copy)]
struct Story {
    /// White's points, if there is a result.
    points: Option<f32>,
    play: Play,
    luckier: Option<Color>,
    is_luck_greater: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Better(Color),
    Equal,
    /// A player had no choice to make.
    Unknown,
}

impl Review {
    /// What decided the game, such as "White won thanks to lucky dice: Black played better. The game turned on White's
    /// lucky knight roll on move 15." Give White's points if the game has a result.
    #[must_use]
    pub fn sentence(&self, white_points: Option<f32>) -> String {
        let white = self.side(Color::White);
        let black = self.side(Color::Black);
        if white.decisions + black.decisions == 0 {
            return result(white_points) + NO_MOVES;
        }
        let skill = black.loss - white.loss;
        let luck = white.luck - black.luck;
        let play = match ahead(skill) {
            _ if white.decisions == 0 || black.decisions == 0 => Play::Unknown,
            better => better.map_or(Play::Equal, Play::Better),
        };
        let story =
            Story { points: white_points, play, luckier: ahead(luck), is_luck_greater: luck.abs() > skill.abs() };
        if !self.has_dice {
            return format!(
                "{}: White's moves lost {:.2} points and Black's {:.2}.",
                story.who(),
                white.loss,
                black.loss
            );
        }
        match self.key_moment(story) {
            Some(moment) => format!("{} {TURNED_ON}{moment}.", story.with_dice()),
            None => story.with_dice(),
        }
    }

    /// Whether this is one of the sentences that [`sentence`](Self::sentence) writes, or wrote in an earlier release.
    /// It tells a review's words from those that a person has put beside them.
    #[must_use]
    pub fn is_own_sentence(text: &str) -> bool {
        let text = text.trim();
        let has_figures = [" points and Black's ", " the dice gave ", " the known rolls gave "]
            .iter()
            .any(|words| text.contains(words));
        let has_own_ending = has_figures || text.ends_with(" favoured neither.") || text.ends_with(NO_MOVES);
        let is_moment = |rest: &str| {
            let number = rest.rsplit_once(" on move ").and_then(|(_, number)| number.strip_suffix('.'));
            number.is_some_and(|number| number.parse::<u32>().is_ok()) && rest.get(5..8) == Some("'s ")
        };
        text.strip_prefix(TURNED_ON).is_some_and(is_moment)
            || Story::all()
                .any(|story| text == story.with_dice() || has_own_ending && text.starts_with(&result(story.points)))
    }

    /// The winner's best piece of luck if the dice decided, and otherwise the loser's worst move.
    fn key_moment(&self, story: Story) -> Option<String> {
        let winner = story.winner()?;
        let number = |index: usize| {
            let ends_move = |pair: &&[MoveReview]| pair[0].mover == Color::Black && pair[1].mover == Color::White;
            u64::from(self.first_number) + self.moves[..=index].windows(2).filter(ends_move).count() as u64
        };
        if story.play == Play::Better(winner) && !(story.luckier == Some(winner) && story.is_luck_greater) {
            let index = self.worst_move(!winner)?;
            let mark = self.moves[index].mark.filter(|&mark| mark > super::Mark::Inaccuracy)?;
            return Some(format!("{}'s {mark} on move {}", !winner, number(index)));
        }
        let gift =
            |turn: &MoveReview| turn.great_luck().map_or(0.0, |luck| if turn.mover == winner { luck } else { -luck });
        let (index, turn) = self.moves.iter().enumerate().max_by(|(_, a), (_, b)| gift(a).total_cmp(&gift(b)))?;
        let kind = if turn.mover == winner { "lucky" } else { "unlucky" };
        (gift(turn) > 0.0).then(|| format!("{}'s {kind} {} on move {}", turn.mover, roll(turn), number(index)))
    }
}

#[cfg(feature = "dice")]
fn roll(turn: &MoveReview) -> String {
    match (turn.roll, turn.dice) {
        (Some(face), _) => format!("{} roll", face.role()),
        (None, Some(dice)) => format!("roll of {}", dice.in_words()),
        (None, None) => "roll".to_owned(),
    }
}

#[cfg(not(feature = "dice"))]
fn roll(_: &MoveReview) -> String {
    "roll".to_owned()
}

impl Story {
    fn all() -> impl Iterator<Item = Self> {
        let plays = [Play::Better(Color::White), Play::Better(Color::Black), Play::Equal, Play::Unknown];
        let mut stories = Vec::new();
        for points in [None, Some(0.0), Some(0.5), Some(1.0)] {
            for play in plays {
                for luckier in [None, Some(Color::White), Some(Color::Black)] {
                    stories.extend([false, true].map(|is_luck_greater| Self {
                        points,
                        play,
                        luckier,
                        is_luck_greater,
                    }));
                }
            }
        }
        stories.into_iter()
    }

    fn winner(self) -> Option<Color> {
        ahead(self.points? - 0.5)
    }

    /// Who won and who played better.
    fn who(self) -> String {
        let result = result(self.points);
        match self.play {
            Play::Unknown => result,
            Play::Equal => format!("{result}, and both played about equally well"),
            Play::Better(better) if Some(better) == self.winner() => format!("{result} and played better"),
            Play::Better(better) if self.points.is_some() => format!("{result}, but {better} played better"),
            Play::Better(better) => format!("{result}, and {better} played better"),
        }
    }

    fn with_dice(self) -> String {
        let who = self.who();
        let Some(luckier) = self.luckier else { return format!("{who}; the dice were fair to both.") };
        let is_winner = self.winner() == Some(luckier);
        match self.play {
            Play::Better(better) if is_winner && better != luckier => {
                format!("{luckier} won thanks to lucky dice: {better} played better.")
            }
            Play::Better(_) if is_winner && self.is_luck_greater => format!("{who}, but lucky dice helped even more."),
            Play::Better(_) if is_winner => format!("{who}, which mattered more than the dice."),
            Play::Equal if is_winner => format!("{luckier} won thanks to lucky dice: both played about equally well."),
            Play::Unknown if is_winner => format!("{luckier} won with lucky dice."),
            Play::Better(better) if self.winner() == Some(better) => {
                format!("{who}, even though {luckier} was luckier.")
            }
            _ => format!("{who}; {luckier} had the luckier dice."),
        }
    }
}

fn result(white_points: Option<f32>) -> String {
    match white_points.map(|points| ahead(points - 0.5)) {
        None => "The game has no result".to_owned(),
        Some(None) => "The game was drawn".to_owned(),
        Some(Some(winner)) => format!("{winner} won"),
    }
}

/// The side that a lead of White's favours, if it is notable.
fn ahead(lead: f32) -> Option<Color> {
    (lead.abs() >= NOTABLE).then_some(if lead > 0.0 { Color::White } else { Color::Black })
}
