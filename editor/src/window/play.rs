//! Hosting a play-test.

use super::Editor;

impl Editor {
    pub(super) fn is_hosting(&self) -> bool {
        false
    }
    pub(super) fn play(&mut self, _from_pointer: bool) {
        self.notices.warn("This build cannot host a session");
    }
    pub(super) fn stop_playing(&mut self) {}
    pub(super) fn watch_bot(&mut self) {}
    pub(super) fn open_recordings(&mut self, _: &[std::path::PathBuf]) {}
    pub(super) fn compare_with_commit(&mut self) {}
    pub(super) fn compare_with_file(&mut self, path: &std::path::Path) {
        if let (Some(tab), Ok(loaded)) = (self.tabs.active_mut(), formats::load(path)) {
            tab.compare_with(Some(super::analysis::Comparison {
                name: path.display().to_string(),
                map: loaded.into_map().into(),
            }));
        }
    }
}
