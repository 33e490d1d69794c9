//! An editor's file as a tree of values. XML takes the shape of Tiled's JSON, so one reader serves both.

use crate::memory::can_allocate;
use crate::read::files::disk::tidy;
use crate::read::formats::editors::tmx;
use crate::read::problem::malformed;
use crate::read::{Input, Purpose, Result, decode, no_memory, problem, read_file, shown};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The most bytes that a tree takes for each byte of its text.
const GROWTH: u64 = 24;

/// A maze's own file, as it is written, so that its paths and its fields' text keep their wide commas and spaces. Only if that
/// is not valid is it read in the plain spelling, as other text is.
pub fn parse_input(input: &Input<'_>) -> Result<Value> {
    parse(&decode(input.bytes))
        .or_else(|_| parse(input.body()).map_err(|problem| problem.after(input.start)))
}

/// The file that a path in a document of this folder names. From a linked folder, `..` leads to the parent of the real
/// one, as it does for the game, and to the link's own parent only if the file is not there.
pub fn resolve(folder: &Path, written: &str) -> PathBuf {
    let path = folder.join(written.replace('\\', "/"));
    let by_text = tidy(&path);
    match path.canonicalize() {
        Ok(real) if by_text.canonicalize().ok().as_ref() != Some(&real) => real,
        _ => by_text,
    }
}

fn parse(text: &str) -> Result<Value> {
    if !can_allocate(GROWTH * text.len() as u64) {
        return Err(no_memory("read the file"));
    }
    if text.trim_ascii_start().starts_with('<') {
        return tmx::parse(text);
    }
    serde_json::from_str(text).map_err(|error| {
        let place: [usize; 2] = [error.line(), error.column()];
        malformed("JSON", &error.to_string(), text, place)
    })
}

/// Reads a file that another refers to.
pub fn load(path: &Path) -> Result<Value> {
    let unusable = |why: &str| {
        problem!(
            "it refers to {}, which {why}",
            shown(path),
            help = "put it where the editor saved it, or mend the reference in the editor"
        )
    };
    // Reading a pipe or a device may never end.
    if !path.is_file() {
        return Err(unusable("is missing"));
    }
    let bytes = read_file(path, Purpose::Embed).map_err(|_| unusable("cannot be read"))?;
    parse(&decode(&bytes)).map_err(|problem| unusable(&format!("is damaged: {}", problem.cause())))
}

/// A value, whose members may be missing.
#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Value);

impl<'a> Node<'a> {
    pub fn get(self, key: &str) -> Option<Self> {
        self.0.get(key).filter(|value| !value.is_null()).map(Self)
    }

    /// Empty if it is missing.
    pub fn text(self, key: &str) -> &'a str {
        self.0.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items: Option<&Vec<Value>> = self.0.get(key).and_then(Value::as_array);
        items.into_iter().flatten().map(Self)
    }

    /// The members of an object, by their names.
    pub fn members(self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        self.0.as_object().into_iter().flatten()
    }

    /// The first of two texts that is not empty.
    pub fn either(self, key: &str, other: &str) -> &'a str {
        Some(self.text(key))
            .filter(|text| !text.is_empty())
            .unwrap_or(self.text(other))
    }

    /// XML spells every value as text.
    pub fn as_number(self) -> Option<f64> {
        let written = || self.0.as_str()?.trim().parse().ok();
        let number: f64 = self.0.as_f64().or_else(written)?;
        (number.abs() < 1e12).then_some(number)
    }

    /// 0 if it is missing.
    pub fn number(self, key: &str) -> Result<f64> {
        let number = self.get(key).map_or(Some(0.0), Self::as_number);
        number.ok_or_else(|| {
            problem!(
                "`{key}` is not a number",
                help = "open the file in its editor, and save it again"
            )
        })
    }

    pub fn pair(self, keys: [&str; 2]) -> Result<[f64; 2]> {
        Ok([self.number(keys[0])?, self.number(keys[1])?])
    }

    /// A list of two numbers.
    pub fn point(self, key: &str) -> Option<[f64; 2]> {
        let [x, y] = &self.0.get(key)?.as_array()?[..] else {
            return None;
        };
        Some([Self(x).as_number()?, Self(y).as_number()?])
    }

    pub fn texts(self, key: &str) -> Vec<String> {
        let texts = self.list(key).filter_map(|item| item.0.as_str());
        texts.map(str::to_owned).collect()
    }

    pub fn is_set(self, key: &str) -> bool {
        self.get(key).is_some_and(|Self(value)| {
            *value == true || *value == "1" || value.is_array() || value.is_object()
        })
    }

    /// A text, a number or a truth value, as XML would spell it.
    pub fn as_text(self) -> Option<String> {
        match self.0 {
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(self.0.to_string()),
            Value::Null | Value::Array(_) | Value::Object(_) => None,
        }
    }

    /// The names that a property or a field of this value gives: `key:value`, and the key alone for `true`.
    pub fn names(self, key: &str) -> Vec<String> {
        match self.0 {
            Value::Array(list) => list.iter().flat_map(|own| Self(own).names(key)).collect(),
            Value::Null | Value::Object(_) => Vec::new(),
            value if *value == true || *value == "true" => {
                vec![key.to_owned(), format!("{key}:true")]
            }
            Value::String(text) => vec![format!("{key}:{text}")],
            value => vec![format!("{key}:{value}")],
        }
    }
}
