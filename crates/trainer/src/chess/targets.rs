//! What the network should say of each record.
//!
//! A game's result is too noisy to learn from, and the searches' scores are biased: too timid in the opening and too
//! hopeful in small endings. So the scores are the targets, and the results of many games correct them.

use rookroll_ai::training::logistic;
use rookroll_ai::training::nnue::{OUTPUT_BUCKETS, UNIT, output_bucket};

use super::record::{self, Label, Record};

/// Leads are grouped in so many steps of so many centipawns.
const STEPS: usize = 24;
const STEP: u16 = 30;
/// A group with few records is corrected less, as if it had so many more that need no correction.
const PRUDENCE: f64 = 1_000.0;

/// A record with its target: the mover's expected points, which may lie a little below 0 or above 1.
pub(super) type Example = (Record, f32);

/// Gives each record of a file its target. Another file may come from another network, which has other biases.
pub(super) fn examples(records: &[Record], score_weight: f32) -> impl Iterator<Item = Example> {
    let targets = Targets::fit(records, score_weight);
    records
        .iter()
        .map(move |record| (*record, targets.of(record::label(record), output_bucket(&record::board(record)))))
}

struct Targets {
    /// How much of a target is the record's own score. The rest is its TD(λ) return.
    score_weight: f32,
    /// By the number of men and the size of the lead, how much more the side that leads went on to score.
    corrections: [[f32; STEPS]; OUTPUT_BUCKETS],
}

impl Targets {
    fn fit(records: &[Record], score_weight: f32) -> Self {
        let mut targets = Self { score_weight, corrections: [[0.0; STEPS]; OUTPUT_BUCKETS] };
        let mut sums = [[0.0; STEPS]; OUTPUT_BUCKETS];
        let mut counts = [[PRUDENCE; STEPS]; OUTPUT_BUCKETS];
        for record in records {
            let label = record::label(record);
            let Some(result) = label.result else { continue };
            let bucket = output_bucket(&record::board(record));
            sums[bucket][step(label)] += f64::from(sign(label) * (result - targets.blend(label)));
            counts[bucket][step(label)] += 1.0;
        }
        for (index, correction) in targets.corrections.as_flattened_mut().iter_mut().enumerate() {
            *correction = (sums.as_flattened()[index] / counts.as_flattened()[index]) as f32;
        }
        targets
    }

    fn of(&self, label: Label, bucket: usize) -> f32 {
        self.blend(label) + sign(label) * self.corrections[bucket][step(label)]
    }

    #[inline(always)]
    fn blend(&self, label: Label) -> f32 {
        self.score_weight * points(label.score.into()) + (1.0 - self.score_weight) * label.td_return
    }
}

/// The expected points for a lead in centipawns, as training counts them.
#[inline(always)]
pub(super) fn points(lead: i32) -> f32 {
    logistic(lead as f32 / UNIT as f32)
}

#[inline(always)]
fn step(label: Label) -> usize {
    usize::from(label.score.unsigned_abs() / STEP).min(STEPS - 1)
}

#[inline(always)]
fn sign(label: Label) -> f32 {
    label.score.signum().into()
}

#[cfg(test)]
mod tests {
    use rookroll_core::{Chess, Position};

    use super::*;

    #[test]
    fn leads_that_win_more_than_they_promise_are_raised_for_either_side() {
        let start = Chess::new();
        let ahead = Label { score: 100, td_return: points(100), result: Some(1.0) };
        let behind = Label { score: -100, td_return: points(-100), result: Some(0.5) };
        let targets = Targets::fit(&[ahead, behind].map(|label| record::pack(&start, label)).repeat(20_000), 0.5);
        let bucket = output_bucket(start.board());
        assert!((targets.of(ahead, bucket) - 0.75).abs() < 0.01);
        assert!((targets.of(behind, bucket) - 0.25).abs() < 0.01);
        assert_eq!(targets.of(ahead, 0), points(100));
    }
}
