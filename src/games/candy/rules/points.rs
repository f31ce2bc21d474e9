//! What plugins add to a wave's points, and multiply them by.

/// Points are scaled up by this while they are multiplied, to keep twelve decimal places.
const PRECISION: u128 = 1_000_000_000_000;

#[derive(Debug, Default)]
pub(super) struct Bonus {
    added: i64,
    /// The multipliers, sorted largest first so that rounding does not depend on the order of
    /// calls.
    percents: Vec<u32>,
}

impl Bonus {
    pub fn add(&mut self, points: i64) {
        self.added = self.added.saturating_add(points);
    }

    /// Adds a multiplier, as a percentage. The list stays sorted, largest first, so that rounding
    /// does not depend on the order of calls.
    pub fn multiply(&mut self, percent: u32) {
        let place = self.percents.partition_point(|larger| *larger > percent);
        self.percents.insert(place, percent);
    }

    pub fn clear(&mut self) {
        self.added = 0;
        self.percents.clear();
    }

    pub fn added_to(&self, points: u64) -> u64 {
        points.saturating_add_signed(self.added)
    }

    /// The points plus all that was added, times all the multipliers, rounded down.
    pub fn applied_to(&self, points: u64) -> u64 {
        let sum = self.added_to(points);
        if self.percents.is_empty() {
            return sum;
        }
        let mut product = u128::from(sum) * PRECISION;
        for &percent in &self.percents {
            product = product.saturating_mul(percent.into()) / 100;
        }
        (product / PRECISION).try_into().unwrap_or(u64::MAX)
    }
}
