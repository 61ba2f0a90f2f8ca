//! Running the rules on a level, and applying their safe fixes.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use formats::{Map, Patch, Pos};
use level::Level;

use super::problem::{MAX_LISTED, Problem};
use super::rule::{Rule, Severity};
use super::rules::{self, CHECKS, original_game};
use super::subject::Subject;
use crate::exits::Exits;
use crate::import::Imported;
use crate::kits::KitFault;
use crate::naming::Naming;

/// One fix can call for another, as when a leak is walled on the map's last row, but never for many.
const MAX_FIX_ROUNDS: usize = 8;

/// A game whose own needs a map must meet too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TargetGame {
    /// Infinite Doppelganger, as published.
    Original,
}

/// Which rules run, and how severe each is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validator {
    levels: BTreeMap<&'static str, Option<Severity>>,
    pub game: Option<TargetGame>,
    /// Whether the map is in the original game's format, and so may well be meant for it.
    pub is_for_npy_file: bool,
    /// None for a map that has no file yet.
    pub exits: Option<Exits>,
    /// Whether the built-in kit stands in for the map's own, which leaves few rules that can judge it.
    pub lacks_kit: bool,
    /// To be listed with the map's own problems.
    pub kit_faults: Vec<KitFault>,
}

impl Validator {
    /// Gives a rule another severity, or with `None` turns it off.
    pub fn set_level(&mut self, rule: &'static Rule, level: Option<Severity>) {
        self.levels.insert(rule.name, level);
    }

    /// Without the rules that an imported map's mapping turns off.
    #[must_use]
    pub fn for_import(mut self, imported: Option<&Imported>) -> Validator {
        let names = imported.into_iter().flat_map(|imported| &imported.allow);
        names.filter_map(|name| Rule::adjustable(name).ok()).for_each(|rule| self.set_level(rule, None));
        self
    }

    /// The problems of a map in its level's mode, the most severe first. [`Level::lenient`] makes a level
    /// of any map.
    pub fn check(&self, level: &Level) -> Vec<Problem> {
        let unenforced =
            original_game::NEEDS.iter().map(|&(rule, _)| rule).filter(|rule| self.is_unenforced(rule));
        let unenforced = unenforced.filter(|_| self.is_for_npy_file).collect();
        let subject = Subject {
            map: &level.map,
            layout: &level.layout,
            level,
            unenforced,
            is_for_original: self.game.is_some(),
            exits: self.exits.as_ref(),
            naming: Naming::of(level),
        };
        let of_kit = |fault| Problem { message: KitFault::brief(fault), ..Problem::of_kit(fault) };
        let mut problems: Vec<_> = self.kit_faults.iter().take(MAX_LISTED).map(of_kit).collect();
        for &(rule, check) in CHECKS.iter().filter(|(rule, _)| (rule.applies)(level.mode.needs())) {
            if let Some(severity) = self.severity(rule) {
                let set_by_project = self.levels.contains_key(rule.name).then_some(severity);
                problems.extend(check(&subject).into_iter().map(|finding| finding.of(rule, set_by_project)));
            }
        }
        problems.sort_by_key(|problem| problem.severity);
        problems
    }

    /// The same, without the rules that wait for the proof.
    pub fn without_proof(&self) -> Validator {
        let mut hurried = self.clone();
        Rule::all()
            .filter(|rule| rules::needs_the_proof(rule))
            .for_each(|rule| hurried.set_level(rule, None));
        hurried
    }

    fn severity(&self, rule: &Rule) -> Option<Severity> {
        let usual = Some(rule.severity).filter(|_| !self.is_unenforced(rule));
        let can_judge = !self.lacks_kit || rules::holds_with_any_kit(rule);
        self.levels.get(rule.name).copied().unwrap_or(usual).filter(|_| can_judge)
    }

    /// Whether it is a need of the original game that nobody has asked to be checked.
    fn is_unenforced(&self, rule: &Rule) -> bool {
        self.game.is_none() && rules::is_need_of_original(rule) && !self.levels.contains_key(rule.name)
    }

    /// All the safe fixes as one change. They leave nothing for a second call to fix. An analysis can take many
    /// times the memory of its map, so a level that is handed over is dropped before the next is made.
    pub fn safe_fixes(&self, level: impl Borrow<Level>) -> Patch {
        let Level { map, mode, rules, .. } = level.borrow();
        let (original, mode, rules) = (map.clone(), *mode, rules.clone());
        let mut round = self.fix_once(level.borrow());
        drop(level);
        let (mut fixed, mut shift) = (original.clone(), Pos::ZERO);
        for _ in 0..MAX_FIX_ROUNDS {
            let Some((next, moved)) = round else { break };
            (fixed, shift) = (next, shift + moved);
            round = self.fix_once(&Level::new(fixed.clone(), mode, rules.clone()));
        }
        Patch::between(&original, &fixed, shift)
    }

    /// The map after one round, and how far its contents moved. None if there is nothing to fix.
    fn fix_once(&self, level: &Level) -> Option<(Map, Pos)> {
        let problems = self.without_proof().check(level);
        let fixes = problems.iter().filter_map(|problem| problem.fix.as_ref()).filter(|fix| fix.is_safe);
        let (reframing, in_place): (Vec<Patch>, Vec<Patch>) =
            fixes.filter_map(|fix| fix.patch(&level.map, &level.layout)).partition(Patch::reframes);
        let (mut map, mut shift) = (level.map.clone(), Pos::ZERO);
        if in_place.is_empty() {
            let patch = reframing.first()?;
            patch.apply(&mut map).ok()?;
            shift = patch.shift();
        }
        // Two fixes may wall the same tile, so the second could not be applied as a patch.
        for run in in_place.iter().flat_map(Patch::runs) {
            map.fill(run.area(), run.after());
        }
        Some((map, shift))
    }
}
