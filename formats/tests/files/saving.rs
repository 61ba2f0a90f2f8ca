//! A save replaces the old file all at once or not at all.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs};

use formats::Format;

use crate::{encode, sample};

#[test]
fn saving_into_a_missing_folder_names_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("levels");
    let error = formats::save(&sample(), missing.join("crypt.npy")).unwrap_err().to_string();
    assert!(error.ends_with(&format!("cannot save: there is no folder {}", missing.display())), "{error}");
}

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

#[test]
fn a_name_as_long_as_the_file_system_allows_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["m".repeat(251), "地".repeat(83)] {
        let path = folder.path().join(name + ".ron");
        formats::save(&sample(), &path).unwrap();
        assert_eq!(formats::load(&path).unwrap().into_map(), sample());
    }
}

#[cfg(unix)]
#[test]
fn a_chain_of_links_to_a_file_that_is_not_there_yet_is_followed_and_a_circle_refused() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("maps")).unwrap();
    symlink("maps/second.ron", at("first.ron")).unwrap();
    symlink("target.ron", at("maps/second.ron")).unwrap();
    formats::save(&sample(), at("first.ron")).unwrap();
    assert!(at("first.ron").is_symlink() && at("maps/second.ron").is_symlink());
    assert_eq!(formats::load(at("maps/target.ron")).unwrap().into_map(), sample());

    symlink("circle.ron", at("circle.ron")).unwrap();
    assert!(formats::save(&sample(), at("circle.ron")).unwrap_err().message().contains("circle"));
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_permissions_of_a_plain_write_and_an_old_one_keeps_its_attributes() {
    let folder = tempfile::tempdir().unwrap();
    let (plain, saved) = (folder.path().join("plain.npy"), folder.path().join("saved.npy"));
    fs::write(&plain, "old").unwrap();
    formats::save(&sample(), &saved).unwrap();
    assert_eq!(saved.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());

    // Not every file system has extended attributes.
    if xattr::set(&plain, "user.tag", b"draft").is_ok() {
        formats::save(&sample(), &plain).unwrap();
        assert_eq!(xattr::get(&plain, "user.tag").unwrap().as_deref(), Some(&b"draft"[..]));
    }
}

/// Set when this test binary runs itself as another process, which saves to the path given.
const SAVE_TO: &str = "DOPPELFORGE_TEST_SAVE_TO";

/// Only root can act as two users, so for anyone else this checks nothing. CI runs as root.
#[cfg(target_os = "linux")]
#[test]
fn a_file_shared_with_a_group_keeps_it_when_another_member_saves() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    const TEAM: u32 = 60_000;
    if let Some(path) = env::var_os(SAVE_TO) {
        return formats::save(&sample(), path).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let (path, program) = (folder.path().join("crypt.npy"), folder.path().join("tests"));
    fs::write(&path, "old").unwrap();
    if chown(&path, Some(60_001), Some(TEAM)).is_err() {
        return;
    }
    fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    // The build folder may be closed to other users.
    fs::copy(env::current_exe().unwrap(), &program).unwrap();
    let saves = |groups: &str| {
        let mut as_another_user = Command::new("setpriv");
        as_another_user.args(["--reuid=60002", "--regid=60002", groups]).arg(&program);
        as_another_user
            .arg("a_file_shared_with_a_group")
            .env(SAVE_TO, &path)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(!saves("--clear-groups"), "a plain write would be refused");
    assert!(saves(&format!("--groups={TEAM}")));
    let saved = path.metadata().unwrap();
    assert_eq!((saved.gid(), saved.mode() & 0o777), (TEAM, 0o660));
    assert_eq!(formats::load(&path).unwrap().into_map(), sample());
}

#[test]
fn a_process_killed_in_the_middle_of_a_save_leaves_the_old_map() {
    if let Some(path) = env::var_os(SAVE_TO) {
        let half_written = formats::write_atomically(path, |file| {
            file.write_all(&[0; 200_000])?;
            file.flush()?;
            eprintln!("half written");
            // Waits to be killed.
            io::stdin().read_line(&mut String::new())?;
            Err(io::ErrorKind::Interrupted.into())
        });
        return half_written.unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crypt.npy");
    formats::save(&sample(), &path).unwrap();
    let mut victim = Command::new(env::current_exe().unwrap())
        .args(["a_process_killed_in_the_middle", "--nocapture"])
        .env(SAVE_TO, &path)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = String::new();
    BufReader::new(victim.stderr.take().unwrap()).read_line(&mut said).unwrap();
    assert_eq!(said.trim_end(), "half written");
    victim.kill().unwrap();
    victim.wait().unwrap();
    assert_eq!(fs::read(&path).unwrap(), encode(&sample(), Format::Npy));
}
