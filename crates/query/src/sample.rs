//! Drawing some games of many, in one pass.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A reservoir sample: of all that is offered, each item is as likely as any other to be kept. A seed fixes the choice.
///
/// ```
/// let mut sample = rookroll_query::Sample::new(3, 7);
/// for number in 0..1000 {
///     sample.offer(|| Ok::<_, ()>(number)).unwrap();
/// }
/// let kept: Vec<i32> = sample.into_items().collect();
/// assert!(kept.len() == 3 && kept.is_sorted());
/// ```
#[derive(Clone, Debug)]
pub struct Sample<T> {
    size: usize,
    offered: u64,
    /// Each with its place among those offered.
    kept: Vec<(u64, T)>,
    random: ChaCha8Rng,
}

impl<T> Sample<T> {
    /// A sample of up to `size` items.
    #[must_use]
    pub fn new(size: usize, seed: u64) -> Self {
        Self { size, offered: 0, kept: Vec::new(), random: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Offers an item, which is made only if it is kept for now.
    ///
    /// # Errors
    ///
    /// If `make` fails.
    pub fn offer<E>(&mut self, make: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
        self.offered += 1;
        if self.kept.len() < self.size {
            self.kept.push((self.offered, make()?));
        } else if let Ok(place) = usize::try_from(self.random.random_range(0..self.offered))
            && let Some(kept) = self.kept.get_mut(place)
        {
            *kept = (self.offered, make()?);
        }
        Ok(())
    }

    /// The items, in the order in which they were offered.
    pub fn into_items(mut self) -> impl ExactSizeIterator<Item = T> {
        self.kept.sort_unstable_by_key(|&(place, _)| place);
        self.kept.into_iter().map(|(_, item)| item)
    }
}
