//! Reading a game from JSON. Every move is played and checked, as in PGN.

use std::collections::BTreeMap;

use rookroll_core::{Chess, Move, Position, Setup};
#[cfg(feature = "dice")]
use rookroll_dice::{DiceChess, Face, Rolling};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Game, Turn, VERSION, Variation};
use crate::findings::{Span, Stop, Verdict, players, stop};
use crate::tree::commands::mentions_roll;
use crate::{AnyPosition, Fault, GameResult, Glyph, Limit, SanError, Visitor, Wanted, Warning, limits, san, text};

/// Moves stay as text until they are played, so that a fault can point at its own.
type Raw<'a> = Vec<&'a RawValue>;

/// Reads the game at `span` of `text`.
pub(crate) fn read(text: &[u8], span: Span, strict: bool, visitor: &mut dyn Visitor) -> Verdict {
    let mut verdict = Verdict { span: span.clone(), ..Verdict::default() };
    verdict.findings.strict = strict;
    verdict.error = Source { text, span, wanted: Wanted::ALL }.play(&mut verdict, visitor).err();
    verdict
}

struct Source<'a> {
    text: &'a [u8],
    span: Span,
    wanted: Wanted,
}

/// A line that is being played.
struct Line {
    number: usize,
    /// How many of its moves have been played.
    played: usize,
    before: AnyPosition,
    position: AnyPosition,
    /// The comment that follows a variation.
    after: String,
}

impl<'a> Source<'a> {
    fn parse<T: Deserialize<'a>>(&self, span: Span) -> Result<T, Stop> {
        let bytes = &self.text[span.clone()];
        serde_json::from_slice(bytes).or_else(|error| {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
            let at =
                (span.start + lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1)).min(span.end);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
            let cause: String = cause.chars().take(200).collect();
            stop(Fault::Json(format!("the JSON is not that of a game: {cause}")), &(at..span.end.min(at + 1)))
        })
    }

    fn refuse<T>(&self, message: impl Into<String>) -> Result<T, Stop> {
        stop(Fault::Json(message.into()), &self.opening())
    }

    fn opening(&self) -> Span {
        self.span.start..self.span.start + 1
    }

    fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn game(&self) -> Result<Game<'a, Raw<'a>, Vec<Variation<Raw<'a>>>>, Stop> {
        /// Lists of nothing, which count their items and take no memory.
        #[derive(Deserialize)]
        struct Outline {
            version: Option<u32>,
            #[serde(default)]
            moves: Vec<serde::de::IgnoredAny>,
            #[serde(default)]
            variations: Vec<serde::de::IgnoredAny>,
        }

        if self.span.len() > limits::JSON_GAME_BYTES {
            return stop(Fault::Limit(Limit::JsonGameBytes), &self.opening());
        } else if self.text[self.span.start] == b'[' {
            return self
                .refuse("games in JSON stand one after another, each from the start of a line, not in an array");
        }
        let outline: Outline = self.parse(self.span.clone())?;
        match outline.version {
            Some(VERSION) if outline.moves.len() + outline.variations.len() > limits::MOVES => {
                stop(Fault::Limit(Limit::Moves), &self.opening())
            }
            Some(VERSION) => self.parse(self.span.clone()),
            Some(other) => self.refuse(format!("the JSON has version {other}, and only version {VERSION} can be read")),
            None => self.refuse("the JSON has no \"version\", so it is not a game tree"),
        }
    }

    fn start<M, V>(&self, game: &Game<'_, M, V>) -> Result<AnyPosition, Stop> {
        let bad_fen = |error| Box::new((Fault::Fen(error), self.opening()));
        let mut setup: Setup = game.start.parse().map_err(bad_fen)?;
        setup.chess960 = game.variant == "chess960";
        let position = match &*game.variant {
            "chess" | "chess960" => Chess::from_setup(&setup).map(AnyPosition::from),
            #[cfg(feature = "dice")]
            "dice" => {
                let name = game.rule.as_deref().unwrap_or_default();
                let rule = name.parse().or_else(|_| stop(Fault::DiceRule(text::shorten(name)), &self.opening()))?;
                DiceChess::from_setup(&setup, rule).map(AnyPosition::from)
            }
            other => return stop(Fault::Variant(text::shorten(other)), &self.opening()),
        };
        position.map_err(|error| bad_fen(error.into()))
    }

    fn play(&mut self, verdict: &mut Verdict, visitor: &mut dyn Visitor) -> Result<(), Stop> {
        let game = self.game()?;
        verdict.closed = true;
        let tags = &game.tags.0;
        verdict.players = players(tags.known("White"), tags.known("Black"));
        tags.iter().for_each(|(name, value)| visitor.tag(name, value));
        let Some(result) = GameResult::parse(&game.result) else {
            return self.refuse("the result is none of 1-0, 0-1, 1/2-1/2 and *");
        };
        verdict.result = match tags.get("Result").and_then(GameResult::parse) {
            None | Some(GameResult::Unknown) => result,
            Some(tagged) if tagged == result => result,
            Some(tagged) => return self.refuse(format!("the result is {result}, but the Result tag says {tagged}")),
        };
        self.wanted = visitor.wanted();
        verdict.partial = !self.wanted.moves;
        if verdict.partial {
            return Ok(());
        }
        let start = self.start(&game)?;
        visitor.start(&start);
        verdict.partial = visitor.is_done();
        if verdict.partial {
            return Ok(());
        }
        self.refuse_stray_rolls(&start, &[&game.comment])?;
        self.annotate(visitor, &game.glyphs, &game.comment);

        let moves_of = |line: usize| line.checked_sub(1).map_or(&game.moves, |index| &game.variations[index].moves);
        let mut branches = BTreeMap::<(usize, usize), Vec<usize>>::new();
        for (index, variation) in game.variations.iter().enumerate().rev().filter(|_| self.wanted.variations) {
            if variation.line > index || variation.index >= moves_of(variation.line).len() {
                return self.refuse(format!("variation {} replaces a move that no earlier line has", index + 1));
            }
            branches.entry((variation.line, variation.index + 1)).or_default().push(index + 1);
        }
        let mut lines = vec![Line::new(0, start)];
        let mut moves = 0;
        while let (depth, Some(line)) = (lines.len(), lines.last_mut()) {
            if let Some(number) = branches.get_mut(&(line.number, line.played)).and_then(Vec::pop) {
                if depth > limits::NESTING {
                    return stop(Fault::Limit(Limit::Nesting), &self.opening());
                }
                visitor.begin_variation();
                let variation = Line::new(number, line.before);
                lines.push(variation);
            } else if let Some(raw) = moves_of(line.number).get(line.played) {
                moves += 1;
                if moves > limits::MOVES {
                    return stop(Fault::Limit(Limit::Moves), &self.span_of(raw.get()));
                }
                self.turn(raw.get(), line, verdict, visitor)?;
                verdict.plies += usize::from(line.number == 0);
                if verdict.partial {
                    return Ok(());
                }
            } else if let Some(variation) = lines.pop().filter(|_| depth > 1) {
                visitor.end_variation();
                self.annotate(visitor, &[], &variation.after);
            }
        }
        visitor.result(verdict.result);
        Ok(())
    }

    /// In a comment they would go unchecked, and yet count once the game is written as PGN.
    fn refuse_stray_rolls(&self, position: &AnyPosition, comments: &[&str]) -> Result<(), Stop> {
        let stray = position.chess().is_none() && comments.iter().any(|comment| mentions_roll(comment));
        if stray { self.refuse("in JSON a roll stands in \"rolls\", not in a comment") } else { Ok(()) }
    }

    fn turn(
        &self,
        raw: &'a str,
        line: &mut Line,
        verdict: &mut Verdict,
        visitor: &mut dyn Visitor,
    ) -> Result<(), Stop> {
        let turn: Turn<'_> = self.parse(self.span_of(raw))?;
        let span = &self.span_of(raw.find(&*turn.san).map_or(raw, |at| &raw[at..at + turn.san.len()]));
        let before = line.position;
        #[cfg(feature = "dice")]
        let rolls = rolls_of(&turn, &before, span)?;
        #[cfg(feature = "dice")]
        let rolled = before.rolled(&rolls).or_else(|error| stop(Fault::Move(SanError::Illegal(error)), span))?;
        #[cfg(not(feature = "dice"))]
        let rolled = before;
        let (mv, after) = match san::parse_forgiving(&rolled, &turn.san) {
            Ok(mv) => (mv, rolled.after_unchecked(mv)),
            Err(_) if turn.san == "--" && before.chess().is_some() => match before.null_move() {
                _ if line.number == 0 && verdict.findings.strict => return stop(Fault::NullMove, span),
                None => return stop(Fault::NullMoveInCheck, span),
                Some(after) => {
                    verdict.findings.forgive_if(line.number == 0, Warning::NullMove, span)?;
                    (Move::PASS, after)
                }
            },
            Err(SanError::Invalid) => return stop(Fault::Junk, span),
            Err(error) => return stop(Fault::Move(error), span),
        };
        if !turn.uci.is_empty() && turn.uci.parse() != Ok(before.uci(mv)) {
            return stop(Fault::Json(format!("the move is {}, but its \"uci\" says otherwise", before.uci(mv))), span);
        }
        self.refuse_stray_rolls(&before, &[&turn.before, &turn.comment, &turn.after])?;
        self.annotate(visitor, &[], &turn.before);
        visitor.play(&before, mv, &after);
        verdict.partial = visitor.is_done();
        if verdict.partial {
            return Ok(());
        }
        #[cfg(feature = "dice")]
        if !rolls.is_empty() {
            visitor.rolls(&rolls);
        }
        if before.chess().is_some() && !turn.rolls.is_empty() {
            return stop(Fault::Json("the move has rolls, but the game is not Dice Chess".to_owned()), span);
        }
        self.annotate(visitor, &turn.glyphs, &turn.comment);
        if line.number > 0 && line.played == 0 {
            line.after = turn.after.into_owned();
        } else {
            self.annotate(visitor, &[], &turn.after);
        }
        line.played += 1;
        line.before = before;
        line.position = after;
        Ok(())
    }

    fn annotate(&self, visitor: &mut dyn Visitor, glyphs: &[u8], comment: &str) {
        glyphs.iter().for_each(|&glyph| visitor.glyph(Glyph(glyph)));
        if self.wanted.comments && !comment.trim().is_empty() {
            visitor.comment(comment.trim());
        }
    }
}

/// Chess has none, whatever the JSON says.
#[cfg(feature = "dice")]
fn rolls_of(turn: &Turn<'_>, before: &AnyPosition, span: &Span) -> Result<Vec<Face>, Stop> {
    let numbers = if before.dice().is_some() { &turn.rolls[..] } else { &[] };
    let rolls: Option<Vec<Face>> = numbers.iter().map(|&number| Face::from_number(number)).collect();
    rolls.map_or_else(|| stop(Fault::Roll, span), Ok)
}

impl Line {
    fn new(number: usize, start: AnyPosition) -> Self {
        Self { number, played: 0, before: start, position: start, after: String::new() }
    }
}
