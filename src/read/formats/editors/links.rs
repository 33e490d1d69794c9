//! Follows the fields by which doors are linked to levers, and portals to their targets.

use super::figure::Link;
use super::names::spelling;
use super::placements::{Placed, Placements};
use super::slips::Misspellings;
use super::surface::{Paint, Surface};
use crate::read::sheet::{Lever, Piece};
use crate::read::{Problem, Result, Settings, closest, problem};
use std::collections::{BTreeSet, HashMap, HashSet};

/// The far end of a link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum LinkEnd {
    /// An index into the objects.
    Object(usize),
    Cell(usize),
}

#[derive(Default)]
struct Links<'a> {
    all: &'a [Placed],
    by_id: HashMap<&'a str, usize>,
    /// For a field and an end, the objects whose field names that end.
    incoming: HashMap<String, HashMap<LinkEnd, Vec<usize>>>,
    ids_in_doubt: HashSet<&'a str>,
    /// Each field that holds links and may be mistyped, after the declared field that it resembles.
    slips: BTreeSet<(&'a str, String)>,
}

impl Placements {
    /// Follows the links. Gives the doors, keys and portals that need more than their cells' names, and paints each
    /// lever's name on its cell.
    pub fn link(&mut self, settings: &Settings, cells: &mut Surface) -> Result<Vec<Piece>> {
        let links = Links::new(&self.all, settings);
        let mut pieces = Vec::new();
        let mut linked = Vec::new();
        for (place, placed) in self.all.iter().enumerate() {
            let names = &placed.body.names;
            if !placed.body.roles.stands && placed.cells.is_empty() {
                continue;
            }
            let mut piece = Piece {
                names: names.clone(),
                home: placed.home,
                cells: placed.cells.clone(),
                levers: Vec::new(),
                target: None,
            };
            let mut cell_of = |end: LinkEnd| {
                if let LinkEnd::Object(other) = end {
                    linked.push(other);
                }
                links.cell(end, placed)
            };
            let is_own = |(name, _): &&(String, String)| names.contains(name);
            for (door, field) in settings.linked_doors.iter().filter(is_own) {
                let levers: Vec<LinkEnd> = links.levers(place, field)?;
                links.refuse_slips(place, field, &levers, settings)?;
                for end in levers {
                    let name = match end {
                        LinkEnd::Object(lever) => spelling(&self.all[lever].object.symbol),
                        LinkEnd::Cell(_) => field.clone(),
                    };
                    let at: usize = cell_of(end)?;
                    piece.levers.push(Lever { name, at });
                }
                if piece.levers.is_empty() && !settings.is_locked(names) {
                    settings.doubt(door, "it is meant to stay shut", || {
                        links.unlinked(&format!("the door `{door}`"), field, placed)
                    })?;
                }
            }
            for (portal, field) in settings.linked_portals.iter().filter(is_own) {
                let ends: Vec<LinkEnd> = links.outgoing(placed, field)?;
                links.refuse_slips(place, field, &ends, settings)?;
                match ends[..] {
                    [] if links.is_target(place, field) => {}
                    [] => settings.doubt(portal, "it is meant to be plain floor", || {
                        links.unlinked(&format!("the portal `{portal}`"), field, placed)
                    })?,
                    [end] if end != LinkEnd::Object(place) && piece.target.is_none() => {
                        piece.target = Some(cell_of(end)?)
                    }
                    _ => {
                        return Err(problem!(
                            "the portal `{portal}` leads to itself, or to more than one place",
                            help = "link its field `{field}` to one other object"
                        )
                        .near(&placed.object.label));
                    }
                }
            }
            for Lever { name, at } in &piece.levers {
                // A lever's name becomes its cell's symbol, unless it would bring a role with it.
                let brush = cells.brush(Paint {
                    names: Vec::from_iter((!settings.declares(name)).then(|| name.clone())),
                    ..Paint::default()
                });
                cells.paint(*at..at + 1, brush)?;
            }
            pieces.push(piece);
        }
        self.linked = linked;
        Ok(pieces)
    }
}

impl<'a> Links<'a> {
    fn new(all: &'a [Placed], settings: &'a Settings) -> Self {
        let mut links = Self {
            all,
            ..Self::default()
        };
        let linked = settings.linked_doors.iter().chain(&settings.linked_portals);
        let fields: HashSet<&str> = linked.map(|(_, field)| field.as_str()).collect();
        if fields.is_empty() {
            return links;
        }
        for (place, placed) in all.iter().enumerate() {
            if let Some(id) = &placed.object.id
                && links.by_id.insert(id, place).is_some()
            {
                links.ids_in_doubt.insert(id);
            }
        }
        let misspellings = Misspellings::new(fields.iter().copied());
        for (place, placed) in all.iter().enumerate() {
            for (written, targets) in &placed.object.fields {
                let Some(targets @ [_, ..]) = targets.as_deref() else {
                    continue;
                };
                let field: String = spelling(written);
                if !fields.contains(field.as_str()) {
                    let meant: &[&str] = misspellings.meant(&field);
                    if meant.is_empty() {
                        continue;
                    }
                    let slips = meant.iter().map(|&meant| (meant, field.clone()));
                    links.slips.extend(slips);
                }
                let ends: Vec<LinkEnd> = targets.iter().filter_map(|own| links.end(own)).collect();
                let naming = links.incoming.entry(field).or_default();
                for end in ends {
                    naming.entry(end).or_default().push(place);
                }
            }
        }
        links
    }

    /// `None` if it is not in this maze.
    fn end(&self, target: &Link) -> Option<LinkEnd> {
        match target {
            Link::Object(id) => self.by_id.get(id.as_str()).copied().map(LinkEnd::Object),
            Link::Point(cell) => cell.map(LinkEnd::Cell),
            Link::Elsewhere | Link::FromElsewhere => None,
        }
    }

    /// Refuses a field that resembles the declared one, if it links a door or a portal to anything but its known `ends`.
    fn refuse_slips(
        &self,
        place: usize,
        field: &str,
        ends: &[LinkEnd],
        settings: &Settings,
    ) -> Result<()> {
        let placed: &Placed = &self.all[place];
        let is_new = |end: Option<LinkEnd>| end.is_none_or(|end| !ends.contains(&end));
        for (_, slip) in self.slips.iter().filter(|(meant, _)| *meant == field) {
            let mut own = targets(placed, slip).flatten().flatten();
            let mut others = self.naming(place, slip).filter(|_| placed.body.roles.door);
            let holder: Option<usize> = if own.any(|target| is_new(self.end(target))) {
                Some(place)
            } else {
                others.find(|&other| is_new(Some(LinkEnd::Object(other))))
            };
            if let Some(holder) = holder {
                settings.doubt(slip, "it is another kind of link", || {
                    problem!("the field `{slip}` makes a link that counts for nothing, though the settings name `{field}`", help = "rename it to `{field}`")
                        .near(&self.all[holder].object.label)
                })?;
            }
        }
        Ok(())
    }

    /// What an object's own field names.
    fn outgoing(&self, placed: &Placed, field: &str) -> Result<Vec<LinkEnd>> {
        let fault = |fault: &str, help: &str| {
            Problem::new(format!("the field `{field}` {fault}"), help).near(&placed.object.label)
        };
        let mut ends = Vec::new();
        for targets in targets(placed, field) {
            let help = "in Tiled give it the type object, and in LDtk make it an entity reference or a point";
            for target in targets.ok_or_else(|| fault("is no link", help))? {
                ends.push(match (target, self.end(target)) {
                    (Link::FromElsewhere, _) => continue,
                    (Link::Elsewhere, _) => return Err(elsewhere(field, placed)),
                    (Link::Object(id), end)
                        if end.is_none() || self.ids_in_doubt.contains(id.as_str()) =>
                    {
                        let cause =
                            format!("names the object {id}, which is gone or not the only one");
                        return Err(fault(&cause, "link it again in the editor"));
                    }
                    (_, None) => {
                        let help: &str = "move the point onto the map";
                        return Err(fault("names a point outside the map", help));
                    }
                    (_, Some(end)) => end,
                });
            }
        }
        ends.sort_unstable();
        ends.dedup();
        Ok(ends)
    }

    /// All that a door is linked to, whichever end the field stands on.
    fn levers(&self, door: usize, field: &str) -> Result<Vec<LinkEnd>> {
        let placed = &self.all[door];
        if is_named_from_elsewhere(placed, field) {
            return Err(elsewhere(field, placed));
        }
        let mut levers = self.outgoing(placed, field)?;
        levers.extend(self.naming(door, field).map(LinkEnd::Object));
        let is_door =
            |end: &LinkEnd| matches!(*end, LinkEnd::Object(at) if self.all[at].body.roles.door);
        if levers.iter().any(is_door) {
            return Err(problem!(
                "the field `{field}` links two doors, so neither would open",
                help = "link each of them to a lever"
            )
            .near(&placed.object.label));
        }
        Ok(levers)
    }

    /// The objects whose field names an object, or one of its cells.
    fn naming(&self, place: usize, field: &str) -> impl Iterator<Item = usize> {
        let cells = self.all[place].cells.iter().map(|&at| LinkEnd::Cell(at));
        let ends = cells.chain([LinkEnd::Object(place)]);
        let incoming = self.incoming.get(field);
        ends.filter_map(move |end| incoming?.get(&end))
            .flatten()
            .copied()
    }

    fn is_target(&self, place: usize, field: &str) -> bool {
        self.naming(place, field).next().is_some()
            || is_named_from_elsewhere(&self.all[place], field)
    }

    fn cell(&self, end: LinkEnd, from: &Placed) -> Result<usize> {
        match end {
            LinkEnd::Cell(at) => Ok(at),
            LinkEnd::Object(place) => self.all[place].home.ok_or_else(|| {
                problem!(
                    "{} is outside the map",
                    self.all[place].object.label,
                    help = format!(
                        "move it onto the map, or unlink it from {}",
                        from.object.label
                    )
                )
            }),
        }
    }

    fn unlinked(&self, what: &str, field: &str, placed: &Placed) -> Problem {
        let fields = self.all.iter().flat_map(|placed| &placed.object.fields);
        let linking = fields
            .filter(|(_, targets)| targets.as_ref().is_some_and(|targets| !targets.is_empty()));
        let help = match closest(field, linking.map(|(name, _)| name.as_str())) {
            Some(other) if other != field => format!("did you mean `{other}`?"),
            _ => "link it in the editor, or give it another name".to_owned(),
        };
        Problem::new(format!("no field `{field}` links {what} to anything"), help)
            .near(&placed.object.label)
    }
}

/// What each of an object's fields of this name holds.
fn targets<'a>(placed: &'a Placed, field: &str) -> impl Iterator<Item = Option<&'a Vec<Link>>> {
    let fields = placed.object.fields.iter();
    fields
        .filter(move |own| spelling(&own.0) == field)
        .map(|own| own.1.as_ref())
}

fn is_named_from_elsewhere(placed: &Placed, field: &str) -> bool {
    let mut links = targets(placed, field).flatten().flatten();
    links.any(|link| matches!(link, Link::FromElsewhere))
}

fn elsewhere(field: &str, placed: &Placed) -> Problem {
    problem!(
        "the field `{field}` makes a link to a level that is not part of this maze",
        help = "if both are in one world, set `join = true` for the project's file, which makes one maze of it"
    )
    .near(&placed.object.label)
}
