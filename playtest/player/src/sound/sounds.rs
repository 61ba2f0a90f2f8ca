//! Every sound, and the voices that it is made of.

use super::voice::Wave::{Bell, Hiss, Reed, Sine};
use super::voice::{Voice, Wave};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Sound {
    Step,
    Slide,
    Bow,
    Sword,
    Boomerang,
    Draw,
    EnemyShot,
    Warning,
    Slam,
    Hit,
    Hurt,
    Kill,
    Fall,
    Heal,
    Appear,
    Key,
    Unlock,
    Gate,
    Switch,
    Smash,
    Treasure,
    Teleport,
    DoorsShut,
    DoorsOpen,
    Victory,
    Eat,
    Bounce,
    Challenge,
    Click,
}

fn glide(wave: Wave, hertz: [f32; 2], seconds: f32, gain: f32) -> Voice {
    Voice { wave, hertz, delay: 0.0, seconds, gain }
}

/// Notes in semitones from the A above middle C, `beat` seconds apart.
fn tune(wave: Wave, notes: &[i8], beat: f32, gain: f32) -> Vec<Voice> {
    let note = |(index, &semitones): (usize, &i8)| {
        let hertz = 440.0 * (f32::from(semitones) / 12.0).exp2();
        Voice { delay: index as f32 * beat, ..glide(wave, [hertz; 2], 4.0 * beat, gain) }
    };
    notes.iter().enumerate().map(note).collect()
}

impl Sound {
    /// One channel at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    pub fn samples(self) -> Vec<f32> {
        let mut samples = Vec::new();
        self.voices().into_iter().for_each(|voice| voice.add_to(&mut samples));
        samples
    }

    fn voices(self) -> Vec<Voice> {
        let later = |delay: f32, voice: Voice| Voice { delay, ..voice };
        let thud = glide(Sine, [120.0, 40.0], 0.3, 0.5);
        let clack = glide(Hiss, [3000.0, 900.0], 0.04, 0.35);
        match self {
            Sound::Step => vec![glide(Hiss, [500.0, 150.0], 0.06, 0.1)],
            Sound::Slide => vec![glide(Hiss, [2600.0, 300.0], 0.35, 0.3)],
            Sound::Bow => {
                vec![glide(Reed, [420.0, 160.0], 0.1, 0.2), glide(Hiss, [5000.0, 1500.0], 0.12, 0.15)]
            }
            Sound::Sword => vec![glide(Hiss, [700.0, 6000.0], 0.17, 0.35)],
            Sound::Boomerang => {
                [0.0, 0.08, 0.16].map(|at| later(at, glide(Hiss, [600.0, 1800.0], 0.09, 0.25))).into()
            }
            Sound::Draw => vec![clack, later(0.03, glide(Bell, [1500.0, 1700.0], 0.1, 0.08))],
            Sound::EnemyShot => vec![glide(Reed, [620.0, 210.0], 0.15, 0.13)],
            Sound::Warning => vec![glide(Reed, [110.0, 260.0], 0.3, 0.18)],
            Sound::Slam => vec![thud, glide(Hiss, [900.0, 100.0], 0.2, 0.25)],
            Sound::Hit => {
                vec![glide(Sine, [260.0, 90.0], 0.09, 0.35), glide(Hiss, [2500.0, 600.0], 0.06, 0.25)]
            }
            Sound::Hurt => {
                vec![glide(Reed, [240.0, 70.0], 0.24, 0.45), glide(Hiss, [1500.0, 300.0], 0.12, 0.25)]
            }
            Sound::Kill => {
                vec![glide(Hiss, [2200.0, 120.0], 0.35, 0.35), glide(Reed, [300.0, 60.0], 0.25, 0.2)]
            }
            Sound::Fall => tune(Reed, &[-5, -9, -12, -18], 0.16, 0.25),
            Sound::Heal => tune(Sine, &[3, 7, 10], 0.06, 0.2),
            Sound::Appear => vec![glide(Sine, [180.0, 620.0], 0.28, 0.16)],
            Sound::Key => tune(Bell, &[14, 19], 0.09, 0.3),
            Sound::Unlock => vec![clack, later(0.09, clack), later(0.16, glide(Bell, [660.0; 2], 0.4, 0.25))],
            Sound::Gate => vec![glide(Hiss, [140.0, 320.0], 0.6, 0.35), later(0.4, thud)],
            Sound::Switch => vec![clack, later(0.06, glide(Reed, [190.0, 150.0], 0.09, 0.25))],
            Sound::Smash => vec![glide(Hiss, [1900.0, 250.0], 0.22, 0.4), later(0.07, clack)],
            Sound::Treasure => tune(Bell, &[10, 14, 17, 22], 0.07, 0.25),
            Sound::Teleport => {
                vec![glide(Sine, [220.0, 1900.0], 0.45, 0.25), glide(Bell, [1400.0, 330.0], 0.45, 0.1)]
            }
            Sound::DoorsShut => vec![thud, clack, later(0.12, thud)],
            Sound::DoorsOpen => tune(Bell, &[-2, 3, 7], 0.1, 0.28),
            Sound::Victory => tune(Reed, &[-2, 2, 5, 10, 5, 10, 14], 0.13, 0.2),
            Sound::Eat => vec![glide(Sine, [480.0, 950.0], 0.08, 0.3)],
            Sound::Bounce => vec![glide(Sine, [130.0, 420.0], 0.2, 0.4)],
            Sound::Challenge => tune(Reed, &[-7, -7, 0], 0.1, 0.25),
            Sound::Click => vec![glide(Bell, [880.0; 2], 0.09, 0.25)],
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_sound_is_its_own_can_be_heard_and_neither_clips_nor_clicks() {
        let all: Vec<_> = Sound::VARIANTS.iter().map(|sound| sound.samples()).collect();
        for (sound, samples) in Sound::VARIANTS.iter().zip(&all) {
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.03..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
            assert_eq!(all.iter().filter(|other| *other == samples).count(), 1, "{sound:?}");
        }
    }
}
