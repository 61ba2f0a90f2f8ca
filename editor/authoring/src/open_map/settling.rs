//! Settling, in the open map, a merge that git has stopped. Each choice is an ordinary step of the history, and
//! how a place stands is read from the map, so undoing a choice and drawing over a place need no care here.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::Map;
use level::Setup;
use level::align::shift_between;

use crate::coordinates::{DocumentRect, Origin};
use crate::editing::{Version, Workbench};
use crate::merge::{Disputes, Merge, Side, Versions};
use crate::notice::Notice;
use crate::worker::{Repaint, Worker};

/// What git knows of a file that it has left in conflict.
#[derive(PartialEq)]
pub struct StoppedMerge {
    pub versions: Versions<Map>,
    /// The commits of ours and theirs, in words. In a rebase, "ours" is not the user's own.
    pub commits: [String; 2],
    /// Whether git had no driver, and so left our file without what merges by itself.
    pub lacks_their_changes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It holds ours, as git left it.
    Open,
    Chosen(Side),
    /// It is neither side's.
    Edited,
}

pub struct Settling {
    pub stopped: Arc<StoppedMerge>,
    pub disputes: Disputes,
    /// That of the two sides' maps.
    pub origin: Origin,
    /// One for each dispute.
    pub standings: Vec<Standing>,
    /// The dispute that is looked at.
    pub current: usize,
    kept_ours: BTreeSet<usize>,
    /// The version that the standings are for.
    judged: Option<Version>,
}

impl Settling {
    pub fn open_count(&self) -> usize {
        self.standings.iter().filter(|&&standing| standing == Standing::Open).count()
    }

    pub fn area_of(&self, dispute: usize) -> Option<DocumentRect> {
        Some(self.origin.document_rect(self.disputes.list.get(dispute)?.area?))
    }

    /// Settles one dispute or, with none named, all that are open. It is one step.
    pub fn choose(
        &mut self,
        only: Option<usize>,
        side: Side,
        bench: &mut Workbench,
    ) -> Result<(), formats::Error> {
        self.judge(bench);
        let is_wanted =
            |&index: &usize| only.map_or(self.standings[index] == Standing::Open, |only| only == index);
        let wanted: Vec<_> = (0..self.disputes.list.len()).filter(is_wanted).collect();
        let (source, shift) =
            (&side.of(&self.disputes.sides).map, self.origin.shift_to(bench.document().origin()));
        let (mut map, mut growth) = (bench.map().clone(), formats::Pos::ZERO);
        for &index in &wanted {
            let (settled, moved) = self.disputes.list[index].settled(&map, source, shift + growth)?;
            (map, growth) = (settled, growth + moved);
        }
        let label = match wanted[..] {
            [index] => format!("Take {}: {}", side.name(), self.disputes.list[index].title),
            _ => format!("Take {} for the rest", side.name()),
        };
        bench.replace_map(&label, map, growth);
        if side == Side::Ours {
            self.kept_ours.extend(wanted);
        }
        self.judged = None;
        self.judge(bench);
        Ok(())
    }

    fn judge(&mut self, bench: &Workbench) {
        let current = bench.committed();
        if self.judged.replace(current.version) == Some(current.version) {
            return;
        }
        let shift = self.origin.shift_to(current.origin);
        let standings = self.disputes.list.iter().enumerate().map(|(index, dispute)| {
            let is_held = |side: &Side| dispute.is_as(current.map, &side.of(&self.disputes.sides).map, shift);
            match Side::BOTH.into_iter().find(is_held) {
                Some(Side::Ours) if !self.kept_ours.contains(&index) => Standing::Open,
                Some(side) => Standing::Chosen(side),
                None => Standing::Edited,
            }
        });
        self.standings = standings.collect();
    }
}

enum Finding {
    NoMerge,
    SameMerge,
    /// With the open map as it should be, if it lacks their changes, and the version that this was made from.
    Merge(Box<Settling>, Option<(Map, Version)>),
}

/// Asks git in the background.
pub struct MergeFollower {
    pub settling: Option<Settling>,
    finder: Worker<Result<Finding, String>>,
    finisher: Worker<Result<(), String>>,
    /// Whether git's answer may have changed since it was last asked.
    is_due: bool,
}

impl MergeFollower {
    pub(super) fn new(repaint: &Repaint) -> MergeFollower {
        MergeFollower {
            settling: None,
            finder: Worker::new("Looking for merge conflicts", repaint),
            finisher: Worker::new("Marking the merge as settled", repaint),
            is_due: true,
        }
    }

    pub fn look_again(&mut self) {
        self.is_due = true;
    }

    /// Runs `find` on a worker if it is due. A map that is behind its file waits until it is reloaded or saved.
    pub fn look_if_due<Find>(&mut self, bench: &Workbench, setup: &Setup, find: impl FnOnce() -> Find)
    where
        Find: FnOnce() -> Result<Option<StoppedMerge>, String> + Send + 'static,
    {
        if bench.document().is_out_of_date() || self.finisher.is_busy() || !std::mem::take(&mut self.is_due) {
            return;
        }
        let (find, setup) = (find(), setup.clone());
        let known = self.settling.as_ref().map(|settling| Arc::clone(&settling.stopped));
        let (map, origin, version) =
            (bench.map().clone(), bench.document().origin(), bench.committed().version);
        self.finder.request(move || match find()? {
            None => Ok(Finding::NoMerge),
            Some(stopped) if known.is_some_and(|known| known.versions == stopped.versions) => {
                Ok(Finding::SameMerge)
            }
            Some(stopped) => begin(stopped, &setup, &map, origin, version).map_err(|error| error.to_string()),
        });
    }

    /// Runs `mark`, which tells git, on a worker. The merge ends if that succeeds.
    pub fn finish(&mut self, mark: impl FnOnce() -> Result<(), String> + Send + 'static) {
        self.finisher.request(mark);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.finder.is_busy() || self.finisher.is_busy()
    }

    /// Returns what there is to tell, and whether a merge has just been found.
    pub(super) fn follow(&mut self, bench: &mut Workbench) -> (Option<Notice>, bool) {
        let (mut notice, mut has_begun) = (None, false);
        match self.finder.take().map(|found| found.unwrap_or_else(|failure| Err(failure.to_string()))) {
            None | Some(Ok(Finding::SameMerge)) => {}
            Some(Ok(Finding::NoMerge)) => self.settling = None,
            Some(Ok(Finding::Merge(_, Some((_, version))))) if version != bench.committed().version => {
                self.is_due = true
            }
            Some(Ok(Finding::Merge(settling, merged))) => {
                merged.into_iter().for_each(|(map, _)| bench.take_version("Merge their changes", map));
                (self.settling, has_begun) = (Some(*settling), true);
            }
            Some(Err(why)) => {
                notice = Some(Notice::warning(format!("The merge cannot be settled here: {why}")))
            }
        }
        match self.finisher.take().map(|done| done.unwrap_or_else(|failure| Err(failure.to_string()))) {
            None => {}
            Some(Ok(())) => {
                self.settling = None;
                notice = Some(Notice::plain(
                    "The map is settled and staged. Commit, or go on with the rebase, in git",
                ));
            }
            Some(Err(why)) => notice = Some(Notice::warning(why)),
        }
        self.settling.iter_mut().for_each(|settling| settling.judge(bench));
        (notice, has_begun)
    }
}

/// `map` is the open map, which has this origin and version.
fn begin(
    stopped: StoppedMerge,
    setup: &Setup,
    map: &Map,
    origin: Origin,
    version: Version,
) -> Result<Finding, formats::Error> {
    let versions = stopped.versions.map(|version| version);
    let disputes = Disputes::of(&versions, setup)?;
    let merged =
        stopped.lacks_their_changes.then(|| Merge::of(&Versions { ours: map, ..versions }, Side::Ours));
    let merged = merged.transpose()?.map(|merge| (merge.map, version));
    let settling = Settling {
        origin: origin.moved(shift_between(map, &disputes.sides[0].map)),
        stopped: Arc::new(stopped),
        disputes,
        standings: Vec::new(),
        current: 0,
        kept_ours: BTreeSet::new(),
        judged: None,
    };
    Ok(Finding::Merge(Box::new(settling), merged))
}
