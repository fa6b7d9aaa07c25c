//! Games with planted weaknesses, and games without.

use std::time::Duration;

use rookroll_ai::Limits;
use rookroll_ai::review::Reviewer;
use rookroll_coach::insights::{Insights, Latest, MistakeRate, Moment, Motif, PlayedGame, Survey};
use rookroll_core::Color;
use rookroll_library::{Library, Memory};
use rookroll_notation::GameTree;
use rookroll_session::engine::Thinker;
use rookroll_session::practice::Repertoire;

const SOUND: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1/2-1/2";
const HUNG_QUEEN: &str = "1. e4 e5 2. Qh5 Nc6 3. Qg5 Qxg5 0-1";
const HUNG_BISHOP: &str = "1. e4 e5 2. Ba6 Nxa6 0-1";
const FORKED: &str = "[FEN \"3r2k1/pp3ppp/8/8/3n4/4BN2/PP3PPP/R3K3 w - - 0 20\"]\n\n20. Ng5 Nc2+ 21. Ke2 Nxa1 0-1";
const BACK_RANK: &str = "[FEN \"4r1k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 30\"]\n\n30. Ra7 Re1# 0-1";
const ON_TIME: &str = "[Termination \"Anna won on time\"]\n\n1. e4 e5 2. Nf3 Nc6 0-1";

/// White's games, each so many times.
fn unreviewed(games: &[(&str, usize)]) -> Vec<PlayedGame> {
    let texts = games.iter().flat_map(|&(pgn, times)| std::iter::repeat_n(pgn, times));
    (1..).zip(texts).map(|(number, pgn)| PlayedGame::new(number, pgn.parse().unwrap(), Color::White)).collect()
}

fn reviewed(games: &[(&str, usize)]) -> Vec<PlayedGame> {
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::nodes(2_000));
    let mut games = unreviewed(games);
    for index in 0..games.len() {
        let same =
            games[..index].last().filter(|last| last.tree == games[index].tree).and_then(|last| last.review.clone());
        games[index].review = same.or_else(|| Thinker::default().review(&reviewer, &games[index].tree, |_, _| {}).ok());
    }
    games
}

fn kinds(insights: &Insights) -> Vec<&'static str> {
    insights.headlines().map(|weakness| weakness.kind.name()).collect()
}

#[test]
fn planted_weaknesses_come_out_in_the_order_of_their_cost() {
    let games = reviewed(&[(SOUND, 4), (HUNG_QUEEN, 5), (HUNG_BISHOP, 3), (ON_TIME, 4), (BACK_RANK, 3)]);
    let insights = Insights::of(&games);
    assert_eq!(kinds(&insights), ["hangs", "time", "allows-mate"]);
    assert_eq!([insights.wins, insights.draws, insights.losses, insights.lost_on_time], [0, 4, 15, 4]);
    let hangs = &insights.weaknesses[0];
    assert_eq!([hangs.count, hangs.games], [8, 8]);
    assert_eq!(hangs.examples[0].game, 9);
    assert_eq!(hangs.examples[0].played, "3. Qg5");
    assert_eq!(hangs.examples[0].ply, 5);
    assert_eq!(insights.weaknesses[2].motifs[&Motif::BackRank], 3);

    assert_eq!(games[4].mistakes().count(), 1);

    let digest = insights.digest(&games);
    assert_eq!(digest.sections[0].heading, "You leave pieces hanging");
    assert!(digest.sections[0].examples[0].caption.contains("it hangs the queen on g5"));
}

#[test]
fn a_fork_is_told_from_other_losses_of_material() {
    let insights = Insights::of(&reviewed(&[(FORKED, 3)]));
    assert_eq!(insights.weaknesses[0].motifs[&Motif::Fork], 3, "{insights:?}");
    assert!(insights.weaknesses[0].words().contains("3 forks"));
}

#[test]
fn nothing_is_claimed_of_sound_play_of_accidents_or_of_the_opponents_mistakes() {
    let mut games = reviewed(&[(HUNG_QUEEN, 6)]);
    games.iter_mut().for_each(|game| game.side = Color::Black);
    for games in [games, reviewed(&[(SOUND, 10)]), reviewed(&[(SOUND, 10), (HUNG_BISHOP, 2)])] {
        let insights = Insights::of(&games);
        assert_eq!(kinds(&insights), [""; 0]);
        assert!(insights.caveat().unwrap().starts_with("No mistake"));
        assert_eq!(MistakeRate::clearly_worst(&insights.phases), None);
    }
}

#[test]
fn a_loss_on_time_costs_what_the_position_was_worth() {
    let flagged = |moves: &str| {
        let pgn = format!("[Termination \"Time forfeit\"]\n\n{moves} 0-1");
        Insights::of(&reviewed(&[(&pgn, 4)]))
    };
    let cost = |insights: &Insights| insights.weaknesses.iter().find(|found| found.kind.name() == "time").unwrap().cost;
    let winning = flagged("1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6");
    assert!(cost(&winning) > 3.4 && cost(&flagged("1. e4 e5 2. Qh5 Nf6 3. Nc3 Nxh5")) < 0.6);
    assert_eq!(
        [winning.won_positions.reached, winning.won_positions.thrown_away, winning.won_positions.on_time],
        [4; 3]
    );
}

#[test]
fn mistakes_in_time_trouble_are_found() {
    let clocked = |pgn: &str, clock: &str| {
        let mut tree: GameTree = pgn.parse().unwrap();
        tree.tags.set("TimeControl", "180");
        for id in tree.main_line().collect::<Vec<_>>() {
            tree[id].notes.set_command("clk", Some(clock));
        }
        tree.to_string()
    };
    let games = reviewed(&[(&clocked(SOUND, "0:02:50"), 10), (&clocked(HUNG_BISHOP, "0:00:09"), 15)]);
    assert_eq!(MistakeRate::clearly_worst(&Insights::of(&games).clock).unwrap().name, "under a fifth");
}

#[test]
fn an_opening_is_blamed_only_beyond_chance() {
    let game = |name: &str, moves: &str, result: &str| format!("[Opening \"{name}\"]\n\n{moves} {result}");
    let french = game("French Defense", "1. e4 e6", "0-1");
    let won = game("Sicilian Defense", "1. e4 c5", "1-0");
    let lost = game("Sicilian Defense", "1. e4 c5", "0-1");
    let worst = |times| Insights::of(&unreviewed(&[(&french, times), (&won, 12), (&lost, 8)])).openings.remove(0);
    assert_eq!(worst(12).name, "French Defense");
    assert!(worst(12).is_clear && !worst(3).is_clear);
}

#[test]
fn dice_chess_shows_the_open_king_and_the_luck() {
    let pgn = "[Variant \"Dice Chess\"]\n[DiceRule \"reroll\"]\n[FEN \"4r1k1/5ppp/8/8/8/8/5PPP/R2K4 w - - 0 20\"]\n\n\
               20. Ke2 {[%roll 6]} Rxe2# {[%roll 4]} 0-1";
    let insights = Insights::of(&reviewed(&[(pgn, 4)]));
    assert_eq!(insights.weaknesses[0].title(), "You leave your king open to the next roll");
    let luck = insights.luck.unwrap();
    assert!(luck.points == 0.0 && luck.without_luck > 0.5, "{luck:?}");
}

#[test]
fn games_without_a_review_count_for_results_months_and_departures() {
    let dated = |date: &str, rating: u16| format!("[Date \"{date}\"]\n[WhiteElo \"{rating}\"]\n\n1. e4 e5 2. Bc4 1-0");
    let games = unreviewed(&[
        (&dated("2024.02.03", 1400), 1),
        (&dated("2024.02.09", 1420), 1),
        (&dated("2024.03.01", 1500), 1),
    ]);
    let mut insights = Insights::of(&games);
    insights.add_repertoire(&games, &Repertoire::new(Some(Color::White), &[SOUND.parse().unwrap()]));
    let json = serde_json::to_value(&insights).unwrap();
    assert_eq!(json["months"][0]["month"], "2024-02");
    assert_eq!(json["months"][0]["rating"], 1410);
    assert!(json["months"][1]["accuracy"].is_null());
    assert_eq!(json["departures"][2]["game"], 3);
    assert_eq!(json["departures"][2]["by"], "me");
    assert_eq!(insights.caveat().unwrap(), "So far the reviews cover only 0 of them.");
}

#[test]
fn the_latest_games_go_by_date_and_time_whatever_their_order() {
    let mut latest = Latest::new(3);
    for (name, date, time) in
        [("d", "2024.03.01", "10:00:00"), ("c", "2024.03.01", "9:30:00 PST"), ("b", "2024.02.28", ""), ("a", "", "")]
    {
        let mut tree = GameTree::default();
        tree.tags.set("Date", date);
        tree.tags.set("EndTime", time);
        latest.add(Moment::of(&tree.tags), name);
    }
    assert_eq!(latest.finish(), ["b", "c", "d"]);
}

#[test]
fn a_survey_reviews_the_latest_game_first_and_a_second_one_goes_on_from_there() {
    let mut games = reviewed(&[(HUNG_BISHOP, 1), ("1. f3 e5 2. g4 Qh4# 0-1", 1)]);
    let review = games[1].review.take().unwrap();
    let mut library = Library::in_memory(&Memory::default(), Duration::default).unwrap();
    let mut survey = Survey::new(games.clone(), 2_000, &library).unwrap();
    assert_eq!((survey.waiting(), survey.next().unwrap().number), (2, 2));
    survey.keep(review, &mut library).unwrap();

    let mut survey = Survey::new(games, 2_000, &library).unwrap();
    assert_eq!((survey.waiting(), survey.insights(None).reviewed), (1, 1));
    assert!(survey.mistakes().count() > 0);
    survey.skip_longer_than(2);
    assert!(survey.next().is_none());
}

#[test]
fn only_a_review_with_fewer_nodes_is_made_again() {
    let mut game = reviewed(&[(HUNG_BISHOP, 1)]).remove(0);
    assert!(!game.needs_review(2_000));
    assert!(game.needs_review(2_001));
    // So an outside engine leaves it.
    game.review.as_mut().unwrap().nodes = None;
    assert!(!game.needs_review(2_001));
}

#[test]
fn with_three_dice_a_mistake_is_a_whole_turn() {
    let game = "[Variant \"Dice Chess\"] [DiceRule \"three\"] [FEN \"4k3/8/8/8/8/8/r6r/1R2K3 w - - 0 1\"]
        1. Rc1 {[%roll 4,4,6]} Rd1 Kf2 1... Rhxf2 {[%roll 4,5,5]} 0-1";
    let games = reviewed(&[(game, 3)]);
    let insights = Insights::of(&games);
    assert_eq!(insights.weaknesses[0].examples[0].played, "1. Rc1 Rd1 Kf2");
    assert_eq!(insights.phases.iter().map(|phase| phase.moves).sum::<usize>(), 3);
    assert_eq!(
        games[0].mistakes().map(|mistake| mistake.task().played).collect::<Vec<_>>(),
        [Some("Rc1 Rd1 Kf2".into())]
    );
    let digest = insights.digest(&games);
    assert!(digest.sections[0].examples[0].caption.ends_with("Rxe8# was better."));
}
