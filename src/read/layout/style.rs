//! How a grid's rows are written: what `class` judges each line against.

use super::look::{Look, SAMPLES, looks, numbers_or_characters};
use crate::read::formats::text::fields::{fields, has_fields, has_short_fields, separator};
use crate::read::level::legend::Legend;
use crate::read::settings::{Format, Meaning, Settings};
use crate::read::sheet::defaults::{CHARACTERS, Defaults, NUMBERS, THIN};
use crate::read::source::{Line, commonest};
use std::collections::HashSet;

/// The fields of each sample that join the alphabet.
const ALPHABET_FIELDS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A character a cell.
    Packed,
    /// Cells with this separator between them.
    Fields(u8),
}

pub struct Style<'a> {
    pub legend: Legend<'a>,
    pub shape: Shape,
    /// In cells, where the shape is `Packed` or `Fields`.
    pub width: usize,
    /// Some of the rows.
    pub samples: Vec<Line<'a>>,
    /// The fields of the samples and of the worded lines among them.
    pub alphabet: HashSet<&'a str>,
}

impl<'a> Style<'a> {
    /// The style of a format that knows its own rows.
    pub fn of(shape: Shape, settings: &'a Settings) -> Self {
        let legend = Legend {
            settings,
            defaults: THIN,
        };
        Self {
            legend,
            shape,
            width: 0,
            samples: Vec::new(),
            alphabet: HashSet::new(),
        }
    }

    /// The style of a matrix or a character grid, from the lines that most of it looks like.
    pub fn infer(
        lines: &[Line<'a>],
        defaults: Option<&'static Defaults>,
        settings: &'a Settings,
    ) -> Self {
        let looks = looks(
            lines,
            &Legend {
                settings,
                defaults: defaults.unwrap_or(CHARACTERS),
            },
        );
        let having = |wanted: Look| -> Vec<Line<'a>> {
            lines
                .iter()
                .zip(&looks)
                .filter(|(_, look)| **look == wanted)
                .map(|(line, _)| *line)
                .collect()
        };
        let numbers = having(Look::Numbers);
        let drawings = having(Look::Drawing);
        let defaults = defaults.unwrap_or_else(|| match settings.format {
            Some(Format::Matrix) => NUMBERS,
            Some(_) => CHARACTERS,
            None => numbers_or_characters(&numbers, drawings.len()),
        });
        let rows = if defaults == NUMBERS || drawings.is_empty() {
            numbers
        } else {
            drawings
        };
        let mut samples = rows[..rows.len().min(SAMPLES / 2)].to_vec();
        samples.extend(&rows[rows.len().saturating_sub(SAMPLES / 2).max(samples.len())..]);

        let mut style = Self {
            legend: Legend { settings, defaults },
            samples,
            ..Self::of(Shape::Packed, settings)
        };
        if style.is_parted(&rows) {
            let separators = style.samples.iter().map(|line| separator(line.text));
            style.shape = Shape::Fields(commonest(separators).unwrap_or(b' '));
            let among = |line: &Line<'_>| {
                rows[0].number < line.number && line.number < rows[rows.len() - 1].number
            };
            let worded = having(Look::Prose).into_iter().filter(among).take(SAMPLES);
            let cells = |line: Line<'a>| {
                fields(line.text)
                    .into_iter()
                    .take(ALPHABET_FIELDS)
                    .map(|(_, field)| field)
            };
            style.alphabet = style
                .samples
                .iter()
                .copied()
                .chain(worded)
                .flat_map(cells)
                .collect();
        }
        style.width =
            commonest(style.samples.iter().map(|line| style.width_of(line.text))).unwrap_or(0);
        style
    }

    pub fn has_fields(&self) -> bool {
        matches!(self.shape, Shape::Fields(_))
    }

    pub fn width_of(&self, text: &str) -> usize {
        if self.has_fields() {
            fields(text).len()
        } else {
            text.trim_ascii().chars().count()
        }
    }

    /// Whether this text could be a row, by its cells or by its characters.
    pub fn is_as_wide(&self, text: &str) -> bool {
        let characters = |text: &str| text.trim_ascii().chars().count();
        self.width_of(text) == self.width
            || self
                .samples
                .iter()
                .any(|row| characters(row.text) == characters(text))
    }

    /// Whether a character is a known symbol, or stands in the rows.
    pub fn uses(&self, character: char) -> bool {
        self.legend.knows(character) || self.samples.iter().any(|row| row.text.contains(character))
    }

    /// Whether separators stand between the cells of all the rows, or of all but one, which then has a slip.
    fn is_parted(&self, rows: &[Line<'_>]) -> bool {
        let legend = &self.legend;
        let samples = &self.samples;
        if legend.defaults == NUMBERS {
            // Of two lines, a run of digits is the surer sign.
            let vote = |line: &Line<'_>| (has_fields(line.text), line.text.trim_ascii().len() > 2);
            let mut votes: Vec<(bool, bool)> = samples.iter().map(vote).collect();
            votes.sort_by_key(|&vote| vote == (false, true));
            return commonest(votes.into_iter().map(|(parted, _)| parted)).unwrap_or(false);
        }
        let is_word = |&(_, field): &(usize, &str)| {
            field.chars().count() > 1 && legend.declared(field).is_some()
        };
        let parts = |mark: &str| {
            let parted = |line: &&Line<'_>| {
                separator(line.text) == mark.as_bytes()[0] && has_short_fields(line.text)
            };
            let hits: Vec<usize> = samples
                .iter()
                .filter(parted)
                .map(|line| fields(line.text).len())
                .collect();
            let slip = hits.len() + 1 == samples.len() && hits.iter().sum::<usize>() > 2;
            let may_part = mark != "|"
                || legend.role(mark) != Some(Meaning::Wall) && hits.iter().all(|&cells| cells > 1);
            legend.declared(mark).is_none()
                && may_part
                && !hits.is_empty()
                && (hits.len() == samples.len() || slip)
        };
        samples
            .iter()
            .any(|line| fields(line.text).iter().any(is_word))
            || [",", ";", "\t", "|"].into_iter().any(parts)
            || self.is_unevenly_spaced(rows)
    }

    /// Whether blanks part the cells, though not as every second column. Only a visible floor shows that they do.
    fn is_unevenly_spaced(&self, rows: &[Line<'_>]) -> bool {
        let dense = self
            .samples
            .iter()
            .filter(|line| !has_short_fields(line.text))
            .count();
        let spaced = || {
            self.samples
                .iter()
                .filter(|line| has_short_fields(line.text) && fields(line.text).len() > 1)
        };
        let is_floor = |(_, field): (usize, &str)| {
            let marks_all = self.legend.known(field).is_none()
                && spaced().all(|line| line.text.matches(field).count() < 2);
            self.legend.role(field) == Some(Meaning::Floor) && !marks_all
        };
        let even = || {
            let indent = rows.iter().map(Line::indent).min().unwrap_or(0);
            rows.iter().all(|line| {
                line.text
                    .chars()
                    .skip(indent + 1)
                    .step_by(2)
                    .all(|blank| blank == ' ')
            })
        };
        dense <= 1
            && spaced().count() > 1
            && spaced()
                .flat_map(|line| fields(line.text))
                .take(ALPHABET_FIELDS)
                .any(is_floor)
            && !even()
    }
}
