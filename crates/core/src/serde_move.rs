//! A move in serde. Its bits may change between releases, and its UCI form needs a position, so it is spelt out.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Move, Role, Square};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move", rename_all = "kebab-case")]
enum Stored {
    Plain { role: Role, from: Square, to: Square },
    Promotion { from: Square, to: Square, becomes: Role },
    EnPassant { from: Square, to: Square },
    Castle { king: Square, rook: Square },
    Pass,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let from = Move::from(*self);
        let to = self.to();
        let stored = match self.promotion() {
            Some(becomes) => Stored::Promotion { from, to, becomes },
            None if self.is_pass() => Stored::Pass,
            None if self.is_castle() => Stored::Castle { king: from, rook: to },
            None if self.is_en_passant() => Stored::EnPassant { from, to },
            None => Stored::Plain { role: self.role(), from, to },
        };
        stored.serialize(serializer)
    }
}

/// Like any other, the move is legal only once a position has checked it.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Plain { role, from, to } => Self::new(role, from, to),
            Stored::Promotion { from, to, becomes } => Self::new_promotion(from, to, becomes),
            Stored::EnPassant { from, to } => Self::new_en_passant(from, to),
            Stored::Castle { king, rook } => Self::new_castle(king, rook),
            Stored::Pass => Self::PASS,
        })
    }
}
