//! The system's usual sound output.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use player::sound::{Cue, Mixer, SAMPLE_RATE};

/// PipeWire serves as PulseAudio. JACK is left out, because looking for it fills the terminal with complaints.
const SOUND_SYSTEMS: [Backend; 3] = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
/// More than a frame ever makes.
const MAX_WAITING_CUES: usize = 64;

/// Plays until it is dropped. With no device, it is silent.
pub(super) struct Speakers {
    cues: SyncSender<Cue>,
    _keeps_playing: Sender<()>,
}

impl Speakers {
    pub(super) fn open() -> Speakers {
        let ((cues, waiting), (keeps_playing, stop)) =
            (mpsc::sync_channel(MAX_WAITING_CUES), mpsc::channel());
        // Finding a sound server can take seconds, which the window must not wait for.
        thread::spawn(move || {
            if let Err(error) = play_until(&stop, waiting) {
                tracing::debug!("there is no sound: {error}");
            }
        });
        Speakers { cues, _keeps_playing: keeps_playing }
    }

    pub(super) fn play(&self, cue: Cue) {
        self.cues.try_send(cue).ok();
    }
}

fn play_until(stop: &Receiver<()>, cues: Receiver<Cue>) -> MaResult<()> {
    let mut mixer = Mixer::default();
    // With no sound card, ALSA complains too.
    let alsa = Path::new("/dev/snd").exists().then_some(Backend::Alsa);
    let context = ContextBuilder::new().preferred_backends(SOUND_SYSTEMS.into_iter().chain(alsa)).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(SAMPLE_RATE)?)
        .with_callback(move |_, out| {
            cues.try_iter().for_each(|cue| mixer.start(cue));
            mixer.fill(out);
        })?;
    device.device_start()?;
    stop.recv().ok();
    Ok(())
}
