//! Comparing text whatever its case and accents.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The text in lower case, without accents, as every search compares it.
///
/// ```
/// assert_eq!(rookroll_query::fold("Łukasz Weiß-Réti"), "lukasz weiss-reti");
/// ```
#[must_use]
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '‘' | '’' => folded.push('\''),
            _ => folded.push(c),
        }
    }
    folded
}

/// Some words that a text must all hold, in any order, whatever the case and accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(pub(crate) Vec<String>);

impl Words {
    /// The words of a text. Spaces and commas part them, and the full stop of an initial is dropped.
    pub(crate) fn new(text: &str) -> Self {
        let folded = fold(text);
        let words = folded.split(|c: char| c.is_whitespace() || c == ',').map(|word| word.trim_end_matches('.'));
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// The whole text as one word.
    pub(crate) fn phrase(text: &str) -> Self {
        Self(vec![fold(text)])
    }

    /// Whether the text holds each word, also as a part of a longer one.
    pub(crate) fn are_in(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let text = if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(fold(text)) };
        self.0.iter().all(|word| holds(text.as_bytes(), word.as_bytes()))
    }
}

/// `word` is in lower case already.
fn holds(text: &[u8], word: &[u8]) -> bool {
    let Some(&first) = word.first() else { return true };
    text.windows(word.len()).any(|part| part[0].to_ascii_lowercase() == first && part.eq_ignore_ascii_case(word))
}
