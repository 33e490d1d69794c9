//! Ranges of symbols: `a..z`, `10..25` and `terrain:0..15`. Both ends are included.

use super::value::Value;
use super::{Key, Syntax};
use crate::read::sheet::symbols::MOST_SYMBOLS;

/// The members of a range, up to one more than the limit. `None` for any other symbol.
pub fn members(symbol: &str) -> Option<Vec<String>> {
    let (first, last) = symbol.split_once("..")?;
    if let (Ok(first), Ok(last)) = (first.parse::<char>(), last.parse::<char>())
        && (first.is_lowercase() && last.is_lowercase()
            || first.is_uppercase() && last.is_uppercase())
    {
        let letters = (first..=last).take(MOST_SYMBOLS + 1);
        return (first < last).then(|| letters.map(String::from).collect());
    }
    let prefix = match first.parse::<i64>() {
        Ok(_) => "",
        Err(_) => first.trim_end_matches(|digit: char| digit.is_ascii_digit()),
    };
    let digits = &first[prefix.len()..];
    let last = last.strip_prefix(prefix).unwrap_or(last);
    let (first, last): (i64, i64) = (digits.parse().ok()?, last.parse().ok()?);
    // `tile08..11` keeps its zeros.
    let width: usize = digits.len() * usize::from(digits.starts_with('0'));
    let member = |number: i64| format!("{prefix}{number:0width$}");
    (first < last).then(|| (first..=last).take(MOST_SYMBOLS + 1).map(member).collect())
}

pub fn is_range(symbol: &str) -> bool {
    members(symbol).is_some()
}

/// A key's value with each range followed by its members. The range itself stays, so that a file in which a symbol
/// `is_spelt` so can be found; for that file it has no members.
pub(super) fn expand(
    key: &Key,
    value: &Value,
    is_spelt: &dyn Fn(&str) -> bool,
) -> Result<Value, String> {
    let mut count = 0;
    let mut members_of = |value: &Value| -> Result<Vec<String>, String> {
        let members = match value {
            Value::Text(text) if !is_spelt(text) => members(text).unwrap_or_default(),
            _ => Vec::new(),
        };
        count += members.len();
        if count > MOST_SYMBOLS {
            return Err(format!("ranges of at most {MOST_SYMBOLS} symbols in all"));
        }
        Ok(members)
    };
    match (key.syntax, value) {
        (Syntax::Symbols, _) => {
            let mut symbols = value.each(|symbol| Ok(symbol.clone()))?;
            for written in symbols.clone() {
                symbols.extend(members_of(&written)?.into_iter().map(Value::Text));
            }
            Ok(Value::List(symbols))
        }
        (Syntax::Table(..) | Syntax::Links(_), Value::Map(written)) => {
            let mut table = written.clone();
            for (first, second) in written {
                let firsts = members_of(&Value::Text(first.clone()))?;
                let seconds = members_of(second)?;
                if !seconds.is_empty() && seconds.len() != firsts.len() {
                    return Err("ranges that are as long on the left as on the right".to_owned());
                }
                for (index, first) in firsts.into_iter().enumerate() {
                    // What is said of one symbol wins over a range that holds it.
                    if !written.iter().any(|(own, _)| *own == first) {
                        let own: Option<Value> = seconds.get(index).cloned().map(Value::Text);
                        table.push((first, own.unwrap_or_else(|| second.clone())));
                    }
                }
            }
            Ok(Value::Map(table))
        }
        _ => Ok(value.clone()),
    }
}
