//! The positions of main lines, in batches of arrays.

use std::{io, mem};

use pyo3::prelude::*;
use rookroll_core::Position;
use rookroll_notation::AnyPosition;
use rookroll_query::{Ply, Search, planes};

use super::feed::{Batcher, Feed, Place};
use super::{Query, Source};
use crate::arrays::{Bytes, array, planes_and_masks};
use crate::errors::argument;
use crate::values::positive;

/// A batch of this size takes 6 GB.
const LARGEST_BATCH: usize = 1 << 20;

struct Sample {
    ply: Ply,
    source: u32,
    game: u64,
    number: u32,
    white_points: f32,
}

struct Samples {
    samples: Vec<Sample>,
    batch_size: usize,
}

impl Batcher for Samples {
    type Made = Vec<Ply>;
    type Batch = Vec<Sample>;

    fn add(
        &mut self,
        plies: Vec<Ply>,
        place: Place<'_>,
        send: impl Fn(Vec<Sample>) -> io::Result<()>,
    ) -> io::Result<()> {
        let white_points = place.report.result.score().unwrap_or(f32::NAN);
        // No mask allows a null move of chess, so there is nothing to learn from one.
        for (number, ply) in (1..).zip(plies).filter(|(_, ply)| !ply.mv.is_pass() || ply.before.dice().is_some()) {
            self.samples.push(Sample {
                ply,
                source: place.source as u32,
                game: place.report.number,
                number,
                white_points,
            });
            if self.samples.len() == self.batch_size {
                send(mem::take(&mut self.samples))?;
            }
        }
        Ok(())
    }

    fn rest(&mut self) -> Option<Vec<Sample>> {
        (!self.samples.is_empty()).then(|| mem::take(&mut self.samples))
    }
}

/// The position in which the move was chosen, with the dice that the record gives.
fn rolled(ply: &Ply) -> AnyPosition {
    let rolled = ply.before.dice().and_then(|position| position.with_dice(ply.dice).ok());
    rolled.map_or(ply.before, AnyPosition::from)
}

#[pyclass(module = "rookroll._native")]
pub(crate) struct PositionFeed(Feed<Vec<Sample>>);

#[pymethods]
impl PositionFeed {
    #[new]
    fn new(sources: Vec<Source>, query: &Query, batch_size: i64) -> PyResult<Self> {
        let batch_size = positive("batch_size", batch_size)?;
        if batch_size > LARGEST_BATCH {
            return Err(argument(format_args!("batch_size is at most {LARGEST_BATCH}")));
        }
        let samples = Samples { samples: Vec::new(), batch_size };
        let prepare = |search: Search| search.only_tags([]).bulky();
        Feed::start(sources, query, prepare, |game| game.plies().collect(), samples).map(Self)
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    /// The fields of `rookroll.arrays.Positions`, in order.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<[Bytes<'py>; 7]>> {
        let Some(samples) = self.0.next(py)? else { return Ok(None) };
        let (planes, masks) = planes_and_masks(py, &samples, |Sample { ply, .. }| (rolled(ply), None))?;
        let action = |Sample { ply, .. }: &Sample| planes::action(ply.before.turn(), ply.mv) as u64;
        let points = |sample: &Sample| sample.ply.before.turn().pick(sample.white_points, 1.0 - sample.white_points);
        Ok(Some([
            planes,
            masks,
            array(py, &samples, |sample, row| *row = action(sample).to_ne_bytes())?,
            array(py, &samples, |sample, row| *row = points(sample).to_ne_bytes())?,
            array(py, &samples, |sample, row| *row = sample.source.to_ne_bytes())?,
            array(py, &samples, |sample, row| *row = sample.game.to_ne_bytes())?,
            array(py, &samples, |sample, row| *row = sample.number.to_ne_bytes())?,
        ]))
    }
}
