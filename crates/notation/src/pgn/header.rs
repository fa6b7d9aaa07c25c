//! The tag section, and the start that it sets up.

use std::borrow::Cow;

use rookroll_core::{Board, Chess, Role, Setup};
#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Rule};

use super::frame::Frame;
use super::lexer::{Kind, Token};
use super::tag::{Spelling, Tag};
use crate::read::Options;
use crate::read::findings::{Findings, Span, Stop, stop};
use crate::tree::tags::is_known;
use crate::{AnyPosition, Fault, GameResult, Limit, Tags, Variant, Warning, limits, text};

#[derive(Debug, Default)]
pub(crate) struct Header<'a> {
    pub(crate) tags: Vec<(Tag<'a>, Span)>,
}

/// Where a game starts.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) position: AnyPosition,
    /// The `Variant` tag of a dice game whose rule nobody gave.
    #[cfg_attr(not(feature = "dice"), allow(dead_code))]
    pub(crate) open_rule: Option<Span>,
}

impl<'a> Header<'a> {
    /// Reads the tags, and leaves `frame` before the first token that is none.
    pub(crate) fn read(frame: &mut Frame<'a>) -> Self {
        let mut header = Self { tags: Vec::with_capacity(24) };
        while let Some(token) = frame.next_tag() {
            header.add(token);
        }
        // Comments may stand among the tags. They are left for the movetext to read.
        if matches!(frame.lexer.text[frame.end..].trim_ascii_start(), [b'{' | b';', ..]) {
            let tokens = frame.clone().take_while(|token| matches!(token.kind, Kind::Tag(_) | Kind::Comment(_)));
            tokens.for_each(|token| header.add(token));
        }
        header
    }

    fn add(&mut self, token: Token<'a>) {
        if let (Kind::Tag(tag), true) = (token.kind, self.tags.len() <= limits::TAGS) {
            self.tags.push((tag, token.span));
        }
    }

    /// The offset past the last tag.
    pub(crate) fn end(&self) -> usize {
        self.tags.last().map_or(0, |(_, span)| span.end)
    }

    pub(crate) fn to_tags(&self) -> Tags {
        let mut tags = Tags::new();
        self.tags.iter().for_each(|(tag, _)| tags.push(tag.name, tag.value().into_owned()));
        tags
    }

    fn get(&self, name: &str) -> Option<(Cow<'a, str>, &Span)> {
        let exact = self.tags.iter().find(|(tag, _)| tag.name == name);
        let (tag, span) = exact.or_else(|| self.tags.iter().find(|(tag, _)| tag.name.eq_ignore_ascii_case(name)))?;
        Some((tag.value(), span))
    }

    fn known(&self, name: &str) -> Option<(Cow<'a, str>, &Span)> {
        self.get(name).filter(|(value, _)| is_known(value))
    }

    pub(crate) fn check(&self, findings: &mut Findings) -> Result<(), Stop> {
        if let Some((_, span)) = self.tags.get(limits::TAGS) {
            return stop(Fault::Limit(Limit::Tags), span);
        }
        self.tags.iter().try_for_each(|(tag, span)| match tag.spelling {
            Spelling::Standard => Ok(()),
            Spelling::Loose => findings.forgive(Warning::TagSpelling, span),
            Spelling::Mended => findings.forgive(Warning::MendedTag, span),
        })
    }

    /// The result that the tag gives, if it gives one.
    pub(crate) fn result(&self, findings: &mut Findings) -> Result<Option<GameResult>, Stop> {
        let Some((value, span)) = self.get("Result") else { return Ok(None) };
        let result = GameResult::parse(&value);
        match result {
            None if is_known(&value) => findings.forgive(Warning::ResultTag, span)?,
            _ => findings.forgive_if(
                result.is_none_or(|result| result.as_str() != value),
                Warning::ResultSpelling,
                span,
            )?,
        }
        Ok(result)
    }

    /// Whether both players lost, which organisers write as `0-0`.
    pub(crate) fn is_double_forfeit(&self) -> bool {
        self.get("Result").is_some_and(|(value, _)| value == "0-0")
    }

    pub(crate) fn start(&self, options: Options, findings: &mut Findings) -> Result<Start, Stop> {
        let variant = match self.known("Variant") {
            Some((name, span)) => match variant_named(&name) {
                Some(variant) => variant,
                None => return stop(Fault::Variant(text::shorten(&name)), span),
            },
            None if self.known("DiceRule").is_some() => Variant::Dice,
            None => options.start.variant(),
        };
        let mut setup = Setup::START;
        let fen = self.known("FEN");
        if let Some((fen, span)) = &fen {
            let dropped;
            (setup, dropped) = read_fen(fen, variant).or_else(|error| stop(Fault::Fen(error), span))?;
            findings.forgive_if(dropped, Warning::FenRights, span)?;
        }
        setup.chess960 |= variant == Variant::Chess960;
        let span_of = |name| self.known(name).map(|(_, span)| span.clone());
        let (position, open_rule) = match variant {
            #[cfg(feature = "dice")]
            Variant::Dice => {
                let rule = self.rule(options)?;
                let position = DiceChess::from_setup(&setup, rule.unwrap_or(Rule::Pass));
                (position.map(AnyPosition::from), span_of("Variant").filter(|_| rule.is_none()))
            }
            #[cfg(not(feature = "dice"))]
            Variant::Dice => {
                let span = span_of("Variant").or(span_of("DiceRule")).unwrap_or_default();
                return stop(Fault::Variant(variant.to_string()), &span);
            }
            _ => (Chess::from_setup(&setup).map(AnyPosition::from), None),
        };
        let position = position.or_else(|error| stop(Fault::Fen(error.into()), &span_of("FEN").unwrap_or_default()))?;
        Ok(Start { position, open_rule })
    }

    #[cfg(feature = "dice")]
    fn rule(&self, options: Options) -> Result<Option<Rule>, Stop> {
        match self.known("DiceRule") {
            None => Ok(options.start.dice().map(DiceChess::rule)),
            Some((name, span)) => match name.trim().parse() {
                Ok(rule) => Ok(Some(rule)),
                Err(_) => stop(Fault::DiceRule(text::shorten(&name)), span),
            },
        }
    }
}

/// The variant that a tag's value means, in the spellings of the common programs and sites.
pub(crate) fn variant_named(name: &str) -> Option<Variant> {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect();
    match letters.as_str() {
        "standard" | "normal" | "chess" | "classical" | "orthodox" | "standardchess" | "fromposition" | "oddschess" => {
            Some(Variant::Chess)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerandomchess" | "fischerrandomchess" | "frc"
        | "wildfr" | "freestyle" | "freestylechess" => Some(Variant::Chess960),
        "dicechess" | "dice" => Some(Variant::Dice),
        _ => None,
    }
}

/// The setup that a `FEN` tag means, and whether it claimed rights that had to be dropped.
pub(crate) fn read_fen(fen: &str, variant: Variant) -> Result<(Setup, bool), rookroll_core::FenError> {
    let fen: String = fen.chars().map(|c| if text::is_space(c) { ' ' } else { text::plain(c) }).collect();
    let mut setup: Setup = fen.parse()?;
    // Rights of a king or rook off its usual square are a slip, unless something else points to Chess960.
    let names_files =
        fen.split_ascii_whitespace().nth(2).is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
    let fresh = setup.board.by_role(Role::Pawn) == Board::START.by_role(Role::Pawn)
        && setup.board.occupied() == Board::START.occupied();
    setup.chess960 = names_files || fresh || variant != Variant::Chess;
    let dropped = setup.drop_impossible_rights();
    setup.chess960 = variant == Variant::Chess960;
    Ok((setup, dropped))
}
