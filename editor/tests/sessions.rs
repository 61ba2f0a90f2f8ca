//! `editor serve` and `editor join` as real processes on loopback.

#[cfg(unix)]
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Output, Stdio};
use std::time::{Duration, Instant};

use formats::{Map, Pos, Tile};
use playtest::Client;
use protocol::replica::Frame;
use serde_json::Value;
use sim::recording::Recording;
use tempfile::TempDir;

fn cell() -> Map {
    Map::from_rows(["", " #######", " #.....#", " #..S..#", " #.....#", " ####### ", ""]).unwrap()
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    formats::save(&cell(), folder.path().join("cell.npy")).unwrap();
    folder
}

fn editor(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_editor"));
    command.current_dir(folder).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

struct Server {
    process: Child,
    log: Lines<BufReader<ChildStderr>>,
    invite: String,
}

impl Server {
    fn start(folder: &Path, flags: &str) -> Server {
        Server::start_on("cell.npy", folder, flags)
    }

    /// It stops by itself after a minute, which also bounds every wait on its log.
    fn start_on(map: &str, folder: &Path, flags: &str) -> Server {
        let mut process = editor(folder, &format!("serve {map} --bind 127.0.0.1:0 --seconds 60 {flags}"))
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let log = BufReader::new(process.stderr.take().unwrap()).lines();
        let mut server = Server { process, log, invite: String::new() };
        server.invite = server.logged("doppelforge://").rsplit(' ').next().unwrap().to_owned();
        server
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn logged(&mut self, words: &str) -> String {
        self.log.by_ref().map(Result::unwrap).find(|line| line.contains(words)).expect(words)
    }
}

#[cfg(unix)]
impl Server {
    fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[track_caller]
fn frame_where(client: &Client, mut wanted: impl FnMut(&Frame) -> bool) -> Frame {
    let start = Instant::now();
    loop {
        if let Some(frame) = client.frame().filter(&mut wanted) {
            return frame;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "{:?}", client.state());
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn an_empty_server_ticks_and_reports_on_exit() {
    let line = "serve cell.npy --bind 127.0.0.1:0 --seconds 0.5 --format json";
    let output = editor(folder().path(), line).output().unwrap();
    let report = json(&output);
    assert!(output.status.success() && report["peak_players"] == 0, "{report}");
    // A busy machine may run fewer ticks than the clock allows, but none runs more.
    let most_ticks = report["seconds"].as_f64().unwrap() * 60.0 + 1.0;
    assert!((1.0..=most_ticks).contains(&report["ticks"].as_f64().unwrap()), "{report}");
    assert!(report["tick_ms"]["p50"].as_f64() > Some(0.0), "{report}");
}

#[test]
fn the_host_of_a_server_kicks_by_name_and_is_given_the_new_invite() {
    let folder = folder();
    let mut server = Server::start(folder.path(), "--console");
    let ann = Client::join(server.invite.parse().unwrap(), "Ann Lee");
    let joined = frame_where(&ann, |_| true).tick;
    frame_where(&ann, |frame| frame.tick > joined + 10);
    for (typed, answer) in
        [("yes", "nobody is asking"), ("kick Ben", "no player is called"), ("help", "kick NAME")]
    {
        server.type_line(typed);
        server.logged(answer);
    }
    server.type_line(" Kick  ann lee\r");
    let renewed = server.logged("doppelforge://");
    let _again = Client::join(server.invite.parse().unwrap(), "Ann Lee");
    server.logged("its invite is wrong");
    frame_where(&Client::join(renewed.parse().unwrap(), "Ben"), |frame| frame.names.values().eq(["Ben"]));
}

#[test]
fn a_server_logs_who_joins_and_leaves() {
    let folder = folder();
    let mut server = Server::start(folder.path(), "--max-players 1");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    server.logged("Ann joined (1 playing)");
    frame_where(&client, |_| true);
    drop(client);
    server.logged("Ann left (0 playing)");
}

#[cfg(unix)]
#[test]
fn bots_join_up_to_the_limit_and_report_who_was_refused_or_dropped() {
    let folder = folder();
    let mut server = Server::start(folder.path(), "--max-players 3 --mode arena");
    let watcher = Client::join(server.invite.parse().unwrap(), "Ann");
    let me = frame_where(&watcher, |_| true).me;
    let bots =
        editor(folder.path(), &format!("join {} --bots 3 --format json", server.invite)).spawn().unwrap();
    server.logged("refused a connection: the server is full");
    // A bot moves only once it has the map and a snapshot, which is when it counts as joined.
    let mut moved = BTreeSet::new();
    frame_where(&watcher, |frame| {
        let moving = frame.entities.iter().filter(|entity| entity.velocity.length() > 0.0);
        moved.extend(moving.filter_map(|entity| entity.id.player()).filter(|&player| player != me));
        moved.len() == 2
    });
    server.terminate();
    let output = bots.wait_with_output().unwrap();
    let report = json(&output);
    assert!(output.status.code() == Some(1) && report["joined"] == 2 && report["dropped"] == 2, "{report}");
    assert!(report["snapshots_per_second"].as_f64() > Some(0.0), "{report}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("the server is full"));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_a_server_cleanly_and_tells_its_players() {
    let folder = folder();
    let mut server = Server::start(folder.path(), "--format json");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    frame_where(&client, |_| true);
    server.terminate();
    let report: Value = serde_json::from_reader(server.process.stdout.take().unwrap()).unwrap();
    assert!(server.process.wait().unwrap().success() && report["peak_players"] == 1);
    frame_where(&client, |_| {
        client.state() == protocol::joining::ConnectionState::Ended(protocol::wire::Refusal::Stopped.into())
    });
}

#[test]
fn watch_sends_changed_files_and_keeps_the_old_when_the_new_are_broken() {
    let folder = folder();
    let (map_path, rules_path) = (folder.path().join("cell.npy"), folder.path().join("tuning.ron"));
    std::fs::write(&rules_path, "(player: (health: 150))").unwrap();
    let mut server = Server::start(folder.path(), "--watch --rules tuning.ron");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    frame_where(&client, |frame| frame.level.rules.player.health == 150.0);

    std::fs::write(&map_path, "broken").unwrap();
    server.logged("playing on with the last good map");
    assert_eq!(client.frame().unwrap().level.map, cell());

    let mut map = cell();
    map.set(Pos::new(2, 2), Tile::InnerWall);
    formats::save(&map, &map_path).unwrap();
    frame_where(&client, |frame| frame.level.map == map);
    std::fs::write(&rules_path, "\u{feff}(\r\n  player: (speed: 2),\r\n)").unwrap();
    frame_where(&client, |frame| frame.mobility.speed == 2.0 && frame.level.rules.player.health == 100.0);
}

fn png(grey: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let image = image::RgbaImage::from_pixel(8, 8, [grey, grey, grey, 255].into());
    authoring::render::write_png(&image, &mut file).unwrap();
    file
}

#[test]
fn watch_sends_a_changed_kit_and_repainted_images_and_plays_on_after_a_mistake() {
    let folder = folder();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let kit =
        |health: &str| format!(r#"(version: 1, enemies: {{"bat": (sprite: "art/bat.png", {health})}})"#);
    write("doppelforge.ron", br#"(version: 2, kit: "kit.ron")"#);
    write("kit.ron", kit("health: 30").as_bytes());
    let mut server = Server::start(folder.path(), "--watch");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    let sees = |health: &str, picture: Option<Vec<u8>>| {
        frame_where(&client, |frame| {
            let source = frame.level.kit.source();
            source.text == kit(health)
                && source.images.get("art/bat.png").map(|file| file.to_vec()) == picture
        });
    };
    sees("health: 30", None);

    // The image comes later, with its folder; then it is replaced by a rename, and then written in two halves.
    std::fs::create_dir(folder.path().join("art")).unwrap();
    write("art/bat.png", &png(1));
    sees("health: 30", Some(png(1)));
    write("art/new.tmp", &png(2));
    std::fs::rename(folder.path().join("art/new.tmp"), folder.path().join("art/bat.png")).unwrap();
    sees("health: 30", Some(png(2)));
    write("art/bat.png", &png(3)[..40]);
    server.logged("is damaged or only partly written");
    write("kit.ron", kit("health: 40").as_bytes());
    sees("health: 40", Some(png(2)));

    write("kit.ron", kit("helth: 50").as_bytes());
    server.logged("did you mean `health`? Playing on with the last good kit");
    write("art/bat.png", &png(3));
    sees("health: 40", Some(png(3)));
}

#[test]
fn watch_sends_a_tiled_map_in_its_own_art_and_follows_its_mapping_and_images() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for file in std::fs::read_dir("tests/fixtures/import").unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let change = |name: &str, old: &str, new: &str| {
        let text = std::fs::read_to_string(path(name)).unwrap();
        assert!(text.contains(old), "{text}");
        std::fs::write(path(name), text.replace(old, new)).unwrap();
    };
    // With a see-through colour, the image would be sent repainted.
    change("stone.tsx", "trans=\"ff00ff\"", "");
    assert!(editor(folder.path(), "import-setup cellar.tmx").output().unwrap().status.success());
    let server = Server::start_on("cellar.tmx", folder.path(), "--watch");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    let has_image =
        |frame: &Frame, png: &[u8]| frame.level.kit.source().images.values().any(|it| **it == *png);
    let stone = std::fs::read(path("stone.png")).unwrap();
    frame_where(&client, |frame| has_image(frame, &stone) && !frame.level.map.layers().is_empty());

    // The wall round the edge takes two tiles.
    let corner = Pos::new(3, 6);
    change(
        "cellar.tmx",
        "12,0,0,0,0,12,0,0,0,0,12,0,0,0,0,12,\n12,12",
        "12,12,0,0,0,12,0,0,0,0,12,0,0,0,0,12,\n12,12",
    );
    frame_where(&client, |frame| frame.level.map.tile(corner) == Tile::Wall);
    change("doppelforge.ron", "any: \"wall\"", "any: \"inner wall\"");
    frame_where(&client, |frame| frame.level.map.tile(corner) == Tile::InnerWall);
    std::fs::write(path("stone.png"), png(7)).unwrap();
    frame_where(&client, |frame| has_image(frame, &png(7)));
}

#[test]
fn watch_follows_the_map_that_an_exit_leads_to() {
    let (folder, mut first) = (folder(), cell());
    first.details_mut().add_object(formats::Object::new("exit", Pos::new(4, 3)).with("to", "cell.npy"));
    formats::save(&first, folder.path().join("first.ron")).unwrap();
    let server = Server::start_on("first.ron", folder.path(), "--watch");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    frame_where(&client, |_| true);
    client.hold(sim::Input { interact: true, ..Default::default() });
    frame_where(&client, |frame| frame.level.map == cell());
    let mut second = cell();
    second.set(Pos::new(2, 2), Tile::InnerWall);
    formats::save(&second, folder.path().join("cell.npy")).unwrap();
    frame_where(&client, |frame| frame.level.map == second);
}

fn recording(folder: &Path, name: &str) -> Option<Recording> {
    Recording::decode(std::fs::read(folder.join(name)).ok()?).ok()
}

fn player_names(recording: &Recording) -> Vec<&str> {
    recording.names.values().map(String::as_str).collect()
}

#[test]
fn a_killed_server_leaves_what_it_had_written_as_a_recording_that_is_cut_short() {
    let folder = folder();
    let server = Server::start(folder.path(), "--record run.dfrec");
    let client = Client::join(server.invite.parse().unwrap(), "Ann");
    frame_where(&client, |_| recording(folder.path(), "run.dfrec").is_some_and(|so_far| so_far.ticks >= 60));
    drop(server);
    let report = json(&editor(folder.path(), "replay run.dfrec --format json").output().unwrap());
    let file = &report["files"][0];
    assert!(file["cut_short"] == true && file["ticks"].as_u64() >= Some(60), "{file}");
}

#[test]
fn earlier_recordings_are_set_aside_and_the_new_one_is_whole() {
    let folder = folder();
    std::fs::write(folder.path().join("run.dfrec"), "Tuesday's notes").unwrap();
    for aside in ["run.1.dfrec", "run.2.dfrec"] {
        let line = "serve cell.npy --bind 127.0.0.1:0 --seconds 0 --record run.dfrec";
        let output = editor(folder.path(), line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && said.contains(&format!("earlier recording is now {aside}")),
            "{said}"
        );
    }
    assert_eq!(std::fs::read(folder.path().join("run.1.dfrec")).unwrap(), b"Tuesday's notes");
    for name in ["run.2.dfrec", "run.dfrec"] {
        assert!(!recording(folder.path(), name).unwrap().is_cut_short, "{name}");
    }
}

#[test]
fn two_servers_that_are_given_one_file_each_keep_a_recording() {
    let folder = folder();
    let servers = [(); 2].map(|()| Server::start(folder.path(), "--record run.dfrec"));
    for (server, (name, file)) in servers.iter().zip([("Ann", "run.1.dfrec"), ("Ben", "run.dfrec")]) {
        let client = Client::join(server.invite.parse().unwrap(), name);
        frame_where(&client, |_| {
            recording(folder.path(), file).is_some_and(|it| player_names(&it) == [name])
        });
    }
}

#[cfg(unix)]
#[test]
fn recording_through_a_link_keeps_the_link_and_the_earlier_recording() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("real.dfrec"), "Tuesday's notes").unwrap();
    std::os::unix::fs::symlink("real.dfrec", path("latest.dfrec")).unwrap();
    let line = "serve cell.npy --bind 127.0.0.1:0 --seconds 0 --record latest.dfrec";
    assert!(editor(folder.path(), line).output().unwrap().status.success());
    assert!(path("latest.dfrec").is_symlink() && recording(folder.path(), "real.dfrec").is_some());
    assert_eq!(std::fs::read(path("real.1.dfrec")).unwrap(), b"Tuesday's notes");
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_that_cannot_be_written_is_an_error_after_the_summary() {
    let line = "serve cell.npy --bind 127.0.0.1:0 --seconds 0 --format json --record /dev/full";
    let output = editor(folder().path(), line).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains("/dev/full is cut short"), "{said}");
    assert_eq!(json(&output)["peak_players"], 0);
}

#[test]
fn what_keeps_a_session_from_starting_is_said_plainly() {
    let folder = folder();
    let squatter = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = squatter.local_addr().unwrap();
    std::fs::write(folder.path().join("typo.ron"), "(bow: (damge: 5))").unwrap();
    formats::save(&Map::new(5, 5).unwrap(), folder.path().join("void.npy")).unwrap();
    for (line, words) in [
        (format!("serve cell.npy --bind {taken}"), "is already in use"),
        (format!("serve cell.npy --bind {taken} --rules typo.ron"), "did you mean `bow.damage`?"),
        (format!("serve cell.npy --bind {taken} --record void.npy"), "that is a map's name"),
        (format!("serve void.npy --bind {taken}"), "void.npy: the map has no spawn"),
        (format!("join doppelforge://{taken}/abc --bots 1"), "the invite is cut short"),
        (format!("join {taken} --bots 1"), "no server answers at"),
    ] {
        let output = editor(folder.path(), &line).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(words), "{line}: {said}");
    }
}
