//! Serde for the types that have a usual text.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Chess, FenError, Position, Setup};

struct Parse<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($($name:ident: $expected:literal),+) => {$(
        impl Serialize for crate::$name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for crate::$name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Parse($expected, PhantomData))
            }
        }
    )+};
}

as_text!(Square: "a square", UciMove: "a move in UCI form", Board: "the board of a FEN", File: "a file", Rank: "a rank");

/// Follows the FEN of a Chess960 position, whose castling rights may look like those of chess, or be gone.
const CHESS960: &str = " chess960";

/// Follows that, for [`Setup::must_capture_king`].
const MUST_CAPTURE_KING: &str = " must-capture-king";

struct MarkedFen(Setup);

impl FromStr for MarkedFen {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let must_capture_king = text.ends_with(MUST_CAPTURE_KING);
        let text = text.strip_suffix(MUST_CAPTURE_KING).unwrap_or(text);
        let fen = text.strip_suffix(CHESS960);
        Ok(Self(Setup { chess960: fen.is_some(), must_capture_king, ..fen.unwrap_or(text).parse()? }))
    }
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chess960 = if self.chess960 { CHESS960 } else { "" };
        let must_capture_king = if self.must_capture_king { MUST_CAPTURE_KING } else { "" };
        serializer.collect_str(&format_args!("{self}{chess960}{must_capture_king}"))
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parse("a FEN", PhantomData)).map(|MarkedFen(setup)| setup)
    }
}

impl Serialize for Chess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_setup().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chess {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_setup(&Setup::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
