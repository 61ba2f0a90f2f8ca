//! A save replaces the old file all at once or not at all.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use formats::{Format, Map, Tile};

use crate::{encode, sample};

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crypt.npy");
    formats::save(&sample(), &path).unwrap();
    let error = formats::write_atomically(&path, |file| {
        file.write_all(&[0; 200_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(error.unwrap_err().to_string().contains("crypt.npy: cannot save"));
    assert_eq!(formats::load(&path).unwrap().into_map(), sample());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_keeps_permissions_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.npy"), folder.path().join("link.npy"));
    fs::write(&file, "old").unwrap();
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(formats::save(&sample(), &link).unwrap_err().message().contains("read-only"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    formats::save(&sample(), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(formats::load(&file).unwrap().into_map(), sample());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// Set when this test binary runs itself as the process to be killed.
const VICTIM: &str = "DOPPELFORGE_TEST_SAVE_TO";

#[test]
fn a_process_killed_while_saving_leaves_the_old_map_or_the_new() {
    // Several times the write buffer, so that a save is several writes.
    let maps = [Tile::Wall, Tile::Floor].map(|tile| Map::from_fn(160, 160, |_| tile).unwrap());
    if let Some(path) = env::var_os(VICTIM) {
        eprintln!("saving");
        let start = Instant::now();
        let for_a_while = maps.iter().cycle().take_while(|_| start.elapsed() < Duration::from_secs(10));
        return for_a_while.for_each(|map| formats::save(map, &path).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crypt.npy");
    formats::save(&maps[0], &path).unwrap();
    let whole_files = maps.each_ref().map(|map| encode(map, Format::Npy));
    for round in 0..100 {
        let mut victim = Command::new(env::current_exe().unwrap())
            .args(["a_process_killed_while_saving", "--nocapture"])
            .env(VICTIM, &path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(victim.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
        thread::sleep(Duration::from_micros(100 * round));
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert!(whole_files.contains(&fs::read(&path).unwrap()), "round {round}");
    }
    assert!(fs::read_dir(&folder).unwrap().count() > 1, "no kill came in the middle of a save");
}
