//! The insights in plain words, for any front end.

use rookroll_ai::review::FlawKind;

use super::{Insights, Kind, MistakeRate, Month, Motif, Weakness};
use crate::repertoire::Exit;

/// A habit that has cost less than this is no headline.
const LEAST_COST: f32 = 0.25;
const HEADLINES: usize = 3;

/// One of the findings behind the headlines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// A word or two on what it is about.
    pub heading: &'static str,
    /// The finding, in sentences.
    pub words: String,
}

impl Insights {
    /// The results, in a sentence.
    #[must_use]
    pub fn lead(&self) -> String {
        let Self { wins, draws, losses, lost_on_time, .. } = self;
        let on_time = if *lost_on_time > 0 { format!(", {lost_on_time} of them on time") } else { String::new() };
        format!("In {} you won {wins}, drew {draws} and lost {losses}{on_time}.", count(self.games, "game"))
    }

    /// Up to three weaknesses that have cost most.
    pub fn headlines(&self) -> impl Iterator<Item = &Weakness> {
        self.weaknesses.iter().filter(|weakness| weakness.cost >= LEAST_COST).take(HEADLINES)
    }

    /// What the reader should know before trusting the headlines: that reviews are missing, or why there are none.
    #[must_use]
    pub fn caveat(&self) -> Option<String> {
        if self.reviewed < self.games {
            return Some(format!("So far the reviews cover only {} of them.", self.reviewed));
        }
        let nothing = "No mistake is frequent and costly enough in these games to call it a weakness.";
        self.headlines().next().is_none().then(|| nothing.to_owned())
    }

    /// The other findings, as far as the games carry them, the most useful first.
    #[must_use]
    pub fn remarks(&self) -> Vec<Remark> {
        let all = [
            self.on_won_positions(),
            self.on_luck(),
            self.on_repertoire(1),
            self.on_phases(),
            self.on_clock(),
            self.on_openings(),
            self.on_months(),
        ];
        all.into_iter().flatten().collect()
    }

    pub(super) fn on_won_positions(&self) -> Option<Remark> {
        let won = Some(&self.won_positions).filter(|won| won.reached > 0)?;
        let on_time = if won.on_time > 0 { format!("; you lost {} on time", won.on_time) } else { String::new() };
        let converted = won.reached - won.thrown_away;
        let words = format!("You were winning in {}, and won {converted}{on_time}.", count(won.reached, "game"));
        Some(Remark { heading: "Winning", words })
    }

    pub(super) fn on_luck(&self) -> Option<Remark> {
        let luck = self.luck.as_ref()?;
        // Over a few games the estimate may leave the scale.
        let fair = luck.without_luck.clamp(0.0, luck.games as f32);
        let words =
            format!("You scored {} of {}. With equal dice it would be about {fair:.1}.", luck.points, luck.games);
        Some(Remark { heading: "Luck", words })
    }

    pub(super) fn on_phases(&self) -> Option<Remark> {
        let worst =
            MistakeRate::clearly_worst(&self.phases).map(|worst| format!(" You err most in the {}.", worst.name));
        let words = format!("Mistakes in 100 moves: {}.{}", rates(&self.phases)?, worst.unwrap_or_default());
        Some(Remark { heading: "Phases", words })
    }

    pub(super) fn on_clock(&self) -> Option<Remark> {
        let worst =
            MistakeRate::clearly_worst(&self.clock).map(|worst| format!(" You err most with {} left.", worst.name));
        let words =
            format!("Mistakes in 100 moves, by the time left: {}.{}", rates(&self.clock)?, worst.unwrap_or_default());
        Some(Remark { heading: "Clock", words })
    }

    pub(super) fn on_openings(&self) -> Option<Remark> {
        let clear = self.openings.iter().find(|opening| opening.is_clear);
        let worst = clear.or(self.openings.iter().find(|opening| opening.cost >= 1.0 && opening.games >= 5))?;
        let score = format!("{} of {} in the {} as {}", worst.points, worst.games, worst.name, worst.color);
        let words = if worst.is_clear {
            format!("You scored {score}, {:.1} points below your other games.", worst.cost)
        } else {
            format!("Your worst is {score}, which may be chance.")
        };
        Some(Remark { heading: "Openings", words })
    }

    pub(super) fn on_months(&self) -> Option<Remark> {
        let figures = |month: &Month| {
            let rating = month.rating.map(|rating| format!("rating {rating}"));
            let accuracy = month.accuracy.map(|accuracy| format!("accuracy {:.0}%", 100.0 * accuracy));
            let blunders = month.blunders.map(|blunders| format!("{blunders:.1} blunders a game"));
            let known: Vec<String> = [rating, accuracy, blunders].into_iter().flatten().collect();
            (!known.is_empty())
                .then(|| format!("{} ({}): {}.", month.month, count(month.games, "game"), known.join(", ")))
        };
        let first = self.months.first().filter(|_| self.months.len() > 1);
        let ends: Vec<String> = first.into_iter().chain(self.months.last()).filter_map(figures).collect();
        (!ends.is_empty()).then(|| Remark { heading: "Months", words: ends.join("\n") })
    }

    /// With so many positions of each kind.
    pub(super) fn on_repertoire(&self, most: usize) -> Option<Remark> {
        let found = self.repertoire.as_ref()?;
        let games = |exits: &[Exit]| exits.iter().map(|exit| exit.count).sum::<usize>();
        let mut lines = vec![format!(
            "You left it in {}, and opponents in {}.",
            count(games(&found.mine), "game"),
            games(&found.opponents)
        )];
        lines.extend(found.mine.iter().take(most).map(|exit| format!("You, in {exit}")));
        lines.extend(found.unanswered.iter().take(most).map(|exit| format!("No answer, in {exit}")));
        Some(Remark { heading: "Repertoire", words: lines.join("\n") })
    }
}

impl Weakness {
    /// What the player does, such as "You leave pieces hanging".
    #[must_use]
    pub fn title(&self) -> &'static str {
        let Kind::Flaw(flaw) = self.kind else { return "You run out of time" };
        match flaw {
            FlawKind::AllowsMate => "You walk into mate",
            FlawKind::MissesMate => "You miss mates",
            FlawKind::Stalemate => "You allow stalemate",
            FlawKind::Repetition => "You allow draws by repetition",
            FlawKind::FiftyMoves => "You run into the 50-move rule",
            FlawKind::MissesDraw => "You miss ways to draw",
            FlawKind::AllowsPromotion => "You let pawns promote",
            FlawKind::MissesPromotion => "You miss promotions",
            FlawKind::Hangs => "You leave pieces hanging",
            FlawKind::LosesMaterial => "You drop pawns, or lose material to tactics",
            FlawKind::MissesMaterial => "You miss chances to win material",
            FlawKind::Risks if 2 * self.motifs.get(&Motif::OpenKing).unwrap_or(&0) > self.count => {
                "You leave your king open to the next roll"
            }
            FlawKind::Risks => "You leave men open to the next roll",
            FlawKind::MissesAttack => "You miss attacks on the king",
            _ => flaw.name(),
        }
    }

    /// Its size, in sentences.
    #[must_use]
    pub fn words(&self) -> String {
        if self.kind == Kind::Time {
            return format!(
                "You lost {} on time, in positions worth {:.1} points.",
                count(self.games, "game"),
                self.cost
            );
        }
        let motifs: Vec<String> = self.motifs.iter().map(|(&motif, &times)| count(times, noun(motif))).collect();
        let among = if motifs.is_empty() { String::new() } else { format!(" ({})", motifs.join(", ")) };
        format!(
            "{} in {}{among} cost {:.1} points.",
            count(self.count, "such move"),
            count(self.games, "game"),
            self.cost
        )
    }
}

fn noun(motif: Motif) -> &'static str {
    match motif {
        Motif::Fork => "fork",
        Motif::Pin => "pin",
        Motif::Skewer => "skewer",
        Motif::BackRank => "back-rank mate",
        Motif::OpenKing => "open king",
    }
}

/// `opening 8, middlegame 15`, if there are two to compare.
fn rates(rates: &[MistakeRate]) -> Option<String> {
    let rate = |rate: &MistakeRate| Some(format!("{} {:.0}", rate.name, rate.in_100_moves()?));
    let told: Vec<String> = rates.iter().filter_map(rate).collect();
    (told.len() > 1).then(|| told.join(", "))
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
