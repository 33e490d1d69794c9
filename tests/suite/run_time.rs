//! The solver as a program on a device calls it.

use crate::support::{pair, read, seeded};
use crate::world::World;
use crate::writers;
use constmaze::{Cell, Diagonals, Direction, Error, GridMut, Movement};

constmaze::maze!(mod bend = [[0, 1], [0, 0]]);

const START: Cell = Cell::new(0, 0);
const GOAL: Cell = Cell::new(1, 1);

#[test]
fn a_short_buffer_and_bad_ends_are_error_values() {
    let needed = bend::GRID.buffer_len();
    let mut buffer = [0; 64];
    for len in 0..needed {
        let short = &mut buffer[..len];
        assert_eq!(
            bend::GRID.solve(START, &[GOAL], short).unwrap_err(),
            Error::BufferTooSmall { needed }
        );
        assert_eq!(
            bend::GRID.backtrack(START, &[GOAL], short).unwrap_err(),
            Error::BufferTooSmall { needed }
        );
        assert_eq!(
            bend::GRID.flood(&[GOAL], short).unwrap_err(),
            Error::BufferTooSmall { needed }
        );
    }
    let wall = Cell::new(0, 1);
    let outside = Cell::new(usize::MAX, 0);
    assert_eq!(
        bend::GRID.solve(wall, &[GOAL], &mut buffer).unwrap_err(),
        Error::OnWall(wall)
    );
    assert_eq!(
        bend::GRID
            .solve(START, &[GOAL, outside], &mut buffer)
            .unwrap_err(),
        Error::OutsideGrid(outside)
    );
    assert_eq!(
        bend::GRID.solve(START, &[], &mut buffer).unwrap_err(),
        Error::NoRoute
    );
}

#[test]
fn a_cost_that_overflows_is_an_error_in_every_search() {
    let mut buffer = [0; 128];
    let half = Movement::new().step_cost(u32::MAX / 2);
    let fits = bend::GRID.with_movement(half).unwrap();
    assert_eq!(
        fits.solve(START, &[GOAL], &mut buffer).unwrap().cost(),
        u32::MAX - 1
    );
    let over = [
        bend::GRID.with_movement(half.step_cost(1 << 31)),
        fits.with_costs(&[2; 4]),
        bend::GRID.with_movement(half.turn_cost(1)),
    ];
    for grid in over.map(Result::unwrap) {
        assert_eq!(
            grid.solve(START, &[GOAL], &mut buffer).unwrap_err(),
            Error::CostOverflow
        );
        assert_eq!(
            grid.solve(START, &[GOAL, GOAL], &mut buffer).unwrap_err(),
            Error::CostOverflow
        );
        assert_eq!(
            grid.backtrack(START, &[GOAL], &mut buffer).unwrap_err(),
            Error::CostOverflow
        );
    }
    assert_eq!(
        over[1].unwrap().flood(&[GOAL], &mut buffer).unwrap_err(),
        Error::CostOverflow
    );
}

#[test]
fn grids_that_cannot_be_made_are_error_values() {
    let mut cells = [0; 4];
    let diagonal = Movement::new().diagonals(Diagonals::Always);
    assert_eq!(
        GridMut::new(0, 2, Movement::new(), &mut cells).unwrap_err(),
        Error::BadSize
    );
    assert_eq!(
        GridMut::new(usize::MAX, 2, Movement::new(), &mut cells).unwrap_err(),
        Error::BadSize
    );
    assert_eq!(
        GridMut::new(3, 2, Movement::new(), &mut cells).unwrap_err(),
        Error::BufferTooSmall { needed: 6 }
    );
    assert!(matches!(
        GridMut::new(2, 2, diagonal.turn_cost(1), &mut cells),
        Err(Error::Unsupported(_))
    ));
    let mut map = GridMut::new(2, 2, diagonal, &mut cells).unwrap();
    assert!(matches!(
        map.set_side(START, Direction::Down, true),
        Err(Error::Unsupported(_))
    ));
}

#[test]
fn walls_that_a_program_sets_and_clears_give_the_reference_route() {
    let rng = &mut seeded(10);
    for round in 0..1500 {
        let world = World {
            wrap: round % 3 == 1,
            ..World::plain(7, round % 3 == 0, rng)
        };
        let (rows, cols) = world.size();
        let movement = Movement::new().wrap(world.wrap);
        let mut cells = vec![0xff; rows * cols];
        let mut buffer = vec![1; movement.buffer_len(rows, cols)];
        let mut map = GridMut::new(rows, cols, movement, &mut cells).unwrap();
        for noise in [true, false] {
            for (row, col) in world.places() {
                let cell = Cell::new(row, col);
                let Some(thin) = &world.thin else {
                    map.set_wall(
                        cell,
                        if noise {
                            rng.bool()
                        } else {
                            world.symbol((row, col)) == '#'
                        },
                    )
                    .unwrap();
                    continue;
                };
                for way in [1, 2] {
                    let wall = if noise {
                        rng.bool()
                    } else {
                        thin.contains(&((row, col), way))
                    };
                    map.set_side(cell, Direction::ALL[way], wall).unwrap();
                }
            }
        }
        let [start, goal] = [world.start, world.goals[0]].map(|(row, col)| Cell::new(row, col));
        let found = map
            .grid()
            .solve(start, &[goal], &mut buffer)
            .ok()
            .map(|route| route.cells().map(pair).collect());
        assert_eq!(found, world.best().map(|best| best.cells), "{world:?}");
    }
}

#[test]
fn a_flood_gives_every_cell_its_cost_and_its_first_move() {
    let rng = &mut seeded(11);
    for world in (0..600)
        .map(|_| World::any(6, rng))
        .filter(|world| !world.doors && world.turn_cost == 0)
    {
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![5; spec.grid.buffer_len()];
                let flood = spec.grid.flood(spec.ends.goals, &mut buffer).unwrap();
                for at in world.places() {
                    let cell = Cell::new(at.0, at.1);
                    let best = world.best_from(at).filter(|_| world.symbol(at) != '#');
                    assert_eq!(
                        flood.distance(cell),
                        best.as_ref().map(|best| best.cost as u32),
                        "{world:?}"
                    );
                    assert_eq!(
                        flood.next(cell).map(pair),
                        best.and_then(|best| best.cells.get(1).copied()),
                        "{world:?}"
                    );
                }
                assert_eq!(flood.distance(Cell::new(0, spec.grid.cols())), None);
            });
    }
}

#[test]
fn costs_given_at_run_time_give_the_reference_route() {
    let rng = &mut seeded(23);
    for _ in 0..1500 {
        let mut world = World::any(7, rng);
        let level = read(writers::whole(&world), &world.settings()).unwrap();
        world
            .symbols
            .iter_mut()
            .flatten()
            .filter(|symbol| **symbol == '~')
            .for_each(|symbol| *symbol = '.');
        world.scatter('~', 40, rng);
        let factors: Vec<u8> = world
            .places()
            .map(|at| {
                if world.symbol(at) == '~' {
                    3
                } else {
                    rng.u8(..2)
                }
            })
            .collect();
        level.with_spec(|spec| {
            let grid = spec.grid.with_costs(&factors).unwrap();
            let mut buffer = vec![7; grid.buffer_len()];
            let found = grid
                .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                .ok();
            let found = found.map(|route| (route.cells().map(pair).collect(), route.cost().into()));
            assert_eq!(
                found,
                world.best().map(|best| (best.cells, best.cost)),
                "{world:?}"
            );
        });
    }
}

#[test]
fn a_32x32_maze_needs_a_buffer_that_16_bits_can_address_and_a_small_stack() {
    const LEN: usize = Movement::new().buffer_len(32, 32);
    const { assert!(LEN * 4 <= i16::MAX as usize) };
    let search = || {
        let mut cells = vec![0; 1024];
        let mut buffer = vec![0; LEN];
        let map = GridMut::new(32, 32, Movement::new(), &mut cells).unwrap();
        map.grid()
            .solve(START, &[Cell::new(31, 31)], &mut buffer)
            .map(|route| route.steps())
    };
    assert_eq!(
        std::thread::Builder::new()
            .stack_size(16 << 10)
            .spawn(search)
            .unwrap()
            .join()
            .unwrap(),
        Ok(62)
    );
}
