//! Comments, glyphs and the commands in comments.

use pyo3::prelude::*;
use rookroll_core::{Evaluation, Position};
use rookroll_notation::{Eval, Notes};

use super::GameNode;
use super::edit::Nags;
use crate::engine::{Score, score};
use crate::values::{duration, is_white};

impl GameNode {
    fn notes<T>(&self, work: impl FnOnce(&mut Notes) -> T) -> PyResult<T> {
        self.with(|tree, id| work(&mut tree[id].notes))
    }

    /// Sets a command to the value that `write` gives it in empty notes.
    fn set_typed(&self, name: &str, write: impl FnOnce(&mut Notes)) -> PyResult<()> {
        let mut written = Notes::default();
        write(&mut written);
        self.set_command(name, written.command(name))
    }

    fn set_time(&self, name: &str, seconds: Option<f64>) -> PyResult<()> {
        // The nearest float to a millisecond may lie just below it.
        let time = seconds.map(|seconds| duration(seconds.clamp(0.0, f64::INFINITY) + 0.0005)).transpose()?;
        let mut written = Notes::default();
        written.set_clock(time);
        self.set_command(name, written.command("clk"))
    }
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

    /// The comment that opens a variation, before its first move.
    #[getter]
    fn starting_comment(&self) -> PyResult<String> {
        self.notes(|notes| notes.before.clone())
    }

    #[setter]
    fn set_starting_comment(&self, comment: String) -> PyResult<()> {
        self.notes(|notes| notes.before = comment)
    }

    fn _glyphs(&self) -> PyResult<Vec<u32>> {
        self.notes(|notes| notes.glyphs.iter().map(|glyph| glyph.0.into()).collect())
    }

    fn _set_glyphs(&self, nags: Nags) -> PyResult<()> {
        self.notes(|notes| notes.glyphs = nags.0)
    }

    /// The seconds left to the player who moved, from `[%clk]`, or `None`.
    fn clock(&self) -> PyResult<Option<f64>> {
        self.notes(|notes| notes.clock().map(|time| time.as_micros() as f64 / 1e6))
    }

    /// Sets or removes `[%clk]`. A time below zero becomes zero.
    fn set_clock(&self, seconds: Option<f64>) -> PyResult<()> {
        self.set_time("clk", seconds)
    }

    /// The seconds spent on the move, from `[%emt]`, or `None`.
    fn emt(&self) -> PyResult<Option<f64>> {
        self.notes(|notes| notes.elapsed().map(|time| time.as_micros() as f64 / 1e6))
    }

    /// Sets or removes `[%emt]`. A time below zero becomes zero.
    fn set_emt(&self, seconds: Option<f64>) -> PyResult<()> {
        self.set_time("emt", seconds)
    }

    /// `[%eval]` for the side to move, which a mate in 0 has lost.
    fn _eval(&self) -> PyResult<Option<Score>> {
        self.with(|tree, id| {
            let turn = tree[id].position().turn();
            let whites = tree[id].notes.eval()?.advantage;
            Some(score(turn.pick(whites, -whites), is_white(turn)))
        })
    }

    /// The depth in `[%eval]`, or `None`.
    fn eval_depth(&self) -> PyResult<Option<u32>> {
        self.notes(|notes| notes.eval()?.depth)
    }

    fn _set_eval(&self, centipawns: Option<i32>, mate: Option<i32>, depth: Option<u32>) -> PyResult<()> {
        let advantage = mate.map(Evaluation::Mate).or(centipawns.map(Evaluation::Centipawns));
        self.set_typed("eval", |notes| notes.set_eval(advantage.map(|advantage| Eval { advantage, depth })))
    }

    /// The value of the first `[%name value]` in the comment, or `None`: `command("cal")` gives the arrows.
    fn command(&self, name: &str) -> PyResult<Option<String>> {
        self.notes(|notes| notes.command(name).map(str::to_owned))
    }

    /// Sets `[%name value]`, in the place of the old one if there is one, or removes it.
    fn set_command(&self, name: &str, value: Option<&str>) -> PyResult<()> {
        self.notes(|notes| {
            let spelled = |value: &str| format!("[%{name} {}]", value.replace(']', ")"));
            let old = notes.command(name).map(spelled).filter(|old| notes.comment.contains(old));
            match old.zip(value) {
                Some((old, value)) => notes.comment = notes.comment.replacen(&old, &spelled(value), 1),
                None if value.is_none() && notes.command(name).is_none() => {}
                None => notes.set_command(name, value),
            }
        })
    }
}
