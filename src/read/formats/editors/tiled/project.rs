//! Finds the `.tiled-project` that a map belongs to, and reads its classes.

use super::classes::{Class, Classes};
use crate::read::files::disk::{extension, tidy};
use crate::read::formats::editors::{Node, load, resolve, spelling};
use crate::read::{Input, Result, Settings, problem, shown};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How many folders deep in a package a project is looked for, if none lies above the map.
const FOLDERS_BELOW: usize = 2;

/// The classes for a map, and the files that hold them.
pub fn read(input: &Input<'_>) -> Result<(Classes, Vec<PathBuf>)> {
    let mut all: BTreeMap<String, Class> = BTreeMap::new();
    let mut files: Vec<PathBuf> = Vec::new();
    for path in projects(input) {
        files.push(path.clone());
        for (name, class) in classes(&path, input.settings, &mut files)? {
            if all.get(&name).is_some_and(|other| *other != class) {
                return Err(problem!(
                    "the class `{name}` differs between {} and {}, and the map may belong to either",
                    shown(&files[0]),
                    shown(&path),
                    help = "move the project that it does not belong to"
                ));
            }
            all.insert(name, class);
        }
    }
    Ok((Classes::new(all), files))
}

/// A project's own classes, and those of its object types file, which replace them.
fn classes(
    path: &Path,
    settings: &Settings,
    files: &mut Vec<PathBuf>,
) -> Result<BTreeMap<String, Class>> {
    let project: Value = load(path)?;
    let mut classes: BTreeMap<String, Class> = BTreeMap::new();
    let mut add = |class: Node<'_>, key: &str, uses: Option<Vec<String>>| {
        let members: Vec<Value> = class.list(key).map(|member| member.0.clone()).collect();
        if !class.text("name").is_empty() {
            classes.insert(spelling(class.text("name")), Class { members, uses });
        }
    };
    for class in Node(&project).list("propertyTypes") {
        if class.text("type") == "class" {
            let uses: Option<Vec<String>> = class.get("useAs").map(|_| class.texts("useAs"));
            add(class, "members", uses);
        }
    }
    let written: &str = Node(&project).text("objectTypesFile");
    if written.is_empty() {
        return Ok(classes);
    }
    let file: PathBuf = resolve(path.parent().unwrap_or(path), written);
    match load(&file) {
        Ok(types) => {
            // JSON has a bare list, and XML an element.
            let listed = types.as_array().into_iter().flatten().map(Node);
            for class in listed.chain(Node(&types).list("objecttypes")) {
                let uses: Vec<String> = vec!["object".into(), "tile".into()];
                add(class, "properties", Some(uses));
            }
            files.push(file);
        }
        Err(problem) => settings.doubt(
            &spelling(written),
            "the map needs none of its defaults",
            || problem.near(&format!("`objectTypesFile` in {}", shown(path))),
        )?,
    }
    Ok(classes)
}

/// Those of the nearest folder above that has any, or else those elsewhere in the package that list the map's folder.
fn projects(input: &Input<'_>) -> Vec<PathBuf> {
    let folder: &Path = input.folder;
    let real: PathBuf = folder.join(".").canonicalize().unwrap_or_default();
    let lists_map = |project: &PathBuf| {
        let listed: Vec<String> =
            load(project).map_or(Vec::new(), |root| Node(&root).texts("folders"));
        let place = |written: &String| project.with_file_name(written).canonicalize().ok();
        let mut folders = listed.iter().filter_map(place);
        folders.any(|own| real.starts_with(own))
    };
    let mut package: Option<PathBuf> = None;
    let mut above: PathBuf = tidy(folder);
    for _ in real.components() {
        let mut found: Vec<PathBuf> = projects_in(&above, 0, input);
        if found.len() > 1 && found.iter().any(lists_map) {
            found.retain(lists_map);
        }
        if !found.is_empty() {
            return found;
        }
        if package.is_none() && above.join("Cargo.toml").exists() {
            package = Some(above.clone());
        }
        above = resolve(&above, "..");
    }
    let mut found: Vec<PathBuf> =
        package.map_or(Vec::new(), |root| projects_in(&root, FOLDERS_BELOW, input));
    found.retain(lists_map);
    found
}

/// The projects in a folder and so many levels below it. Hidden files and cargo's output are left out.
fn projects_in(folder: &Path, below: usize, input: &Input<'_>) -> Vec<PathBuf> {
    let key: (PathBuf, usize) = (folder.to_owned(), below);
    if let Some(known) = input.projects
        && let Some(found) = known.borrow().get(&key)
    {
        return found.clone();
    }
    let mut found: Vec<PathBuf> = Vec::new();
    for entry in folder.join(".").read_dir().into_iter().flatten().flatten() {
        let path: PathBuf = folder.join(entry.file_name());
        let is_hidden: bool = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && extension(&path) == "tiled-project" {
            found.push(path);
        } else if below > 0 && !is_hidden && !path.ends_with("target") && path.is_dir() {
            found.extend(projects_in(&path, below - 1, input));
        }
    }
    found.sort_unstable();
    if let Some(known) = input.projects {
        known.borrow_mut().insert(key, found.clone());
    }
    found
}
