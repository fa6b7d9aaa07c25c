//! Merging tags, and the notes of one move.

use rookroll_notation::{Notes, Tags};

/// The side that has changed the value, or `first` if both have.
fn changed<T: PartialEq>(base: T, first: T, second: T) -> T {
    if first == base { second } else { first }
}

pub(crate) fn tags(base: &Tags, first: &Tags, second: &Tags) -> Tags {
    let value = |name| changed(base.get(name), first.get(name), second.get(name));
    first.iter().chain(second.iter()).filter_map(|(name, _)| Some((name, value(name)?))).collect()
}

pub(super) fn notes(base: &Notes, first: &Notes, second: &Notes) -> Notes {
    let mut merged = first.clone();
    merged.before = text(&base.before, &first.before, &second.before);
    merged.after = text(&base.after, &first.after, &second.after);
    merged.comment = comment(base, first, second);
    merged.glyphs.retain(|glyph| second.glyphs.contains(glyph) || !base.glyphs.contains(glyph));
    let is_added = |glyph: &_| !base.glyphs.contains(glyph) && !first.glyphs.contains(glyph);
    merged.glyphs.extend(second.glyphs.iter().copied().filter(is_added));
    merged
}

/// If both have changed a text, both are kept.
fn text(base: &str, first: &str, second: &str) -> String {
    if first == base || second == base {
        changed(base, first, second).to_owned()
    } else if holds(first, second) {
        first.to_owned()
    } else if holds(second, first) {
        second.to_owned()
    } else {
        format!("{first} {second}")
    }
}

/// Whether `part` stands in `whole`, wherever a writer has broken their lines.
fn holds(whole: &str, part: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    plain(whole).contains(&plain(part))
}

/// The words and each command are merged apart, so that a move never has two clocks.
fn comment(base: &Notes, first: &Notes, second: &Notes) -> String {
    if first.comment == base.comment || second.comment == base.comment {
        return changed(&base.comment, &first.comment, &second.comment).clone();
    }
    let mut merged = Notes::default();
    merged.comment = text(&base.text(), &first.text(), &second.text());
    let mut is_as_first = merged.comment == first.text();
    for name in command_names(first).chain(command_names(second)) {
        let value = changed(base.command(name), first.command(name), second.command(name));
        is_as_first &= value == first.command(name);
        merged.set_command(name, value);
    }
    if is_as_first { first.comment.clone() } else { merged.comment }
}

fn command_names(notes: &Notes) -> impl Iterator<Item = &str> {
    let is_in_name = |c: char| c.is_ascii_alphabetic() || c == '_';
    notes.comment.split("[%").skip(1).filter_map(move |rest| rest.split(|c| !is_in_name(c)).next())
}
