//! What a game and a mouse do at run time, against the reference.

use crate::formats::thin_square;
use crate::support::{pair, read, seeded};
use crate::world::World;
use crate::{common::shapes, writers};
use constmaze::{Cell, Direction, Error, Grid, GridMut, Movement, Role};
use std::collections::HashSet;

fn cell((row, col): (usize, usize)) -> Cell {
    Cell::new(row, col)
}

fn route(grid: &Grid<'_>, world: &World) -> Option<Vec<(usize, usize)>> {
    let goals: Vec<Cell> = world.goals.iter().copied().map(cell).collect();
    let mut buffer = vec![7; grid.buffer_len()];
    let found = grid.solve(cell(world.start), &goals, &mut buffer);
    found.ok().map(|route| route.cells().map(pair).collect())
}

fn levels(seed: u64, count: usize) -> impl Iterator<Item = World> {
    let mut rng = seeded(seed);
    let worlds = std::iter::repeat_with(move || World::level(6, &mut rng));
    worlds.filter(|world| !world.goals.is_empty()).take(count)
}

#[test]
fn with_keys_in_hand_their_doors_are_floor_and_the_others_walls() {
    let mut solved = 0;
    for world in levels(40, 2500).filter(|world| world.thin.is_none()) {
        let mut seen = World {
            through_goal: true,
            ..world.clone()
        };
        for symbol in seen.symbols.iter_mut().flatten() {
            *symbol = match *symbol {
                'Y' | 'Z' => '#',
                'X' | 'D' | 'x' | 'y' | 'z' | 'k' | 'o' => '.',
                other => other,
            };
        }
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut cells = [9; 64];
                let map =
                    GridMut::holding(spec.grid, &["k", "elsewhere", "x"], &mut cells).unwrap();
                let grid = map.grid();
                if seen
                    .goals
                    .iter()
                    .chain([&seen.start])
                    .all(|&end| seen.symbol(end) != '#')
                {
                    let best = seen.best().map(|best| best.cells);
                    assert_eq!(route(&grid, &world), best, "{world:?}");
                    solved += usize::from(best.is_some());
                    let has_portals = world.places().any(|at| "TP".contains(world.symbol(at)));
                    if world.turn_cost == 0 && !has_portals {
                        let mut buffer =
                            vec![0; grid.movement().buffer_len(grid.rows(), grid.cols())];
                        let flood = grid.flood(spec.ends.goals, &mut buffer).unwrap();
                        assert_eq!(
                            flood.distance(spec.ends.start),
                            seen.best().map(|best| best.cost as u32)
                        );
                    }
                }
            });
    }
    assert!(solved > 500, "{solved}");
}

#[test]
fn an_opened_door_is_floor_and_spends_no_key() {
    let rng = &mut seeded(41);
    let mut opened = 0;
    for world in levels(42, 3000) {
        let doors: Vec<_> = world
            .places()
            .filter(|&at| "XYZD".contains(world.symbol(at)))
            .collect();
        let Some(door) = rng.choice(doors.clone()) else {
            continue;
        };
        let mut after = world.clone();
        after.symbols[door.0][door.1] = '.';
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut cells = [0; 64];
                let mut map = GridMut::copy_of(spec.grid, &mut cells).unwrap();
                assert!(matches!(map.grid().role(cell(door)), Role::Door { .. }));
                map.open_door(cell(door)).unwrap();
                assert_eq!(map.grid().role(cell(door)), Role::Floor);
                assert_eq!(
                    route(&map.grid(), &world),
                    after.best().map(|best| best.cells),
                    "{door:?} {world:?}"
                );

                let mut map = GridMut::holding(spec.grid, &[], &mut cells).unwrap();
                doors
                    .iter()
                    .for_each(|&door| map.open_door(cell(door)).unwrap());
                for (at, way) in world
                    .places()
                    .flat_map(|at| Direction::ALL.map(|way| (cell(at), way)))
                {
                    assert_eq!(
                        map.grid().step(at, way),
                        spec.grid.step(at, way),
                        "{world:?}"
                    );
                }
            });
        opened += 1;
    }
    assert!(opened > 800, "{opened}");
}

#[test]
fn a_cell_tells_its_role() {
    let settings = "doors = { A = \"a\", D = \"k\" }\nspent = \"k\"\nitems = \"i\"\ncollect = \"c\"\nportals = { T = \"t\" }\none-way = { \">\" = \"right\" }";
    read("SaAkDic>T#tG", settings).unwrap().with_spec(|spec| {
        let roles: Vec<Role<'_>> = (0..13)
            .map(|col| spec.grid.role(Cell::new(0, col)))
            .collect();
        let [kept, spent] = ["a", "k"].map(|key| Role::Door { key });
        let portal = Role::Portal {
            to: Cell::new(0, 10),
        };
        use Role::{Floor, Item, Key, OneWay, Wall};
        assert_eq!(
            roles,
            [
                Floor, Key, kept, Key, spent, Item, Item, OneWay, portal, Wall, Floor, Floor, Wall
            ]
        );
    });
    let mut cells = [0; 1];
    let opened = GridMut::new(1, 1, Movement::new(), &mut cells)
        .unwrap()
        .open_door(Cell::new(0, 0));
    assert!(matches!(opened, Err(Error::Unsupported(_))));
}

#[test]
fn a_compact_flood_gives_every_cell_its_distance_and_its_first_move() {
    let rng = &mut seeded(43);
    for round in 0..400 {
        let mut world = match round % 100 {
            0 => thin_square(17, rng),
            1 => thin_square(16, rng),
            _ => World {
                wrap: round % 3 == 1,
                ..World::plain(7, round % 3 == 0, rng)
            },
        };
        world
            .goals
            .extend(rng.choice(world.open().collect::<Vec<_>>()));
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut buffer =
                    vec![3; Movement::new().compact_len(spec.grid.rows(), spec.grid.cols())];
                let flood = spec
                    .grid
                    .flood_compact(&spec.ends.goals.repeat(2), &mut buffer)
                    .unwrap();
                for at in world.places() {
                    let best = world.best_from(at).filter(|_| world.symbol(at) != '#');
                    assert_eq!(
                        flood.distance(cell(at)),
                        best.as_ref().map(|best| best.cost as u32),
                        "{world:?}"
                    );
                    assert_eq!(
                        flood.next(cell(at)).map(pair),
                        best.and_then(|best| best.cells.get(1).copied()),
                        "{world:?}"
                    );
                }
            });
    }
}

#[test]
fn a_compact_flood_counts_a_path_through_every_cell() {
    assert_eq!(Movement::new().compact_len(16, 16), 512);
    for len in [255, 256, 257, 65_536, 65_537] {
        let mut cells = vec![0; len];
        let mut buffer = vec![0; Movement::new().compact_len(1, len)];
        let mut map = GridMut::new(1, len, Movement::new(), &mut cells).unwrap();
        let goal = [Cell::new(0, 0)];
        let last = Cell::new(0, len - 1);
        let flood = map.grid().flood_compact(&goal, &mut buffer).unwrap();
        assert_eq!(
            (flood.distance(last), flood.direction(last)),
            (Some(len as u32 - 1), Some(Direction::Left))
        );
        map.set_side(last, Direction::Left, true).unwrap();
        assert_eq!(
            map.grid()
                .flood_compact(&goal, &mut buffer)
                .unwrap()
                .distance(last),
            None
        );
        assert_eq!(
            map.grid().flood_compact(&goal, &mut buffer[1..]).err(),
            Some(Error::BufferTooSmall {
                needed: buffer.len()
            })
        );
    }
    for settings in [
        "step-cost = 2",
        "turn-cost = 1",
        "diagonals = \"always\"",
        "collect = \"c\"",
        "one-way = { c = \"up\" }",
    ] {
        read("ScG", &format!("floor = \"c\"\n{settings}"))
            .unwrap()
            .with_spec(|spec| {
                assert!(
                    matches!(
                        spec.grid.flood_compact(spec.ends.goals, &mut [0; 6]),
                        Err(Error::Unsupported(_))
                    ),
                    "{settings}"
                );
            });
    }
}

#[test]
fn a_copied_route_is_equal_and_reads_from_either_end() {
    for world in levels(44, 600) {
        let Some(best) = world.best() else { continue };
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![0; spec.grid.buffer_len()];
                let mut kept = [u32::MAX; 64];
                let route = spec
                    .grid
                    .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                    .unwrap();
                let copy = route.copy_to(&mut kept[..route.copy_len()]).unwrap();
                assert_eq!(HashSet::from([route, copy]).len(), 1);
                buffer.fill(0);
                assert!(
                    copy.cells()
                        .rev()
                        .map(pair)
                        .eq(best.cells.iter().rev().copied()),
                    "{world:?}"
                );
                assert!(
                    copy.moves().rev().map(|way| way.to_string()).eq(best
                        .moves
                        .iter()
                        .rev()
                        .copied())
                );
            });
    }
}

#[test]
fn routes_differ_by_their_moves_and_debug_is_short() {
    constmaze::maze!(mod down = [[0, 1], [0, 0]]);
    constmaze::maze!(mod right = [[0, 0], [1, 0]]);
    assert_ne!(down::ROUTE, right::ROUTE);
    assert_eq!(
        down::ROUTE.copy_to(&mut []),
        Err(Error::BufferTooSmall { needed: 1 })
    );
    assert_eq!(
        format!("{:?}", down::ROUTE),
        "Route { start: (0, 0), goal: (1, 1), steps: 2, cost: 2, moves: DR }"
    );
    read(shapes::packed(&shapes::open(99)), "")
        .unwrap()
        .with_spec(|spec| {
            let mut buffer = vec![0; spec.grid.buffer_len()];
            let shown = format!(
                "{:?}",
                spec.grid
                    .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                    .unwrap()
            );
            assert!(shown.len() < 110 && shown.ends_with("DDD… }"), "{shown}");
        });
}

#[test]
fn debug_gives_the_size_of_a_grid_or_a_table_and_not_its_entries() {
    use constmaze::mazes::arcade::{DISTANCE, FLOW, GRID, MAZE, NEXT_HOP};
    let size = format!(" {{ rows: {}, cols: {}, .. }}", GRID.rows(), GRID.cols());
    assert_eq!(format!("{GRID:?}"), format!("Grid{size}"));
    assert_eq!(format!("{DISTANCE:?}"), format!("Distance{size}"));
    assert_eq!(format!("{FLOW:?}"), format!("Flow{size}"));
    assert_eq!(format!("{NEXT_HOP:?}"), format!("NextHop{size}"));
    assert_eq!(
        format!("{MAZE:?}"),
        format!(
            "Maze {{ name: \"arcade\", grid: Grid{size}, route: {:?}, .. }}",
            MAZE.route()
        )
    );

    let (mut cells, mut words, mut bytes) = ([0; 6], [0; 99], [0; 99]);
    let map = GridMut::new(2, 3, Movement::new(), &mut cells).unwrap();
    let goals = [Cell::new(0, 0)];
    let flood = map.grid().flood(&goals, &mut words).unwrap();
    let compact = map.grid().flood_compact(&goals, &mut bytes).unwrap();
    assert_eq!(
        format!("{map:?} {flood:?} {compact:?}"),
        "GridMut { rows: 2, cols: 3, .. } Flood { rows: 2, cols: 3, .. } CompactFlood { rows: 2, cols: 3, .. }"
    );
}

#[test]
fn a_turn_rotates_the_offset() {
    for way in Direction::ALL {
        let (down, right) = way.offset();
        assert_eq!(
            (way.turn_right().offset(), way.turn_left().offset()),
            ((right, -down), (-right, down))
        );
    }
}
