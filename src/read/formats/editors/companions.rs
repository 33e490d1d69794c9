//! The files that lie beside an editor's maps, and are no mazes.

use super::document::{Node, load, resolve};
use crate::read::files::disk::{extension, file_name, tidy};
use crate::read::files::folder;
use crate::read::{Purpose, decode, read_file};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The extensions under which the editors save their files.
const EXTENSIONS: &str = "tmx tmj tsx tsj tx tj xml json world ldtk ldtkl tiled-project";

/// The folders that LDtk fills with backups and exports, inside the one that has the project's name.
const LDTK_FOLDERS: [&str; 4] = ["backups", "png", "simplified", "tiled"];
/// Files that are never mazes, whatever they hold.
const NEVER_MAZES: [&str; 2] = ["tiled-session", "ldtkl"];

/// The files and folders that serve a map or a project and are no mazes, given a file that may be an editor's.
pub fn companions(path: &Path) -> Vec<PathBuf> {
    let extension = extension(path);
    let mut found = Vec::new();
    if NEVER_MAZES.contains(&extension.as_str()) {
        found.push(path.to_owned());
    }
    if path.ends_with("rules.txt") {
        rule_lists(path, &mut found);
    }
    if EXTENSIONS.split(' ').any(|known| known == extension)
        && let Ok(document) = load(path)
    {
        of_document(Node(&document), path, &mut found);
    }
    found.iter().map(|path| tidy(path)).collect()
}

fn of_document(root: Node<'_>, path: &Path, found: &mut Vec<PathBuf>) {
    let folder = path.parent().unwrap_or(path);
    let name: String = file_name(path);
    let is_project = root.get("defs").is_some();
    let is_backup = is_project && (name.contains(".backup.") || name.contains(".crash."));
    let serves = is_backup || extension(path) == "tiled-project" || is_auxiliary(root);
    if serves {
        found.push(path.to_owned());
    }
    if is_project {
        found.extend(LDTK_FOLDERS.map(|inner| path.with_extension("").join(inner)));
        backups(root.text("backupRelPath"), path, found);
    }
    if serves || is_project || root.get("tilewidth").is_some() {
        pictures(root.0, folder, found);
    }
    for source in root.list("tilesets").map(|tileset| tileset.text("source")) {
        let file = resolve(folder, source);
        if let Ok(tileset) = load(&file) {
            pictures(&tileset, file.parent().unwrap_or(folder), found);
        }
    }
}

/// Whether a document is a tileset, a template, a world, a level's own file, a list of types or a map of rules.
fn is_auxiliary(root: Node<'_>) -> bool {
    let is_type = |entry: &Value| {
        let has = |key: &str| entry.get(key).is_some();
        has("name") && (has("members") || has("values") || has("properties"))
    };
    let has = |list: &str, key: &str| root.list(list).any(|own| own.get(key).is_some());
    ["tileset", "template", "world", "objecttypes"].contains(&root.text("type"))
        || root
            .get("layerInstances")
            .or(root.get("tilecount"))
            .is_some()
        || matches!(root.0, Value::Array(list) if !list.is_empty() && list.iter().all(is_type))
        || has("maps", "fileName")
        || has("patterns", "regexp")
        || is_rule_map(root)
}

/// Whether the tile layers are all automapping's, such as `input_Ground`, `output_Walls`, `regions` and `// notes`.
fn is_rule_map(root: Node<'_>) -> bool {
    let mut layers: Vec<Node<'_>> = root.list("layers").collect();
    let mut names = Vec::new();
    while let Some(layer) = layers.pop() {
        layers.extend(layer.list("layers"));
        let name = layer.text("name").to_lowercase();
        if layer.text("type") == "tilelayer" || name.starts_with("output") {
            names.push(name);
        }
    }
    let has = |kind: &str| {
        names
            .iter()
            .any(|own| own.starts_with(kind) && own.contains('_'))
    };
    let kinds: [&str; 5] = ["input", "output", "region", "rule", "//"];
    let is_known = |name: &String| kinds.iter().any(|kind| name.starts_with(kind));
    has("input") && has("output") && names.iter().all(is_known)
}

/// In a folder of the user's choice, LDtk makes one for each backup, and copies the project there under its own name.
fn backups(written: &str, project: &Path, found: &mut Vec<PathBuf>) {
    let place = resolve(project.parent().unwrap_or(project), written);
    if !written.is_empty() {
        let is_copy = |file: &PathBuf| {
            file.file_name() == project.file_name()
                && file.ancestors().nth(2) == Some(&place)
                && tidy(file) != tidy(project)
        };
        found.extend(folder::mazes(&place).into_iter().flatten().filter(is_copy));
    }
}

/// Automapping's list of rule maps, and the further lists that it names. A maze may be called `rules.txt` too.
fn rule_lists(path: &Path, found: &mut Vec<PathBuf>) {
    if !path.is_file() || found.iter().any(|seen| seen == path) {
        return;
    }
    let text = decode(&read_file(path, Purpose::Embed).unwrap_or_default());
    let is_remark = |line: &str| {
        line.is_empty()
            || line.starts_with('#')
            || line.starts_with("//")
            || line.starts_with('[') && line.ends_with(']')
    };
    let listed = || text.lines().map(str::trim).filter(|line| !is_remark(line));
    let is_path = |line: &str| ["tmx", "tmj", "json", "txt"].contains(&&*extension(line.as_ref()));
    if listed().next().is_some() && listed().all(is_path) {
        found.push(path.to_owned());
        for list in listed().filter(|line| line.ends_with(".txt")) {
            rule_lists(&resolve(path.parent().unwrap_or(path), list), found);
        }
    }
}

fn pictures(value: &Value, folder: &Path, found: &mut Vec<PathBuf>) {
    match value {
        Value::Array(list) => {
            for inner in list.iter().take_while(|inner| inner.is_object()) {
                pictures(inner, folder, found);
            }
        }
        Value::Object(members) => {
            for file in ["image", "relPath", "bgRelPath"].map(|key| Node(value).text(key)) {
                if Path::new(file).extension().is_some() {
                    found.push(resolve(folder, file));
                }
            }
            for inner in members.values() {
                pictures(inner, folder, found);
            }
        }
        _ => {}
    }
}
