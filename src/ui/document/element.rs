//! A tree of elements, as the page's script is sent it. Words are always nodes of their own, so
//! nothing that a user has typed can become markup.

use std::fmt::Display;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeSeq, Serializer};

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Words(String),
    Element(Element),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    /// A name that starts with `--` is a variable of the style sheet.
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
}

/// `class` may be empty.
pub fn element(tag: &'static str, class: &str) -> Element {
    let bare = Element {
        tag,
        attributes: Vec::new(),
        children: Vec::new(),
    };
    bare.class(class)
}

impl Element {
    pub fn set(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub fn set_some(self, name: &'static str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.set(name, value),
            None => self,
        }
    }

    /// Adds to the classes so far.
    pub fn class(mut self, class: &str) -> Self {
        match self
            .attributes
            .iter_mut()
            .find(|(name, _)| *name == "class")
        {
            _ if class.is_empty() => {}
            Some((_, classes)) => classes.extend([" ", class]),
            None => return self.set("class", class),
        }
        self
    }

    pub fn class_if(self, applies: bool, class: &str) -> Self {
        self.class(if applies { class } else { "" })
    }

    pub fn with(mut self, child: impl Into<Node>) -> Self {
        self.children.push(child.into());
        self
    }

    pub fn with_all(mut self, children: impl IntoIterator<Item = impl Into<Node>>) -> Self {
        self.children.extend(children.into_iter().map(Into::into));
        self
    }

    pub fn words(self, words: impl Display) -> Self {
        self.with(Node::Words(words.to_string()))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(other, _)| *other == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn has_class(&self, class: &str) -> bool {
        let classes = self.get("class").unwrap_or_default();
        classes.split(' ').any(|other| other == class)
    }

    /// All the words within it, with a space between each two nodes.
    pub fn text(&self) -> String {
        let words = |child: &Node| match child {
            Node::Words(words) => words.clone(),
            Node::Element(element) => element.text(),
        };
        self.children.iter().map(words).join(" ")
    }

    /// Adds to each button's name what the button shows, if the name lacks it. A screen reader then
    /// says as much as is seen, and someone who works by voice can call the button by what they see.
    pub fn complete_names(&mut self) {
        let words = |text: &str| {
            let words = text.split(|c: char| !c.is_alphanumeric());
            format!(" {} ", words.filter(|it| !it.is_empty()).join(" "))
        };
        if self.tag == "button" {
            let shown = self.text().split_whitespace().join(" ");
            if let Some((_, name)) = self.attributes.iter_mut().find(|it| it.0 == "aria-label")
                && shown.contains(char::is_alphanumeric)
                && !words(name).contains(&words(&shown))
            {
                name.extend([", showing ", &shown]);
                // Without spaces, "pile 1" over "3" would read as "pile 13".
                let parts = std::mem::take(&mut self.children).into_iter();
                self.children = Itertools::intersperse(parts, Node::Words(" ".into())).collect();
            }
        }
        for child in &mut self.children {
            if let Node::Element(element) = child {
                element.complete_names();
            }
        }
    }
}

impl From<Element> for Node {
    fn from(element: Element) -> Self {
        Self::Element(element)
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Words(words) => words.serialize(serializer),
            Self::Element(element) => element.serialize(serializer),
        }
    }
}

/// An element is written in JsonML: a list of its tag, its attributes, and then its children.
impl Serialize for Element {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(self.tag)?;
        list.serialize_element(&Attributes(&self.attributes))?;
        for child in &self.children {
            list.serialize_element(child)?;
        }
        list.end()
    }
}

struct Attributes<'a>(&'a [(&'static str, String)]);

impl Serialize for Attributes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
