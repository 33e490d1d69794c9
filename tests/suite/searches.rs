//! Every search against an independent one.

use crate::common::shapes::{self, Walls};
use crate::support::{pair, read, seeded};
use crate::world::{Best, World};
use crate::writers;
use constmaze::__cli_support::Checked;
use constmaze::__private::{Method, search};
use constmaze::{Cell, Direction, Error, GridMut, Movement, Route};

/// The textbook search on a 5×5 grid with a bit for each wall. It gives the moves, last first, in `route`.
fn textbook(walls: u32, route: &mut Vec<Direction>) -> bool {
    let mut came = [None; 25];
    let mut queue = [0; 25];
    let mut head = 0;
    let mut tail = 1;
    while head < tail {
        let at: usize = queue[head];
        head += 1;
        for (way, inside, next) in [
            (Direction::Up, at >= 5, at.wrapping_sub(5)),
            (Direction::Down, at < 20, at + 5),
            (Direction::Right, at % 5 < 4, at + 1),
            (Direction::Left, !at.is_multiple_of(5), at.wrapping_sub(1)),
        ] {
            if inside && next != 0 && walls >> next & 1 == 0 && came[next].is_none() {
                (came[next], queue[tail], tail) = (Some((at, way)), next, tail + 1);
            }
        }
    }
    route.clear();
    route.extend(std::iter::successors(came[24], |&(at, _)| came[at]).map(|(_, way)| way));
    came[24].is_some()
}

#[test]
fn every_5x5_grid_with_open_corners_has_the_textbook_route() {
    let mut cells = [0; 25];
    let mut buffer = [0; Movement::new().buffer_len(5, 5)];
    let mut expected = Vec::new();
    let mut map = GridMut::new(5, 5, Movement::new(), &mut cells).unwrap();
    let mut walls = 0u32;
    let goals = [Cell::new(4, 4)];
    for count in 1..=1u32 << 23 {
        let solvable = textbook(walls, &mut expected);
        for method in [Method::Detours, Method::Flood] {
            buffer[..25].fill(0);
            match search(&map.grid(), Cell::new(0, 0), &goals, method, &mut buffer)
                .map(|answer| answer.route)
            {
                Ok(route) => assert!(
                    solvable && route.moves().eq(expected.iter().rev().copied()),
                    "{walls:025b}"
                ),
                Err(error) => assert!(!solvable && error == Error::NoRoute, "{walls:025b}"),
            }
        }
        // A Gray code changes one wall each time.
        let at = count.trailing_zeros() as usize + 1;
        walls ^= 1 << at;
        map.set_wall(Cell::new(at / 5, at % 5), walls >> at & 1 == 1)
            .unwrap();
    }
}

pub fn described(route: Route<'_>) -> (Vec<String>, Vec<(usize, usize)>, u64) {
    assert_eq!(
        (route.cells().len(), route.cells().last()),
        (route.steps() + 1, Some(route.goal()))
    );
    (
        route.moves().map(|way| way.to_string()).collect(),
        route.cells().map(pair).collect(),
        route.cost().into(),
    )
}

pub fn expected(best: &Best) -> (Vec<String>, Vec<(usize, usize)>, u64) {
    (
        best.moves.iter().map(|way| way.to_string()).collect(),
        best.cells.clone(),
        best.cost,
    )
}

/// Gives whether there was a route.
pub fn agrees_with_dijkstra(world: &World) -> bool {
    let best = world.best();
    read(writers::whole(world), &world.settings())
        .unwrap()
        .with_spec(|spec| {
            let mut dirty = vec![u32::MAX - 7; spec.grid.buffer_len()];
            let found = spec
                .grid
                .solve(spec.ends.start, spec.ends.goals, &mut dirty)
                .map(described);
            assert_eq!(
                found,
                best.as_ref().map(expected).ok_or(Error::NoRoute),
                "{world:?}"
            );
            let checked = Checked::new(spec, true).unwrap();
            let found = checked
                .route()
                .map(|route| (described(route), checked.unique));
            assert_eq!(
                found,
                best.as_ref()
                    .map(|best| (expected(best), Some(best.unique))),
                "{world:?}"
            );
        });
    best.is_some()
}

#[test]
fn plain_grids_of_any_shape_have_the_route_that_the_tie_rule_names() {
    let rng = &mut seeded(1);
    let solved = (0..3000)
        .filter(|round| agrees_with_dijkstra(&World::plain(14, round % 3 == 0, rng)))
        .count();
    assert!((1500..2900).contains(&solved), "{solved}");
}

#[test]
fn doors_diagonals_costs_turns_and_wrapping_agree_with_dijkstra() {
    let rng = &mut seeded(2);
    let solved = (0..8000)
        .filter(|_| agrees_with_dijkstra(&World::any(8, rng)))
        .count();
    assert!((4000..7800).contains(&solved), "{solved}");
}

#[test]
fn costs_of_any_size_on_larger_grids_agree_with_dijkstra() {
    let rng = &mut seeded(22);
    let mut scaled = |_: &u32| {
        let mut world = World::any(15, rng);
        for cost in [
            &mut world.step_cost,
            &mut world.diagonal_cost,
            &mut world.turn_cost,
        ] {
            *cost *= [1, 13, 70, 4099, 100_003][rng.usize(..5)];
        }
        agrees_with_dijkstra(&world)
    };
    assert!((0..600).filter(&mut scaled).count() > 300);
}

#[test]
fn a_grid_with_more_than_256_symbols_keeps_each_cost() {
    let row = |first: usize| {
        (first..first + 200)
            .map(|number| number.to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    let level = read(
        format!("{}\n{}", row(1000), row(2000)),
        "wall = [2000]\nother = \"floor\"\nlines = [1, 2]\ncosts = { 1150 = 9, 2199 = 4 }",
    );
    level.unwrap().with_spec(|spec| {
        assert_eq!(spec.grid.symbol(Cell::new(1, 198)), Some("2198"));
        let mut buffer = vec![0; spec.grid.buffer_len()];
        let route = spec
            .grid
            .solve(spec.ends.start, spec.ends.goals, &mut buffer)
            .unwrap();
        assert_eq!(
            (route.to_string(), route.cost()),
            (format!("RD{}", "R".repeat(198)), 203)
        );
    });
}

#[test]
fn the_search_by_detours_equals_the_plain_search_on_large_grids() {
    let rng = &mut seeded(3);
    for round in 0..600 {
        let walls = match round % 4 {
            0 => shapes::rooms(70, rng),
            1 => shapes::perfect(61, rng.usize(1..7), rng),
            _ => shapes::random(rng.usize(20..90), rng.usize(20..90), rng.u32(..42), rng),
        };
        read(shapes::packed(&walls), "").unwrap().with_spec(|spec| {
            let grid = spec.grid;
            let mut buffer = vec![0; spec.grid.buffer_len()];
            let steps = grid
                .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                .ok()
                .map(|route| route.steps());
            assert_eq!(steps, shapes::steps(&walls));
            for _ in 0..10 {
                let [start, goal] =
                    [(); 2].map(|()| Cell::new(rng.usize(..grid.rows()), rng.usize(..grid.cols())));
                let fast = grid.solve(start, &[goal], &mut buffer).map(described);
                assert_eq!(
                    fast,
                    search(&grid, start, &[goal], Method::Flood, &mut buffer)
                        .map(|answer| described(answer.route))
                );
            }
        });
    }
}

#[test]
fn backtracking_finds_the_same_route_and_counts_as_brute_force_does() {
    let rng = &mut seeded(4);
    let mut several = 0;
    for world in (0..5000).map(|round| {
        if round < 4000 {
            World::any(4, rng)
        } else {
            World::level(4, rng)
        }
    }) {
        let Some(routes) = world.simple_routes() else {
            continue;
        };
        let best = world.best();
        let settings = world.settings() + "search = \"dfs\"";
        read(writers::whole(&world), &settings)
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![9; spec.grid.buffer_len()];
                let found = spec
                    .grid
                    .backtrack(spec.ends.start, spec.ends.goals, &mut buffer);
                let found = found.map(|(route, count)| (described(route), count as usize));
                assert_eq!(
                    found,
                    best.as_ref()
                        .map(|best| (expected(best), routes.len()))
                        .ok_or(Error::NoRoute),
                    "{world:?}"
                );
                let unique = Checked::new(spec, true).unwrap().unique;
                assert_eq!(unique, best.as_ref().map(|best| best.unique), "{world:?}");
            });
        if let Some(best) = best.filter(|_| world.step_cost > 0) {
            assert_eq!(routes.iter().map(|(_, cost)| *cost).min(), Some(best.cost));
            assert_eq!(
                routes.iter().filter(|(_, cost)| *cost == best.cost).count() == 1,
                best.unique,
                "{world:?}"
            );
        }
        several += usize::from(routes.len() > 1);
    }
    assert!(several > 500, "{several}");
}

#[test]
fn the_open_5x5_grid_has_its_published_count_of_simple_routes() {
    // OEIS A007764.
    read(shapes::packed(&shapes::open(5)), "")
        .unwrap()
        .with_spec(|spec| {
            let mut buffer = vec![0; spec.grid.buffer_len()];
            assert_eq!(
                spec.grid
                    .backtrack(spec.ends.start, spec.ends.goals, &mut buffer)
                    .unwrap()
                    .1,
                8512
            );
        });
}

#[test]
fn routes_longer_than_8_and_16_bits_are_whole() {
    let cases: [(Walls, usize); 3] = [
        (shapes::open(1), 0),
        (shapes::snake(5, 85), 256),
        (shapes::snake(365, 365), 66_976),
    ];
    for (walls, steps) in cases {
        read(shapes::packed(&walls), "").unwrap().with_spec(|spec| {
            let mut buffer = vec![0; spec.grid.buffer_len()];
            let route = spec
                .grid
                .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                .unwrap();
            assert_eq!(described(route).0.len(), steps);
            assert!(route.cells().all(|cell| !walls[cell.row()][cell.col()]));
        });
    }
}
