//! One tone or hiss that glides in pitch and dies away.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const SAMPLE_RATE: u32 = 44_100;
/// A sound that began at full strength would click.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    /// Hollow, like a reed.
    Reed,
    /// With the overtones of struck metal.
    Bell,
    /// Noise with nothing much above the pitch.
    Hiss,
}

#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub(super) wave: Wave,
    /// At its start and at its end.
    pub(super) hertz: [f32; 2],
    pub(super) delay: f32,
    pub(super) seconds: f32,
    pub(super) gain: f32,
}

impl Voice {
    pub(super) fn add_to(self, samples: &mut Vec<f32>) {
        let [first, count] =
            [self.delay, self.seconds].map(|seconds| (seconds * SAMPLE_RATE as f32) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let (mut rng, mut phase, mut smoothed) = (ChaCha8Rng::seed_from_u64(0), 0.0_f32, 0.0);
        for (index, sample) in samples[first..][..count].iter_mut().enumerate() {
            let share = index as f32 / count as f32;
            let step = TAU * self.hertz[0] * (self.hertz[1] / self.hertz[0]).powf(share) / SAMPLE_RATE as f32;
            phase += step;
            let overtone = |multiple: f32| (phase * multiple).sin();
            let level = match self.wave {
                Wave::Sine => overtone(1.0),
                Wave::Reed => overtone(1.0) + overtone(3.0) / 3.0 + overtone(5.0) / 5.0,
                Wave::Bell => 0.7 * overtone(1.0) + 0.3 * (1.0 - share) * overtone(2.76),
                Wave::Hiss => {
                    let follows = 1.0 - (-step).exp();
                    smoothed += follows * (rng.random_range(-1.0..1.0) - smoothed);
                    // Smoothing takes away strength, the more the lower the pitch.
                    0.6 * smoothed / follows.sqrt()
                }
            };
            let rise = (share * self.seconds / ATTACK_SECONDS).min(1.0);
            *sample += self.gain * level * rise * (1.0 - share).powi(2);
        }
    }
}
