//! Writing a review into a record, so that it can be taken out again and leave just what the user had.
//!
//! Our part of a comment stands between `[%review …]` and `[%endreview]`. The opening command names what else is ours:
//! `$2` for a glyph, or `line 5` on the first move of a variation of that length.

use rookroll_ai::Evaluation;
use rookroll_ai::review::{Mark, MoveReview, Review};
use rookroll_notation::{Advantage, Eval, GameTree, Glyph, MoveError, NodeId, Notes, San, Step};
use rookroll_render::caption::signed;

const OPEN: &str = "[%review ";
const CLOSE: &str = "[%endreview]";
const LONGEST_LINE: usize = 6;

pub(super) fn add_notes(tree: &mut GameTree, review: &Review) -> Result<(), MoveError> {
    let sentence = review.sentence(tree.result().score());
    add_block(&mut tree[NodeId::ROOT].notes, "summary", &sentence);
    let line: Vec<NodeId> = tree.main_line().collect();
    for ((&id, &parent), reviewed) in line.iter().zip([NodeId::ROOT].iter().chain(&line)).zip(&review.moves) {
        let (text, is_over) =
            (remarks(reviewed, San::new(tree[parent].position(), reviewed.best.mv)), tree.outcome(id).is_some());
        let (notes, mut ours) = (&mut tree[id].notes, Notes::default());
        ours.add_comment(&text);
        // The user's own verdicts and evaluations stand.
        if notes.command("eval").is_none() && !is_over {
            ours.set_eval(Some(Eval { advantage: advantage(reviewed.evaluation), depth: None }));
        }
        let glyph = reviewed.mark.map(|mark| Glyph(mark.glyph()));
        let glyph = glyph.filter(|_| !notes.glyphs.iter().any(|glyph| glyph.judges_move()));
        notes.glyphs.splice(0..0, glyph);
        if glyph.is_some() || !ours.is_empty() {
            add_block(notes, &glyph.map_or("move".to_owned(), |glyph| format!("${}", glyph.0)), &ours.comment);
        }
        if reviewed.mark.is_some() && tree.find(parent, reviewed.best.mv).is_none() {
            let first = tree.add_turn(parent, reviewed.roll.as_slice(), reviewed.best.mv)?;
            let replies = &reviewed.best.replies[..reviewed.best.replies.len().min(LONGEST_LINE - 1)];
            replies.iter().try_fold(first, |at, &mv| tree.add(at, mv))?;
            add_block(&mut tree[first].notes, &format!("line {}", 1 + replies.len()), "");
        }
    }
    Ok(())
}

/// Takes out what [`add_notes`] put in. A line of ours that the user has since worked on stays, as theirs.
pub(super) fn remove_notes(tree: &mut GameTree) {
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
    let (claim, after) = (claim.trim().to_owned(), after[CLOSE.len()..].to_owned());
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
    notes.set_eval(None);
    let is_ours = |sentence: &str| {
        let fits = |starts: &[&str], ends: &[&str]| {
            starts.iter().any(|start| sentence.starts_with(start))
                && ends.iter().any(|end| sentence.trim_end().ends_with(end))
        };
        if is_summary {
            Review::is_own_sentence(sentence)
        } else {
            fits(&["A very lucky roll (", "A very unlucky roll ("], &[")."])
                || fits(&["An inaccuracy (", "A mistake (", "A blunder ("], &[" was better."])
        }
    };
    notes.comment.split_inclusive(". ").filter(|sentence| !is_ours(sentence)).collect()
}

fn remarks(reviewed: &MoveReview, best: San) -> String {
    let roll = reviewed
        .great_luck()
        .map(|luck| format!("A very {} roll ({}).", if luck > 0.0 { "lucky" } else { "unlucky" }, signed(luck)));
    let article = |mark: Mark| if mark == Mark::Inaccuracy { "An" } else { "A" };
    let play =
        reviewed.mark.map(|mark| format!("{} {mark} ({}): {best} was better.", article(mark), signed(-reviewed.loss)));
    roll.into_iter().chain(play).collect::<Vec<_>>().join(" ")
}

fn advantage(evaluation: Evaluation) -> Advantage {
    match evaluation {
        Evaluation::Centipawns(lead) => Advantage::Centipawns(lead),
        Evaluation::Mate(moves) => Advantage::Mate(moves),
    }
}
