//! A mapping as the text of a project file, for people to go on editing.

use std::collections::BTreeMap;
use std::fmt::Display;

use level::kit::text_edit::in_quotes;

use super::meaning::Meaning;
use super::rules::{LayerRule, Mapping, ObjectRule, TileKey};

/// A longer rule has each meaning of its tiles on lines of its own.
const WIDTH: usize = 100;
const KEYS_IN_LINE: usize = 16;

impl Mapping {
    /// What stands after `import:`.
    pub fn to_ron(&self) -> String {
        let mut lines = Vec::new();
        let mut list = |comment: &str, name: &str, rules: Vec<String>| {
            if !rules.is_empty() {
                lines.extend([format!("// {comment}"), format!("{name}: [")]);
                lines.extend(rules.iter().map(|rule| indented(&format!("{rule},"))));
                lines.push("],".to_owned());
            }
        };
        let layers = self.layers.iter().map(layer_rule).collect();
        list("A later layer covers an earlier one wherever it gives a tile.", "layers", layers);
        let objects = self.objects.iter().map(object_rule).collect();
        list("The first rule that fits an object decides what it is.", "objects", objects);
        let settings = [
            (self.walls_the_edge, r#"edge: "wall", // Nobody walks off the level."#),
            (self.clears_the_outside, r#"outside: "void", // Empty floor that is walled out is no room."#),
            (self.adds_a_spawn, r#"spawn: "auto", // With no spawn, start in the largest room."#),
            (self.adds_doors, r#"doors: "auto", // Narrow openings divide the rooms."#),
            (self.has_only_placed_enemies, r#"enemies: "placed", // Large rooms get none unasked."#),
        ];
        lines.extend(settings.into_iter().filter(|&(is_on, _)| is_on).map(|(_, line)| line.to_owned()));
        if !self.allow.is_empty() {
            let names = joined(self.allow.iter().map(|name| in_quotes(name)));
            lines.push(format!("allow: [{names}], // Rules that are off for these files."));
        }
        format!("(\n{}\n)", indented(&lines.join("\n")))
    }
}

fn indented(text: &str) -> String {
    format!("    {}", text.replace('\n', "\n    "))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

fn named(field: &str, text: Option<&str>) -> Option<String> {
    text.map(|text| format!("{field}: {}", in_quotes(text)))
}

fn layer_rule(rule: &LayerRule) -> String {
    let meaning = |field, it: &Meaning| named(field, (*it != Meaning::Nothing).then(|| it.name()));
    let parts = [
        named("layer", Some(&rule.layer)),
        named("tileset", rule.tileset.as_deref()),
        meaning("any", &rule.any),
        meaning("empty", &rule.empty),
    ];
    let start = joined(parts.into_iter().flatten());
    let mut keys_by_meaning: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (key, meaning) in &rule.tiles {
        keys_by_meaning.entry(meaning.name()).or_default().push(match key {
            TileKey::Number(number) => number.to_string(),
            TileKey::Class(class) => in_quotes(class),
        });
    }
    let entries = keys_by_meaning.iter().flat_map(|(meaning, keys)| {
        keys.chunks(KEYS_IN_LINE).map(move |keys| match keys {
            [key] => format!("{key}: {}", in_quotes(meaning)),
            _ => format!("[{}]: {}", keys.join(", "), in_quotes(meaning)),
        })
    });
    let entries: Vec<String> = entries.collect();
    match format!("({start}, tiles: {{{}}})", entries.join(", ")) {
        _ if entries.is_empty() => format!("({start})"),
        line if line.len() <= WIDTH => line,
        _ => format!("({start}, tiles: {{\n{},\n}})", indented(&entries.join(",\n"))),
    }
}

fn object_rule(rule: &ObjectRule) -> String {
    let names = |field: &str, names: &[String]| match names {
        [] => None,
        [name] => named(field, Some(name)),
        _ => Some(format!("{field}: [{}]", joined(names.iter().map(|name| in_quotes(name))))),
    };
    let tile = rule.tile.map(Meaning::Tile);
    let kind = rule.kind.as_deref().or(tile.is_none().then_some(Meaning::Nothing.name()));
    let parts = [
        named("object", rule.object.as_deref()),
        named("layer", rule.layer.as_deref()),
        table("when", rule.when.iter()),
        names("has", &rule.has),
        names("targeted_by", &rule.targeted_by),
        named("kind", kind),
        named("tile", tile.as_ref().map(Meaning::name)),
        table("from", rule.from.iter().map(|(ours, theirs)| (ours, in_quotes(theirs)))),
        table("set", rule.set.iter()),
    ];
    format!("({})", joined(parts.into_iter().flatten()))
}

fn table<'a>(field: &str, entries: impl Iterator<Item = (&'a String, impl Display)>) -> Option<String> {
    let entries = joined(entries.map(|(name, value)| format!("{}: {value}", in_quotes(name))));
    (!entries.is_empty()).then(|| format!("{field}: {{{entries}}}"))
}
