//! How loud something in the world sounds to the player, and from which side.

use glam::Vec2;

use super::sounds::Sound;

/// In tiles: all within the first is at full strength, and nothing is heard beyond the second.
const EARSHOT: (f32, f32) = (3.0, 20.0);
/// One sound over itself is only louder, as when a whole wave appears.
const REPEAT_SECONDS: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Cue {
    /// For one that comes from no place.
    pub(crate) fn near(sound: Sound) -> Cue {
        Cue { sound, gain: 1.0, pan: 0.0 }
    }
}

#[derive(Default)]
pub(crate) struct Ear {
    /// With when each was heard.
    recent: Vec<(Sound, f32)>,
}

impl Ear {
    /// Of each sound, the nearest of those that were made in this frame.
    pub(crate) fn hear(&mut self, mut made: Vec<(Sound, Vec2)>, listener: Vec2, time: f32) -> Vec<Cue> {
        self.recent.retain(|&(_, heard_at)| time - heard_at < REPEAT_SECONDS);
        made.sort_by(|a, b| a.1.distance(listener).total_cmp(&b.1.distance(listener)));
        let mut cues = Vec::new();
        for (sound, pos) in made {
            let (offset, (near, far)) = (pos - listener, EARSHOT);
            let gain = ((far - offset.length()) / (far - near)).clamp(0.0, 1.0).powi(2);
            if gain > 0.0 && self.recent.iter().all(|&(other, _)| other != sound) {
                self.recent.push((sound, time));
                cues.push(Cue { sound, gain, pan: (offset.x / far * 1.5).clamp(-0.8, 0.8) });
            }
        }
        cues
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_sounds_once_from_its_nearest_and_what_is_far_not_at_all() {
        let made =
            [(Sound::Hit, 9.0), (Sound::Hit, -6.0), (Sound::Gate, 30.0)].map(|(it, x)| (it, Vec2::X * x));
        let mut ear = Ear::default();
        let [cue] = ear.hear(made.into(), Vec2::ZERO, 1.0)[..] else { panic!() };
        assert!(cue.sound == Sound::Hit && cue.pan < 0.0 && cue.gain < 1.0, "{cue:?}");
        assert_eq!([1.01, 1.2].map(|time| ear.hear(made.into(), Vec2::ZERO, time).len()), [0, 1]);
    }
}
