//! Text that is wrapped as it is written.

/// The export format keeps lines under 80 characters.
pub(super) const WIDTH: usize = 79;

/// A word is what has to stay together on a line. It is written after a space, which becomes a line end if the word
/// turns out not to fit.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) text: Vec<u8>,
    line_start: usize,
    word_start: usize,
}

impl Page {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.line_start = 0;
        self.word_start = 0;
    }

    /// The word that is being written.
    #[inline(always)]
    pub(super) fn word(&self) -> &[u8] {
        &self.text[self.word_start..]
    }

    /// Whether the line, without the space before its last word, is as long as it may be.
    pub(super) fn is_full(&self) -> bool {
        let space = usize::from(self.word_start > self.line_start);
        self.text.len() - self.line_start - space >= WIDTH
    }

    /// Starts a word, unless the last one is still empty.
    #[inline(always)]
    pub(super) fn next_word(&mut self) {
        if self.text.len() > self.word_start {
            self.wrap();
            self.text.push(b' ');
            self.word_start = self.text.len();
        }
    }

    pub(super) fn end_line(&mut self) {
        self.wrap();
        self.text.push(b'\n');
        self.line_start = self.text.len();
        self.word_start = self.text.len();
    }

    #[inline(always)]
    fn wrap(&mut self) {
        if self.text.len() - self.line_start > WIDTH && self.word_start > self.line_start {
            self.text[self.word_start - 1] = b'\n';
            self.line_start = self.word_start;
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn push_number(&mut self, number: u32) {
        let digit = |number: u32| b'0' + (number % 10) as u8;
        match number {
            ..10 => self.push(&[digit(number)]),
            10..100 => self.push(&[digit(number / 10), digit(number)]),
            _ => self.push(number.to_string().as_bytes()),
        }
    }
}
