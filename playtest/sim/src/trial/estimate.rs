//! A mean of runs, and how far off it may be.

use std::fmt;

/// About one wound, in health bars. A few runs that happen to agree do not show that a room is always the same,
/// so the spread is reckoned as if one more run had differed by this much.
const UNSEEN_DEVIATION: f64 = 0.1;

/// The normal deviates that hold 95% and 99%.
const Z_95: f64 = 1.96;
const Z_99: f64 = 2.576;

/// In health bars.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub mean: f32,
    /// Half the width of the 95% interval.
    pub margin: f32,
    pub runs: u32,
}

impl Estimate {
    pub fn of(costs: impl IntoIterator<Item = f32>) -> Estimate {
        let (mut runs, mut sum, mut squares) = (0, 0.0, 0.0);
        for cost in costs.into_iter().map(f64::from) {
            (runs, sum, squares) = (runs + 1, sum + cost, squares + cost * cost);
        }
        Estimate::of_sums(runs, sum, squares)
    }

    pub(super) fn of_sums(runs: u32, sum: f64, squares: f64) -> Estimate {
        let count = f64::from(runs.max(1));
        let deviations = (squares - sum * sum / count).max(0.0) + UNSEEN_DEVIATION * UNSEEN_DEVIATION;
        let standard_error = (deviations / (count - 1.0).max(1.0) / count).sqrt();
        Estimate { mean: (sum / count) as f32, margin: (student(Z_95, runs) * standard_error) as f32, runs }
    }

    /// Whether the whole interval is further than the tolerance from the target. Difficulty has no top, so above a
    /// target of 1 the tolerance is a share of it.
    pub fn is_off(self, target: f32, tolerance: f32) -> bool {
        self.distance_from(target) > tolerance * target.max(1.0)
    }

    /// That of fewer runs is wider than a health bar, and says nothing.
    pub fn has_an_interval(self) -> bool {
        self.runs >= 4
    }

    /// The 95% interval. No room costs less than nothing.
    pub fn interval(self) -> [f32; 2] {
        [(self.mean - self.margin).max(0.0), self.mean + self.margin]
    }

    /// How far the whole interval lies from a value.
    pub fn distance_from(self, value: f32) -> f32 {
        ((self.mean - value).abs() - self.margin).max(0.0)
    }

    /// For an estimate of a difference: whether chance would give one so large less than once in a hundred times.
    /// That is stricter than the interval, because a designer makes many edits and looks at many rooms.
    pub fn is_real(self) -> bool {
        let widening = student(Z_99, self.runs) / student(Z_95, self.runs);
        self.mean.abs() > self.margin * widening as f32
    }
}

/// "0.35 ±0.04". The margin is rounded up, so that it never claims too much.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ±{:.2}", self.mean, (self.margin * 100.0).ceil() / 100.0)
    }
}

/// Student's t for a normal deviate, by the Cornish-Fisher expansion. That falls short for one degree of freedom,
/// where the distribution is Cauchy's and has a closed form.
fn student(z: f64, runs: u32) -> f64 {
    if runs <= 2 {
        return libm::tan(libm::erf(z / std::f64::consts::SQRT_2) * std::f64::consts::FRAC_PI_2);
    }
    let (freedom, square) = (f64::from(runs - 1), z * z);
    let first = (square + 1.0) / 4.0;
    let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
    let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
    z * (1.0 + (first + (second + third / freedom) / freedom) / freedom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factors_are_those_of_the_tables() {
        for (runs, wanted) in [(2, 12.706), (4, 3.182), (8, 2.365), (31, 2.042), (1001, 1.962)] {
            assert!((student(Z_95, runs) / wanted - 1.0).abs() < 0.01, "{runs} runs");
        }
        assert!((student(Z_99, 31) - 2.750).abs() < 0.01);
    }

    #[test]
    fn runs_that_agree_still_leave_a_margin_and_the_interval_stops_at_zero() {
        let [low, high] = Estimate::of([0.0; 8]).interval();
        assert!(low == 0.0 && high > 0.02);
        assert!(Estimate::of([0.3]).margin > 1.0);
    }
}
