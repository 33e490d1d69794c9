//! Classes and custom properties, and the names and links that they give.

use crate::read::formats::editors::document::Node;
use crate::read::formats::editors::figure::Target;
use serde_json::Value;
use std::collections::BTreeMap;

/// The separators between the flags of an enum.
const COMMAS: [char; 2] = [',', '，'];

/// A class and properties. What is added later replaces what was there, as an object's own replace its template's.
#[derive(Clone, Default)]
pub struct Traits {
    pub class: String,
    /// By name, or by the path to a member of a class.
    properties: BTreeMap<Vec<String>, Property>,
}

#[derive(Clone, Default)]
struct Property {
    names: Vec<String>,
    /// The ids of the objects that it refers to.
    objects: Vec<String>,
    /// It holds something other than references.
    has_value: bool,
    /// Its value, or the first of its list.
    first: Option<String>,
}

impl Traits {
    /// Those of a tile or an object.
    pub fn of(node: Node<'_>) -> Self {
        // Tiled 1.9 alone writes `class` for these, and later versions still prefer it.
        let class = [node.text("class"), node.text("type")]
            .into_iter()
            .find(|class| !class.is_empty());
        Self {
            class: class.unwrap_or_default().to_owned(),
            ..Self::properties(node)
        }
    }

    /// The properties alone.
    pub fn properties(node: Node<'_>) -> Self {
        let mut traits = Self::default();
        traits.add_members(&[], node);
        traits
    }

    pub fn add(&mut self, nearer: &Self) {
        if !nearer.class.is_empty() {
            self.class.clone_from(&nearer.class);
        }
        self.properties.extend(nearer.properties.clone());
    }

    pub fn names(&self) -> Vec<String> {
        let names = self
            .properties
            .values()
            .flat_map(|property| &property.names);
        names.chain([&self.class]).cloned().collect()
    }

    pub fn fields(&self) -> Vec<(String, Option<Vec<Target>>)> {
        let field = |(path, property): (&Vec<String>, &Property)| {
            let targets = property.objects.iter().cloned().map(Target::Object);
            (
                path[path.len() - 1].clone(),
                (!property.has_value).then(|| targets.collect()),
            )
        };
        self.properties.iter().map(field).collect()
    }

    pub fn values(&self) -> Vec<(String, String)> {
        let value = |(path, property): (&Vec<String>, &Property)| {
            Some((path[path.len() - 1].clone(), property.first.clone()?))
        };
        self.properties.iter().filter_map(value).collect()
    }

    fn add_members(&mut self, path: &[String], node: Node<'_>) {
        for property in node.list("properties") {
            self.add_property(
                &[path, &[property.text("name").to_owned()]].concat(),
                property,
            );
        }
        // Before Tiled 1.2, JSON has them as an object.
        if let Some(keyed @ Node(Value::Object(_))) = node.get("properties") {
            self.add_value(path, keyed, "", false);
        }
    }

    /// Adds a property, or an item of a list.
    fn add_property(&mut self, path: &[String], property: Node<'_>) {
        self.add_members(path, property);
        for item in property.list("items") {
            self.add_property(path, item);
        }
        // JSON gives no type to a member of a class, so any may be an enum.
        let may_be_enum = property.get("propertytype").is_some() || path.len() > 1;
        match property.get("value") {
            Some(value) => self.add_value(path, value, property.text("type"), may_be_enum),
            // An empty list replaces its template's.
            None => _ = self.properties.entry(path.to_owned()).or_default(),
        }
    }

    fn add_value(&mut self, path: &[String], value: Node<'_>, kind: &str, may_be_enum: bool) {
        match value.0 {
            Value::Object(members) => {
                for (name, member) in members {
                    let kind = if member.is_u64() && !path.is_empty() {
                        "object"
                    } else {
                        ""
                    };
                    self.add_value(
                        &[path, std::slice::from_ref(name)].concat(),
                        Node(member),
                        kind,
                        !path.is_empty(),
                    );
                }
            }
            Value::Array(items) => {
                self.properties.entry(path.to_owned()).or_default();
                for item in items.iter().map(Node) {
                    match item.get("value") {
                        Some(_) => self.add_property(path, item),
                        None => self.add_value(path, item, "", may_be_enum),
                    }
                }
            }
            _ => {
                let name = &path[path.len() - 1];
                let property = self.properties.entry(path.to_owned()).or_default();
                property.names.extend(value.names(name));
                property.first = property.first.take().or_else(|| value.as_text());
                let text = value.0.as_str();
                if let Some(flags) = text.filter(|text| may_be_enum && text.contains(COMMAS)) {
                    property
                        .names
                        .extend(flags.split(COMMAS).map(|flag| format!("{name}:{flag}")));
                }
                match value.as_number() {
                    Some(0.0) if kind == "object" => {}
                    Some(id) if kind == "object" => property.objects.push(id.to_string()),
                    _ => property.has_value |= text != Some(""),
                }
            }
        }
    }
}
