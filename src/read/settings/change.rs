//! Applies one key of a `mazes.toml`, or one flag, to the settings.

use super::ranges::{expand, is_range};
use super::value::Value;
use super::{Key, Settings};
use crate::read::problem::Result;
use crate::read::sort::sort_by;
use std::ops::Range;

/// One key of a `mazes.toml`, or one flag, with a value that it accepts.
#[derive(Clone, Debug)]
pub struct Change {
    pub(super) key: &'static Key,
    /// As it is written, and with the members of its ranges.
    pub(super) written: Value,
    value: Value,
    /// Where the key is written.
    pub(super) span: Option<Range<usize>>,
}

impl Change {
    pub fn new(name: &str, value: Value) -> Result<Self> {
        Self::of(Key::named(name)?, value, &|_| false)
    }

    fn of(key: &'static Key, written: Value, is_spelt: &dyn Fn(&str) -> bool) -> Result<Self> {
        let value: Value = expand(key, &written, is_spelt).map_err(|wanted| key.takes(&wanted))?;
        (key.set)(&mut Settings::default(), &value).map_err(|wanted| key.takes(&wanted))?;
        Ok(Self {
            key,
            written,
            value,
            span: None,
        })
    }
}

impl Settings {
    /// Replaces what a key held.
    pub fn set(&mut self, change: &Change) {
        let key: &'static Key = change.key;
        (key.set)(self, &change.value).expect("a change holds a value that its key accepts");
        self.named.retain(|_, keys| {
            keys.retain(|other| other.name != key.name);
            !keys.is_empty()
        });
        for symbol in key.symbols(&change.value) {
            let keys: &mut Vec<&Key> = self.named.entry(symbol).or_default();
            keys.push(key);
            let rank = |key: &Key| (key.role, key.name != "floor", key.name == "costs");
            sort_by(keys, |one, other| rank(one).cmp(&rank(other)));
        }
        self.ranged.retain(|(other, _)| other.name != key.name);
        if key.symbols(&change.written).iter().any(|own| is_range(own)) {
            self.ranged.push((key, change.written.clone()));
        }
    }

    /// The settings for a file in which some range `is_spelt` as a symbol, and so is no range. `None` for any other.
    pub fn with_spelt_ranges(&self, is_spelt: &dyn Fn(&str) -> bool) -> Result<Option<Self>> {
        let mut changed: Option<Self> = None;
        for (key, written) in &self.ranged {
            let is_spelt_range = |own: &String| is_range(own) && is_spelt(own);
            if key.symbols(written).iter().any(is_spelt_range) {
                let change: Change = Change::of(key, written.clone(), is_spelt)?;
                changed.get_or_insert_with(|| self.clone()).set(&change);
            }
        }
        Ok(changed)
    }
}
