//! Classes and custom properties, and the names and links that they give.

use super::classes::Classes;
use crate::read::formats::editors::{Link, Node};
use crate::read::plain;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The separators between the flags of an enum.
const COMMAS: [char; 2] = [',', '，'];

/// A class and properties. What is added later replaces what was there, as an object's own replace its template's.
#[derive(Clone, Default)]
pub struct Properties {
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

impl Properties {
    /// Those of a tile or an object.
    pub fn of(node: Node<'_>, classes: &Classes) -> Self {
        // Tiled 1.9 alone writes `class` for these, and later versions still prefer it.
        Self {
            class: node.either("class", "type").to_owned(),
            ..Self::alone(node, classes)
        }
    }

    /// The properties alone.
    pub fn alone(node: Node<'_>, classes: &Classes) -> Self {
        let mut properties = Self::default();
        // Before Tiled 1.2, JSON has them as an object.
        properties.add_members(&[], node, node.get("properties"), "", classes);
        properties
    }

    /// The properties of a layer, a tileset or a map, whose class gives defaults but is not passed on as one.
    pub fn of_container(node: Node<'_>, kind: &str, classes: &Classes) -> Self {
        let mut properties = Self::defaults(node.text("class"), kind, classes);
        properties.add(&Self::alone(node, classes));
        properties
    }

    /// What a class gives to a kind of thing.
    pub fn defaults(class: &str, kind: &str, classes: &Classes) -> Self {
        let mut properties = Self::default();
        if classes.serves(class, kind) {
            properties.add_members(&[], Node(&Value::Null), None, class, classes);
        }
        properties
    }

    /// These over the defaults of their class.
    pub fn with_defaults(&self, kind: &str, classes: &Classes) -> Self {
        let mut properties = Self::defaults(&self.class, kind, classes);
        properties.add(self);
        properties
    }

    /// A property of a class type replaces the one before it whole, and not member by member.
    pub fn add(&mut self, nearer: &Self) {
        if !nearer.class.is_empty() {
            self.class.clone_from(&nearer.class);
        }
        self.properties
            .retain(|path, _| !nearer.properties.contains_key(&path[..1]));
        self.properties.extend(nearer.properties.clone());
    }

    pub fn names(&self) -> Vec<String> {
        let names = self.properties.values().flat_map(|own| &own.names);
        names.chain([&self.class]).cloned().collect()
    }

    pub fn fields(&self) -> Vec<(String, Option<Vec<Link>>)> {
        let field = |(path, property): (&Vec<String>, &Property)| {
            let targets = property.objects.iter().cloned().map(Link::Object);
            let links: Option<Vec<Link>> = (!property.has_value).then(|| targets.collect());
            (path[path.len() - 1].clone(), links)
        };
        self.properties.iter().map(field).collect()
    }

    pub fn values(&self) -> Vec<(String, String)> {
        let value = |(path, property): (&Vec<String>, &Property)| {
            Some((path[path.len() - 1].clone(), property.first.clone()?))
        };
        self.properties.iter().filter_map(value).collect()
    }

    /// Adds the members that XML lists in a node or that JSON has `keyed`, and the defaults of their class for the rest.
    fn add_members(
        &mut self,
        path: &[String],
        node: Node<'_>,
        keyed: Option<Node<'_>>,
        class: &str,
        classes: &Classes,
    ) {
        let defaults: Vec<Node<'_>> = classes.members(class, path.len());
        let name_of = |member: &Node<'_>| plain(member.text("name").to_owned());
        let declared: HashMap<String, Node<'_>> =
            defaults.iter().map(|own| (name_of(own), *own)).collect();
        let keyed = keyed.into_iter().flat_map(Node::members);
        // JSON gives no type to a member. Without its class, any whole number may refer to an object.
        let typed = |(name, value): (&String, &Value)| match declared.get(&plain(name.clone())) {
            Some(&member) => {
                json!({"name": name, "value": value, "type": member.text("type"), "propertytype": custom_type(member)})
            }
            None if value.is_u64() && !path.is_empty() => {
                json!({"name": name, "value": value, "type": "object"})
            }
            None => json!({"name": name, "value": value}),
        };
        let keyed: Vec<Value> = keyed.map(typed).collect();
        let written = Vec::from_iter(node.list("properties").chain(keyed.iter().map(Node)));
        let names: HashSet<String> = written.iter().map(name_of).collect();
        let unwritten = defaults.iter().filter(|own| !names.contains(&name_of(own)));
        for &member in written.iter().chain(unwritten) {
            self.add_property(&[path, &[name_of(&member)]].concat(), member, classes);
        }
    }

    /// Adds a property, or an item of a list.
    fn add_property(&mut self, path: &[String], property: Node<'_>, classes: &Classes) {
        self.properties.entry(path.to_owned()).or_default();
        // An object types file in XML calls the value `default`.
        let value: Option<Node<'_>> = property.get("value").or(property.get("default"));
        self.add_members(path, property, value, custom_type(property), classes);
        for item in property.list("items").chain(property.list("value")) {
            if item.get("value").or(item.get("type")).is_some() {
                self.add_property(path, item, classes);
            } else {
                self.add_property(path, Node(&json!({"value": item.0})), classes);
            }
        }
        let Some((value, written)) = value.and_then(|value| Some((value, value.as_text()?))) else {
            return;
        };
        let name: &String = &path[path.len() - 1];
        let known: &mut Property = self.properties.entry(path.to_owned()).or_default();
        known.names.extend(value.names(name));
        let may_be_enum: bool = !custom_type(property).is_empty() || path.len() > 1;
        if may_be_enum && written.contains(COMMAS) {
            let flags = written.split(COMMAS).map(|flag| format!("{name}:{flag}"));
            known.names.extend(flags);
        }
        let is_link: bool = property.text("type") == "object";
        match value.as_number().filter(|_| is_link) {
            Some(0.0) => {}
            Some(id) => known.objects.push(id.to_string()),
            None => known.has_value |= !written.is_empty(),
        }
        known.first.get_or_insert(written);
    }
}

/// The class or the enum of a property. A project spells the key with a capital, and a map without.
fn custom_type(property: Node<'_>) -> &str {
    property.either("propertytype", "propertyType")
}
