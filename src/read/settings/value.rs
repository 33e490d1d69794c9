//! A setting's value, and the things that it can be read as. Each error says what is wanted.

use crate::grid::{Direction, NAMES};
use crate::read::files::unicode::plain;
use crate::read::problem::{commas, is_invisible, quoted};
use crate::read::sheet::symbols::canonical;
use std::collections::HashMap;
use toml::de::DeValue;

/// A setting's value, from TOML or from a flag.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
    /// A float or a date, which no key takes.
    Other,
}

/// A value in TOML's syntax.
pub fn parse_value(text: &str) -> Option<Value> {
    DeValue::parse(text)
        .ok()
        .map(|value| convert(value.get_ref()))
}

pub(super) fn convert(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::Boolean(on) => Value::Bool(*on),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Other, Value::Int)
        }
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Array(list) => {
            Value::List(list.iter().map(|value| convert(value.get_ref())).collect())
        }
        DeValue::Table(table) => {
            let pairs = table
                .iter()
                .map(|(key, value)| (key.get_ref(), value.get_ref()));
            Value::Map(Vec::from_iter(
                pairs.map(|(key, own)| (key.to_string(), convert(own))),
            ))
        }
        DeValue::Float(_) | DeValue::Datetime(_) => Value::Other,
    }
}

impl Value {
    /// A list of symbols, or a table that has a value for each, without some of them.
    pub(super) fn without(&self, symbols: &[&str]) -> Option<Self> {
        let is_kept = |symbol: &str| !symbols.contains(&symbol);
        if let Self::Map(table) = self {
            let kept = table.iter().filter(|own| is_kept(&own.0));
            return Some(Self::Map(kept.cloned().collect()));
        }
        let kept = self.symbols().ok()?.into_iter().filter(|own| is_kept(own));
        Some(Self::List(kept.map(Self::Text).collect()))
    }

    pub(super) fn toml(&self) -> String {
        let pair = |(key, value): &(String, Self)| format!("{} = {}", quoted(key), value.toml());
        match self {
            Self::Bool(on) => on.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(list) => format!("[{}]", commas(list.iter().map(Self::toml))),
            Self::Map(table) => format!("{{{}}}", commas(table.iter().map(pair))),
            Self::Other => String::new(),
        }
    }

    pub(super) fn switch(&self) -> Result<bool, String> {
        match self {
            Self::Bool(on) => Ok(*on),
            _ => Err("true or false".to_owned()),
        }
    }

    pub(super) fn whole(&self, least: u32) -> Result<u32, String> {
        match *self {
            Self::Int(number) if (least.into()..=u32::MAX.into()).contains(&number) => {
                Ok(number as u32)
            }
            _ => Err(format!("a whole number from {least} to {}", u32::MAX)),
        }
    }

    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        let is_chosen = |choice: &&(&str, T)| matches!(self, Self::Text(text) if text == choice.0);
        let wanted = || format!("one of {}", commas(choices.iter().map(|own| quoted(own.0))));
        Ok(choices.iter().find(is_chosen).ok_or_else(wanted)?.1)
    }

    pub(super) fn symbols(&self) -> Result<Vec<String>, String> {
        self.each(Self::symbol)
    }

    pub(super) fn symbol(&self) -> Result<String, String> {
        match self {
            Self::Int(number) => Ok(number.to_string()),
            Self::Text(text) if !plain(text.clone()).is_empty() && !text.contains(is_invisible) => {
                Ok(canonical(&plain(text.clone())).into_owned())
            }
            _ => Err("symbols: each a visible character or a number".to_owned()),
        }
    }

    /// A bit for each direction that is named.
    pub(super) fn directions(&self) -> Result<u8, String> {
        let ways = Direction::ALL.map(|way| (NAMES[way as usize], 1 << way as u8));
        let bits = self.each(|name| name.choice(&ways))?;
        bits.into_iter()
            .reduce(|all, bit| all | bit)
            .ok_or_else(|| "at least one direction for each symbol".to_owned())
    }

    /// The bit of each straight direction.
    pub(super) fn side_bits(&self) -> Result<[u32; 4], String> {
        let sides = self.by_symbol(|bit| bit.whole(1)).unwrap_or_default();
        let bits = [0, 1, 2, 3].map(|way| {
            let is_it = |side: &&(String, u32)| side.0 == NAMES[way] && side.1.is_power_of_two();
            sides.iter().find(is_it).map_or(0, |side| side.1)
        });
        if sides.len() == 4 && bits.iter().fold(0, |all, bit| all | bit).count_ones() == 4 {
            Ok(bits)
        } else {
            Err("a different power of two for each of up, right, down and left".to_owned())
        }
    }

    pub(super) fn position(&self) -> Result<[i64; 2], String> {
        if let Self::List(list) = self
            && let [Self::Int(row), Self::Int(col)] = list[..]
        {
            return Ok([row, col]);
        }
        Err("a row and a column, counted from 0, or from -1 at the end".to_owned())
    }

    /// A list of positions, or a single one.
    pub(super) fn positions(&self) -> Result<Vec<[i64; 2]>, String> {
        match self {
            Self::List(list) if matches!(list.first(), Some(Self::List(_))) => {
                self.each(Self::position)
            }
            _ => Ok(vec![self.position()?]),
        }
    }

    /// A list of values, or a single one.
    pub(super) fn each<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        match self {
            Self::List(list) => list.iter().map(read).collect(),
            _ => Ok(vec![read(self)?]),
        }
    }

    /// The symbols that are paired with a symbol, and then those that are linked `by` a field. Of two flags for one
    /// symbol the later comes first, and decides its kind.
    pub(super) fn links(&self) -> Result<[Vec<(String, String)>; 2], String> {
        let table = self.by_symbol(|second| match second {
            Self::Map(table) => match &table[..] {
                [(by, field)] if by == "by" => Ok((true, field.symbol()?)),
                _ => Err("for each symbol another, or { by = \"FIELD\" }".to_owned()),
            },
            _ => Ok((false, second.symbol()?)),
        })?;
        let mut kinds: HashMap<String, bool> = HashMap::new();
        let mut lists = [Vec::new(), Vec::new()];
        for (symbol, (is_linked, second)) in table {
            if *kinds.entry(symbol.clone()).or_insert(is_linked) == is_linked {
                lists[usize::from(is_linked)].push((symbol, second));
            }
        }
        Ok(lists)
    }

    pub(super) fn by_symbol<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, String>,
    ) -> Result<Vec<(String, T)>, String> {
        let Self::Map(map) = self else {
            return Err("a table whose keys are symbols".to_owned());
        };
        map.iter()
            .map(|(symbol, value)| Ok((Self::Text(symbol.clone()).symbol()?, read(value)?)))
            .collect()
    }
}
