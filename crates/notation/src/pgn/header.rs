//! The tag section, and the start that it sets up.

use std::borrow::Cow;
use std::sync::LazyLock;

use rookroll_core::{Chess, Setup};
#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Rule};

use super::frame::Frame;
use super::lenient::lexer::{Kind, Token};
use super::lenient::tag::{Spelling, Tag};
use crate::findings::{Findings, Span, Stop, stop};
use crate::options::Options;
use crate::tree::tags::is_known;
use crate::variant::{Wild, variant_named};
use crate::{AnyPosition, Fault, GameResult, Limit, Tags, Variant, Warning, fen, limits, text};

#[derive(Debug, Default)]
pub(crate) struct Header<'a> {
    pub(super) tags: Vec<(Tag<'a>, Span)>,
    /// For each [`Key`], the place of its tag.
    places: [Option<u16>; 4],
    all_standard: bool,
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

/// Where a game starts.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub(super) position: AnyPosition,
    /// The `Variant` tag of a dice game whose rule nobody gave.
    pub(super) open_rule: Option<Span>,
}

impl<'a> Header<'a> {
    /// Reads the tags, and leaves `frame` before the first token that is none.
    pub(crate) fn read(frame: &mut Frame<'a>) -> Self {
        let mut header =
            Self { tags: Vec::with_capacity(18), places: [None; 4], all_standard: true, is_forfeit: false };
        frame.read_tags(
            #[inline(always)]
            |tag, span| header.add(tag, span),
        );
        // Comments may stand among the tags. They are left for the movetext to read.
        let is_comment = |token: &Token<'_>| matches!(token.kind, Kind::Comment(_));
        if matches!(frame.lexer.text.get(frame.lexer.at), Some(b'{' | b';'))
            && frame
                .lexer
                .clone()
                .find(|token| !is_comment(token))
                .is_some_and(|token| matches!(token.kind, Kind::Tag(_)))
        {
            for token in frame.clone().filter(|token| !is_comment(token)) {
                let Kind::Tag(tag) = token.kind else { break };
                header.add(tag, token.span);
            }
        }
        header.is_forfeit = header.odd_result().is_some_and(|(value, _)| GameResult::is_forfeit(&value));
        header
    }

    #[inline(always)]
    fn add(&mut self, tag: Tag<'a>, span: Span) {
        if self.tags.len() > limits::ALL_TAGS {
            return;
        }
        self.all_standard &= tag.spelling == Spelling::Standard;
        let (key, name) = KEYS[tag.name.len() % KEYS.len()];
        if tag.name.bytes().next().map(|initial| initial & !0x20) == name.bytes().next() {
            self.note_key(key, name, tag.name);
        }
        self.tags.push((tag, span));
    }

    #[inline(never)]
    fn note_key(&mut self, key: Key, name: &str, spelled: &str) {
        // The exact spelling wins over any other.
        let known = &mut self.places[key as usize];
        if spelled.eq_ignore_ascii_case(name) && (known.is_none() || spelled == name) {
            *known = Some(self.tags.len() as u16);
        }
    }

    /// The offset past the last tag.
    pub(super) fn end(&self) -> usize {
        self.tags.last().map_or(0, |(_, span)| span.end)
    }

    pub(crate) fn to_tags(&self) -> Tags {
        self.tags_where(|_| true)
    }

    /// Only those with one of these names, in any case.
    pub(crate) fn to_tags_named(&self, names: &[&str]) -> Tags {
        self.tags_where(|own| names.iter().any(|name| name.eq_ignore_ascii_case(own)))
    }

    fn tags_where(&self, is_wanted: impl Fn(&str) -> bool) -> Tags {
        let mut tags = Tags::new();
        for (tag, _) in self.tags.iter().filter(|(tag, _)| is_wanted(tag.name)) {
            tags.push(tag.name, tag.value().into_owned());
        }
        tags
    }

    #[inline]
    fn get(&self, key: Key) -> Option<(Cow<'a, str>, &Span)> {
        let (tag, span) = &self.tags[usize::from(self.places[key as usize]?)];
        Some((tag.value(), span))
    }

    #[inline]
    fn known(&self, key: Key) -> Option<(Cow<'a, str>, &Span)> {
        self.get(key).filter(|(value, _)| is_known(value))
    }

    pub(super) fn check(&self, findings: &mut Findings) -> Result<(), Stop> {
        if self.tags.len() > limits::TAGS
            && let Some(place) = limits::first_excess_tag(self.tags.iter().map(|(tag, _)| tag.name))
        {
            return stop(Fault::Limit(Limit::Tags), &self.tags[place].1);
        }
        self.tags.iter().take_while(|_| !self.all_standard).try_for_each(|(tag, span)| match tag.spelling {
            Spelling::Standard => Ok(()),
            Spelling::Loose => findings.forgive(Warning::TagSpelling, span),
            Spelling::Mended => findings.forgive(Warning::MendedTag, span),
        })
    }

    /// The result that the tag gives, if it gives one.
    pub(super) fn result(&self) -> Option<GameResult> {
        GameResult::parse(&self.get(Key::Result)?.0)
    }

    /// The `Result` tag, if it is not spelled as the standard asks.
    pub(super) fn odd_result(&self) -> Option<(Cow<'a, str>, &Span)> {
        self.get(Key::Result).filter(|(value, _)| !matches!(&**value, "1-0" | "0-1" | "1/2-1/2" | "*"))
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
