//! The game that a board or a search is given.

use rookroll_dice::Rule;
use rookroll_js::{Answer, Place, why};
use rookroll_notation::{GameTree, Reader};
use serde::Deserialize;

use crate::{Output, put};

#[derive(Deserialize)]
pub(crate) struct GivenGame {
    /// PGN or a FEN.
    text: String,
    dice: Option<String>,
    /// Which of the text's games, from 1.
    number: Option<u32>,
}

impl GivenGame {
    pub(crate) fn tree(&self) -> Answer<GameTree> {
        let number = self.number.unwrap_or(1).max(1);
        let record = self.reader()?.nth(number as usize - 1).ok_or_else(|| format!("there is no game {number}"))?;
        record.map_err(why)?.into_tree().map_err(|fault| {
            put(&Output::Fault { line: fault.line, column: fault.column, token: &fault.token });
            why(fault.kind)
        })
    }

    /// How many games the text holds.
    pub(crate) fn count(&self) -> Answer<u64> {
        let mut reader = self.reader()?;
        reader.pass_over(u64::MAX).map_err(why)?;
        Ok(reader.games_read())
    }

    fn reader(&self) -> Answer<Reader<'_>> {
        let rule = self.dice.as_deref().map(str::parse::<Rule>).transpose().map_err(why)?;
        Ok(Place::START.reader(self.text.as_bytes())?.dice(rule))
    }
}
