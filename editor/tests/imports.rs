//! Imports run one way: no file of a crate names another that, at any remove, names it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// A module's path from its crate's root.
type Module = Vec<String>;

/// Every path that a file writes out, from its crate's root. Its own test modules are passed over.
struct NamedPaths {
    module: Module,
    found: Vec<Module>,
}

impl NamedPaths {
    fn add(&mut self, path: impl IntoIterator<Item = String>) {
        let mut whole = self.module.clone();
        for name in path {
            match name.as_str() {
                "crate" => whole.clear(),
                "super" => _ = whole.pop(),
                "self" => {}
                _ => whole.push(name),
            }
        }
        self.found.push(whole);
    }

    fn add_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(with(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(with(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(prefix.to_vec()),
            syn::UseTree::Group(group) => group.items.iter().for_each(|item| self.add_tree(prefix, item)),
        }
    }
}

impl Visit<'_> for NamedPaths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()));
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

/// The files that import themselves, directly or through others. A name that a file passes on with `pub use`
/// counts as that file's own.
fn files_in_circles(sources: &BTreeMap<Module, String>) -> Vec<String> {
    let file_of = |path: &Module| {
        (0..=path.len()).rev().find_map(|length| Some(sources.get_key_value(&path[..length])?.0))
    };
    let imports_of = |module: &Module| -> BTreeSet<&Module> {
        let mut paths = NamedPaths { module: module.clone(), found: Vec::new() };
        paths.visit_file(&syn::parse_file(&sources[module]).unwrap());
        paths.found.iter().filter_map(file_of).filter(|&other| other != module).collect()
    };
    let imports: BTreeMap<_, _> = sources.keys().map(|module| (module, imports_of(module))).collect();
    let leads_to = |start: &Module, goal: &Module| {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::from_iter(&imports[start]));
        while let Some(&module) = next.pop() {
            if seen.insert(module) {
                next.extend(&imports[module]);
            }
        }
        seen.contains(goal)
    };
    let edges = imports.iter().flat_map(|(&from, all)| all.iter().map(move |&to| (from, to)));
    let in_circles = edges.filter(|&(from, to)| leads_to(to, from));
    in_circles
        .map(|(from, to)| format!("crate::{} imports crate::{}", from.join("::"), to.join("::")))
        .collect()
}

fn sources_below(folder: &Path) -> BTreeMap<Module, String> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(|file| {
        let path = file.strip_prefix(folder).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        (
            names.filter(|name| name != "mod" && name != "lib").collect(),
            std::fs::read_to_string(file).unwrap(),
        )
    });
    sources.filter(|(module, _): &(Module, _)| !module.iter().any(|name| name == "tests")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = std::fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let members = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    let mut circles = Vec::new();
    for member in members.split('"').skip(1).step_by(2) {
        let sources = sources_below(&root.join(member).join("src"));
        assert!(!sources.is_empty(), "{member} has no sources");
        circles.extend(files_in_circles(&sources).into_iter().map(|import| format!("{member}: {import}")));
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_through_a_parent_is_found() {
    let circles = |child: &str| {
        let files = [("", "mod a;"), ("a", "mod b; pub use b::B; pub struct A;"), ("a b", child)];
        let module = |path: &str| path.split_whitespace().map(str::to_owned).collect();
        files_in_circles(&files.map(|(path, source)| (module(path), source.to_owned())).into()).len()
    };
    assert_eq!(circles("pub struct B(std::string::String);"), 0);
    assert_eq!(circles("pub struct B(super::A);"), 2);
    assert_eq!(circles("use crate::a::{self, A};"), 2);
}
