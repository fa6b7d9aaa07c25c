//! Small values as python-chess has them: squares and piece types are numbers, and White is `True`.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::prelude::*;
use rookroll_core::{Bitboard, Color, Role, Setup, Square};
use rookroll_dice::Face;

use crate::errors::{ArgumentError, about, argument};

/// An argument that Python gives as a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Arg<T>(pub(crate) T);

macro_rules! numbered {
    ($($type:ty: $all:expr, from $first:literal, $rule:literal;)*) => {$(
        impl FromPyObject<'_, '_> for Arg<$type> {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                let number: i64 = object.extract()?;
                let index = usize::try_from(number).ok().and_then(|number| number.checked_sub($first));
                let value = index.and_then(|index| $all.get(index).copied());
                value.map(Self).ok_or_else(|| about::<ArgumentError>(number, $rule))
            }
        }
    )*};
}

numbered! {
    Square: Square::ALL, from 0, "a square is a number from 0 (a1) to 63 (h8)";
    Role: Role::ALL, from 1, "a piece type is a number from 1 (pawn) to 6 (king)";
    Face: Face::ALL, from 1, "a roll is a number from 1 (pawn) to 6 (king)";
    Color: [Color::Black, Color::White], from 0, "a colour is True (White) or False (Black)";
}

/// What `__reduce__` gives: a function, and the arguments from which it makes the object again.
pub(crate) type Reduced<'py, Arguments> = (Bound<'py, PyAny>, Arguments);

pub(crate) fn piece_type(role: Role) -> usize {
    role.index() + 1
}

pub(crate) fn is_white(color: Color) -> bool {
    color == Color::White
}

pub(crate) fn faces(rolls: &[Arg<Face>]) -> Vec<Face> {
    rolls.iter().map(|roll| roll.0).collect()
}

/// Not as `u8`, of which a list would become `bytes`.
pub(crate) fn numbers(faces: impl IntoIterator<Item = Face>) -> Vec<u32> {
    faces.into_iter().map(|face| face.number().into()).collect()
}

/// Reads a name, such as that of a dice rule or a level.
pub(crate) fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error| about::<ArgumentError>(name, error))
}

pub(crate) fn duration(seconds: f64) -> PyResult<Duration> {
    const LONGEST: f64 = 1e9;
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds <= LONGEST);
    duration.ok_or_else(|| argument(format_args!("a time is from 0 to {LONGEST} seconds, not {seconds}")))
}

/// A count of at least one.
pub(crate) fn positive<T: TryFrom<i64>>(name: &str, number: i64) -> PyResult<T> {
    if number < 1 {
        return Err(argument(format_args!("{name} must be at least 1, not {number}")));
    }
    T::try_from(number).map_err(|_| argument(format_args!("{name} is too large at {number}")))
}

/// So many threads, or one for each core.
pub(crate) fn threads(count: Option<i64>) -> PyResult<usize> {
    const MOST: usize = 256;
    match count {
        Some(count) => positive("threads", count).map(|count: usize| count.min(MOST)),
        None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
    }
}

/// The turns since the start of the game, by the move number.
pub(crate) fn ply(setup: &Setup) -> u64 {
    2 * u64::from(setup.fullmove_number.saturating_sub(1)) + setup.turn.pick(0, 1)
}

/// Squares as an argument: a mask, which may be negative after `~`, or any iterable of them.
#[derive(Clone, Copy)]
pub(crate) struct Mask(pub(crate) Bitboard);

impl Mask {
    pub(crate) const ALL: Self = Self(Bitboard::FULL);
}

impl FromPyObject<'_, '_> for Mask {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bits) = object.extract::<i128>() {
            return Ok(Self(Bitboard(bits as u64)));
        }
        let squares = object.try_iter()?.map(|square| Ok(square?.extract::<Arg<Square>>()?.0));
        squares.collect::<PyResult<_>>().map(Self)
    }
}

/// A record for Python's `json.loads`.
pub(crate) fn json(record: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(record).map_err(argument)
}
