//! The search's tunable numbers. Margins are in centipawns. Reductions are in 1024ths of a ply, and log-odds in 1024ths.

/// Declares the numbers with their values, and lets the trainer set them by name.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        /// The numbers that steer the search.
        #[derive(Clone, Copy, Debug)]
        pub struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "training")]
        impl Params {
            /// The number of this name.
            pub fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

params! {
    /// Aspiration windows: half the first window's width.
    aspiration_window = 15,

    /// Reverse futility pruning: the greatest depth, the margin for each ply and each ply squared, and what improving
    /// takes off it.
    rfp_depth = 6,
    rfp_margin = 53,
    rfp_growth = 6,
    rfp_improving = 42,
    /// If no lesser piece attacks one of the mover's, the margin shrinks for each ply, down to a least. If one
    /// does, it grows.
    rfp_calm = 12,
    rfp_least = 20,
    rfp_threat = 50,
    /// It also grows where the principal variation has been.
    rfp_was_pv = 60,
    /// Null-move pruning: the least depth, the lead over beta that it needs, and the plies that it saves.
    nmp_depth = 2,
    nmp_margin = 38,
    nmp_reduction = 4,
    /// It saves one more for each so many of depth.
    nmp_divisor = 3,

    /// A quiet move is pruned if its log-odds are this far below zero at depth 1. Each further ply adds the second number.
    odds_base = 2_900,
    odds_depth = 880,
    /// If even its first move is pruned, a node is taken to gain so much on its static evaluation for each ply.
    hopeless_gain = 15,
    /// Late-move pruning in check: the answers that are tried beside one for each ply squared.
    lmp_base = 2,
    /// SEE pruning: what a capture may lose for each ply, and a quiet move for each ply squared.
    see_depth = 7,
    see_noisy_margin = 115,
    see_quiet_margin = 31,
    /// So much capture history adds a centipawn to that.
    see_history = 64,
    /// So much of a quiet move's history counts as a ply there.
    see_quiet_history = 8_192,
    /// Above this depth it spares checks.
    see_check_depth = 4,

    /// Singular extensions: the least depth, the margin for each 16 plies, and the further one that earns a second ply.
    singular_depth = 4,
    singular_margin = 38,
    double_extension_margin = 20,
    /// Below that depth, the table's move is extended if the static evaluation is this far below alpha.
    singular_deficit = 30,

    /// Late-move reductions: the least depth, the base, and the factor of `log2(depth) * log2(count)`.
    lmr_depth = 3,
    lmr_base = 1_100,
    lmr_factor = 215,
    /// They grow at an expected cut-node, when not improving, and when the table's move is a capture.
    lmr_cut_node = 1_280,
    lmr_not_improving = 800,
    lmr_tt_noisy = 850,
    /// They shrink on the principal variation, where it has been, for a check, for a capture, and for each 8,192 of
    /// the move's history.
    lmr_pv = 600,
    lmr_was_pv = 800,
    lmr_check = 900,
    lmr_noisy = 1_024,
    lmr_history = 1_200,
    /// They shrink for each whole unit by which its log-odds beat the usual, which lies this far below zero.
    lmr_odds = 300,
    lmr_odds_usual = 3_500,
    /// They also shrink for each centipawn by which the static evaluation is corrected.
    lmr_correction = 7,
    /// The search again of a reduced move goes a ply deeper if it beat the best score by this much.
    lmr_deeper_margin = 48,
    /// It goes a ply less deep if it beat it by less than this.
    lmr_shallower_margin = 6,
    /// A reduced move loses a further ply if it worsens the static evaluation by this much.
    hindsight_margin = 100,

    /// Delta pruning in quiescence: what a capture may gain beyond its victim.
    delta_margin = 120,
    /// The captures that quiescence tries, beside recaptures.
    quiescence_moves = 2,
    /// The answers to a check that it tries, once one of them avoids mate.
    quiescence_evasions = 3,

    /// History: the bonus for each ply of depth, less an offset, and its limit.
    history_bonus = 460,
    history_offset = 100,
    history_most = 2_200,
    /// The share of that bonus, in 16ths, that the moves tried in vain lose.
    history_malus = 20,
    /// The same for the opponent's move if no answer to it reaches alpha.
    history_fail_low = 7,
    /// The same for the move of a table entry that cuts off.
    history_table = 12,
    /// The bonus for each centipawn that a move gains in static evaluation, counted from what having the move is worth.
    history_evaluation = 10,
    history_tempo = 15,
    /// The bonus for a reduced move that holds when it is searched again.
    history_research = 1_600,
    /// The malus for one of the first three moves, if the table already holds an answer that cuts off.
    history_refuted = 800,
    /// Correction history: the centipawns of a full entry.
    correction_weight = 58,
    /// What an entry learns from each centipawn of error and each ply, in 64ths.
    correction_rate = 23,
}
