//! Filling the columns for one game.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::time::Duration;

use rookroll_core::{FenWriter, Move, Position, UciMove};
use rookroll_notation::{AnyPosition, San};

use super::cells::{Cells, Span, Texts};
use super::columns::Source;
use super::{Column, Rows, Table, Unit};
use crate::Found;
use crate::search::roll_number;

pub(super) fn rows(table: &Table, game: &Found<'_>) -> Rows {
    let height = if table.unit == Unit::Move { game.moves().len() } else { 1 };
    let room = table.columns.iter().map(|column| usual_bytes(column.source, height)).sum();
    let mut filler = Filler { game, positions: &OnceCell::new(), texts: Texts::with_capacity(room) };
    let columns = table.columns.iter().map(|column| filler.cells(column)).collect();
    Rows::new(height, columns, filler.texts.finish())
}

/// The text that a column seldom outgrows.
fn usual_bytes(source: Source, height: usize) -> usize {
    match source {
        Source::Fen => 66 * height,
        Source::San | Source::Uci => 4 * height + 16,
        _ => 16,
    }
}

struct Filler<'a, 'g> {
    game: &'a Found<'g>,
    /// Once a column has needed them.
    positions: &'a OnceCell<Cow<'g, [AnyPosition]>>,
    texts: Texts,
}

impl<'a, 'g> Filler<'a, 'g> {
    fn cells(&mut self, column: &Column) -> Cells {
        let game = self.game;
        let remarks = game.remarks();
        let measures = remarks.measures.iter();
        let verdicts = remarks.verdicts.iter();
        match column.source {
            Source::Number => Cells::Number,
            Source::File => Cells::File,
            Source::Tag(name) => self.tag(name),
            Source::OwnTag => self.tag(&column.name),
            Source::Game(cell) => Cells::Same(cell(game, &mut self.texts)),
            Source::PlyNumber => Cells::Counting,
            Source::Fen => self.fens(),
            Source::San => self.sans(),
            Source::Uci => Cells::Texts(game.moves().iter().map(|&mv| self.uci(game.start().uci(mv))).collect()),
            Source::Roll => Cells::integers(remarks.rolls.iter().map(|&roll| roll_number(roll).map(i32::from))),
            Source::Clock => Cells::Floats(measures.map(|said| said.clock.map(seconds)).collect()),
            Source::Elapsed => Cells::Floats(measures.map(|said| said.elapsed.map(seconds)).collect()),
            Source::Eval(part) => Cells::integers(measures.map(|said| part(said.eval?.advantage))),
            Source::Loss => Cells::Floats(verdicts.map(|said| said.loss).collect()),
            Source::Mark => self.words(&mut verdicts.map(|said| said.mark.as_deref())),
            Source::Flaw => self.words(&mut verdicts.map(|said| said.flaw.as_deref())),
            Source::Word(word) => self.words(&mut self.plies().map(|(before, mv, _)| word(before, mv))),
        }
    }

    /// Each move between its two positions.
    fn plies(&self) -> impl Iterator<Item = (&'a AnyPosition, Move, &'a AnyPosition)> + use<'a, 'g> {
        let positions = self.positions.get_or_init(|| self.game.positions_up_to(usize::MAX));
        positions.windows(2).zip(self.game.moves()).map(|(pair, &mv)| (&pair[0], mv, &pair[1]))
    }

    fn tag(&mut self, name: &str) -> Cells {
        Cells::Same(self.game.header().known(name).map(|value| self.texts.cell(value)))
    }

    fn words(&mut self, words: &mut dyn Iterator<Item = Option<&str>>) -> Cells {
        Cells::Texts(words.map(|word| self.texts.add(word.unwrap_or_default())).collect())
    }

    fn fens(&mut self) -> Cells {
        let mut writer = FenWriter::new();
        let fens = self.plies().map(|(before, ..)| {
            let fen = writer.write(&before.to_setup());
            self.texts.add_with(|bytes| bytes.extend_from_slice(fen))
        });
        Cells::Texts(fens.collect())
    }

    fn sans(&mut self) -> Cells {
        let sans = self.plies().map(|(before, mv, after)| San::between(before, mv, after));
        Cells::Texts(sans.map(|san| self.texts.add_with(|bytes| san.append_to(bytes))).collect())
    }

    fn uci(&mut self, uci: UciMove) -> Span {
        let UciMove::Move { from, to, promotion: None } = uci else { return self.texts.show(&uci) };
        let letters = [from.file().to_char(), from.rank().to_char(), to.file().to_char(), to.rank().to_char()];
        self.texts.add_with(|bytes| bytes.extend_from_slice(&letters.map(|letter| letter as u8)))
    }
}

/// One division gives the float that is nearest to the decimal, where adding up seconds and a fraction may not.
fn seconds(time: Duration) -> f64 {
    (time.as_secs() as f64 * 1e6 + f64::from(time.subsec_micros())) / 1e6
}
