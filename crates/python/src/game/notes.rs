//! Comments, glyphs and the commands in comments.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rookroll_notation::{Advantage, Eval, Notes};

use super::GameNode;
use super::edit::Nags;
use crate::values::duration;

impl GameNode {
    fn notes<T>(&self, work: impl FnOnce(&mut Notes) -> T) -> PyResult<T> {
        Ok(work(&mut self.lock()?.tree[self.id].notes))
    }
}

/// A `rookroll.Score` from White's side.
fn score(py: Python<'_>, advantage: Advantage) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CLASS.import(py, "rookroll.score", "Score")?.call1(match advantage {
        Advantage::Centipawns(lead) => (Some(lead), None),
        Advantage::Mate(moves) => (None, Some(moves)),
    })
}

#[pymethods]
impl GameNode {
    /// The comment after the move, commands such as `[%clk 0:05:00]` included. Several are joined by a space.
    #[getter]
    fn comment(&self) -> PyResult<String> {
        self.notes(|notes| notes.comment.clone())
    }

    #[setter]
    fn set_comment(&self, comment: String) -> PyResult<()> {
        self.notes(|notes| notes.comment = comment)
    }

    /// The `comment` as a list of one text or none, through which it can be changed.
    #[getter]
    fn comments<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        CLASS.import(slf.py(), "rookroll._views", "Comments")?.call1((slf,))
    }

    #[setter]
    fn set_comments(&self, comments: &Bound<'_, PyAny>) -> PyResult<()> {
        self.set_comment(comments.extract().or_else(|_| comments.extract().map(|all: Vec<String>| all.join(" ")))?)
    }

    /// The comment that opens a variation, before its first move.
    #[getter]
    fn starting_comment(&self) -> PyResult<String> {
        self.notes(|notes| notes.before.clone())
    }

    #[setter]
    fn set_starting_comment(&self, comment: String) -> PyResult<()> {
        self.notes(|notes| notes.before = comment)
    }

    /// The numbers of its annotation glyphs, as a set through which they can be changed.
    #[getter]
    fn nags<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        CLASS.import(slf.py(), "rookroll._views", "Nags")?.call1((slf,))
    }

    #[setter]
    fn set_nags(&self, nags: Nags) -> PyResult<()> {
        self.notes(|notes| notes.glyphs = nags.0)
    }

    fn _glyphs(&self) -> PyResult<Vec<u32>> {
        self.notes(|notes| notes.glyphs.iter().map(|glyph| glyph.0.into()).collect())
    }

    /// The seconds left to the player who moved, from `[%clk]`, or `None`.
    fn clock(&self) -> PyResult<Option<f64>> {
        self.notes(|notes| notes.clock().map(|time| time.as_micros() as f64 / 1e6))
    }

    /// Sets or removes `[%clk]`.
    fn set_clock(&self, seconds: Option<f64>) -> PyResult<()> {
        // The nearest float to a millisecond may lie just below it.
        let clock = seconds.map(|seconds| duration(seconds + 0.0005)).transpose()?;
        self.notes(|notes| notes.set_clock(clock))
    }

    /// The seconds spent on the move, from `[%emt]`, or `None`.
    fn emt(&self) -> PyResult<Option<f64>> {
        self.notes(|notes| notes.elapsed().map(|time| time.as_micros() as f64 / 1e6))
    }

    /// The `Score` in `[%eval]`, from White's side, or `None`.
    fn eval<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.notes(|notes| notes.eval())?.map(|eval| score(py, eval.advantage)).transpose()
    }

    /// The depth in `[%eval]`, or `None`.
    fn eval_depth(&self) -> PyResult<Option<u32>> {
        self.notes(|notes| notes.eval()?.depth)
    }

    /// Sets or removes `[%eval]`.
    #[pyo3(signature = (score, depth=None))]
    fn set_eval(&self, score: Option<&Bound<'_, PyAny>>, depth: Option<u32>) -> PyResult<()> {
        let eval = score.map(|score| {
            let white = score.call_method0("white")?;
            let advantage = match white.call_method0("mate")?.extract()? {
                Some(moves) => Advantage::Mate(moves),
                None => Advantage::Centipawns(white.call_method0("score")?.extract()?),
            };
            PyResult::Ok(Eval { advantage, depth })
        });
        let eval = eval.transpose()?;
        self.notes(|notes| notes.set_eval(eval))
    }

    /// The value of the first `[%name value]` in the comment, or `None`: `command("cal")` gives the arrows.
    fn command(&self, name: &str) -> PyResult<Option<String>> {
        self.notes(|notes| notes.command(name).map(str::to_owned))
    }

    /// Sets or removes `[%name value]`.
    fn set_command(&self, name: &str, value: Option<&str>) -> PyResult<()> {
        self.notes(|notes| notes.set_command(name, value))
    }
}
