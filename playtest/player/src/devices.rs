//! What the window asks of the machine that it runs on, besides a screen: speakers, a gamepad, an ear on the local
//! network, and somewhere to keep the player's preferences.

use protocol::announcement::NearbySession;

use crate::controls::Pad;
use crate::preferences::Preferences;
use crate::sound::Cue;

/// No method waits, and one whose device is missing does nothing.
pub trait Devices {
    fn play(&mut self, cue: Cue);

    /// What is held now, on whichever gamepad was used last.
    fn pad(&mut self) -> Pad;

    /// Whether fingers are the usual way to play here, as on a phone.
    fn is_touch_screen(&self) -> bool {
        false
    }

    /// Asked only while the window wants an invite.
    fn nearby_sessions(&mut self) -> Vec<NearbySession> {
        Vec::new()
    }

    /// The text that it was last asked to keep.
    fn kept_preferences(&self) -> Option<String>;

    fn keep_preferences(&mut self, text: &str);
}

/// The devices with the preferences that they hold.
pub(crate) struct Machine {
    devices: Option<Box<dyn Devices>>,
    pub(crate) preferences: Preferences,
    kept: Preferences,
}

impl Machine {
    pub(crate) fn with(devices: Box<dyn Devices>) -> Machine {
        let kept =
            devices.kept_preferences().and_then(|text| Preferences::from_ron(&text)).unwrap_or_default();
        Machine { devices: Some(devices), preferences: kept, kept }
    }

    /// It could not remember the lessons, so it gives none.
    pub(crate) fn bare() -> Machine {
        let kept = Preferences { knows_the_moves: true, ..Preferences::default() };
        Machine { devices: None, preferences: kept, kept }
    }

    pub(crate) fn pad(&mut self) -> Pad {
        self.devices.as_mut().map(|devices| devices.pad()).unwrap_or_default()
    }

    pub(crate) fn is_touch_screen(&self) -> bool {
        self.devices.as_ref().is_some_and(|devices| devices.is_touch_screen())
    }

    pub(crate) fn nearby_sessions(&mut self) -> Vec<NearbySession> {
        self.devices.as_mut().map(|devices| devices.nearby_sessions()).unwrap_or_default()
    }

    pub(crate) fn play(&mut self, cue: Cue) {
        // Ears hear the square as an even scale.
        let gain = cue.gain * (f32::from(self.preferences.volume) / 100.0).powi(2);
        if let Some(devices) = self.devices.as_mut().filter(|_| gain > 0.0) {
            devices.play(Cue { gain, ..cue });
        }
    }

    pub(crate) fn keep_changes(&mut self) {
        if let Some(devices) = self.devices.as_mut().filter(|_| self.kept != self.preferences) {
            self.kept = self.preferences;
            devices.keep_preferences(&self.kept.to_ron());
        }
    }
}
