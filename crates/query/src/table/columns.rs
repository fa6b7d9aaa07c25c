//! The columns, and where their values come from.

use rookroll_core::{Color, Move, Position, Role};
use rookroll_notation::{AnyPosition, Evaluation};

use super::cells::{Cell, Texts};
use super::{Column, Type};
use crate::{Found, Stage};

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// The game's number, which is known only when the games are back in order.
    Number,
    File,
    Tag(&'static str),
    /// The tag that has the column's name.
    OwnTag,
    Game(fn(&Found<'_>, &mut Texts) -> Option<Cell>),
    /// The move's place in its game, from 1.
    PlyNumber,
    Fen,
    San,
    Uci,
    Roll,
    Clock,
    Elapsed,
    Loss,
    Mark,
    Flaw,
    /// A part of the move's evaluation.
    Eval(fn(Evaluation) -> Option<i32>),
    /// A word for the move and the position before it.
    Word(fn(&AnyPosition, Move) -> Option<&'static str>),
}

pub(super) struct Spec(&'static str, Type, Source);

impl From<&Spec> for Column {
    fn from(&Spec(name, kind, source): &Spec) -> Self {
        Self { name: name.to_owned(), kind, source }
    }
}

pub(super) const GAME_COLUMNS: &[Spec] = &[
    Spec("game", Type::Int64, Source::Number),
    Spec("white", Type::Text, Source::Tag("White")),
    Spec("black", Type::Text, Source::Tag("Black")),
    Spec("result", Type::Text, Source::Game(|game, texts| Some(texts.cell(game.result().as_str())))),
    Spec("white_elo", Type::Int32, Source::Game(|game, _| rating(game, Color::White))),
    Spec("black_elo", Type::Int32, Source::Game(|game, _| rating(game, Color::Black))),
    Spec(
        "date",
        Type::Date,
        Source::Game(|game, _| game.header().date().filter(|date| date.day().is_some()).map(Cell::Date)),
    ),
    Spec("eco", Type::Text, Source::Tag("ECO")),
    Spec("opening", Type::Text, Source::Game(|game, texts| Some(texts.cell(&game.opening()?.name)))),
    Spec("plies", Type::Int32, Source::Game(|game, _| Some(Cell::Integer(game.moves().len() as i64)))),
    Spec("variation", Type::Text, Source::Tag("Variation")),
    Spec("year", Type::Int32, Source::Game(|game, _| Some(Cell::Integer(game.header().date()?.year().into())))),
    Spec("event", Type::Text, Source::Tag("Event")),
    Spec("site", Type::Text, Source::Tag("Site")),
    Spec("round", Type::Text, Source::Tag("Round")),
    Spec("time_control", Type::Text, Source::Tag("TimeControl")),
    Spec("speed", Type::Text, Source::Game(|game, texts| Some(texts.cell(game.speed()?.name())))),
    Spec("termination", Type::Text, Source::Tag("Termination")),
    Spec("ending", Type::Text, Source::Game(|game, texts| Some(texts.cell(game.outcome()?.reason.name())))),
    Spec("variant", Type::Text, Source::Game(|game, texts| Some(texts.cell(game.start().variant().name())))),
    Spec("rule", Type::Text, Source::Game(|game, texts| Some(texts.cell(game.start().dice()?.rule().name())))),
    Spec("file", Type::Text, Source::File),
];

pub(super) const MOVE_COLUMNS: &[Spec] = &[
    Spec("game", Type::Int64, Source::Number),
    Spec("ply", Type::Int32, Source::PlyNumber),
    Spec("fen", Type::Text, Source::Fen),
    Spec("san", Type::Text, Source::San),
    Spec("uci", Type::Text, Source::Uci),
    Spec("roll", Type::Int32, Source::Roll),
    Spec("clock", Type::Float, Source::Clock),
    Spec("eval_cp", Type::Int32, Source::Eval(Evaluation::centipawns)),
    Spec("eval_mate", Type::Int32, Source::Eval(Evaluation::mate)),
    Spec("file", Type::Text, Source::File),
];

/// A table of moves has these only if they are named.
pub(super) const MORE_MOVE_COLUMNS: &[Spec] = &[
    Spec("emt", Type::Float, Source::Elapsed),
    Spec("piece", Type::Text, Source::Word(|_, mv| (!mv.is_pass()).then(|| mv.role().name()))),
    Spec("captured", Type::Text, Source::Word(|before, mv| before.captured(mv).map(Role::name))),
    Spec("phase", Type::Text, Source::Word(|before, _| Some(Stage::of(before).name()))),
    Spec("loss", Type::Float, Source::Loss),
    Spec("mark", Type::Text, Source::Mark),
    Spec("flaw", Type::Text, Source::Flaw),
];

fn rating(game: &Found<'_>, color: Color) -> Option<Cell> {
    Some(Cell::Integer(game.header().rating(color)?.0.into()))
}
