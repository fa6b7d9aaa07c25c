use rookroll_core::cpu::Portable;
use rookroll_core::perft::{Perft, perft};
use rookroll_core::{Position, Reason};
use rookroll_dice::{DiceChess, Face, Roll, Rule};

fn dice(fen: &str, rule: Rule) -> DiceChess {
    DiceChess::from_fen(fen, rule).unwrap()
}

#[test]
fn perft_on_every_path() {
    let fen = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";
    for (rule, count) in Rule::ONE_DIE.into_iter().zip([4_841_442, 4_839_866, 4_849_776]) {
        let position = dice(fen, rule);
        assert_eq!((perft(&position, 4), position.perft_on(Portable, 4)), (count, count));
        #[cfg(feature = "std")]
        {
            use rookroll_core::perft::{Options, divide};
            let mut options = Options::default();
            options.hash_mib = 1;
            assert_eq!(
                divide(&position, 4, options).unwrap().iter().map(|(_, count)| count).sum::<u128>(),
                count.into()
            );
        }
    }
}

#[test]
fn a_blocked_piece_under_each_rule() {
    assert!(matches!(DiceChess::new(Rule::Pass).roll(Face::Rook), Roll::Pass(next) if next.halfmove_clock() == 0));
    assert_eq!(DiceChess::new(Rule::Reroll).roll(Face::Rook), Roll::Again);
    assert!(
        matches!(DiceChess::new(Rule::Pawn).roll(Face::Rook), Roll::Choose(choices) if choices.moves().len() == 16)
    );
}

#[test]
fn endings_and_claims() {
    for (fen, ending, claim) in [
        ("8/8/8/8/8/8/1K6/8 b - - 0 1", Some(Reason::KingCaptured), None),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 150 99", Some(Reason::SeventyFiveMoves), Some(Reason::FiftyMoves)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 100 99", None, Some(Reason::FiftyMoves)),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 99 99", None, None),
        ("4k3/8/8/8/8/8/8/4K3 w - -", None, Some(Reason::BareKings)),
        ("8/8/8/8/8/8/4k3/4K3 w - -", None, None),
        ("KRBb4/PP1P4/8/8/8/8/8/7k w - -", None, None),
    ] {
        let position = dice(fen, Rule::Pass);
        assert_eq!(position.outcome_after(5).map(|outcome| outcome.reason), ending, "{fen}");
        assert_eq!(position.claimable_draw_after(5), claim, "{fen}");
    }
    assert_eq!(dice("8/8/8/8/8/8/1K6/8 b - -", Rule::Pass).roll(Face::King), Roll::GameOver);
}

#[test]
fn faulty_turns_say_why() {
    use Face::*;
    for (rule, rolls, uci, message) in [
        (Rule::Pass, &[Knight][..], "e2e4", "a knight was rolled, so a pawn cannot move"),
        (Rule::Pass, &[Pawn], "0000", "a pawn was rolled and allows a move, so the player cannot pass"),
        (Rule::Pass, &[Rook, Pawn], "e2e4", "the die is never rolled again under the pass rule"),
        (Rule::Reroll, &[Knight, Pawn], "e2e4", "the roll of a knight stands, so the die is not rolled again"),
        (Rule::Reroll, &[Rook], "0000", "a rook was rolled and has no move, so the die is rolled again"),
        (Rule::Pawn, &[], "0000", "no roll lets the player pass here"),
    ] {
        let position = DiceChess::new(rule);
        let mv = position.state().interpret(uci.parse().unwrap()).unwrap();
        assert_eq!(position.check_turn(rolls, mv).unwrap_err().to_string(), message);
    }
}

#[cfg(feature = "rand")]
#[test]
fn seeded_dice_are_fair_and_never_change() {
    use rookroll_dice::SeededDice;
    let start = DiceChess::new(Rule::Pass);
    let first: String = (0..12).map(|seed| SeededDice::new(seed).face(&start).to_string()).collect();
    assert_eq!(first, "323546431526");
    let mut counts = [0; 6];
    (0..6000).for_each(|seed| counts[SeededDice::new(seed).face(&start).index()] += 1);
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_the_rule() {
    let value = (DiceChess::new(Rule::Pawn), Face::Queen);
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!(r#"[{{"fen":"{}","rule":"pawn"}},5]"#, value.0));
    assert_eq!(serde_json::from_str::<(DiceChess, Face)>(&json).unwrap(), value);
}

#[test]
fn a_set_of_faces_is_a_collection() {
    let faces: rookroll_dice::Faces = [Face::King, Face::Pawn, Face::King].into_iter().collect();
    assert!(faces.into_iter().eq([Face::Pawn, Face::King]));
}

#[cfg(feature = "alloc")]
#[test]
fn passes_repeat_a_position_but_draw_nothing() {
    let game = rookroll_core::Game::from_moves(DiceChess::new(Rule::Pass), [rookroll_core::Move::PASS; 8]).unwrap();
    assert_eq!((game.repetitions(), game.outcome(), game.claimable_draw()), (5, None, None));
}

#[cfg(all(feature = "serde", feature = "alloc"))]
#[test]
fn serde_keeps_a_game_with_passes() {
    let start = DiceChess::from_setup(&rookroll_core::Setup::chess960(518).unwrap(), Rule::Pass).unwrap();
    let game = rookroll_core::Game::from_moves(start, [rookroll_core::Move::PASS; 3]).unwrap();
    let json = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<rookroll_core::Game<DiceChess>>(&json).unwrap(), game);
}
