//! The defaults of classes in a `.tiled-project`. Tiled shows them, but a map does not hold them, and a game may never
//! see them. So they give no names, and an error where they would matter.

use super::traits::Traits;
use crate::read::files::disk::{extension, shown, tidy};
use crate::read::formats::editors::document::{Node, load};
use crate::read::formats::editors::names::spelling;
use crate::read::problem::Problem;
use crate::read::settings::Settings;
use crate::read::sheet::notes::ReadNotes;
use std::path::{Path, PathBuf};

/// How many folders above a map's own may hold its project.
const FOLDERS_ABOVE: usize = 3;

pub fn doubt_defaults(
    folder: &Path,
    settings: &Settings,
    notes: &mut ReadNotes,
) -> Result<(), Problem> {
    for path in projects(folder) {
        let Ok(project) = load(&path) else { continue };
        for class in Node(&project).list("propertyTypes") {
            let class_name = spelling(class.text("name"));
            if settings.declares(&class_name) || !notes.other_names.contains(&class_name) {
                continue;
            }
            let defaults = Traits::properties(Node(
                &serde_json::json!({ "properties": class.0["members"] }),
            ));
            for name in defaults.names().iter().map(|name| spelling(name)) {
                if let Some(key) = settings.keys_of(&name).first() {
                    let cause = format!(
                        "the class `{class_name}` has `{name}` by its default in {}, and defaults are not read",
                        shown(&path)
                    );
                    let help = format!(
                        "name `{class_name}` in `{}` too or, if it has no role, in `floor`",
                        key.name
                    );
                    return Err(Problem::new(cause, help));
                }
            }
        }
        notes.sources.push(path);
    }
    Ok(())
}

/// Those of the nearest folder that has any, within the package.
fn projects(folder: &Path) -> Vec<PathBuf> {
    let mut folder = folder.to_owned();
    for _ in 0..=FOLDERS_ABOVE {
        let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
        let mut found: Vec<PathBuf> = entries
            .map(|entry| tidy(&entry.path()))
            .filter(|path| extension(path) == "tiled-project")
            .collect();
        if !found.is_empty() || folder.join("Cargo.toml").exists() {
            found.sort_unstable();
            return found;
        }
        folder = tidy(&folder.join(".."));
    }
    Vec::new()
}
