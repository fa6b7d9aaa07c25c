//! The different values of a column.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};

use super::pages::write_plain;
use crate::table::{Type, Value};

/// A longer text is not worth its place in the footer.
const LONGEST_BOUND: usize = 256;

pub(super) struct Dictionary {
    kind: Type,
    /// The entries in the plain encoding, in the order in which they first came.
    bytes: Vec<u8>,
    by_word: HashMap<u64, u32, WordHasher>,
    by_text: HashMap<Box<str>, u32>,
    least: Option<Bound>,
    greatest: Option<Bound>,
}

/// A value as it is compared.
#[derive(Clone, PartialEq, PartialOrd)]
enum Bound<T = Box<str>> {
    Integer(i64),
    Float(f64),
    Text(T),
}

impl Dictionary {
    pub(super) fn new(kind: Type) -> Self {
        let by_word = HashMap::with_hasher(WordHasher(RandomState::new().hash_one(0)));
        Self { kind, bytes: Vec::new(), by_word, by_text: HashMap::new(), least: None, greatest: None }
    }

    pub(super) fn len(&self) -> usize {
        self.by_word.len() + self.by_text.len()
    }

    /// The body of its page.
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The index of a value, which is added if it is new. A null has none.
    pub(super) fn index(&mut self, value: Value<'_>) -> Option<u32> {
        Some(match Bound::of(value)? {
            Bound::Integer(number) => self.index_of_word(number as u64, || value),
            Bound::Float(number) => self.index_of_word(number.to_bits(), || value),
            Bound::Text(text) => self.by_text.get(text).copied().unwrap_or_else(|| {
                let index = self.add(value);
                self.by_text.insert(text.into(), index);
                index
            }),
        })
    }

    /// The same for a value that a number stands for.
    #[inline(always)]
    pub(super) fn index_of_word<'a>(&mut self, word: u64, value: impl FnOnce() -> Value<'a>) -> u32 {
        self.by_word.get(&word).copied().unwrap_or_else(|| self.add_word(word, value()))
    }

    #[cold]
    fn add_word(&mut self, word: u64, value: Value<'_>) -> u32 {
        let index = self.add(value);
        self.by_word.insert(word, index);
        index
    }

    fn add(&mut self, value: Value<'_>) -> u32 {
        write_plain(&mut self.bytes, self.kind, value);
        let new = Bound::of(value);
        if self.least.is_none() || new < self.least.as_ref().map(Bound::borrowed) {
            self.least = new.as_ref().map(Bound::owned);
        }
        if new > self.greatest.as_ref().map(Bound::borrowed) {
            self.greatest = new.as_ref().map(Bound::owned);
        }
        self.len() as u32
    }

    /// The least and the greatest value, by which readers pass over groups.
    pub(super) fn bounds(&self) -> Option<[Vec<u8>; 2]> {
        let encode = |bound: &Bound, zero: f64| {
            let mut bytes = Vec::new();
            match *bound {
                Bound::Integer(number) => write_plain(&mut bytes, self.kind, Value::Integer(number)),
                // The format asks that the bounds take in both zeros.
                Bound::Float(0.0) => write_plain(&mut bytes, self.kind, Value::Float(zero)),
                Bound::Float(number) => write_plain(&mut bytes, self.kind, Value::Float(number)),
                Bound::Text(ref text) => bytes.extend_from_slice(text.as_bytes()),
            }
            Some(bytes).filter(|bytes| bytes.len() <= LONGEST_BOUND)
        };
        Some([encode(self.least.as_ref()?, -0.0)?, encode(self.greatest.as_ref()?, 0.0)?])
    }
}

impl<'a> Bound<&'a str> {
    fn of(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Null => None,
            Value::Integer(number) => Some(Self::Integer(number)),
            Value::Date(date) => Some(Self::Integer(date.days_since_1970().unwrap_or(0).into())),
            Value::Float(number) => Some(Self::Float(number)),
            Value::Text(text) => Some(Self::Text(text)),
        }
    }

    fn owned(&self) -> Bound {
        match *self {
            Self::Integer(number) => Bound::Integer(number),
            Self::Float(number) => Bound::Float(number),
            Self::Text(text) => Bound::Text(text.into()),
        }
    }
}

impl Bound {
    fn borrowed(&self) -> Bound<&str> {
        match self {
            Self::Integer(number) => Bound::Integer(*number),
            Self::Float(number) => Bound::Float(*number),
            Self::Text(text) => Bound::Text(text),
        }
    }
}

/// Hashes a word by one multiplication. It starts from a random state, so that no file can be made to collide.
#[derive(Clone, Copy)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl BuildHasher for WordHasher {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        *self
    }
}
