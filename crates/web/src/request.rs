//! What the page asks. `page/messages.js` has the same types.

use rookroll_core::Color;
use rookroll_dice::Rule;
use rookroll_session::{Participant, TimeControl, analysis, play, practice};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Request {
    /// Whether the AI and passes wait for the die to be seen.
    Pace {
        is_brisk: bool,
    },
    /// Closes what is open.
    Leave,
    /// Lists the games of a file, or else the kept ones.
    Find {
        file: Option<String>,
        query: String,
        skip: usize,
    },
    Import {
        name: String,
        base64: String,
    },
    /// Deletes a kept game or an opened file.
    Delete {
        id: String,
    },
    /// One kept game, or else all.
    Download {
        id: Option<String>,
    },

    New {
        setup: Setup,
    },
    /// A guest or a watcher gets the game of their link, whichever they name.
    Open {
        id: String,
    },
    Play {
        action: play::Action,
    },
    Rematch {
        date: Option<String>,
    },

    /// With no source, the board is at the start of a new game.
    Analyze {
        source: Option<Source>,
        rule: Option<Rule>,
    },
    Edit {
        action: analysis::Action,
    },
    Engine {
        is_on: bool,
    },
    Review,
    Save,
    /// The analysis board's record, as it stands.
    Export,

    Practise {
        source: Source,
    },
    Try {
        action: practice::Action,
    },
}

/// A kept game, a file, or with a number one game of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) id: String,
    pub(crate) number: Option<usize>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: Kind,
    /// For Dice Chess.
    pub(crate) rule: Option<Rule>,
    pub(crate) opponent: Opponent,
    /// The owner's side, or else one by lot.
    pub(crate) color: Option<Color>,
    pub(crate) clock: Option<TimeControl>,
    #[serde(default)]
    pub(crate) own_dice: bool,
    #[serde(default)]
    pub(crate) tutor: bool,
    pub(crate) name: Option<String>,
    /// Today where the person is, as the `Date` tag has it.
    pub(crate) date: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Dice,
    Chess,
    Chess960,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Opponent {
    /// A friend at the same screen.
    Beside,
    /// A friend on another device.
    Invited,
    #[serde(untagged)]
    Ai(Participant),
}
