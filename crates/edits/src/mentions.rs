//! What each name in a source means, worked out once so that no question about it needs a search.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::Grammar;
use crate::code::{ParsedSource, field};
use crate::tuning::{MOST_NEAR_VARIABLES, NEAR_MENTIONS};
use crate::variables::Variable;

/// Variables are given by their places in [`ParsedSource::variables`], and nodes by their ids.
#[derive(Default)]
pub struct Mentions<'t> {
    /// The variables with each name, an inner one after those that it hides.
    by_scope: HashMap<&'t str, Vec<usize>>,
    by_use: HashMap<usize, usize>,
    by_name_node: HashMap<usize, usize>,
    by_value: HashMap<usize, usize>,
    by_declaration: HashMap<usize, Vec<usize>>,
    uses: Vec<Vec<Node<'t>>>,
    /// The offset of each use and declaration, in order, with its variable.
    in_order: Vec<(usize, usize)>,
}

impl<'t> ParsedSource<'t> {
    pub(super) fn find_mentions(&mut self) {
        let mut mentions = Mentions::default();
        for (place, variable) in self.variables.iter().enumerate() {
            let of_name = mentions.by_scope.entry(variable.name).or_default();
            of_name.push(place);
            mentions.by_name_node.insert(variable.node.id(), place);
            if let Some(value) = variable.value {
                mentions.by_value.entry(value.id()).or_insert(place);
            }
            let declaration = variable.declaration.id();
            let together = mentions.by_declaration.entry(declaration).or_default();
            together.push(place);
            mentions.uses.push(Vec::new());
        }
        for places in mentions.by_scope.values_mut() {
            places.sort_by_key(|place| {
                let scope = &self.variables[*place].scope;
                (scope.start, Reverse(scope.end), Reverse(*place))
            });
        }
        self.mentions = mentions;
        for at in 0..self.nodes.len() {
            let node = self.nodes[at];
            let used = self.resolve(node);
            if let Some(place) = used {
                self.mentions.by_use.insert(node.id(), place);
                self.mentions.uses[place].push(node);
            }
            if let Some(place) = used.or(self.mentions.by_name_node.get(&node.id()).copied()) {
                self.mentions.in_order.push((node.start_byte(), place));
            }
        }
    }

    fn resolve(&self, node: Node) -> Option<usize> {
        if node.kind() != "identifier" {
            return None;
        }
        let parent = self.parent(node)?;
        let label = match parent.kind() {
            "field_access" => field(parent, "field"),
            "attribute" => field(parent, "attribute"),
            "keyword_argument" => field(parent, "name"),
            _ => None,
        };
        let is_declared = self.grammar != Grammar::Python && self.declared_as(node).is_some();
        if label == Some(node) || is_declared {
            return None;
        }
        // In Java a variable does not hide a method, as `max` does not in `Math.max`.
        let is_method = parent.kind() == "method_invocation" && field(parent, "name") == Some(node);
        let place = self.look_up(self.of(node), node.start_byte())?;
        (!is_method || self.variables[place].is_function).then_some(place)
    }

    /// The place in `variables` of what the name means at the offset.
    pub fn look_up(&self, name: &str, offset: usize) -> Option<usize> {
        let places = self.mentions.by_scope.get(name)?;
        let scope = |place: &usize| &self.variables[*place].scope;
        let begun = &places[..places.partition_point(|place| scope(place).start <= offset)];
        let innermost = begun.iter().rfind(|place| offset < scope(place).end);
        innermost.copied()
    }

    /// What a node names, unless it is a declaration's name or a member's.
    pub fn variable(&self, node: Node) -> Option<&Variable<'t>> {
        Some(&self.variables[self.place_of(node)?])
    }

    pub fn place_of(&self, node: Node) -> Option<usize> {
        self.mentions.by_use.get(&node.id()).copied()
    }

    /// The variable that is declared with this node as its name.
    pub fn declared_as(&self, name: Node) -> Option<&Variable<'t>> {
        Some(&self.variables[*self.mentions.by_name_node.get(&name.id())?])
    }

    /// The variable that has this node as its first value.
    pub fn starting_as(&self, value: Node) -> Option<&Variable<'t>> {
        Some(&self.variables[*self.mentions.by_value.get(&value.id())?])
    }

    /// The places in `variables` of all that a declaration declares.
    pub fn declared_by(&self, declaration: Node) -> &[usize] {
        let places = self.mentions.by_declaration.get(&declaration.id());
        places.map_or(&[], Vec::as_slice)
    }

    /// The uses of a variable, in order.
    pub fn uses(&self, variable: &Variable) -> &[Node<'t>] {
        let place = self.mentions.by_name_node.get(&variable.node.id());
        place.map_or(&[], |place| &self.mentions.uses[*place])
    }

    /// Whether a lambda or an inner class of Java uses this local variable, which may then not change.
    pub fn is_captured(&self, variable: &Variable<'t>) -> bool {
        let inner = ["lambda_expression", "class_body"];
        let own = self.enclosing(variable.node, &inner);
        let mut uses = self.uses(variable).iter();
        self.grammar == Grammar::Java
            && !variable.is_global
            && uses.any(|used| self.enclosing(*used, &inner) != own)
    }

    /// The variables that are known at the offset, and that are mentioned near it. The nearest come
    /// first.
    pub fn nearby(&self, offset: usize) -> Vec<&Variable<'t>> {
        let all = &self.mentions.in_order;
        let (before, after) = all.split_at(all.partition_point(|(at, _)| *at < offset));
        let outwards = (0..NEAR_MENTIONS.min(all.len())).flat_map(|distance| {
            let earlier = before.len().checked_sub(distance + 1);
            [earlier.map(|at| &before[at]), after.get(distance)]
        });
        let mut seen = HashSet::new();
        let places = outwards.flatten().map(|(_, place)| *place);
        places
            .filter(|place| self.variables[*place].scope.contains(&offset) && seen.insert(*place))
            .filter(|place| self.look_up(self.variables[*place].name, offset) == Some(*place))
            .map(|place| &self.variables[place])
            .filter(|variable| !variable.is_function)
            .take(MOST_NEAR_VARIABLES)
            .collect()
    }
}
