//! A maze with one typo gives the grid as written, or an error.

use crate::support::{loader, mazes, none_of, seeded};
use crate::written::{self, Typo};

/// Whether the file is read. If so, it must be as it is written.
fn read(typo: &Typo, settings: &str, failures: &mut Vec<String>) -> bool {
    let text = typo.text();
    let Ok(mazes) = mazes(loader(settings).stream("maze", text.as_bytes())) else {
        return false;
    };
    if !typo.holds(&mazes) {
        let grids = mazes
            .iter()
            .map(|maze| Vec::from_iter(maze.0.iter().map(|row| row.join("¦"))));
        failures.push(format!("{settings}{text}{:?}", Vec::from_iter(grids)));
    }
    true
}

#[test]
fn a_maze_with_one_typo_gives_the_grid_as_written_or_an_error() {
    let rng = &mut seeded(19);
    let (mut tried, mut kept) = (0, 0);
    let mut failures = Vec::new();
    for file in written::files(rng) {
        let clean = file.as_it_is();
        let whole_legend = file.settings.last().unwrap();
        let found = mazes(loader(whole_legend).stream("maze", clean.text().as_bytes()));
        if !found.as_ref().is_ok_and(|mazes| clean.holds(mazes)) {
            failures.push(format!("{whole_legend}{}{found:?}", clean.text()));
        }
        // A line with a symbol that has no role may be left out. So typos go only with settings that read the file.
        let mut legends = Vec::from_iter(&file.settings);
        legends.retain(|settings| read(&clean, settings, &mut failures));
        // A quarter of the typos keeps this quick.
        for typo in file.typos().iter().filter(|_| rng.u32(..4) == 0) {
            for settings in &legends {
                tried += 1;
                kept += usize::from(read(typo, settings, &mut failures));
            }
        }
    }
    println!("{kept} of {tried} were read");
    none_of(&failures);
    assert!(kept > tried / 10);
}

/// Random files meet each of these only now and then.
#[test]
fn rare_typos_are_errors() {
    let costs = "floor = \".\"\ncosts = { \"2..5\" = 3 }";
    let blank = "wall = \"#\"\nfloor = \" \"";
    for (settings, text) in [
        (costs, "#XX\n5.3\n5.5\n.2.\n"),
        (costs, "!.XX.\n3.22\n4.22\n2..3\n"),
        (costs, "0 1   2\n0 0 1 5\n1 0 5 0\n"),
        ("floor = \"-\"", ";- @ @ -\n- - - -\n- - - -\n"),
        (
            "wall = [\"wall\", \"rock\"]",
            "S,wall,path\npath,path,path\nrockOwall,G\n",
        ),
        (blank, "S# #\n#  #\n#   \n   ;\n"),
        ("floor = \".\"", ";.TR.T\n.....\n.....\n"),
        (
            "other = \"floor\"\nwall = [17, 4]",
            "3 4\n- 1,17,-1,4\n17,-1,-1,-1\n4,17,17,-1\n",
        ),
        ("several = true", "S# #\n#  #\n  #\n \n # #\n## G\n"),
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
        assert!(found.is_err(), "{settings}\n{text}");
    }
}
