//! How long the interface thread takes for a frame while a 4096 × 4096 map is painted with every overlay
//! on, up to the triangles that the graphics driver gets, and how much memory the process needs.
//! Then the same with objects, a theme and a proof on that map, and while art is painted on a 1024 × 1024 map with four layers.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use art::Art;
use doppelforge::window::{Editor, Places};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, pos2, vec2};
use formats::{ArtLayer, ArtTile, Map, Object, Pos, Tile};
use image::{Rgba, RgbaImage};

const SIDE: i32 = 4096;
const PAINTED_SIDE: i32 = 1024;
const FRAMES: u32 = 900;
const FRAMES_PER_STROKE: u32 = 45;
const FRAME: Duration = Duration::from_micros(16_667);
const TARGET_MILLISECONDS: f64 = 4.0;
const TARGET_MEGABYTES: u64 = 400;

/// Chambers from edge to edge, each with a door to its neighbours.
fn dungeon(side: i32) -> anyhow::Result<Map> {
    let mut map = Map::from_fn(side, side, |Pos { x, y }| match ((x - 16) % 32, (y - 16) % 32) {
        _ if x.min(y) < 16 || x.max(y) > side - 16 => Tile::Void,
        _ if x.min(y) == 16 || x.max(y) == side - 16 => Tile::Wall,
        (0, 15..=17) | (15..=17, 0) => Tile::Door,
        (0, _) | (_, 0) => Tile::Wall,
        _ => Tile::Floor,
    })?;
    map.set(Pos::new(32, 32), Tile::Spawn);
    map.set(Pos::new(side - 32, side - 32), Tile::Boss);
    Ok(map)
}

/// The large dungeon with the kit of `painted_dungeon`, a layer of art round its middle, 2,000 objects, and ten locks.
fn furnished_dungeon(folder: &Path) -> anyhow::Result<PathBuf> {
    let mut map = dungeon(SIDE)?;
    let mut layer = ArtLayer::new("Ground".to_owned());
    let middle = formats::Rect::new(Pos::new(SIDE / 2, SIDE / 2), 1, 1).grown(256);
    layer.cells.paint(middle, |pos| ArtTile::new("a", 1 + art::scatter(pos) % 255));
    map.layers_mut().push(layer);
    let details = map.details_mut();
    details.kit = Some("kit.ron".to_owned());
    for number in 0..2000 {
        let at = Pos::new(1320 + number % 45 * 32, 1320 + number / 45 * 32);
        details.add_object(Object::new(["crate", "potion", "chest", "spikes"][number as usize % 4], at));
    }
    for number in 0..10 {
        let (name, x) = (format!("key {number}"), 1904 + number * 32);
        details.add_object(Object::new("lock", Pos::new(x, 2048)).with("name", name.as_str()));
        details.add_object(Object::new("key", Pos::new(x - 8, 2040)).with("name", name.as_str()));
    }
    let path = folder.join("furnished.ron");
    formats::save(&map, &path)?;
    Ok(path)
}

/// A dungeon with a kit of see-through 32-pixel tiles, a themed room, and four layers with every cell painted.
fn painted_dungeon(folder: &Path) -> anyhow::Result<PathBuf> {
    RgbaImage::from_fn(512, 512, |x, y| Rgba([x, y, x + y, x ^ y].map(|value| value as u8)))
        .save(folder.join("a.png"))?;
    let kit = r#"(version: 1, tilesets: {"a": (image: "a.png", size: 32)}, default_theme: "stone",
        themes: {"stone": (wall: (pieces: 47), floor: [70, 71]), "moss": (floor: 72)})"#;
    std::fs::write(folder.join("kit.ron"), kit)?;
    let mut map = dungeon(PAINTED_SIDE)?;
    map.details_mut().kit = Some("kit.ron".to_owned());
    map.details_mut().rooms.entry(Pos::new(520, 520)).or_default().theme = Some("moss".to_owned());
    for depth in 0..4 {
        let mut layer = ArtLayer::new(format!("Layer {depth}"));
        layer
            .cells
            .paint(map.bounds(), |pos| ArtTile::new("a", 1 + art::scatter(pos + Pos::new(depth, 0)) % 255));
        map.layers_mut().push(layer);
    }
    let path = folder.join("painted.ron");
    formats::save(&map, &path)?;
    Ok(path)
}

/// The time that this thread has spent ready to run while others had the cores. Only Linux tells.
fn time_kept_waiting() -> Duration {
    let stats = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(stats.split_whitespace().nth(1).and_then(|time| time.parse().ok()).unwrap_or(0))
}

/// How long a frame took, and how much of that the thread was working rather than waiting for a core.
struct Timing {
    elapsed: Duration,
    working: Duration,
}

/// The median, the 99th percentile and the longest, in milliseconds.
fn spread(times: impl Iterator<Item = Duration>) -> [f64; 3] {
    let mut times: Vec<_> = times.collect();
    times.sort();
    [0.5, 0.99, 1.0]
        .map(|share| times[((times.len() - 1) as f64 * share).ceil() as usize].as_secs_f64() * 1000.0)
}

struct Window {
    ctx: egui::Context,
    editor: Editor,
    opened: Instant,
}

impl Window {
    /// With a brush three tiles wide, and whatever `key` puts on it.
    fn open(folder: &Path, map: PathBuf, key: Key) -> Window {
        let (ctx, folder) = (egui::Context::default(), folder.to_owned());
        let places = Places { config: folder.clone(), data: folder, program: map.clone(), assets: None };
        let mut window =
            Window { editor: Editor::new(&ctx, places, Art::built_in()), ctx, opened: Instant::now() };
        window.editor.start_with(&[map]);
        window.press(Key::CloseBracket, 2);
        window.press(key, 1);
        window
    }

    /// Prints a table, and says whether the frames kept the target.
    fn paint_at_three_zooms(&mut self) -> anyhow::Result<bool> {
        let mut holds = true;
        println!("points a tile   median ms   p99 ms   longest ms   p99 ms on a core");
        for zoom_steps in [0, 6, 4] {
            self.press(Key::Equals, zoom_steps);
            let (times, zoom) = (self.paint(), self.editor.camera().map_or(0.0, |camera| camera.zoom));
            let [median, p99, longest] = spread(times.iter().map(|time| time.elapsed));
            let [_, working, _] = spread(times.iter().map(|time| time.working));
            println!("{zoom:13.2} {median:11.2} {p99:8.2} {longest:12.2} {working:17.2}");
            holds &= p99 < TARGET_MILLISECONDS;
        }
        let strokes = self.editor.workbench().map_or(0, |bench| bench.document().history().applied());
        anyhow::ensure!(
            strokes as u32 >= 2 * FRAMES / FRAMES_PER_STROKE,
            "only {strokes} strokes were painted"
        );
        Ok(holds)
    }

    /// Draws a frame, and waits for the next to be due.
    fn frame(&mut self, events: Vec<Event>) -> Timing {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            events,
            screen_rect,
            time: Some(self.opened.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        let (waited, began) = (time_kept_waiting(), Instant::now());
        let mut output = self.ctx.run_ui(input, |ui| self.editor.show(ui));
        std::hint::black_box(
            self.ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.textures_delta.clear();
        let elapsed = began.elapsed();
        let working = elapsed.saturating_sub(time_kept_waiting() - waited);
        std::thread::sleep(FRAME.saturating_sub(elapsed));
        Timing { elapsed, working }
    }

    fn press(&mut self, key: Key, times: usize) {
        self.frame(vec![
            Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE
            };
            times
        ]);
        while self.editor.is_busy() {
            self.frame(Vec::new());
        }
    }

    fn paint(&mut self) -> Vec<Timing> {
        let frame = |number: u32| {
            let time = number as f32 / 60.0;
            let pos = pos2(900.0 + 400.0 * (time * 1.9).sin(), 560.0 + 380.0 * (time * 1.3).cos());
            let button = |pressed| Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            self.frame(vec![match number % FRAMES_PER_STROKE {
                0 => button(true),
                step if step == FRAMES_PER_STROKE - 1 => button(false),
                _ => Event::PointerMoved(pos),
            }])
        };
        (0..FRAMES).map(frame).collect()
    }
}

/// Only Linux tells.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn main() -> anyhow::Result<ExitCode> {
    let home = tempfile::tempdir()?;
    let (folder, path) = (home.path().to_owned(), home.path().join("huge.npy"));
    formats::save(&dungeon(SIDE)?, &path)?;
    let shown = r#"["rooms", "problems", "graph", "distance", "wake", "enemies", "difficulty", "grid"]"#;
    std::fs::write(folder.join("settings.ron"), format!("(version: 1, shown: {shown})"))?;
    println!("tiles on {SIDE} × {SIDE}");
    let mut holds = Window::open(&folder, path, Key::Num7).paint_at_three_zooms()?;
    if let Some(megabytes) = peak_megabytes() {
        println!("peak memory: {megabytes} MB");
        holds &= megabytes < TARGET_MEGABYTES;
    }
    let painted = painted_dungeon(&folder)?;
    println!("tiles on {SIDE} × {SIDE} with objects, art and the proof");
    holds &= Window::open(&folder, furnished_dungeon(&folder)?, Key::Num7).paint_at_three_zooms()?;
    println!("art on {PAINTED_SIDE} × {PAINTED_SIDE} with four layers");
    let mut window = Window::open(&folder, painted, Key::Num8);
    holds &= window.paint_at_three_zooms()?;
    let top = window.editor.workbench().and_then(|bench| bench.map().layers().last());
    anyhow::ensure!(
        top.is_some_and(|top| top.cells.tiles().any(|(_, tile)| tile.number() == 0)),
        "no art was painted"
    );
    println!(
        "target: p99 under {TARGET_MILLISECONDS} ms and memory under {TARGET_MEGABYTES} MB: {}",
        if holds { "met" } else { "missed" }
    );
    Ok(ExitCode::from(u8::from(!holds)))
}
