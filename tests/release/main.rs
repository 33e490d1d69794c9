//! Built against the release 6106a50. Each line of its input is `[settings, path, text]`, in which the path or the text
//! is empty. Each line of its output is that file's mazes, or `null` for an error.

mod maze;

use constmaze::__front::load::Loader;
use constmaze::__front::purpose::Purpose;
use constmaze::__front::settings::config::parse_value;
use constmaze::__front::settings::usage::Change;
use std::io::{BufWriter, Write};

fn main() {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lines() {
        let [settings, path, text]: [String; 3] = serde_json::from_str(&line.unwrap()).unwrap();
        let change = |(key, value): (&str, &str)| Change {
            key: key.to_owned(),
            value: parse_value(value).unwrap(),
            span: None,
        };
        let changes = settings.lines().filter_map(|line| line.split_once(" = "));
        let mut loader = Loader::new(Purpose::Run, changes.map(change).collect());
        let loaded = if path.is_empty() {
            loader.stream("maze", text.as_bytes())
        } else {
            loader.file(path.as_ref(), None)
        };
        let mazes: Option<Vec<maze::Maze>> = loaded
            .into_iter()
            .map(|loaded| {
                let level = loaded.level.ok()?;
                Some(
                    level
                        .with_spec(|spec| maze::maze(&spec.grid, spec.ends.start, spec.ends.goals)),
                )
            })
            .collect();
        writeln!(out, "{}", serde_json::to_string(&mazes).unwrap()).unwrap();
    }
}
