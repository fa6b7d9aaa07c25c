//! The tags of an exported game.

use rookroll_core::{Chess, Position, Setup};

use crate::fen::{self, Forgiven};
use crate::pgn::tag;
use crate::variant::variant_named;
use crate::{AnyPosition, GameResult, Tags, Variant};

const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Makes the tags that set up the game agree with its start, and spells its result as the standard does.
pub(super) fn put_right(tags: &mut Tags, start: &AnyPosition) {
    let variant = start.variant();
    let is_right = |name: &str| variant_named(name) == Some(variant) && is_widely_known(name);
    if !tags.get("Variant").map_or(variant == Variant::Chess, is_right) {
        tags.set("Variant", if variant == Variant::Chess { "Standard".to_owned() } else { variant.to_string() });
    }
    #[cfg(feature = "dice")]
    if let Some(position) = start.dice() {
        tags.set("DiceRule", position.rule().name());
    }
    if tags.known("DiceRule").is_some() && tags.known("Variant").is_none() {
        tags.remove("DiceRule");
    }
    if tags.get("FEN").is_some() || !has_usual_fen(start) {
        tags.set("SetUp", "1");
        if !tags.get("FEN").is_some_and(|given| is_full_fen_of(given, start)) {
            tags.set("FEN", start.to_string());
        }
    }
    if tags.get("Result").is_some_and(|result| !GameResult::is_arbiters_score(result)) {
        tags.set_result(tags.result());
    }
}

fn has_usual_fen(start: &AnyPosition) -> bool {
    start.to_setup() == Setup::START || start.to_string() == Chess::new().to_string()
}

/// Whether other programs know a variant by this name.
fn is_widely_known(name: &str) -> bool {
    let names = ["Standard", "Normal", "Chess", "From Position", "Chess960", "Chess 960", "Fischerandom", "Dice Chess"];
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a FEN has all six fields and means just this position, to any reader. It then stays as its author spelled it.
fn is_full_fen_of(fen: &str, start: &AnyPosition) -> bool {
    let is_exact =
        fen.parse::<Setup>().is_ok() && fen.split(' ').filter(|field| !field.is_empty()).eq(fen.split_whitespace());
    let Ok(Forgiven { mut setup, dropped_rights, .. }) = fen::parse_forgiving(fen, start.variant()) else {
        return false;
    };
    let own = start.to_setup();
    setup.en_passant = own.en_passant.and(setup.en_passant);
    setup.chess960 = own.chess960;
    is_exact && fen.split(' ').count() == 6 && !dropped_rights && setup == own
}

/// Writes the seven tags of the roster, then the others, then a blank line.
pub(super) fn write(out: &mut Vec<u8>, tags: &Tags) {
    let places = ROSTER.map(|(name, _)| tags.position(name));
    for ((name, default), place) in ROSTER.into_iter().zip(places) {
        write_tag(out, name, place.map_or(default, |index| tags.value_at(index)));
    }
    for (index, (name, value)) in tags.iter().enumerate() {
        if places.contains(&Some(index)) {
            continue;
        }
        // Other readers know these only in their exact spelling.
        let exact = ["FEN", "SetUp", "Variant"].into_iter().find(|exact| exact.eq_ignore_ascii_case(name));
        write_tag(out, exact.filter(|&exact| tags.iter().all(|(other, _)| other != exact)).unwrap_or(name), value);
    }
    out.push(b'\n');
}

fn write_tag(out: &mut Vec<u8>, name: &str, value: &str) {
    out.push(b'[');
    if !name.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
        out.push(b'X');
    }
    out.extend(name.bytes().map(|byte| IN_NAME[usize::from(byte)]));
    out.extend_from_slice(b" \"");
    if value.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) {
        out.extend_from_slice(value.as_bytes());
    } else {
        write_escaped(out, value);
    }
    out.extend_from_slice(b"\"]\n");
}

fn write_escaped(out: &mut Vec<u8>, value: &str) {
    for c in value.chars() {
        if matches!(c, '"' | '\\') {
            out.push(b'\\');
        }
        let c = if c.is_control() && c.is_whitespace() { ' ' } else { c };
        out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

/// What each byte of a name is written as.
const IN_NAME: [u8; 256] = {
    let mut table = [b'_'; 256];
    let mut byte = 0;
    while byte < 128 {
        if tag::is_name_byte(byte) {
            table[byte as usize] = byte;
        }
        byte += 1;
    }
    table
};

/// The bytes of a value that need no second look.
const IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b' ';
    while byte <= b'~' {
        table[byte as usize] = byte != b'"' && byte != b'\\';
        byte += 1;
    }
    table
};
