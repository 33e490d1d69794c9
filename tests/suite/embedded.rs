//! What rustc computes: routes and tables in a real build, and `maze!`.

use crate::common::consumer::Consumer;
use crate::common::shapes;
use crate::support::{POJ_ROUTE, seeded, succeeds};
use crate::world::{Place, World};
use crate::writers;
use constmaze::mazes::{arcade, dungeon, poj3984};
use constmaze::{Cell, MistakeKind};

const PRINT_EVERYTHING: &str = r#"
mod mazes;
use constmaze::Cell;
fn main() {
    let pair = |cell: Cell| (cell.row(), cell.col());
    for maze in mazes::ALL {
        println!("{} {:?}", maze.name(), maze.route().map(|route| (route.cost(), route.cells().map(pair).collect::<Vec<_>>())));
        let (Some(distance), Some(flow), Some(hop)) = (maze.distance(), maze.flow(), maze.next_hop()) else { continue };
        let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
        let cells = || (0..=rows).flat_map(|row| (0..=cols).map(move |col| Cell::new(row, col)));
        for from in cells() {
            let hops: Vec<_> = cells().map(|to| hop.next(from, to).map(pair)).collect();
            println!("{:?} {:?} {hops:?}", distance.get(from), flow.next(from).map(pair));
        }
    }
}"#;

#[test]
fn embedded_routes_and_tables_agree_with_dijkstra() {
    let consumer = Consumer::new("tables", "", "");
    let rng = &mut seeded(18);
    let mut settings = "solvable = \"any\"\n".to_owned();
    let mut expected = Vec::new();
    for number in 0..140 {
        let mut world = if number < 80 {
            World::any(5, rng)
        } else {
            World::level(5, rng)
        };
        // Larger costs take wider distances.
        let scale = [1, 100, 30_000][number % 3];
        (world.step_cost, world.diagonal_cost) =
            (world.step_cost * scale, world.diagonal_cost * scale);
        consumer.write(&format!("mazes/m{number}.txt"), writers::whole(&world));
        settings += &format!("[[maze]]\nfiles = \"m{number}.txt\"\n{}", world.settings());
        expected.push(format!(
            "m{number} {:?}",
            world.best().map(|best| (best.cost, best.cells))
        ));
        let stateful = world
            .symbols
            .concat()
            .iter()
            .any(|symbol| "kDo".contains(*symbol));
        if world.doors
            || world.turn_cost > 0
            || stateful
            || !world.through_goal
            || world.goals.is_empty()
        {
            continue;
        }
        settings += "tables = [\"distance\", \"flow\", \"next-hop\"]\n";
        let (rows, cols) = world.size();
        let cells = || (0..=rows).flat_map(|row| (0..=cols).map(move |col| (row, col)));
        let is_open = |at: Place| at.0 < rows && at.1 < cols && world.symbol(at) != '#';
        let best = |from: Place, goals: &[Place]| {
            let open = is_open(from) && is_open(goals[0]);
            open.then(|| {
                World {
                    goals: goals.to_vec(),
                    ..world.clone()
                }
                .best_from(from)
            })
            .flatten()
        };
        let next = |from: Place, goals: &[Place]| {
            best(from, goals).and_then(|best| best.cells.get(1).copied())
        };
        for from in cells() {
            let hops: Vec<_> = cells().map(|to| next(from, &[to])).collect();
            let distance = best(from, &world.goals).map(|best| best.cost);
            expected.push(format!(
                "{distance:?} {:?} {hops:?}",
                next(from, &world.goals)
            ));
        }
    }
    consumer.write("mazes/mazes.toml", settings);
    consumer.write("src/main.rs", PRINT_EVERYTHING);
    let printed = succeeds(consumer.command(env!("CARGO")).arg("run"));
    assert_eq!(printed.lines().count(), expected.len());
    printed
        .lines()
        .zip(&expected)
        .for_each(|(printed, expected)| assert_eq!(printed, expected));
}

#[test]
fn the_snakes_and_the_single_cell_are_solved_by_rustc() {
    let consumer = Consumer::new("snakes", "", "").listing();
    for (name, walls) in [
        ("a", shapes::open(1)),
        ("b", shapes::snake(5, 85)),
        ("c", shapes::snake(365, 365)),
    ] {
        consumer.write(&format!("mazes/{name}.txt"), shapes::packed(&walls));
    }
    assert_eq!(consumer.run(), "a Some(0)\nb Some(256)\nc Some(66976)\n");
}

#[test]
fn the_poj_sample_is_embedded_with_its_published_route() {
    let sized_by_steps: [Cell; poj3984::STEPS + 1] = poj3984::ROUTE
        .cells()
        .collect::<Vec<_>>()
        .try_into()
        .unwrap();
    assert_eq!(
        sized_by_steps.map(|cell| format!("{cell}\n")).concat(),
        POJ_ROUTE
    );
    const { assert!(poj3984::ROWS == 5 && poj3984::COLS == 5 && poj3984::COST == 8) };
    assert_eq!(
        constmaze::mazes::get("poj3984").map(|maze| maze.name()),
        Some("poj3984")
    );
    assert!(constmaze::mazes::get("poj398").is_none());
}

#[test]
fn following_the_flow_from_the_start_gives_the_route() {
    const FIRST: Option<Cell> = arcade::FLOW.next(arcade::MAZE.start());
    assert!(
        std::iter::successors(FIRST, |&cell| arcade::FLOW.next(cell))
            .eq(arcade::ROUTE.cells().skip(1))
    );
    assert_eq!(
        arcade::DISTANCE.get(arcade::MAZE.start()),
        Some(arcade::COST)
    );
    assert_eq!(
        arcade::NEXT_HOP.next(Cell::new(5, 1), Cell::new(5, 17)),
        Some(Cell::new(5, 0)),
        "through the tunnel"
    );
}

#[test]
fn a_route_through_a_locked_door_is_a_mistake() {
    let cells: Vec<Cell> = dungeon::ROUTE.cells().collect();
    assert_eq!(dungeon::MAZE.verify(&cells), Ok(()));
    let hasty: Vec<Cell> = (1..=5)
        .map(|row| Cell::new(row, 1))
        .chain((2..=8).map(|col| Cell::new(5, col)))
        .collect();
    let mistake = dungeon::MAZE.verify(&hasty).unwrap_err();
    assert_eq!(
        (mistake.index(), mistake.kind()),
        (11, MistakeKind::LockedDoor(Cell::new(5, 8)))
    );
    assert!(
        dungeon::GRID
            .positions("c")
            .eq([(1, 16), (7, 1), (9, 5), (9, 7)].map(|(row, col)| Cell::new(row, col)))
    );
}

const GRID: [[u8; 3]; 2] = [[0, 0, 0], [0, 1, 0]];
const LONGEST: usize = 2;

constmaze::maze!(mod named = GRID);
constmaze::maze!(mod moved = GRID, start_at = [-1, 0], goal-at = [-1, -1], search = "dfs", max-steps = LONGEST * 2);
constmaze::maze!(mod closed = [[0, 1, 0]], unique = true, solvable = false);
constmaze::maze!(mod either = [[0, 2]], items = [2], connected = true, solvable = "any",);

#[test]
fn maze_takes_consts_and_settings() {
    assert_eq!(
        (named::ROUTE.to_string(), moved::ROUTE.to_string()),
        ("RRD".to_owned(), "URRD".to_owned())
    );
    assert!(closed::MAZE.route().is_none());
    assert_eq!(either::MAZE.route().map(|route| route.steps()), Some(1));
}

const BORROWED: &[[u8; 3]; 1] = &[[0, 2, 3]];
const LINES: &[&str] = &["A█E", " c."];
const KEY: u8 = 2;
const DOOR: u16 = 3;

constmaze::maze!(mod borrowed = BORROWED, doors = { DOOR = KEY }, items = [KEY], never_stuck = true);
constmaze::maze!(mod lines = LINES, items = "c");
constmaze::maze!(mod digits = ["010", "000"], one_way = { "x" = ["up", "left"] });
constmaze::maze!(mod vault = ["aS.AG", "G###."], doors = { A = "a" }, items = ['a']);

#[test]
fn maze_takes_rows_as_strings() {
    assert_eq!(borrowed::STEPS, 2);
    assert_eq!(lines::ROUTE.to_string(), "DRRU");
    assert_eq!(lines::GRID.symbol(Cell::new(0, 1)), Some("█"));
    assert_eq!(digits::ROUTE.to_string(), "DRR");
    assert_eq!(
        (vault::ROUTE.to_string().as_str(), vault::MAZE.goals().len()),
        ("LD", 2)
    );
}

#[test]
fn drawn_mazes_compile_exactly_where_the_reference_finds_no_fault() {
    let rng = &mut seeded(19);
    let consumer = Consumer::new("drawn", "", "");
    let (mut fine, mut stuck, mut expected) = (String::new(), String::new(), String::new());
    let mut printing = String::new();
    for number in 0..90 {
        let mut world = World {
            doors: true,
            through_goal: rng.bool(),
            ..World::plain(5, false, rng)
        };
        "^v<>Xx"
            .chars()
            .for_each(|symbol| world.scatter(symbol, 8, rng));
        let Some(best) = world.best().filter(|best| !best.moves.is_empty()) else {
            continue;
        };
        let mut rows = world.symbols.clone();
        let (start, goal) = (world.start, world.goals[0]);
        let mut ends = format!(
            "start-at = {:?}, goal-at = {:?},",
            [start.0, start.1],
            [goal.0, goal.1]
        );
        if rng.bool() {
            (rows[start.0][start.1], rows[goal.0][goal.1], ends) = ('S', 'G', String::new());
        }
        let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
        let line = format!(
            "constmaze::maze!(pub mod m{number} = {rows:?}, {ends} never-stuck = true, through-goal = {}, doors = {{ X = \"x\" }}, \
             one-way = {{ \"^\" = \"up\", v = \"down\", \"<\" = \"left\", \">\" = \"right\" }});\n",
            world.through_goal
        );
        if world.losing().is_some() {
            stuck += &line;
        } else {
            fine += &line;
            printing += &format!("println!(\"{{}}\", m{number}::ROUTE);");
            expected += &(best.moves.concat() + "\n");
        }
    }
    consumer.write("src/main.rs", format!("{fine}fn main() {{ {printing} }}"));
    consumer.write("build.rs", "fn main() {}");
    assert_eq!(consumer.run(), expected);
    stuck += "constmaze::maze!(mod pit = [\"SG>\"], one-way = { \">\" = \"right\" }, never-stuck = true);\n";
    consumer.write("src/main.rs", format!("{stuck}fn main() {{}}"));
    let errors = consumer.errors("check");
    assert_eq!(
        errors.matches("the player can get stuck").count(),
        stuck.lines().count(),
        "{errors}"
    );
}
