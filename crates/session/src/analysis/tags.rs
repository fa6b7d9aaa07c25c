//! Writing the names, the event and the other tags that describe a game.

use rookroll_notation::GameResult;

use super::{Analysis, Event};
use crate::view::one_line;
use crate::{Refusal, termination};

/// The longest string that the PGN standard allows.
const LONGEST_VALUE: usize = 255;

/// The tags that may be edited. Others, such as `FEN` and `Variant`, say how the moves are to be read.
pub const EDITABLE_TAGS: [&str; 15] = [
    "White",
    "Black",
    "WhiteElo",
    "BlackElo",
    "Event",
    "Site",
    "Date",
    "Round",
    "Result",
    "ECO",
    "Opening",
    "Variation",
    "Annotator",
    "StudyName",
    "ChapterName",
];

impl Analysis {
    pub(super) fn set_tags(&mut self, tags: &[(String, String)]) -> Result<Event, Refusal> {
        let mut edited = self.tree.clone();
        for (name, value) in tags {
            let value = one_line(value);
            if value.chars().count() > LONGEST_VALUE {
                return Err(Refusal::TooLong(LONGEST_VALUE));
            }
            match name.as_str() {
                "Result" => {
                    let result = self.read_result(&value)?;
                    if result != edited.result() {
                        termination::clear(&mut edited);
                        edited.set_result(result);
                    }
                }
                _ if !EDITABLE_TAGS.contains(&name.as_str()) => return Err(Refusal::FixedTag),
                _ if value.is_empty() => drop(edited.tags.remove(name)),
                _ => edited.tags.set(name, value),
            }
        }
        self.tree = edited;
        Ok(Event::Tagged)
    }

    fn read_result(&self, text: &str) -> Result<GameResult, Refusal> {
        let result = if text.is_empty() { Ok(GameResult::Unknown) } else { text.parse() };
        let result = result.map_err(|_| Refusal::WrongResult)?;
        let outcome = self.tree.outcome(self.tree.end());
        let is_new = result != self.tree.result() && result != GameResult::Unknown;
        if is_new && outcome.is_some_and(|outcome| result != outcome.into()) {
            return Err(Refusal::WrongResult);
        }
        Ok(result)
    }
}
