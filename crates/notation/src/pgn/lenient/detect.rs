//! What a record leaves open, its piece letters and its dice rule, settled by trying it before a visitor hears of it.

use rookroll_core::cpu::{Cpu, Task};
use rookroll_core::{Move, Role};

use crate::findings::{Findings, Span, Stop, stop};
use crate::pgn::frame::Frame;
use crate::pgn::header::{Header, Start};
use crate::pgn::lexer::{Kind, Token};
use crate::pgn::movetext::Movetext;
use crate::pgn::skip::blocks;
use crate::pgn::skip::tokens::{Pieces, Skipper};
use crate::san::Spelling;
use crate::scan::dispatch;
use crate::{AnyPosition, Fault, Letters, Visitor, Warning};

/// How to read a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) start: AnyPosition,
    pub(crate) letters: Letters,
}

/// How far one reading gets.
struct Attempt {
    reading: Reading,
    /// The offset past the last token before its fault.
    fault: Option<usize>,
    moves: Moves,
}

impl Attempt {
    fn reach(&self) -> usize {
        self.fault.unwrap_or(usize::MAX)
    }
}

#[derive(PartialEq)]
struct Moves(Vec<Move>);

impl Visitor for Moves {
    #[inline]
    fn play(&mut self, _: &AnyPosition, mv: Move, _: &AnyPosition) {
        self.0.push(mv);
    }
}

/// A game whose movetext comes next.
pub(crate) struct Detector<'t, 'a> {
    pub(crate) start: &'t Start,
    pub(crate) header: &'t Header<'a>,
    pub(crate) frame: &'t Frame<'a>,
    /// The letters that the caller has named.
    pub(crate) letters: Option<Letters>,
}

impl Detector<'_, '_> {
    /// The reading that fits the whole record, or else the most of it.
    pub(crate) fn settle(&self, findings: &mut Findings) -> Result<Reading, Stop> {
        let known = self.letters.or_else(|| self.is_surely_english().then_some(Letters::ENGLISH));
        let reading = match known {
            Some(letters) if self.start.open_rule.is_none() => {
                return Ok(Reading { start: self.start.position, letters });
            }
            Some(letters) => self.attempt(letters).reading,
            None => self.find_letters(findings)?,
        };
        #[cfg(feature = "dice")]
        if let (Some(span), Some(position)) = (&self.start.open_rule, reading.start.dice()) {
            findings.forgive(Warning::AssumedRule(position.rule()), span)?;
        }
        Ok(reading)
    }

    /// Whether no other language can fit. The first moves of nearly every game show that.
    fn is_surely_english(&self) -> bool {
        if dispatch(OpensInEnglish(self.frame)) {
            return true;
        }
        let mut frame = self.frame.clone();
        let mut is_all_standard = true;
        while !are_only_english(frame.skipped)
            && let Some(Token { kind, span }) = frame.skip_to_lenient()
        {
            match (kind, Letters::ENGLISH.role_at(&frame.lexer.text[span])) {
                (Kind::Move(spelling), Some((role, _))) if spelling.standard => frame.skipped.add(role),
                (Kind::Move(spelling), None) if spelling.standard => {}
                (Kind::Move(_) | Kind::Junk, _) => is_all_standard = false,
                _ => {}
            }
        }
        let pieces = frame.skipped;
        let may_be_french =
            pieces.has(Role::Rook) && ![Role::Knight, Role::Bishop, Role::King].iter().any(|&role| pieces.has(role));
        are_only_english(pieces) || (is_all_standard && !may_be_french)
    }

    fn find_letters(&self, findings: &mut Findings) -> Result<Reading, Stop> {
        let text = self.frame.lexer.text;
        let english = self.attempt(Letters::ENGLISH);
        let tokens = self.frame.clone().filter(|token| matches!(token.kind, Kind::Junk | Kind::Move(_)));
        let mut words: Vec<Span> = Vec::new();
        let mut says_pawn = false;
        for Token { kind, span } in tokens {
            says_pawn |= matches!(kind, Kind::Move(spelling) if spelling.says_pawn);
            words.push(span);
        }
        // English comes first, unless it takes a `P` for a pawn.
        if english.fault.is_none() && !says_pawn {
            return Ok(english.reading);
        }
        let mut best = english;
        // The first word that speaks for the best language, unless that is English.
        let mut best_word: Option<&Span> = None;
        for letters in Letters::all().skip(1) {
            let Some(word) = words.iter().find(|word| speaks_for(letters, &text[word.start..])) else { continue };
            let attempt = self.attempt(letters);
            if attempt.fault.is_none() && best.fault.is_none() && attempt.moves != best.moves {
                return stop(Fault::Letters(best.reading.letters, letters), best_word.unwrap_or(word));
            } else if attempt.reach() > best.reach() {
                best = attempt;
                best_word = Some(word);
            }
        }
        if let Some(word) = best_word {
            findings.forgive(Warning::Letters(best.reading.letters), word)?;
        }
        Ok(best.reading)
    }

    /// Tries these letters under each rule that the record leaves open, and keeps the first that gets furthest.
    fn attempt(&self, letters: Letters) -> Attempt {
        #[allow(unused_mut)]
        let mut best = self.play(Reading { start: self.start.position, letters });
        #[cfg(feature = "dice")]
        if let (Some(_), Some(position)) = (&self.start.open_rule, self.start.position.dice()) {
            let several_dice = best.fault.and_then(|_| crate::pgn::rolls::rule_by_count(self.frame));
            let rules = rookroll_dice::Rule::ONE_DIE.into_iter().chain(several_dice);
            for rule in rules.filter(|&rule| rule != position.rule()) {
                if best.fault.is_some() {
                    let other = self.play(Reading { start: position.with_rule(rule).into(), letters });
                    best = if other.reach() > best.reach() { other } else { best };
                }
            }
        }
        best
    }

    fn play(&self, reading: Reading) -> Attempt {
        let mut frame = self.frame.with_letters(reading.letters);
        let mut unheard = Findings::default();
        let mut game = Movetext::new(reading.start, self.header, &frame, &mut unheard);
        game.allows_pawn_letter = self.letters.map(|_| true);
        let mut moves = Moves(Vec::new());
        let fault = game.read(&mut frame, &mut moves).err().map(|_| game.last().end);
        Attempt { reading, fault, moves }
    }
}

/// No other language has a `Q`, or both an `N` and a `B`.
#[inline(always)]
fn are_only_english(pieces: Pieces) -> bool {
    pieces.has(Role::Queen) | (pieces.has(Role::Knight) & pieces.has(Role::Bishop))
}

/// Whether a word is a move with a letter that only another language explains. An illegal English move must not pass
/// for a foreign one, so the letters that English has count for nothing, but for `R`, the king of many languages.
fn speaks_for(letters: Letters, word: &[u8]) -> bool {
    if letters == Letters::FRENCH && word.starts_with(b"R") {
        return true;
    }
    let in_english = || Spelling::parse_prefix(word, Letters::ENGLISH);
    let has_letter = letters.role_at(word).is_some() || word.iter().take(8).any(|&byte| matches!(byte, b'1' | b'8'));
    has_letter
        && Spelling::parse_prefix(word, letters).is_some_and(|(_, len)| {
            in_english().is_none_or(|(english, english_len)| english.says_pawn || english_len < len)
        })
}

struct OpensInEnglish<'f, 'a>(&'f Frame<'a>);

impl Task for OpensInEnglish<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> bool {
        let text = self.0.lexer.text;
        blocks::first_pieces(cpu, text, self.0.lexer.at, are_only_english).is_some()
            || Skipper::new(text, self.0.end, 0).run(cpu, are_only_english).is_some()
    }
}
