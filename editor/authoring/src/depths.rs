//! What each depth of endless mode cost many runs, beside what it should.

use level::Rules;
use sim::modes::endless::target_at;
use sim::time::seconds;
use sim::trial::{DepthRun, Estimate, Tally};

#[derive(Clone, Copy, Debug)]
pub struct Depth {
    pub number: u32,
    /// The runs that came here, and those that won here.
    pub reached: u32,
    pub cleared: u32,
    /// Means of the runs that came here. Deaths are those of the whole party.
    pub seconds: f32,
    pub deaths: f32,
    /// The difficulty of the mean chamber, and of the boss.
    pub chambers: Option<Estimate>,
    pub boss: Option<Estimate>,
    /// For its chambers.
    pub target: Option<f32>,
}

impl Depth {
    pub(crate) fn is_off_by(&self, tolerance: f64) -> bool {
        self.chambers
            .zip(self.target)
            .is_some_and(|(chambers, target)| chambers.is_off(target, tolerance as f32))
    }
}

pub(crate) fn depths(tally: &Tally, rules: &Rules) -> Vec<Depth> {
    let summed_up = |runs: &[DepthRun]| {
        let mean = |measure: fn(&DepthRun) -> f32| runs.iter().map(measure).sum::<f32>() / runs.len() as f32;
        let estimate = |cost: fn(&DepthRun) -> Option<f32>| {
            Some(Estimate::of(runs.iter().filter_map(cost))).filter(|estimate| estimate.runs > 0)
        };
        Depth {
            number: runs[0].depth,
            reached: runs.len() as u32,
            cleared: runs.iter().filter(|run| run.is_cleared).count() as u32,
            seconds: mean(|run| seconds(run.ticks)),
            deaths: mean(|run| run.deaths as f32),
            chambers: estimate(DepthRun::chamber_cost),
            boss: estimate(DepthRun::boss_cost),
            target: target_at(runs[0].depth, &rules.endless),
        }
    };
    tally.depths.chunk_by(|a, b| a.depth == b.depth).map(summed_up).collect()
}
