//! The game window, driven by keys and clicks.

mod devices;
mod joining;
mod modes;
mod playing;
mod species;
mod things;

use std::collections::BTreeMap;
use std::sync::Arc;

use art::Art;
use egui::{Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use formats::Map;
use level::{Level, ModeKind, Rules};
use protocol::replica::{Frame, NetStats};
use protocol::wire::Standings;
use sim::time::SECONDS_PER_TICK;
use sim::{Game, GameCommand, Input, PlayerId};

use super::play::{PlayScreen, PlayerRequest};
use crate::canvas::Sprites;
use crate::devices::Machine;

const ME: PlayerId = PlayerId(1);
const RIVAL: PlayerId = PlayerId(2);
const TICKS_PER_FRAME: u32 = 6;

const TWO_ROOMS: [&str; 9] = [
    "",
    " ##################",
    " #.......#........#",
    " #.......#........#",
    " #...S...+.......B#",
    " #.......#........#",
    " #.......#........#",
    " ##################",
    "                    ",
];

/// The real game with no network in between, so that every test runs the same way every time.
struct LocalGame {
    game: Game,
    play: PlayScreen,
    machine: Machine,
    sprites: Option<Sprites>,
    is_host: bool,
    reveals_map: bool,
    input: Input,
    requests: Vec<PlayerRequest>,
}

type Window = Harness<'static, LocalGame>;

impl LocalGame {
    fn frame(&self) -> Frame {
        let sight = self.game.sight(ME).unwrap();
        let top: Vec<_> = self.game.players().map(|player| (player.id, player.score)).collect();
        Frame {
            level: Arc::clone(sight.level),
            stay: Default::default(),
            tick: sight.tick,
            is_paused: false,
            me: ME,
            reveals_map: self.reveals_map,
            is_host: self.is_host,
            pos: sight.body.pos,
            body: sight.body,
            mobility: sight.mobility,
            slide_path: Vec::new(),
            entities: sight.entities.to_vec(),
            progress: Arc::new(sight.progress.clone()),
            status: sight.status,
            names: Arc::new(BTreeMap::from([(ME, "Ada".into()), (RIVAL, "Bo".into())])),
            standings: Standings { rank: 1, score: top[0].1, top },
            net: NetStats::default(),
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let frame = self.frame();
        let sprites = self.sprites.get_or_insert_with(|| Sprites::new(ui.ctx(), &Art::built_in()));
        let (input, requests) = self.play.show(ui, sprites, &frame, &mut self.machine);
        for request in &requests {
            match *request {
                PlayerRequest::Choose(choice) => self.game.apply(GameCommand::Choose(ME, choice)),
                PlayerRequest::Cheat(cheat) => self.game.apply(GameCommand::Cheat(ME, cheat)),
                _ => {}
            }
        }
        self.input = input;
        self.requests.extend(requests);
        for _ in 0..TICKS_PER_FRAME {
            self.game.apply(GameCommand::Move(ME, input));
            self.game.step();
        }
    }
}

fn window(mode: ModeKind, adjust: impl FnOnce(&mut Rules)) -> Window {
    let mut rules = Rules::default();
    adjust(&mut rules);
    window_on(Level::new(Map::from_rows(TWO_ROOMS).unwrap(), mode, rules))
}

fn window_on(level: Level) -> Window {
    let mut game = Game::new(Arc::new(level), 1);
    game.apply(GameCommand::Join { player: ME, is_human: true });
    let play = PlayScreen::new(&Art::built_in());
    let local = LocalGame {
        game,
        play,
        machine: Machine::bare(),
        sprites: None,
        is_host: true,
        reveals_map: false,
        input: Input::default(),
        requests: Vec::new(),
    };
    let builder =
        Harness::builder().with_size([1280.0, 760.0]).with_step_dt(TICKS_PER_FRAME as f32 * SECONDS_PER_TICK);
    let mut window = builder.build_ui_state(|ui, local: &mut LocalGame| local.show(ui), local);
    window.run_steps(2);
    window
}

fn shows<State>(window: &Harness<'_, State>, text: &str) -> bool {
    window.query_all_by_label_contains(text).next().is_some()
}

#[track_caller]
fn play_until(window: &mut Window, text: &str) {
    let is_shown = (0..200).any(|_| {
        window.step();
        shows(window, text)
    });
    assert!(is_shown, "{text:?} never showed");
}

fn press<State>(window: &mut Harness<'_, State>, key: Key) {
    window.key_press(key);
    window.run_steps(2);
}

fn hold_button(window: &mut Window, button: PointerButton, pos: Pos2, pressed: bool) {
    window.hover_at(pos);
    window.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    window.step();
}

fn teleport(window: &mut Window, player: PlayerId, x: i32, y: i32) {
    window.state_mut().game.apply(GameCommand::Cheat(player, sim::Cheat::Teleport { x, y }));
}
