//! `constmaze show`: draws a maze in the terminal or as a picture.

use crate::draw::scene::Scene;
use crate::draw::{svg, terminal};
use crate::status::{BOLD, CommandError, CommandResult, Status};
use crate::{args, embedded, flags, mazes, print, solve};
use clap::ArgMatches;
use constmaze::__cli_support::{self as cli_support, Level, Spec, printable, shown, write_whole};
use constmaze::{Maze, Route};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The file to write, and whether to shade it.
type PictureFile<'a> = Option<(&'a Path, bool)>;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let output: Option<&PathBuf> = matches.get_one("output");
    let picture: PictureFile<'_> = output.map(|path| (path.as_path(), matches.get_flag("shade")));
    let is_svg = |path: &Path| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("svg"))
    };
    if let Some(path) = output.filter(|path| !is_svg(path)) {
        let cause: String = format!("`{}` does not end in .svg", shown(path));
        let help: &str = "pictures are SVG: name the file so, and convert it if need be";
        return Err(CommandError::usage(&cause, help));
    }
    let path = args::path(matches, "MAZE");
    if path != Path::new("-") && (!mazes::locate(path).0.exists() || path.is_dir()) {
        let maze = embedded::get(&path.to_string_lossy(), "file or embedded maze")?;
        if flags::any_given(matches) {
            return Err(CommandError::usage(
                "an embedded maze's settings were fixed when it was compiled",
                "to try others, give the maze's file",
            ));
        }
        return embedded(maze, picture, out);
    }
    if picture.is_some() {
        return file(&mazes::load_one(path, matches)?, picture, out);
    }
    mazes::each(mazes::load(path, matches)?, |_, level| {
        file(&level?, None, out)
    })
}

fn file(level: &Level, picture: PictureFile<'_>, out: &mut impl Write) -> CommandResult {
    level.with_spec(|spec| match &level.puzzle {
        Some(puzzle) => {
            let mut scene = Scene::new(spec.source.file.to_owned(), spec.grid, spec.ends, None);
            if let Some(Ok(contents)) = &level.contents {
                for (cell, initial) in &contents.initials {
                    scene.initials.insert(*cell, initial);
                }
            }
            draw(&scene, &print::unproved(&spec.grid, puzzle), picture, out)
        }
        None => walked(spec, picture, out),
    })
}

fn walked(spec: &Spec<'_>, picture: PictureFile<'_>, out: &mut impl Write) -> CommandResult {
    let checked = solve::judge(spec, false)?;
    let route: Option<Route<'_>> = checked.losing().or(checked.route());
    let mut scene = Scene::new(spec.source.file.to_owned(), spec.grid, spec.ends, route);
    scene.loses = checked.losing().is_some();
    if scene.route.is_none() && spec.has_aim() || checked.stranded {
        scene.survey()?;
    }
    let drawn = draw(&scene, &caption(&scene), picture, out);
    let _ = out.flush();
    solve::broken(&checked).and(drawn)
}

pub fn embedded(maze: &Maze, picture: PictureFile<'_>, out: &mut impl Write) -> CommandResult {
    let (name, ends) = (printable(maze.name()), cli_support::ends(maze));
    let mut scene = Scene::new(name, maze.grid(), ends, maze.route());
    if maze.route().is_none() && cli_support::has_aim(&scene.grid, &scene.ends) {
        scene.survey()?;
    }
    draw(&scene, &caption(&scene), picture, out)
}

fn caption(scene: &Scene<'_>) -> String {
    let size: String = print::size(&scene.grid);
    match scene.route {
        Some(route) if scene.loses => format!("{size}, stuck on {} after {route}", route.goal()),
        route => print::summary(&scene.grid, &scene.ends, route),
    }
}

fn draw(
    scene: &Scene<'_>,
    caption: &str,
    picture: PictureFile<'_>,
    out: &mut impl Write,
) -> CommandResult {
    match picture {
        Some((path, shade)) => {
            write_whole(path, &svg::draw(scene, caption, shade))?;
            writeln!(out, "wrote {}: {caption}", shown(path))?;
        }
        None => {
            terminal::draw(scene, out)?;
            writeln!(out, "{BOLD}{}{BOLD:#}: {caption}", scene.name)?;
        }
    }
    Ok(Status::Fine)
}
