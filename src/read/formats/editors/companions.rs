//! The files that lie beside an editor's maps, and are no mazes.

use super::document::{Node, load, resolve};
use crate::read::files::disk::{extension, tidy};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The extensions under which the editors save their files.
const EXTENSIONS: [&str; 12] = [
    "tmx",
    "tmj",
    "tsx",
    "tsj",
    "tx",
    "tj",
    "xml",
    "json",
    "world",
    "ldtk",
    "ldtkl",
    "tiled-project",
];

/// The files and folders that serve a map or a project and are no mazes, given a file that may be an editor's.
pub fn companions(path: &Path) -> Vec<PathBuf> {
    let extension = extension(path);
    if extension == "tiled-session" {
        return vec![tidy(path)];
    }
    let Some(document) = EXTENSIONS
        .contains(&extension.as_str())
        .then(|| load(path).ok())
        .flatten()
    else {
        return Vec::new();
    };
    let root = Node(&document);
    let folder = path.parent().unwrap_or(path);
    let is_project = root.get("defs").is_some();
    let is_backup = [".backup.", ".crash."].iter().any(|mark| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .contains(mark)
    });
    let serves = matches!(root.text("type"), "tileset" | "template" | "world")
        || root.get("layerInstances").is_some()
        || root.get("tilecount").is_some()
        || extension == "tiled-project"
        || is_project && is_backup;
    let mut found = Vec::from_iter(serves.then(|| path.to_owned()));
    if is_project {
        // LDtk keeps level files, exports and backups in a folder that has the project's name.
        found.push(path.with_extension(""));
        found.extend(
            Some(root.text("backupRelPath"))
                .filter(|backups| backups.contains(char::is_alphanumeric))
                .map(|backups| folder.join(backups)),
        );
    }
    if serves || is_project || root.get("tilewidth").is_some() {
        pictures(&document, folder, &mut found);
    }
    for source in root
        .list("tilesets")
        .map(|tileset| tileset.text("source"))
        .filter(|source| !source.is_empty())
    {
        let file = resolve(folder, source);
        load(&file)
            .iter()
            .for_each(|tileset| pictures(tileset, file.parent().unwrap_or(folder), &mut found));
    }
    found.iter().map(|path| tidy(path)).collect()
}

fn pictures(value: &Value, folder: &Path, found: &mut Vec<PathBuf>) {
    match value {
        Value::Array(list) => list
            .iter()
            .take_while(|inner| inner.is_object())
            .for_each(|inner| pictures(inner, folder, found)),
        Value::Object(members) => {
            let named = ["image", "relPath", "bgRelPath"]
                .into_iter()
                .filter_map(|key| members.get(key)?.as_str());
            found.extend(
                named
                    .filter(|file| Path::new(file).extension().is_some())
                    .map(|file| resolve(folder, file)),
            );
            members
                .values()
                .for_each(|inner| pictures(inner, folder, found));
        }
        _ => {}
    }
}
