//! The tag section, and the start that it sets up.

use std::borrow::Cow;
use std::sync::LazyLock;

use rookroll_core::{Chess, Setup};
#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Rule};

use super::frame::Frame;
use super::tag::{Spelling, Tag};
use crate::findings::{Findings, Span, Stop, stop};
use crate::options::Options;
use crate::tree::tags::is_known;
use crate::variant::{Wild, variant_named};
use crate::{AnyPosition, Fault, GameResult, Limit, Variant, Visitor, Warning, fen, limits, text};

/// What the reader keeps of a game's tags. The visitor is told them as they come.
#[derive(Debug)]
pub(crate) struct Header<'a> {
    /// For each [`Key`], its tag.
    keyed: [Option<(Tag<'a>, Span)>; 4],
    count: usize,
    last: Span,
    all_standard: bool,
    /// What the `Result` tag says, if it is spelled as the standard asks.
    standard_result: Option<GameResult>,
    /// The `Result` tag holds a forfeit.
    pub(super) is_forfeit: bool,
}

/// The tags that decide how a game is read.
#[derive(Clone, Copy)]
enum Key {
    Result,
    Fen,
    Variant,
    DiceRule,
}

/// Each key with its name, in the place of that name's length.
const KEYS: [(Key, &str); 8] = {
    let mut keys = [(Key::Fen, "FEN"); 8];
    keys["Result".len()] = (Key::Result, "Result");
    keys["Variant".len()] = (Key::Variant, "Variant");
    keys["DiceRule".len() % 8] = (Key::DiceRule, "DiceRule");
    keys
};

/// The first letter of each of [`KEYS`], which rules out most other names.
const INITIALS: [u8; 8] = {
    let mut initials = [0; 8];
    let mut place = 0;
    while place < 8 {
        initials[place] = KEYS[place].1.as_bytes()[0];
        place += 1;
    }
    initials
};

/// Where a game starts.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub(super) position: AnyPosition,
    /// The `Variant` tag of a dice game whose rule nobody gave.
    pub(super) open_rule: Option<Span>,
}

impl<'a> Header<'a> {
    /// Reads the tags, and leaves `frame` before the first token that is none.
    pub(crate) fn read(frame: &mut Frame<'a>, visitor: &mut impl Visitor) -> Self {
        let mut header = Self {
            keyed: [const { None }; 4],
            count: 0,
            last: 0..0,
            all_standard: true,
            standard_result: None,
            is_forfeit: false,
        };
        frame.read_tags(
            #[inline(always)]
            |tag, span| header.add(tag, span, visitor),
        );
        header.read_result();
        header
    }

    fn read_result(&mut self) {
        self.standard_result = self.get(Key::Result).and_then(|(value, _)| match &*value {
            "1-0" => Some(GameResult::WhiteWins),
            "0-1" => Some(GameResult::BlackWins),
            "1/2-1/2" => Some(GameResult::Draw),
            "*" => Some(GameResult::Unknown),
            _ => None,
        });
        self.is_forfeit = self.odd_result().is_some_and(|(value, _)| GameResult::is_forfeit(&value));
    }

    #[inline(always)]
    fn add(&mut self, tag: Tag<'a>, span: Span, visitor: &mut impl Visitor) {
        if self.count > limits::ALL_TAGS {
            return;
        }
        if tag.is_repeated {
            self.all_standard = false;
            self.last = span;
            return;
        }
        self.count += 1;
        self.all_standard &= tag.spelling == Spelling::Standard;
        let (key, name) = KEYS[tag.name.len() % KEYS.len()];
        let initial = tag.name.bytes().next().unwrap_or(0) & !0x20;
        if initial == INITIALS[tag.name.len() % KEYS.len()] && self.is_better_spelled(key, name, tag.name) {
            self.keyed[key as usize] = Some((tag, span.clone()));
        }
        self.last = span;
        visitor.tag(tag.name, &tag.value());
    }

    /// The exact spelling of a key's name wins over any other, and else the first does.
    #[inline(never)]
    fn is_better_spelled(&self, key: Key, name: &str, spelled: &str) -> bool {
        spelled == name || (self.keyed[key as usize].is_none() && spelled.eq_ignore_ascii_case(name))
    }

    pub(super) fn last_tag(&self) -> Option<&Span> {
        (self.count > 0).then_some(&self.last)
    }

    /// The offset past the last tag.
    pub(super) fn end(&self) -> usize {
        self.last.end
    }

    #[inline]
    fn get(&self, key: Key) -> Option<(Cow<'a, str>, &Span)> {
        let (tag, span) = self.keyed[key as usize].as_ref()?;
        Some((tag.value(), span))
    }

    #[inline]
    fn known(&self, key: Key) -> Option<(Cow<'a, str>, &Span)> {
        self.get(key).filter(|(value, _)| is_known(value))
    }

    /// Reports too many tags, repeated ones, and those that are not spelled as the standard asks. Only then are they read
    /// again.
    pub(super) fn check(&self, frame: &Frame<'a>, findings: &mut Findings) -> Result<(), Stop> {
        if self.all_standard && self.count <= limits::TAGS {
            return Ok(());
        }
        let mut tags = Vec::new();
        let mut repeated = Vec::new();
        let keep: &mut dyn FnMut(Tag<'a>, Span) = &mut |tag, span| {
            if tag.is_repeated {
                if repeated.len() < limits::WARNINGS {
                    repeated.push(span);
                }
            } else if tags.len() < self.count {
                tags.push((tag, span));
            }
        };
        Frame::new(frame.lexer.text, frame.start).read_tags(keep);
        if let Some(place) = limits::first_excess_tag(tags.iter().map(|(tag, _)| tag.name)) {
            return stop(Fault::Limit(Limit::Tags), &tags[place].1);
        }
        for span in &repeated {
            findings.forgive(Warning::RepeatedTag, span)?;
        }
        tags.iter().try_for_each(|(tag, span)| match tag.spelling {
            Spelling::Standard => Ok(()),
            Spelling::Loose => findings.forgive(Warning::TagSpelling, span),
            Spelling::Mended => findings.forgive(Warning::MendedTag, span),
        })
    }

    /// The result that the tag gives, if it gives one.
    #[inline]
    pub(super) fn result(&self) -> Option<GameResult> {
        self.standard_result.or_else(|| GameResult::parse(&self.get(Key::Result)?.0))
    }

    /// The `Result` tag, if it is not spelled as the standard asks.
    #[inline]
    pub(super) fn odd_result(&self) -> Option<(Cow<'a, str>, &Span)> {
        if self.standard_result.is_some() { None } else { self.get(Key::Result) }
    }

    pub(super) fn check_result(&self, findings: &mut Findings) -> Result<(), Stop> {
        let Some((value, span)) = self.odd_result() else { return Ok(()) };
        let is_unread = is_known(&value) && GameResult::parse(&value).is_none();
        findings.forgive(if is_unread { Warning::ResultTag } else { Warning::ResultSpelling }, span)
    }

    pub(super) fn start(&self, options: &Options, findings: &mut Findings) -> Result<Start, Stop> {
        static CHESS: LazyLock<Chess> = LazyLock::new(Chess::new);
        let variant = match self.known(Key::Variant) {
            Some((name, span)) => match variant_named(&name) {
                Some(variant) => variant,
                None => return stop(Fault::Variant(text::shorten(&name)), span),
            },
            None if self.known(Key::DiceRule).is_some() => Variant::Dice,
            None => options.start.variant(),
        };
        let mut setup = match self.known(Key::Fen) {
            Some((fen, span)) => {
                let read = match variant {
                    #[cfg(feature = "dice")]
                    Variant::Dice => fen::parse_under(&fen, self.rule(options)?.unwrap_or(Rule::Pass)),
                    _ => fen::parse_forgiving(&fen, variant),
                };
                let read = read.or_else(|error| stop(Fault::Fen(error), span))?;
                findings.forgive_if(read.dropped_rights, Warning::FenRights, span)?;
                read.setup
            }
            None if variant == Variant::Chess => return Ok(Start { position: (*CHESS).into(), open_rule: None }),
            None => Setup::START,
        };
        setup.chess960 = variant == Variant::Chess960;
        if let Some((name, span)) = self.known(Key::Variant)
            && Wild::named(&name).is_some_and(|wild| !wild.restrict(&mut setup))
        {
            return stop(Fault::Variant(text::shorten(&name)), span);
        }
        let span_of = |key| self.known(key).map(|(_, span)| span.clone());
        let (position, open_rule) = match variant {
            #[cfg(feature = "dice")]
            Variant::Dice => {
                let rule = self.rule(options)?;
                let position = DiceChess::from_setup(&setup, rule.unwrap_or(Rule::Pass));
                (position.map(AnyPosition::from), span_of(Key::Variant).filter(|_| rule.is_none()))
            }
            #[cfg(not(feature = "dice"))]
            Variant::Dice => {
                let span = span_of(Key::Variant).or(span_of(Key::DiceRule)).unwrap_or_default();
                return stop(Fault::Variant(variant.to_string()), &span);
            }
            _ => (Chess::from_setup(&setup).map(AnyPosition::from), None),
        };
        let position =
            position.or_else(|error| stop(Fault::Fen(error.into()), &span_of(Key::Fen).unwrap_or_default()))?;
        Ok(Start { position, open_rule })
    }

    #[cfg(feature = "dice")]
    fn rule(&self, options: &Options) -> Result<Option<Rule>, Stop> {
        match self.known(Key::DiceRule) {
            None => Ok(options.start.dice().map(DiceChess::rule)),
            Some((name, span)) => match name.trim().parse() {
                Ok(rule) => Ok(Some(rule)),
                Err(_) => stop(Fault::DiceRule(text::shorten(&name)), span),
            },
        }
    }
}
