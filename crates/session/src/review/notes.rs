//! Writing a review into a record, so that it can be taken out again and leave just what the user had.
//!
//! Our part of a comment stands between `[%review …]` and `[%endreview]`. The opening command names what else is ours:
//! `$2` for a glyph, or `line 5` on the first move of a variation of that length. Inside it, `[%loss]`, `[%mark]`
//! and `[%flaw]` give a move's verdict as data, for the table of moves.

use rookroll_ai::review::{FlawKind, Review};
use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, Glyph, MoveError, NodeId, Notes, Step};

use super::remarks::{is_remark, remarks};
use super::{GameReview, ReviewedMove};

pub(crate) const OPEN: &str = "[%review ";
pub(crate) const CLOSE: &str = "[%endreview]";
const LONGEST_LINE: usize = 6;

/// Writes a review of the main line into the record, in place of any earlier one: a summary, evaluations, glyphs,
/// remarks and better lines. What the user wrote stays.
///
/// # Errors
///
/// If the review is of another game, so that one of its lines cannot be played.
pub fn add_notes(tree: &mut GameTree, review: &GameReview) -> Result<(), MoveError> {
    remove_notes(tree);
    add_block(&mut tree[NodeId::ROOT].notes, "summary", &review.summary);
    let worst_moves = Color::ALL.map(|color| review.side(color).worst_move);
    let line: Vec<NodeId> = tree.main_line().collect();
    let mut parent = NodeId::ROOT;
    for (index, (id, reviewed)) in line.into_iter().zip(&review.moves).enumerate() {
        if reviewed.is_faulted() {
            add_better_line(tree, parent, reviewed)?;
        }
        let text = remarks(reviewed, worst_moves.contains(&Some(index + 1)));
        let is_over = tree.outcome(id).is_some();
        add_verdict(&mut tree[id].notes, reviewed, &text, is_over);
        parent = id;
    }
    Ok(())
}

/// The user's own glyphs and evaluations stand.
fn add_verdict(notes: &mut Notes, reviewed: &ReviewedMove, text: &str, is_over: bool) {
    let mut ours = Notes::default();
    ours.add_comment(text);
    if notes.command("eval").is_none() && !is_over {
        ours.set_eval(Some(reviewed.evaluation.into()));
    }
    ours.set_command("loss", Some(&format!("{:.3}", reviewed.loss)));
    ours.set_command("mark", reviewed.mark.map(|mark| mark.to_string()).as_deref());
    ours.set_command("flaw", reviewed.flaw.map(FlawKind::name));
    let glyph = reviewed.mark.map(|mark| Glyph(mark.glyph()));
    let glyph = glyph.filter(|_| !notes.glyphs.iter().any(|glyph| glyph.judges_move()));
    notes.glyphs.splice(0..0, glyph);
    add_block(notes, &glyph.map_or("move".to_owned(), |glyph| format!("${}", glyph.0)), &ours.comment);
}

/// A better turn that starts as one in the record does branches off where the two part.
fn add_better_line(tree: &mut GameTree, parent: NodeId, reviewed: &ReviewedMove) -> Result<(), MoveError> {
    let before = *tree[parent].position();
    reviewed.rolled(&before).resolve(reviewed.best_uci)?;
    let line = reviewed.best_moves(&before);
    let mut at = parent;
    let mut rolls = if before.is_within_turn() { Vec::new() } else { reviewed.rolls() };
    for (index, &mv) in line.iter().enumerate() {
        match tree.find_turn(at, &rolls, mv) {
            Some(found) if tree[found].position().is_within_turn() => at = found,
            // Where the record stops within a turn, the line would become a part of the game.
            None if tree[at].next().is_some() => {
                let first = tree.add_turn(at, &rolls, mv)?;
                let replies = &line[index + 1..line.len().min(LONGEST_LINE)];
                replies.iter().try_fold(first, |at, &mv| tree.add(at, mv))?;
                add_block(&mut tree[first].notes, &format!("line {}", 1 + replies.len()), "");
                break;
            }
            _ => break,
        }
        rolls.clear();
    }
    Ok(())
}

/// Takes out what [`add_notes`] put in. A line of ours that the user has since worked on stays, as theirs.
pub fn remove_notes(tree: &mut GameTree) {
    let moves = tree.walk().filter_map(|step| if let Step::Move(id) = step { Some(id) } else { None });
    for id in [NodeId::ROOT].into_iter().chain(moves).collect::<Vec<_>>() {
        while let Some(claim) = take_block(&mut tree[id].notes) {
            let glyphs = &mut tree[id].notes.glyphs;
            if let Some(index) = glyphs.iter().position(|glyph| claim == format!("${}", glyph.0)) {
                glyphs.remove(index);
            }
            let length = claim.strip_prefix("line").and_then(|length| length.trim().parse().ok());
            if length.is_some_and(|length| is_untouched_variation(tree, id, length)) {
                // Only deleting a move of the main line can fail.
                let _ = tree.delete(id);
            }
        }
    }
}

fn is_untouched_variation(tree: &GameTree, first: NodeId, length: usize) -> bool {
    let mut line = [first].into_iter().chain(tree.line_after(first));
    tree[first].parent().is_some_and(|parent| tree[parent].next() != Some(first))
        && line.clone().take(LONGEST_LINE + 1).count() == length
        && line.all(|id| tree[id].notes.is_empty() && tree[id].children().len() <= 1)
}

fn add_block(notes: &mut Notes, claim: &str, body: &str) {
    for part in [&format!("{OPEN}{claim}]"), body, CLOSE] {
        notes.add_comment(part);
    }
}

/// Cuts our first block out of a comment, and returns what its opening command claims.
fn take_block(notes: &mut Notes) -> Option<String> {
    // A closing command whose opening one was edited away is passed over.
    let opened = notes.comment.find(OPEN)?;
    let (before, after) = notes.comment.split_at(opened + notes.comment[opened..].find(CLOSE)?);
    let (before, block) = before.rsplit_once(OPEN)?;
    let (claim, body) = block.split_once(']').unwrap_or_default();
    let claim = claim.trim().to_owned();
    let after = after[CLOSE.len()..].to_owned();
    let theirs = users_words(body, claim == "summary");
    notes.comment = before.trim_end().to_owned();
    notes.add_comment(&theirs);
    notes.add_comment(&after);
    Some(claim)
}

/// What the user has typed inside a block, as happens in programs that hide the commands round it.
fn users_words(body: &str, is_summary: bool) -> String {
    let mut notes = Notes::default();
    notes.add_comment(&body.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    for command in ["eval", "loss", "mark", "flaw"] {
        notes.set_command(command, None);
    }
    let is_ours = if is_summary { Review::is_own_sentence } else { is_remark };
    notes.comment.split_inclusive(". ").filter(|sentence| !is_ours(sentence)).collect()
}
