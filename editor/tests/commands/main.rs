//! The commands that need no window, run as a user runs them.

mod art_layers;
mod balance;
mod convert;
mod export;
mod generate;
mod git;
mod git_history;
mod import_ldtk;
mod import_tiled;
mod kits;
#[path = "../support/ldtk.rs"]
mod ldtk;
mod modes;
mod objects;
mod people;
#[path = "../support/play_test.rs"]
mod play_test;
mod publish;
mod render;
mod review;
mod simulate;
mod species;
mod validate;
#[path = "../support/web_player.rs"]
mod web_player;

use std::path::PathBuf;
use std::process::{Command, Output};

use formats::{Map, Pos, Tile};
use tempfile::TempDir;

const EDITOR: &str = env!("CARGO_BIN_EXE_editor");

/// A valid dungeon with these tiles changed.
fn dungeon(changes: &[(i32, i32, Tile)]) -> Map {
    let mut map = Map::from_rows([
        "                 ",
        " ############### ",
        " #...#.....#...# ",
        " #.S.+.....+.B.# ",
        " #...#.....#...# ",
        " ############### ",
        "                 ",
    ])
    .unwrap();
    changes.iter().for_each(|&(x, y, tile)| map.set(Pos::new(x, y), tile));
    map
}

fn leaky() -> Map {
    dungeon(&[(3, 1, Tile::Void)])
}

/// The map's tiles as one chunk of an infinite Tiled map, with its top left corner at Tiled's `(x, y)`.
fn infinite_tmx(map: &Map, x: i32, y: i32) -> String {
    let id = |tile: Tile| if tile == Tile::Void { 0 } else { tile.id() + 1 };
    let row =
        |y| (0..map.width()).map(|x| id(map.tile(Pos::new(x, y))).to_string()).collect::<Vec<_>>().join(",");
    let (width, height, rows) = (map.width(), map.height(), (0..map.height()).map(row).collect::<Vec<_>>());
    format!(
        "<map width='30' height='20' infinite='1'><layer width='30' height='20'><data encoding='csv'>\n\
         <chunk x='{x}' y='{y}' width='{width}' height='{height}'>\n{}\n</chunk></data></layer></map>\n",
        rows.join(",\n")
    )
}

/// A scratch folder to run commands in.
struct Folder(TempDir);

struct Done {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn save(&self, name: &str, map: &Map) -> &Folder {
        formats::save(map, self.path(name)).unwrap();
        self
    }

    fn write(&self, name: &str, text: &str) -> &Folder {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    fn load(&self, name: &str) -> Map {
        formats::load(self.path(name)).unwrap().into_map()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Nothing of the user's own git settings or repository reaches the command, even under a git hook.
    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"GIT_"))
        {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).args(arguments.split(' ')).env("NO_COLOR", "1");
        command.env("GIT_CONFIG_GLOBAL", self.0.path().join("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    fn editor(&self, arguments: &str) -> Done {
        self.command(EDITOR, arguments).output().unwrap().into()
    }
}

impl From<Output> for Done {
    fn from(output: Output) -> Done {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Done { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Done {
    #[track_caller]
    fn exits(self, status: i32) -> Done {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Done {
        assert!(self.stdout.contains(text) || self.stderr.contains(text), "{}{}", self.stdout, self.stderr);
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion_and_no_window() {
    Folder::new().editor("valdate crypt.npy").exits(2).says("'validate'");
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let folder = Folder::new();
    folder.editor("completions bash").exits(0).says("--deny-warnings");
    folder.editor("manual man").exits(0);
    assert!(String::from_utf8(folder.read("man/editor-validate.1")).unwrap().contains("Fail on warnings"));
}

#[test]
fn a_reader_that_leaves_early_does_not_change_the_result() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    folder.save("crypt.npy", &leaky());
    drop(reader);
    for (arguments, status) in
        [("validate crypt.npy", 1), ("info crypt.npy --format json", 0), ("completions zsh", 0)]
    {
        let done = Done::from(
            folder.command(EDITOR, arguments).stdout(writer.try_clone().unwrap()).output().unwrap(),
        );
        assert_eq!(done.exits(status).stderr, "");
    }
}
