//! A set of faces, or dice, in serde: a list of their numbers.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Dice, Face, Faces, ParseDiceError};

/// Formats that are not text need the length first.
fn serialize_list<S: Serializer>(
    faces: impl Iterator<Item = Face>,
    len: usize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(len))?;
    for face in faces {
        list.serialize_element(&face)?;
    }
    list.end()
}

impl Serialize for Faces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_list(self.iter(), self.len(), serializer)
    }
}

impl<'de> Deserialize<'de> for Faces {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(List)
    }
}

struct List;

impl<'de> Visitor<'de> for List {
    type Value = Faces;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of faces")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Faces, A::Error> {
        core::iter::from_fn(|| list.next_element::<Face>().transpose()).collect()
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_list(self.iter(), self.len(), serializer)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(DiceList)
    }
}

struct DiceList;

impl<'de> Visitor<'de> for DiceList {
    type Value = Dice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of up to three faces")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Dice, A::Error> {
        let mut dice = Dice::NONE;
        while let Some(face) = list.next_element()? {
            dice = dice.with(face).ok_or_else(|| A::Error::custom(ParseDiceError))?;
        }
        Ok(dice)
    }
}
