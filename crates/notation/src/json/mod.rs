//! The whole tree as JSON, one game a line.
//!
//! Variations stand in one flat list, so that no nesting is too deep for a JSON parser.

mod read;
mod summary;
mod write;

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use read::read;

use crate::limits;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Game<'a, Moves, Variations> {
    version: u32,
    #[serde(default)]
    tags: TagMap,
    variant: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule: Option<Cow<'a, str>>,
    start: String,
    result: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    comment: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    moves: Moves,
    #[serde(default)]
    variations: Variations,
}

#[derive(Serialize, Deserialize)]
struct Variation<Moves> {
    /// The line that it branches from: 0 for the main line, and else a variation's place in the list, from 1.
    line: usize,
    /// The move of that line which it replaces, from 0.
    index: usize,
    moves: Moves,
}

#[derive(Serialize, Deserialize)]
struct Turn<'a> {
    #[serde(borrow)]
    san: Cow<'a, str>,
    #[serde(borrow, default)]
    uci: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rolls: Vec<u8>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    before: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    comment: Cow<'a, str>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    after: Cow<'a, str>,
}

/// Tags as an object that keeps its order.
#[derive(Default)]
struct TagMap(crate::Tags);

impl Serialize for TagMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter())
    }
}

impl<'de> Deserialize<'de> for TagMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for TagMap {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of tags")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        use serde::de::Error;
        while let Some((name, value)) = map.next_entry::<String, String>()? {
            let names = || self.0.iter().map(|(earlier, _)| earlier).chain([name.as_str()]);
            if self.0.len() >= limits::TAGS && limits::first_excess_tag(names()).is_some() {
                return Err(A::Error::custom(crate::Limit::Tags));
            } else if name.len() + value.len() > limits::TAG_BYTES {
                return Err(A::Error::custom(crate::Limit::TagBytes));
            } else if !crate::pgn::tag::is_name(&name) || self.0.iter().any(|(earlier, _)| earlier == name) {
                return Err(A::Error::custom("this tag's name is repeated, or is not one word of letters and digits"));
            }
            self.0.push(&name, value);
        }
        Ok(self)
    }
}
