//! The Adam optimiser.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;

/// Weights with the running averages of their gradients.
#[derive(Clone, Debug)]
pub(crate) struct Adam {
    pub(crate) weights: Vec<f32>,
    /// Summed over a batch, and cleared by each step.
    pub(crate) gradient: Vec<f32>,
    momentum: Vec<f32>,
    variance: Vec<f32>,
    limit: f32,
}

impl Adam {
    /// No weight will grow beyond `limit` either way.
    pub(crate) fn new(weights: Vec<f32>, limit: f32) -> Self {
        let zeros = vec![0.0; weights.len()];
        Self { weights, gradient: zeros.clone(), momentum: zeros.clone(), variance: zeros, limit }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self, rate: f32) {
        let averages = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, slope), (momentum, variance)) in self.weights.iter_mut().zip(&mut self.gradient).zip(averages) {
            let blended = MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * *slope;
            // Numbers that decay to subnormal would slow the processor down.
            *momentum = if blended.abs() < 1e-20 { 0.0 } else { blended };
            *variance = VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * *slope * *slope + 1e-20;
            let moved = *weight - rate * *momentum / (variance.sqrt() + 1e-3);
            *weight = if moved.abs() < self.limit { moved } else { *weight };
            *slope = 0.0;
        }
    }

    /// All that a checkpoint must hold.
    pub(crate) fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain(&mut self.momentum).chain(&mut self.variance)
    }
}
