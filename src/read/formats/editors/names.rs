//! The names that a map has, held against those that the settings declare.

use super::slips::{Misspellings, Slip};
use crate::read::{Problem, Result, Settings, canonical, closest, commas, counted, plain, quoted};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The name that every collision shape of a tile has.
pub const TILE_SHAPE: &str = "tile-shape";
/// The most names that a message lists.
const LISTED: usize = 60;
/// Words that names of each role often contain, by which that message knows a candidate.
const HINTS: [(&str, &str); 3] = [
    (
        "wall",
        "wall solid collision collider collide block obstacle tile-shape",
    ),
    ("start", "start spawn player hero"),
    ("goal", "goal exit finish stairs end"),
];

pub struct Names<'a> {
    settings: &'a Settings,
    misspellings: Misspellings<'a>,
    /// The place of each name, as the file spells it, in `found`.
    places: HashMap<String, usize>,
    found: Vec<FoundName<'a>>,
    /// For each kind of tile and each object, the places of its names, and how often it is laid.
    tallies: Vec<(Vec<usize>, usize)>,
    /// The map could have a wall: it has an empty layer of that name, say.
    allows_wall: bool,
    /// The walls that its tilesets or definitions have. They are no slip in the settings, even if none is laid.
    defined_walls: BTreeSet<String>,
}

struct FoundName<'a> {
    name: String,
    is_declared: bool,
    /// The declared names that it may be a slip for.
    resembles: Vec<&'a str>,
}

/// Counts how often some names are laid together.
#[derive(Clone, Copy, Default)]
pub struct Tally(usize);

impl<'a> Names<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            misspellings: Misspellings::new(settings.declared()),
            places: HashMap::new(),
            found: Vec::new(),
            tallies: Vec::new(),
            allows_wall: false,
            defined_walls: BTreeSet::new(),
        }
    }

    /// Notes a name that the map could have, though it may not be laid.
    pub fn allow(&mut self, name: &str) {
        self.allows_wall |= self.settings.names("wall", &spelling(name));
    }

    /// Notes the name of a kind of tile or entity, though it may not be laid.
    pub fn define(&mut self, name: &str) {
        let name: String = spelling(name);
        if self.settings.names("wall", &name) {
            self.defined_walls.insert(name);
        }
    }

    /// A number for each name, as the file spells it.
    pub fn place(&mut self, written: &str) -> usize {
        if let Some(&place) = self.places.get(written) {
            return place;
        }
        let name = spelling(written);
        let is_declared = self.settings.declares(&name);
        let mut resembles: Vec<&str> = self.misspellings.meant(&name).to_vec();
        resembles.retain(|_| !is_declared);
        self.found.push(FoundName {
            name,
            is_declared,
            resembles,
        });
        self.places.insert(written.to_owned(), self.found.len() - 1);
        self.found.len() - 1
    }

    pub fn spelling(&self, place: usize) -> &str {
        &self.found[place].name
    }

    pub fn tally(&mut self) -> Tally {
        self.tallies.push((Vec::new(), 0));
        Tally(self.tallies.len() - 1)
    }

    pub fn count(&mut self, Tally(tally): Tally, times: usize) {
        self.tallies[tally].1 += times;
    }

    /// Enters the names of one figure in a tally, and gives those that are declared, in order, and the slips among the
    /// others.
    pub fn add(&mut self, Tally(tally): Tally, written: &[String]) -> (Vec<String>, Vec<Slip>) {
        let written = written.iter().filter(|name| !name.is_empty());
        let places: Vec<usize> = written.map(|name| self.place(name)).collect();
        let found = places.iter().map(|&place| &self.found[place]);
        let declared = found.clone().filter(|found| found.is_declared);
        let declared: BTreeSet<&str> = declared.map(|found| found.name.as_str()).collect();
        let mut slips: Vec<Slip> = Vec::new();
        for found in found {
            let resembled = found.resembles.iter();
            for &meant in resembled.filter(|own| !declared.contains(*own)) {
                let (name, meant, runs) = (found.name.clone(), meant.to_owned(), Vec::new());
                slips.push(Slip { name, meant, runs });
            }
        }
        let known = &mut self.tallies[tally].0;
        known.extend(&places);
        known.sort_unstable();
        known.dedup();
        (declared.into_iter().map(str::to_owned).collect(), slips)
    }

    /// All the names that are laid and the walls that are defined, unless none of them can be a wall.
    pub fn finish(&self) -> Result<Vec<String>> {
        let mut found: BTreeMap<&str, usize> = BTreeMap::new();
        for (places, count) in &self.tallies {
            for &place in places {
                *found.entry(&self.found[place].name).or_default() += count;
            }
        }
        let (key, list) = match (&self.settings.wall, &self.settings.floor) {
            (Some(walls), _) => ("wall", walls),
            (None, Some(floors)) => ("floor", floors),
            (None, None) => {
                let cause: &str = "nothing says which of this map's names are walls";
                return Err(self.ask(cause.to_owned(), &found));
            }
        };
        if list.is_empty()
            || self.allows_wall
            || !self.defined_walls.is_empty()
            || list.iter().any(|name| found.contains_key(name.as_str()))
        {
            let laid = found.into_keys().map(str::to_owned);
            return Ok(laid.chain(self.defined_walls.iter().cloned()).collect());
        }
        let first: &str = &list[0];
        let cause: String = format!("`{key}` names `{first}`, which nothing in this map is called");
        if list
            .iter()
            .any(|name| found.contains_key(&*format!("gid:{name}")))
        {
            let help: &str = "a tile's number in the layer is written with `gid:` before it";
            return Err(Problem::new(cause, format!("{help}, as in `gid:{first}`")));
        }
        Err(match closest(&list[0], found.keys().copied()) {
            Some(name) => {
                Problem::new(cause, format!("did you mean `{name}`? Then")).set(key, quoted(name))
            }
            None => self.ask(cause, &found),
        })
    }

    /// Lists the names, and the lines to add. A line is left blank unless it has only one candidate.
    fn ask(&self, cause: String, found: &BTreeMap<&str, usize>) -> Problem {
        let mut names: Vec<(&str, usize)> =
            found.iter().map(|(&name, &count)| (name, count)).collect();
        // The many numbers of tiles come after the values of properties.
        let is_numbered = |name: &str| {
            name.rsplit_once(':')
                .map(|(_, last)| last.parse::<u32>().is_ok())
        };
        names.sort_by_key(|&(name, _)| (is_numbered(name), name.len() > LISTED));
        let with_count = |(name, count): &(&str, usize)| format!("`{name:.LISTED$}` ({count})");
        let shown: String = commas(names.iter().take(LISTED).map(with_count));
        let list: String = match names.len() {
            0 => "none".to_owned(),
            1..=LISTED => shown,
            all => format!("{shown}, and {}", counted(all - LISTED, "other")),
        };
        let settings = self.settings;
        let has_ends = settings.own_rules().is_none();
        let mut problem = Problem::new(cause, format!("its names are {list}")).or(if has_ends {
            "pick the names of all the walls, and of the ends. With those"
        } else {
            "pick the names of all the walls. With those"
        });
        let wanted = [
            true,
            has_ends && settings.start.is_none() && settings.start_at.is_none(),
            has_ends && settings.goal.is_none() && settings.goal_at.is_none(),
        ];
        for ((key, hints), _) in HINTS.iter().zip(wanted).filter(|(_, wanted)| *wanted) {
            let value: String = quoted(only_candidate(found, hints).unwrap_or("NAME"));
            problem = problem.set(key, value);
        }
        problem
    }
}

/// The one name that contains a hint, if it says nothing else: `PlayerStart` may be the start, but not `CameraStart`.
fn only_candidate<'n>(found: &BTreeMap<&'n str, usize>, hints: &str) -> Option<&'n str> {
    let hints = hints.split(' ');
    let is_candidate = |name: &&str| {
        let is_echo: bool = name.rsplit_once(':').is_some_and(|(_, value)| {
            matches!(value, "true" | "false") || value.parse::<u32>().is_ok()
        });
        !is_echo && hints.clone().any(|hint| name.to_lowercase().contains(hint))
    };
    let mut candidates = found.keys().copied().filter(is_candidate);
    let only: &str = candidates.next().filter(|_| candidates.next().is_none())?;
    let rest: String = hints.fold(only.to_lowercase(), |rest, hint| rest.replace(hint, ""));
    matches!(rest.trim_matches([' ', '_', '-']), "" | "s").then_some(only)
}

/// A name as the settings hold it.
pub fn spelling(name: &str) -> String {
    canonical(&plain(name.to_owned())).into_owned()
}
