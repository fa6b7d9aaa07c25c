//! What goes into a game in play, and what comes out.

use std::fmt;

use rookroll_core::{Color, Outcome};
use rookroll_dice::Face;
use serde::{Deserialize, Serialize};

use crate::view::Choice;
use crate::{Candidate, Rolls, Verdict};

/// What a person does. In JSON it is `{"type": "move", "text": "e4"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Plays a move. If the tutor stops it, the same move again confirms it.
    Move {
        /// In any usual spelling. With three dice, it may be several moves of the turn.
        text: String,
    },
    /// Gives what the players' own dice showed.
    Roll {
        /// Throws of one die in their order, or some or all of several dice.
        faces: Vec<Face>,
    },
    /// Ends a turn that has no move. A front end sends it once the roll has been seen.
    Pass,
    /// Only lets time pass, so that a flag can fall.
    Tick,
    /// Asks for the best few moves.
    Hint,
    /// Takes back the last move of a turn that is not finished. The roll stays, and nobody is asked.
    Undo,
    /// Goes back to before a person's last decision. From a seat, a person on the other side is asked first. Within the
    /// person's own turn it is [`Undo`](Self::Undo).
    TakeBack,
    /// With the players' own die, goes back to before the last roll, whoever's it was.
    TakeBackRoll,
    /// Claims a draw if the rules allow it, and otherwise offers one.
    Draw {
        /// For whom, where two people share a screen.
        #[serde(default)]
        side: Option<Color>,
    },
    /// Claims a draw.
    Claim {
        /// The move that brings it about, which is then played.
        #[serde(default)]
        text: Option<String>,
    },
    /// Ends a game that the other side has [left](super::Presence::Away).
    ClaimAbsence {
        /// As a draw, and not as a win.
        #[serde(default)]
        draw: bool,
    },
    /// Accepts the offer that stands.
    Accept,
    /// Declines it. A move does so too.
    Decline,
    /// Takes one's own offer back.
    Withdraw,
    /// Ends the game without a result, before each side has moved.
    Abort,
    /// Gives up.
    Resign {
        /// For whom, where two people share a screen.
        #[serde(default)]
        side: Option<Color>,
    },
    /// Names a player.
    Name {
        /// Which.
        color: Color,
        /// The name.
        name: String,
    },
    /// Turns the tutor on or off.
    Tutor {
        /// Which.
        on: bool,
    },
}

/// What one player proposes to the other. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", content = "by", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Offer {
    /// This side offers a draw.
    Draw(Color),
    /// This side wants its last move back.
    TakeBack(Color),
}

impl Offer {
    /// Who proposes it.
    #[must_use]
    pub fn by(self) -> Color {
        match self {
            Self::Draw(color) | Self::TakeBack(color) => color,
        }
    }

    pub(super) fn subject(self) -> &'static str {
        match self {
            Self::Draw(_) => "draw",
            Self::TakeBack(_) => "take-back",
        }
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(color) => write!(f, "{color} offers a draw."),
            Self::TakeBack(color) => write!(f, "{color} asks to take a move back."),
        }
    }
}

/// What has happened. It displays as whole sentences, which may hold a player's text as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The dice were rolled.
    Rolled(Rolls),
    /// A move was played, or a turn passed.
    #[non_exhaustive]
    Moved {
        /// By whom.
        color: Color,
        /// `12.` or `12...`
        number: String,
        /// The move.
        choice: Choice,
        /// Whether it gives check in a game that goes on.
        is_check: bool,
    },
    /// The tutor has stopped a move.
    Stopped(Verdict),
    /// The AI's advice.
    #[non_exhaustive]
    Hint {
        /// Best first.
        candidates: Vec<Candidate>,
    },
    /// A person has to answer an offer.
    #[non_exhaustive]
    Offered {
        /// The offer.
        offer: Offer,
    },
    /// An offer was answered.
    #[non_exhaustive]
    Answered {
        /// The offer.
        offer: Offer,
        /// The answer.
        accepted: bool,
    },
    /// An offer was withdrawn.
    #[non_exhaustive]
    Withdrawn {
        /// The offer.
        offer: Offer,
    },
    /// A move was taken back, with all that followed it.
    #[non_exhaustive]
    MoveTakenBack {
        /// With its number.
        text: String,
    },
    /// A typed roll was taken back.
    RollTakenBack,
    /// An end off the board was taken back.
    EndTakenBack,
    /// A player got a name.
    #[non_exhaustive]
    Named {
        /// Which.
        color: Color,
        /// The name.
        name: String,
    },
    /// The tutor was turned on or off.
    #[non_exhaustive]
    Tutor {
        /// Which.
        on: bool,
    },
    /// The game is over, and has no result.
    Aborted,
    /// The game is over.
    #[non_exhaustive]
    Ended {
        /// Who won, and why.
        outcome: Outcome,
        /// The same as [`Play::ending`](super::Play::ending) says it.
        text: String,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rolled(roll) => f.write_str(&roll.sentence()),
            Self::Moved { color, choice, .. } if choice.squares.is_none() => write!(f, "{color} passes."),
            Self::Moved { color, number, choice, is_check } => {
                write!(f, "{color} plays {number} {}.{}", choice.san, if *is_check { " Check!" } else { "" })
            }
            Self::Stopped(verdict) if verdict.turn == verdict.choice.san => {
                write!(f, "{verdict} Play it again to confirm.")
            }
            Self::Stopped(verdict) => write!(f, "{verdict} Undo, or play {} again to confirm.", verdict.choice.san),
            Self::Hint { candidates } => {
                let best = candidates.first().map(|best| best.choice.with(&best.rest)).unwrap_or_default();
                let ranked: Vec<String> = candidates.iter().map(ToString::to_string).collect();
                write!(f, "Hint: {best}. Your chances: {}.", ranked.join(", "))
            }
            Self::Offered { offer } => write!(f, "{offer} {}, type accept or decline.", !offer.by()),
            Self::Answered { offer, accepted } => {
                let answer = if *accepted { "accepts" } else { "declines" };
                write!(f, "{} {answer} the {}.", !offer.by(), offer.subject())
            }
            Self::Withdrawn { offer } => write!(f, "{} no longer asks for a {}.", offer.by(), offer.subject()),
            Self::Aborted => f.write_str("The game is aborted."),
            Self::MoveTakenBack { text } => write!(f, "{text} is taken back."),
            Self::RollTakenBack => f.write_str("The roll is taken back."),
            Self::EndTakenBack => f.write_str("The game goes on."),
            Self::Named { color, name } => write!(f, "{color} is {name}."),
            Self::Tutor { on } => write!(f, "The tutor is {}.", if *on { "on" } else { "off" }),
            Self::Ended { text, .. } => f.write_str(text),
        }
    }
}
