//! Adds up the sounds that are playing, for a device that asks for samples.

use std::f32::consts::FRAC_PI_4;

use strum::VariantArray;

use super::cue::Cue;
use super::sounds::Sound;

/// Past this, the oldest gives way.
const MAX_PLAYING: usize = 24;

pub struct Mixer {
    /// Of each sound, made beforehand so that the device never waits.
    samples: Vec<Vec<f32>>,
    /// With how many of its samples have been played.
    playing: Vec<(Cue, usize)>,
}

impl Default for Mixer {
    fn default() -> Mixer {
        let samples = Sound::VARIANTS.iter().map(|sound| sound.samples()).collect();
        Mixer { samples, playing: Vec::with_capacity(MAX_PLAYING) }
    }
}

impl Mixer {
    pub fn start(&mut self, cue: Cue) {
        if self.playing.len() == MAX_PLAYING {
            self.playing.remove(0);
        }
        self.playing.push((cue, 0));
    }

    /// Left and right samples in turn.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        self.playing.retain_mut(|(cue, played)| {
            let (right, left) = ((cue.pan + 1.0) * FRAC_PI_4).sin_cos();
            let samples = &self.samples[cue.sound as usize];
            for (pair, sample) in out.chunks_exact_mut(2).zip(&samples[*played..]) {
                pair[0] += sample * cue.gain * left;
                pair[1] += sample * cue.gain * right;
                *played += 1;
            }
            *played < samples.len()
        });
        // A loud moment is rounded off rather than cut.
        out.iter_mut().for_each(|sample| *sample = sample.tanh());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_goes_on_over_buffers_on_its_own_side_and_ends() {
        let (mut mixer, samples) = (Mixer::default(), Sound::Key.samples());
        mixer.start(Cue { pan: -1.0, ..Cue::near(Sound::Key) });
        let mut heard = vec![1.0; 2 * samples.len() + 1000];
        heard.chunks_mut(512).for_each(|buffer| mixer.fill(buffer));
        let expected = samples.iter().flat_map(|sample| [sample.tanh(), 0.0]).chain([0.0; 1000]);
        assert!(heard.into_iter().eq(expected) && mixer.playing.is_empty());
    }
}
