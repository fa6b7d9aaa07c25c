//! When a position is due again: version 6 of the Free Spaced Repetition Scheduler, with its published defaults.

use serde::{Deserialize, Serialize};

const LONGEST_INTERVAL: f64 = 36_500.0;
const LEAST_STABILITY: f64 = 0.001;
/// How fast the forgetting curve falls.
const DECAY: f64 = -0.1542;

/// A day, counted from 1 January 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// The day of a moment in Unix time, for somebody whose clock is so many minutes ahead of UTC.
    #[must_use]
    pub fn at(unix_seconds: u64, utc_offset_minutes: i32) -> Self {
        let local = unix_seconds.saturating_add_signed(60 * i64::from(utc_offset_minutes));
        Self((local / 86_400).try_into().unwrap_or(u32::MAX))
    }
}

/// How an attempt went. The numbers are those of FSRS, whose `Hard` is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It took a wrong move or help.
    Again = 1,
    /// It was known.
    Good = 3,
    /// It was solved at first sight.
    Easy = 4,
}

impl Grade {
    /// How far it is from `Good`.
    fn lead(self) -> f64 {
        f64::from(self as u8) - 3.0
    }

    fn first_stability(self) -> f64 {
        match self {
            Self::Again => 0.212,
            Self::Good => 2.3065,
            Self::Easy => 8.2956,
        }
    }

    fn first_difficulty(self) -> f64 {
        6.4133 - (0.8334 * (f64::from(self as u8) - 1.0)).exp() + 1.0
    }
}

/// How well one position is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// The days after which the chance of knowing it has fallen to 90%.
    pub stability: f64,
    /// From 1 to 10.
    pub difficulty: f64,
    /// When it was first tried.
    pub first: Day,
    /// When it was last tried.
    pub last: Day,
    /// When it is set again. A position that was failed stays due until it is solved.
    pub due: Day,
    /// How many attempts have counted.
    pub attempts: u32,
}

impl Memory {
    /// After the first attempt.
    #[must_use]
    pub fn new(grade: Grade, today: Day) -> Self {
        let stability = grade.first_stability();
        let difficulty = grade.first_difficulty().clamp(1.0, 10.0);
        Self { stability, difficulty, first: today, last: today, due: due(stability, grade, today), attempts: 1 }
    }

    /// After another attempt. Knowing it again on the same day says nothing, as when it opens many lines.
    #[must_use]
    pub fn after(self, grade: Grade, today: Day) -> Self {
        let days = f64::from(today.0.saturating_sub(self.last.0));
        if days == 0.0 && grade != Grade::Again && self.due > today {
            return self;
        }
        let stability = match grade {
            _ if days == 0.0 => self.stability_on_the_same_day(grade),
            Grade::Again => self.stability_when_forgotten(days),
            _ => self.stability_when_known(days, grade),
        };
        let stability = stability.clamp(LEAST_STABILITY, LONGEST_INTERVAL);
        Self {
            stability,
            difficulty: self.next_difficulty(grade),
            first: self.first,
            last: today,
            due: due(stability, grade, today),
            attempts: self.attempts.saturating_add(1),
        }
    }

    /// Whether the scheduler could have made it.
    pub(super) fn is_sound(self) -> bool {
        (LEAST_STABILITY..=LONGEST_INTERVAL).contains(&self.stability) && (1.0..=10.0).contains(&self.difficulty)
    }

    /// The chance of knowing it after so many days.
    fn retrievability(self, days: f64) -> f64 {
        let scale = 0.9_f64.powf(1.0 / DECAY) - 1.0;
        (1.0 + scale * days / self.stability).powf(DECAY)
    }

    fn stability_on_the_same_day(self, grade: Grade) -> f64 {
        let growth = (0.5425 * (grade.lead() + 0.0912)).exp() * self.stability.powf(-0.0658);
        self.stability * if grade == Grade::Again { growth } else { growth.max(1.0) }
    }

    fn stability_when_known(self, days: f64, grade: Grade) -> f64 {
        let ease = 1.8722_f64.exp() * (11.0 - self.difficulty);
        let saturation = self.stability.powf(-0.1666);
        let spacing = (0.796 * (1.0 - self.retrievability(days))).exp_m1();
        let bonus = if grade == Grade::Easy { 1.8729 } else { 1.0 };
        self.stability * (1.0 + ease * saturation * spacing * bonus)
    }

    fn stability_when_forgotten(self, days: f64) -> f64 {
        let ease = 1.4835 * self.difficulty.powf(-0.0614);
        let remnant = (self.stability + 1.0).powf(0.2629) - 1.0;
        let spacing = (1.6483 * (1.0 - self.retrievability(days))).exp();
        let ceiling = self.stability / (0.5425_f64 * 0.0912).exp();
        (ease * remnant * spacing).min(ceiling)
    }

    fn next_difficulty(self, grade: Grade) -> f64 {
        const MEAN_REVERSION: f64 = 0.001;
        let damping = (10.0 - self.difficulty) / 9.0;
        let moved = self.difficulty - 3.0194 * grade.lead() * damping;
        (MEAN_REVERSION * Grade::Easy.first_difficulty() + (1.0 - MEAN_REVERSION) * moved).clamp(1.0, 10.0)
    }
}

/// A position is due when the chance of knowing it has fallen to 90%.
fn due(stability: f64, grade: Grade, today: Day) -> Day {
    let days = if grade == Grade::Again { 0 } else { stability.round().max(1.0) as u32 };
    Day(today.0.saturating_add(days))
}
