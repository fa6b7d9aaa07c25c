//! A record as the network takes it.

use rookroll_ai::training::chess_evaluation::material;
use rookroll_ai::training::nnue::features::Features;
use rookroll_ai::training::nnue::planes::{Perspective, Planes};
use rookroll_ai::training::nnue::{Nnue, Row, output_bucket};
use rookroll_core::Color;
use rookroll_core::cpu::Cpu;

use super::record;
use super::targets::{Example, points};

/// Every one of 32 men in every plane that a pawn can be in.
const MOST_SQUARES: usize = 32 * 5;

/// Pairs are the mover's and the other side's.
pub(super) struct Sample {
    squares: [[u16; MOST_SQUARES]; 2],
    square_count: usize,
    pub(super) features: [Features; 2],
    pub(super) bucket: usize,
    material: i32,
    /// The mover's expected points.
    pub(super) target: f32,
}

impl Sample {
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, (record, target): &Example) -> Self {
        let board = &record::board(record);
        let planes = Planes::of(board);
        let ours = Perspective::new(board, Color::White);
        let theirs = Perspective::new(board, Color::Black);
        let mut squares = [[0; MOST_SQUARES]; 2];
        let mut square_count = 0;
        for (plane, &set) in planes.0.iter().enumerate() {
            for square in set {
                squares[0][square_count] = ours.input(plane, square) as u16;
                squares[1][square_count] = theirs.input(plane, square) as u16;
                square_count += 1;
            }
        }
        Self {
            squares,
            square_count,
            features: Features::of(cpu, board, Color::White, &planes),
            bucket: output_bucket(board),
            material: material(board),
            target: *target,
        }
    }

    #[inline(always)]
    pub(super) fn squares(&self, side: usize) -> &[u16] {
        &self.squares[side][..self.square_count]
    }

    #[inline(always)]
    pub(super) fn accumulators(&self, network: &Nnue) -> [Row; 2] {
        let sums = [Row::sum(&network.squares, self.squares(0)), Row::sum(&network.squares, self.squares(1))];
        network.with_features(&sums, &self.features)
    }

    #[inline(always)]
    pub(super) fn expected_points(&self, network: &Nnue, accumulators: &[Row; 2]) -> f32 {
        points(self.material + network.output(accumulators, Color::White, self.bucket))
    }
}
