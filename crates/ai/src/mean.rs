//! An average and how far it can be trusted.

/// The mean of independent samples.
///
/// ```
/// let mean: rookroll_ai::Mean = [0.0, 1.0, 1.0, 0.0].into_iter().collect();
/// assert_eq!(mean.value(), Some(0.5));
/// assert!(mean.margin().unwrap() > 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mean {
    count: u64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    spread: f64,
}

impl Mean {
    /// Adds a sample.
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        let distance = sample - self.mean;
        self.mean += distance / self.count as f64;
        self.spread += distance * (sample - self.mean);
    }

    /// How many samples there are.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean, if there is a sample.
    #[must_use]
    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The variance of the samples, if there are two.
    #[must_use]
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.spread / (self.count - 1) as f64)
    }

    /// Half the width of the mean's 95% confidence interval, if there are two samples.
    #[must_use]
    pub fn margin(&self) -> Option<f64> {
        // Student's t, to within a percent: a few samples say little about their own spread.
        let t = match self.count.checked_sub(1)? as f64 {
            1.0 => 12.71,
            2.0 => 4.30,
            freedom => 1.96 + 2.37 / freedom + 3.7 / (freedom * freedom),
        };
        Some(t * (self.variance()? / self.count as f64).sqrt())
    }

    /// The [`margin`](Self::margin) of a mean that lies between 0 and 1, cut to the distance of the further end.
    #[must_use]
    pub fn score_margin(&self) -> Option<f64> {
        Some(self.margin()?.min(self.mean.max(1.0 - self.mean)).min(1.0))
    }
}

impl Extend<f64> for Mean {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, samples: I) {
        samples.into_iter().for_each(|sample| self.add(sample));
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut mean = Self::default();
        mean.extend(samples);
        mean
    }
}
