//! Where nothing is said, the size and every cell are those written, whatever one key does to a file.

use crate::support::{loader, mazes, none_of, seeded};
use crate::written::{self, Typo};

/// `None` for an error, and otherwise whether the file is read in silence. If so, it must be as it is written.
fn read(typo: &Typo, settings: &str, failures: &mut Vec<String>) -> Option<bool> {
    let text = typo.text();
    let (mazes, warned) = mazes(loader(settings).stream("maze", text.as_bytes())).ok()?;
    if !warned && !typo.holds(&mazes) {
        let grids = mazes
            .iter()
            .map(|maze| Vec::from_iter(maze.0.iter().map(|row| row.join("¦"))));
        failures.push(format!("{settings}{text}{:?}", Vec::from_iter(grids)));
    }
    Some(!warned)
}

#[test]
fn a_file_that_is_read_in_silence_has_the_grid_that_is_written() {
    let rng = &mut seeded(19);
    let (mut tried, mut silent) = (0, 0);
    let mut failures = Vec::new();
    for file in written::files(rng) {
        let clean = file.as_it_is();
        let whole_legend = file.settings.last().unwrap();
        let found = mazes(loader(whole_legend).stream("maze", clean.text().as_bytes()));
        if !found.as_ref().is_ok_and(|(mazes, _)| clean.holds(mazes)) {
            failures.push(format!("{whole_legend}{}{found:?}", clean.text()));
        }
        // A line with a symbol that has no role may be left out. So typos go only with settings that read the file.
        let mut legends = Vec::from_iter(&file.settings);
        legends.retain(|settings| {
            read(&clean, settings, &mut failures);
            mazes(loader(settings).stream("maze", clean.text().as_bytes()))
                .is_ok_and(|(mazes, _)| clean.holds(&mazes))
        });
        // A quarter of the typos keeps this quick.
        for typo in file.typos().iter().filter(|_| rng.u32(..4) == 0) {
            for settings in &legends {
                tried += 1;
                silent += usize::from(read(typo, settings, &mut failures) == Some(true));
            }
        }
    }
    println!("{silent} of {tried} were read in silence");
    none_of(&failures);
    assert!(silent > tried / 10);
}

/// Random files meet each of these only now and then.
#[test]
fn rare_typos_get_a_warning_or_an_error() {
    let costs = "floor = \".\"\ncosts = { \"2..5\" = 3 }";
    let blank = "wall = \"#\"\nfloor = \" \"";
    for (settings, text) in [
        (costs, "#XX\n5.3\n5.5\n.2.\n"),
        (costs, "!.XX.\n3.22\n4.22\n2..3\n"),
        ("", "STW\n...\n...\n..G\n"),
        ("", "; 1 1 0\n0 0 1 1\n1 0 0 1\n"),
        (
            "wall = [1, 4]",
            "  4 4 0\n0 0 4 0\n0 0 0 0\n4 1 0 4\n0 4 0 0\n",
        ),
        (
            "floor = \"path\"",
            ";,wall,rock\npath,path,path\ntree,path,path\n",
        ),
        ("wall = \"#\"", "S# \n#0#\n#  \n   \n  G\n"),
        ("wall = \"#\"", "S  #  #  #\n.; .  .  .\n#  #  #  G\n"),
        (blank, "S# \n# #\n ##\n # \n  9\n"),
        ("", "S %   \n%   %\n    G\n"),
        ("", "S### \n.   #\n #  G\n"),
        ("", "maze = [\n\".#.\",\n\"..#\",\n]...\",\n]\n"),
        (
            "several = true",
            "0 1 0 0\n0 0 1 0\n; 0 0 0\n\n0 1 0\n0 0 0\n",
        ),
        ("several = true", "S#.\n\n..#\n#.G\n\nS.\n.G\n"),
        (
            "several = true\nwall = \"X\"\ncosts = { 2 = 3, 3 = 3 }",
            "2 2\nS.\nX2\n323\nSX.\nX.X\n..G\n",
        ),
    ] {
        let settings = format!("{settings}\nstart-at = [0, 0]\ngoal-at = [0, 0]");
        let found = mazes(loader(&settings).stream("maze", text.as_bytes()));
        assert!(!matches!(found, Ok((_, false))), "{settings}\n{text}");
    }
}
