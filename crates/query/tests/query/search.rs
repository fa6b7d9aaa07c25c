//! Searches, and what is made of their games.

use std::io;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{DiceChess, Face, Rule};
use rookroll_notation::{AnyPosition, GameResult, GameTree, Reader, San};
use rookroll_query::{Branches, Filter, Found, Grouping, Line, Memberships, OpeningTree, Sample};
use rookroll_query::{Search, Stats, StoredGame, Visit};

use crate::{GAMES, found};

fn everything() -> Search {
    Search::new(Filter::new())
}

#[test]
fn a_game_is_played_only_while_it_can_pass() {
    let pgn = "[White \"a\"] 1. e4 e5 2. Ke3 *\n\n[White \"b\"] 1. d4 d5 2. c4 (2. Kd3) *\n\n[White \"c\"] 1. c4 *";
    let faults = |name, value| {
        let mut faults = Vec::new();
        let each = |report: rookroll_notation::Report, passed: Option<()>| {
            assert!(passed.is_none() || report.error.is_none());
            faults.extend(report.error.map(|fault| fault.game));
            io::Result::Ok(())
        };
        let search = Search::new(Filter::new().with(name, value).unwrap());
        search.run(Reader::new(pgn.as_bytes()).unwrap(), 1, |_| (), each).unwrap();
        faults
    };
    assert_eq!(faults("plies", "0.."), [1, 2]);
    assert_eq!(faults("white", "b"), [2]);
    assert_eq!(faults("games", "3"), [0; 0]);
    assert_eq!(faults("plies", "..1"), [0; 0]);
    assert_eq!(faults("pattern", "8/8/8/8/4P3/8/3P4/8"), [1]);
}

#[test]
fn threads_change_nothing() {
    let pgn = GAMES.repeat(1500);
    let search = Search::new(Filter::new().with("player", "anna").unwrap().with("games", "4..7000").unwrap());
    let [one, three] = [1, 3].map(|threads| found(&pgn, &search, threads, |game| game.to_pgn().into_owned()));
    assert_eq!((one.len(), one[0].0), (4198, 5));
    assert!(one == three && GAMES.contains(&one[0].1));
}

#[test]
fn a_sample_favours_no_place() {
    let mut kept = [0; 10];
    for seed in 0..2000 {
        let mut sample = Sample::new(3, seed);
        (0..10).for_each(|place| sample.offer(|| Ok::<usize, ()>(place)).unwrap());
        sample.into_items().for_each(|place| kept[place] += 1);
    }
    assert!(kept.iter().all(|times| (520..680).contains(times)), "{kept:?}");
}

/// The tree, which must agree with a search at every position of every game.
fn tree_of(pgn: &str) -> OpeningTree {
    let mut tree = OpeningTree::new();
    found(pgn, &everything(), 1, |game| StoredGame::of(&game)).into_iter().for_each(|(_, game)| tree.add(game));
    for (_, line) in found(pgn, &everything(), 1, |game| game.positions().collect::<Vec<_>>()) {
        for position in line {
            let visits = found(pgn, &everything().reaching(&position), 1, |game| Visit::of(&game, &position));
            let branches: Branches = visits.into_iter().filter_map(|(_, visit)| visit).collect();
            assert!(branches.total().games > 0 && branches == tree.branches(&position), "{position}");
        }
    }
    tree
}

#[test]
fn a_game_counts_once_where_it_first_reaches_a_position() {
    let tree = tree_of(
        "1. d4 Nf6 2. c4 e6 1-0  1. c4 Nf6 2. d4 g6 0-1  1. d4 Nf6 2. c4 Ng8 3. Nf3 Nf6 4. Ng1 g6 1/2-1/2
         1. d4 Nf6 2. c4 *  1. c4 Nf6 2. d4 e6 *  1. d4 Nf6 2. Kd2 Ng8 3. Ke1 Nf6 4. c4 c5 1-0",
    );
    let game: GameTree = "1. d4 Nf6 2. c4 *".parse().unwrap();
    let position = game[game.end()].position();
    let branches = tree.branches(position);
    let moves =
        branches.moves().into_iter().map(|branch| format!("{} {}", San::new(position, branch.mv), branch.tally.games));
    assert_eq!(moves.collect::<Vec<_>>(), ["e6 2", "g6 1", "Ng8 1"]);
    let total = branches.total();
    assert_eq!([total.games, total.wins, total.draws, total.losses], [5, 1, 1, 1]);
}

#[test]
fn dice_games_are_kept_apart_and_go_by_roll() {
    let more = "[DiceRule \"pass\"] 1. Nf3 *\n\n[DiceRule \"pawn\"] 1. e4 {[%roll 5]} *\n\n[DiceRule \"pawn\"] 1. e4 *";
    let tree = tree_of(&format!("{GAMES}\n{more}"));
    assert_eq!(tree.branches(&AnyPosition::default()).total().games, 3);
    let start = AnyPosition::from(DiceChess::new(Rule::Pass));
    let branches = tree.branches(&start);
    let on = |roll: Option<Face>| {
        let moves = branches.moves_on(roll.map(Into::into));
        moves.iter().map(|branch| start.uci(branch.mv).to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        [Some(Face::Pawn), Some(Face::Knight), Some(Face::Queen), None].map(on),
        [["e2e4"], ["g1f3"], ["e2e4"], ["e2e4"]]
    );
    assert_eq!(branches.moves()[0].tally.games, 3);
}

#[test]
fn results_are_the_named_players_or_else_whites() {
    let groups = |filter: Filter, grouping| {
        let search = Search::new(filter).only_tags(Stats::tags());
        let mut stats = Stats::new();
        let of = |game: Found<'_>| Memberships::of(&game, search.filter(), &[grouping]);
        found(GAMES, &search, 1, of).into_iter().for_each(|(_, game)| stats.add(game));
        let words = |(name, tally): (Option<&str>, rookroll_query::Tally)| {
            format!("{} +{} ={} -{}", name.unwrap_or("?"), tally.wins, tally.draws, tally.losses)
        };
        stats.groups(grouping).into_iter().map(words).collect::<Vec<_>>()
    };
    let anna = || Filter::new().with("player", "anna").unwrap();
    assert_eq!(groups(anna(), Grouping::Color), ["white +0 =0 -1", "black +0 =1 -1"]);
    assert_eq!(groups(anna(), Grouping::Speed), ["bullet +0 =0 -1", "correspondence +0 =1 -0", "? +0 =0 -1"]);
    assert_eq!(groups(anna(), Grouping::Player), ["anna +0 =1 -2", "Bo +1 =1 -0", "RETI_fan +1 =0 -0"]);
    assert_eq!(groups(Filter::new(), Grouping::Month), ["1924-03 +1 =0 -0", "2024-03 +0 =0 -1", "? +1 =1 -0"]);
}

#[test]
fn a_report_follows_the_usual_lines_and_finds_the_weak_one() {
    let pgn = "1. e4 c5 2. Nf3 d6 0-1 ".repeat(5) + &"1. d4 d5 2. c4 e6 1-0 ".repeat(3) + "1. d4 Nf6 1/2-1/2";
    let mut tree = OpeningTree::new();
    tree.add_games(Reader::new(pgn.as_bytes()).unwrap(), &Filter::new()).unwrap();
    let start = Line::new(AnyPosition::default());
    let report = tree.preparation(&start, Color::Black);
    let lines: Vec<_> = report.lines.iter().map(|line| (line.depth, line.moves.as_str(), line.score.wins)).collect();
    assert_eq!(lines, [(0, "1. e4 c5 2. Nf3 d6", 5), (0, "1. d4", 0), (1, "1... d5 2. c4 e6", 0)]);
    assert_eq!(report.weakest.iter().map(|line| line.whole.as_str()).collect::<Vec<_>>(), ["1. d4 d5 2. c4 e6"]);
    let moves: Vec<_> = tree.explore(&start).moves.into_iter().map(|mv| (mv.uci, mv.results.white)).collect();
    assert_eq!(moves, [("e2e4".to_owned(), 0), ("d2d4".to_owned(), 3)]);
}

#[test]
fn a_margin_stays_within_the_scale() {
    let game = |result| rookroll_query::Tally::of(result, Color::White, None);
    let mut tally = game(GameResult::WhiteWins);
    tally += game(GameResult::WhiteWins);
    assert_eq!(tally.margin(), None);
    tally += game(GameResult::Draw);
    tally += game(GameResult::BlackWins);
    assert_eq!(tally.margin(), Some(0.625));
}

#[test]
fn games_with_three_dice_are_explored_by_roll_and_move_by_move() {
    let game = |moves| format!("[DiceRule \"three\"] {moves} *\n\n");
    let three = ["1. Na3 {[%roll 2,6,2]} Nb1", "1. Na3 {[%roll 2,2,6]} Nf3", "1. Na3 {[%roll 2,4,6]} Rb1"].map(game);
    let tree = tree_of(&format!("{GAMES}\n{}", three.concat()));
    let mut line = Line::new(DiceChess::new(Rule::Three));
    let rolls = tree.explore(&line).rolls.unwrap();
    assert_eq!(rolls.iter().map(|roll| (roll.roll, roll.games)).collect::<Vec<_>>(), [(Some(226), 2), (Some(246), 1)]);
    let knight = tree.branches(line.position()).moves()[0].mv;
    line.push_rolled("2,2,6".parse().ok(), knight);
    let next = tree.explore(&line);
    assert_eq!(next.moves.iter().map(|mv| mv.san.as_str()).collect::<Vec<_>>(), ["Nb1", "Nf3"]);
    line.push(tree.branches(line.position()).moves()[0].mv);
    assert_eq!(line.san_after(0), "1. Na3 Nb1");
    assert_eq!(tree.games(line.position()).len(), 1);
}

#[test]
fn positions_are_the_same_whether_they_are_kept_or_played_again() {
    let pgn = format!("{GAMES}\n[DiceRule \"three\"] 1. Na3 {{[%roll 2,6,2]}} Nb1 1... -- {{[%roll 6,4,6]}} *");
    let all = |search: Search| {
        found(&pgn, &search, 1, |game| {
            (game.positions().collect::<Vec<_>>(), game.opening(), game.outcome(), game.to_export_format())
        })
    };
    assert_eq!(all(Search::new(Filter::new())), all(Search::new(Filter::new()).with_positions().exporting()));
}

#[test]
fn a_line_is_written_with_a_pass_from_a_game_under_another_rule() {
    let mut line = Line::new(DiceChess::new(Rule::Reroll));
    line.push(Move::PASS);
    line.push(line.position().parse_uci("e7e5").unwrap());
    assert_eq!([line.san_after(0), line.san_after(1)], ["1. -- e5", "1... e5"]);
}
