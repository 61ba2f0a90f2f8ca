//! The speakers, gamepads, local network and preferences file of the game window on the desktop.

#[cfg(feature = "gamepads")]
mod gamepads;
mod speakers;

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Instant;

use player::sound::Cue;
use player::{Devices, Pad};
use playtest::NearbySessions;
use protocol::announcement::{ANNOUNCEMENT_PORT, NearbySession};

const MAX_PREFERENCES_BYTES: u64 = 64 << 10;

pub(crate) struct DesktopDevices {
    speakers: speakers::Speakers,
    #[cfg(feature = "gamepads")]
    gamepads: gamepads::Gamepads,
    /// Opened when first wanted, so that a player with an invite meets no firewall's question.
    nearby: Option<io::Result<NearbySessions>>,
    preferences: Option<PathBuf>,
}

impl DesktopDevices {
    pub(crate) fn open() -> DesktopDevices {
        let home = directories::ProjectDirs::from("", "", "doppelforge");
        DesktopDevices {
            speakers: speakers::Speakers::open(),
            #[cfg(feature = "gamepads")]
            gamepads: gamepads::Gamepads::open(),
            nearby: None,
            preferences: home.map(|home| home.config_dir().join("player.ron")),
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
        formats::read_text(self.preferences.as_ref()?, MAX_PREFERENCES_BYTES).ok()
    }

    fn keep_preferences(&mut self, text: &str) {
        let Some(file) = &self.preferences else { return };
        let write = || -> anyhow::Result<()> {
            file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            Ok(formats::write_atomically(file, |out| out.write_all(text.as_bytes()))?)
        };
        if let Err(error) = write() {
            anstream::eprintln!("warning: your keys and volume were not saved: {error}");
        }
    }
}
