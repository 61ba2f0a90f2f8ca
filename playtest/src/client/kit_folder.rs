//! The player's cache of kits' files. Each is named by its hash and by nothing that a server chooses.
//! A file that cannot be written, or that is torn, is only fetched again, so every failure is passed over.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use protocol::replica::KitCache;
use protocol::wire::KitFileId;

const MAX_BYTES: u64 = 128 << 20;
/// What the smallest file is counted as, which bounds their number too.
const LEAST_BYTES: u64 = 32 << 10;

pub(super) struct KitFolder {
    folder: PathBuf,
    max_bytes: u64,
    /// How much more may be written before the folder has to be measured again.
    room: u64,
}

impl KitFolder {
    pub(super) fn new(folder: PathBuf) -> KitFolder {
        KitFolder { folder, max_bytes: MAX_BYTES, room: 0 }
    }

    /// Deletes the files that were used longest ago until a quarter of the folder is free.
    fn make_room(&mut self) {
        fs::create_dir_all(&self.folder).ok();
        let is_ours = |entry: &fs::DirEntry| {
            let name = entry.file_name();
            name.len() == 64 && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit)
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(is_ours);
        let mut files: Vec<_> =
            entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect();
        files.sort_by_key(|(_, about)| Reverse(about.modified().ok()));
        self.room = self.max_bytes;
        for (path, about) in files {
            match self
                .room
                .checked_sub(about.len().max(LEAST_BYTES))
                .filter(|&left| left >= self.max_bytes / 4)
            {
                Some(left) => self.room = left,
                None => _ = fs::remove_file(path),
            }
        }
    }
}

impl KitCache for KitFolder {
    fn get(&mut self, file: KitFileId) -> Option<Vec<u8>> {
        let path = self.folder.join(file.to_string());
        let contents = formats::read_file(&path, file.length() as u64).ok()?;
        File::options().write(true).open(path).and_then(|used| used.set_modified(SystemTime::now())).ok();
        Some(contents)
    }

    fn put(&mut self, file: KitFileId, contents: &[u8]) {
        let size = (contents.len() as u64).max(LEAST_BYTES);
        if self.room < size {
            self.make_room();
        }
        self.room = self.room.saturating_sub(size);
        fs::write(self.folder.join(file.to_string()), contents).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_limit_keeps_the_newest_and_deletes_nothing_else() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("notes.txt"), "mine").unwrap();
        let mut cache = KitFolder { max_bytes: 8 * LEAST_BYTES, ..KitFolder::new(home.path().to_owned()) };
        for number in 0..30 {
            cache.put(KitFileId::of(&[number]), &[number]);
            assert!(fs::read_dir(home.path()).unwrap().count() <= 1 + 8);
            assert_eq!(cache.get(KitFileId::of(&[number])), Some(vec![number]));
        }
        assert!(home.path().join("notes.txt").exists());
    }
}
