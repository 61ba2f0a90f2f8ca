//! A bot's fight with the chosen enemy, played over and over, and how such fights go.

use std::sync::Arc;

use authoring::words::capitalised;
use authoring::worker::{ByIdentity, Derived};
use egui::{ComboBox, DragValue, RichText, Sense, Ui, vec2};
use level::Rules;
use player::FightView;
use player::canvas::{Camera, TileLayer};
use sim::bots::Persona;
use sim::sparring::{AttackPicture, Bout, Sparring, SparringSummary};
use sim::time::TICKS_PER_SECOND;

use super::shot_patterns;
use super::subject::Subject;
use crate::window::context::Context;
use crate::window::icons;
use crate::window::widgets::{icon_button, section};

const BOUTS: u64 = 20;
const MOST_ENEMIES: u32 = 12;
/// The end of a bout stays in view for so long.
const TICKS_AFTER_THE_END: u32 = TICKS_PER_SECOND;
/// A slow frame slows the fight rather than the window.
const MOST_SECONDS_A_FRAME: f32 = 0.1;

/// Who fights whom.
#[derive(Clone, PartialEq)]
struct Match {
    rules: ByIdentity<Rules>,
    species: String,
    count: u32,
    persona: Persona,
}

impl Match {
    fn sparring(&self) -> Sparring {
        let rules = &self.rules.0;
        Sparring::new(rules, rules.species.named_or_stand_in(&self.species), self.count, self.persona)
    }
}

struct Showing {
    of: Match,
    sparring: Sparring,
    patterns: Vec<AttackPicture>,
    seed: u64,
    bout: Bout,
    view: FightView,
    ticks_since_the_end: u32,
    /// Time that has passed and is not yet a whole tick.
    spare_ticks: f32,
}

impl Showing {
    fn new(of: Match, subject: &Subject) -> Showing {
        let (sparring, patterns) = (of.sparring(), AttackPicture::all_of(subject.species()));
        Showing {
            bout: sparring.bout(0),
            view: FightView::default(),
            of,
            sparring,
            patterns,
            seed: 0,
            ticks_since_the_end: 0,
            spare_ticks: 0.0,
        }
    }

    fn play(&mut self, seconds: f32) {
        self.spare_ticks += seconds * TICKS_PER_SECOND as f32;
        while self.spare_ticks >= 1.0 {
            self.spare_ticks -= 1.0;
            self.ticks_since_the_end += u32::from(self.bout.step().is_some());
        }
        if self.ticks_since_the_end > TICKS_AFTER_THE_END {
            self.seed += 1;
            (self.bout, self.view) = (self.sparring.bout(self.seed), FightView::default());
            self.ticks_since_the_end = 0;
        }
        self.view.update(self.bout.game().entities(), seconds);
    }
}

pub(super) struct Arena {
    count: u32,
    persona: Persona,
    is_paused: bool,
    showing: Option<Showing>,
    summary: Derived<Match, SparringSummary>,
    ground: TileLayer,
}

impl Arena {
    pub(super) fn new(cx: &Context) -> Arena {
        Arena {
            count: 1,
            persona: Persona::Explorer,
            is_paused: false,
            showing: None,
            summary: Derived::new("Trying the enemy out", &cx.state.repaint),
            ground: TileLayer::new(cx.art),
        }
    }

    pub(super) fn show(&mut self, cx: &Context, ui: &mut Ui, subject: &Subject) {
        ui.horizontal(|ui| self.controls(ui));
        let (rules, species) = (ByIdentity(Arc::clone(&subject.rules)), subject.species().name.clone());
        let wanted = Match { rules, species, count: self.count, persona: self.persona };
        self.summary.follow(wanted.clone(), |wanted| {
            let wanted = wanted.clone();
            move || wanted.sparring().summary(0..BOUTS)
        });
        self.showing.take_if(|showing| showing.of != wanted);
        let showing = self.showing.get_or_insert_with(|| Showing::new(wanted, subject));
        showing.play(if self.is_paused {
            0.0
        } else {
            ui.input(|input| input.stable_dt).min(MOST_SECONDS_A_FRAME)
        });
        if !self.is_paused {
            ui.ctx().request_repaint_after_secs(1.0 / TICKS_PER_SECOND as f32);
        }

        let level = showing.sparring.level();
        let shape = vec2(level.map.width() as f32, level.map.height() as f32);
        let room = (ui.available_size() - vec2(0.0, shot_patterns::HEIGHT + 66.0)).max(shape);
        let (rect, _) = ui.allocate_exact_size(shape * (room / shape).min_elem(), Sense::hover());
        let (painter, camera) = (ui.painter_at(rect), Camera::fitting(level.map.bounds(), rect));
        self.ground.paint(&painter, &level.map, &camera, cx.state.settings.style());
        showing.view.paint(&painter, camera, cx.sprites, level);

        let summary = self.summary.latest().map(|summary| in_words(summary));
        let summary =
            RichText::new(summary.or(self.summary.failure().map(ToString::to_string)).unwrap_or_default());
        ui.label(if self.summary.is_busy() { summary.weak() } else { summary });
        section(ui, "Attacks");
        shot_patterns::show(ui, &showing.patterns);
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (icon, name) = if self.is_paused {
            (icons::PLAY, "Resume the fight")
        } else {
            (icons::PAUSE, "Pause the fight")
        };
        self.is_paused ^= icon_button(ui, icon, name, 22.0, false).on_hover_text(name).clicked();
        ComboBox::from_id_salt("persona")
            .selected_text(format!("{} bot", capitalised(self.persona.name())))
            .show_ui(ui, |ui| {
                for persona in Persona::ALL {
                    ui.selectable_value(&mut self.persona, persona, capitalised(persona.name()));
                }
            });
        let label = ui.label("against");
        ui.add(DragValue::new(&mut self.count).range(1..=MOST_ENEMIES).speed(0.05)).labelled_by(label.id);
    }
}

fn in_words(&SparringSummary { bouts, wins, seconds, damage_taken, .. }: &SparringSummary) -> String {
    format!(
        "The bot wins {wins} of {bouts} fights. One lasts {seconds:.1} s and costs it {damage_taken:.0} health."
    )
}
