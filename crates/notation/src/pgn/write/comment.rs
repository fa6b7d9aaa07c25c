//! Comments, wrapped so that other programs read them back.

use super::page::{Page, WIDTH};

/// The line ends that ASCII lacks.
const LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// Writes a comment unless it is blank, and says whether it did.
pub(super) fn write(page: &mut Page, comment: &str) -> bool {
    if is_one_command(comment.as_bytes()) {
        open(page, b"{");
        page.push(comment.as_bytes());
        page.push(b"}");
        return true;
    }
    let comment = comment.trim();
    if !comment.is_ascii() && comment.contains(LINE_ENDS) {
        return write(page, &comment.replace(LINE_ENDS, " "));
    }
    let mut words = comment.split_ascii_whitespace().map(str::as_bytes);
    let Some(first) = words.next() else { return false };
    if comment.as_bytes().contains(&b'}') {
        open(page, b"; ");
        page.push(first);
        for word in words {
            page.push(b" ");
            page.push(word);
        }
        page.end_line();
        return true;
    }
    open(page, b"{");
    page.push(first);
    let mut in_command = is_in_command_after(first, false);
    for word in words {
        // A line of a comment must not look like a tag or an escape, and some readers miss a wrapped command.
        let looks_like_tag = !word.starts_with(b"[%") && word.contains(&b'[');
        if (in_command && page.word().len() < WIDTH) || word.starts_with(b"%") || looks_like_tag {
            page.push(b" ");
        } else {
            page.next_word();
        }
        page.push(word);
        in_command = is_in_command_after(word, in_command);
    }
    page.push(b"}");
    true
}

#[inline(always)]
fn open(page: &mut Page, sign: &[u8]) {
    if page.word() != b"(" {
        page.next_word();
    }
    page.push(sign);
}

/// The fast path, for such as `[%clk 0:05:00]`, which stays as it is and on one line.
#[inline(always)]
fn is_one_command(comment: &[u8]) -> bool {
    let [b'[', b'%', inside @ .., b']'] = comment else { return false };
    let mut is_plain = comment.len() < WIDTH / 2;
    let mut last = b' ';
    for &byte in inside {
        // This leaves out the brackets and braces, and a second space.
        is_plain &= matches!(byte, b'!'..=b'Z' | b'a'..=b'z') | (byte == b' ') & (last != b' ');
        last = byte;
    }
    is_plain
}

fn is_in_command_after(word: &[u8], was_in_command: bool) -> bool {
    let is_sign = |at: usize| word[at] == b']' || word[at..].starts_with(b"[%");
    (0..word.len()).rfind(|&at| is_sign(at)).map_or(was_in_command, |last| word[last] != b']')
}
