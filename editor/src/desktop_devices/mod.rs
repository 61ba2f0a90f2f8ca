//! The speakers, gamepads, local network and preferences file of the game window on the desktop.

#[cfg(feature = "gamepads")]
mod gamepads;
mod preferences_file;
mod speakers;

use std::io;
use std::net::Ipv4Addr;
use std::time::Instant;

use player::sound::Cue;
use player::{Devices, Pad};
use playtest::NearbySessions;
use protocol::announcement::{ANNOUNCEMENT_PORT, NearbySession};

use preferences_file::PreferencesFile;

pub(crate) struct DesktopDevices {
    speakers: speakers::Speakers,
    #[cfg(feature = "gamepads")]
    gamepads: gamepads::Gamepads,
    /// Opened when first wanted, so that a player with an invite meets no firewall's question.
    nearby: Option<io::Result<NearbySessions>>,
    preferences: Option<PreferencesFile>,
}

impl DesktopDevices {
    pub(crate) fn open() -> DesktopDevices {
        let home = crate::home::folders();
        DesktopDevices {
            speakers: speakers::Speakers::open(),
            #[cfg(feature = "gamepads")]
            gamepads: gamepads::Gamepads::open(),
            nearby: None,
            preferences: home.map(|home| PreferencesFile::at(home.config_dir().join("player.ron"))),
        }
    }
}

impl Devices for DesktopDevices {
    fn play(&mut self, cue: Cue) {
        self.speakers.play(cue);
    }

    fn pad(&mut self) -> Pad {
        #[cfg(feature = "gamepads")]
        return self.gamepads.read();
        #[cfg(not(feature = "gamepads"))]
        Pad::default()
    }

    fn nearby_sessions(&mut self) -> Vec<NearbySession> {
        let listen = || NearbySessions::listen((Ipv4Addr::UNSPECIFIED, ANNOUNCEMENT_PORT).into());
        self.nearby.get_or_insert_with(listen).as_mut().map(|it| it.list(Instant::now())).unwrap_or_default()
    }

    fn kept_preferences(&self) -> Option<String> {
        self.preferences.as_ref()?.read()
    }

    fn keep_preferences(&mut self, text: &str) {
        self.preferences.iter_mut().for_each(|file| file.write(text));
    }
}
