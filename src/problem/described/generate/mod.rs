//! Makes inputs that are valid by construction.
//!
//! The generator always holds a plan for the rest of the input that fits the room left. It changes
//! a name only together with the plan, so it never meets a dead end and never starts over.

mod cells;
mod graph;
mod motifs;
mod palette;
mod recipe;
mod wish;

use rand::RngExt;
use rand::seq::IndexedRandom;

pub use recipe::{Recipe, STRATEGIES};

use super::plan::cost::{Cost, SUMS, own_cost};
use super::plan::{Goal, Planner, Survey};
use super::tree::{Domain, Id, Interval, Kind, Node, Notation, Tree};
use super::{Description, Input};
use cells::Painter;
use palette::Palette;
use recipe::Mood;

type Rng = rand_chacha::ChaCha8Rng;

/// Outlooks that the planner may take in one case, and how many more each choice brings.
const LOOKS_AT_START: usize = 20_000;
const LOOKS_PER_CHOICE: usize = 32;

/// One of the choices, each as often as its weight says.
fn pick<T: Copy>(rng: &mut Rng, choices: &[(u32, T)]) -> T {
    let chosen = choices.choose_weighted(rng, |choice| choice.0);
    chosen.expect("weights are fixed and positive").1
}

pub fn generate(description: &Description, mut recipe: Recipe, rng: Rng) -> Input {
    let Description { tree, survey, .. } = description;
    if survey.is_cramped() {
        recipe.mood = Mood::Small;
    }
    let mut generator = Generator {
        tree,
        survey,
        recipe,
        rng,
        planner: Planner::new(tree, &survey.units),
        looks: LOOKS_AT_START,
        palettes: vec![Palette::Uniform; tree.nodes.len()],
        columns: vec![Vec::new(); tree.nodes.len()],
        last_row: Vec::new(),
        numbers: Vec::new(),
    };
    generator.planner.env.clone_from(&survey.plan);
    generator.restyle(&tree.top);
    generator.block(&tree.top, recipe.room);
    Input {
        numbers: generator.numbers,
    }
}

struct Generator<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    recipe: Recipe,
    rng: Rng,
    planner: Planner<'a>,
    looks: usize,
    palettes: Vec<Palette>,
    /// For scalars in a `repeat`, the wishes of the rounds to come, so that they form a pattern.
    columns: Vec<Vec<i64>>,
    last_row: Vec<i64>,
    numbers: Vec<i64>,
}

impl Generator<'_> {
    fn restyle(&mut self, block: &[Id]) {
        let Recipe { mood, scale, .. } = self.recipe;
        // Values only meet if they are drawn alike, as in a text and its pattern.
        let shared = Palette::choose(mood, scale, &mut self.rng);
        let alphabet = Palette::Simplest(pick(&mut self.rng, &[(2, 2), (1, 3)]));
        let (is_shared, is_alphabet_tiny): (bool, bool) = self.rng.random();
        for id in self.planner.ids(block) {
            let values = self.tree.nodes[id].values();
            let is_position = values.is_some_and(|values| !values.upper_names().is_empty());
            let has_letters =
                values.is_some_and(|values| matches!(values.notation, Notation::Letters(_)));
            self.palettes[id] = match self.rng.random_ratio(2, 3) {
                _ if self.survey.is_cramped() => Palette::Simplest(2),
                true if is_position => Palette::Uniform,
                _ if has_letters && is_alphabet_tiny && !mood.is_plain() => alphabet,
                _ if is_shared => shared,
                _ => Palette::choose(mood, scale, &mut self.rng),
            };
        }
    }

    /// Writes a block whose plan fits `room`, and returns what it cost.
    fn block(&mut self, block: &[Id], room: Cost) -> Cost {
        let mut spent = Cost::NOTHING;
        for (place, &id) in block.iter().enumerate() {
            let (node, left) = (&self.tree.nodes[id], room.minus(spent));
            let mut cost = match &node.kind {
                Kind::Scalar(values) => {
                    let wish = self.wish(id, values);
                    let value = match node.is_used {
                        true => self.steer(&block[place..], left, wish),
                        false => wish,
                    };
                    self.numbers.push(value);
                    self.own_cost(id)
                }
                Kind::Require(..) => Cost::NOTHING,
                _ => self.collection(node, &block[place..], left),
            };
            node.caps.iter().for_each(|cap| cost.0[SUMS + cap.sum] = 0);
            spent = spent.plus(cost);
        }
        spent
    }

    fn own_cost(&self, id: Id) -> Cost {
        own_cost(
            &self.tree.nodes[id],
            self.survey.units[id],
            &self.planner.env,
        )
    }

    /// Gives the first node of `rest` a value near `wish`, or else its value in the plan.
    fn steer(&mut self, rest: &[Id], room: Cost, wish: i64) -> i64 {
        let ids = self.planner.ids(rest);
        let plan = smallvec::SmallVec::<[Interval; 8]>::from_slice(&self.planner.env[ids.clone()]);
        // Half is kept back, so that one hard choice does not starve the next.
        let looks = self.looks / 2 + LOOKS_PER_CHOICE;
        if !self.planner.steer(
            Goal {
                block: rest,
                room: &room,
                looks,
            },
            wish,
        ) {
            self.planner.env[ids].copy_from_slice(&plan);
        }
        self.looks = self.looks / 2 + self.planner.looks_left;
        self.planner.env[rest[0]].low as i64
    }

    /// Writes the first node of `rest`, which has several values or nodes inside it.
    fn collection(&mut self, node: &Node, rest: &[Id], left: Cost) -> Cost {
        let id = rest[0];
        if let Kind::Either(branches) = &node.kind {
            let all = Domain::of([Interval::new(0, branches.len() as i64 - 1)]);
            let is_even =
                self.palettes[id] != Palette::Lowest(1) && self.palettes[id] != Palette::Highest(1);
            let palette = if is_even || self.rng.random_ratio(1, 4) {
                Palette::Uniform
            } else {
                self.palettes[id]
            };
            let wish = palette.draw(&all, &mut self.rng);
            self.steer(rest, left, wish);
        }
        let mut cost = self.own_cost(id);
        let mut room = left.minus(self.planner.price(&rest[1..]));
        for cap in &node.caps {
            room.0[SUMS + cap.sum] = cap.limit.range(&self.planner.env).high;
        }
        let (rows, columns) = node.shape(&self.planner.env);
        let (rows, columns, env) = (rows as usize, columns as usize, &self.planner.env);
        match &node.kind {
            Kind::Cells(cells) => {
                let domain = cells.domain(env);
                let earlier = std::mem::take(&mut self.last_row);
                let mut values = self
                    .painter(id, &domain)
                    .cells(cells, rows, columns, &earlier);
                for charge in &node.charges {
                    cells::fit_sum(
                        &mut values,
                        &domain,
                        room.0[SUMS + charge.sum],
                        &mut self.rng,
                    );
                    if cells.is_sorted {
                        values.sort_unstable();
                    }
                    cost.0[SUMS + charge.sum] = values.iter().map(|&value| i128::from(value)).sum();
                }
                self.numbers.extend(&values);
                self.last_row = if cells.rows.is_none() {
                    values
                } else {
                    earlier
                };
            }
            Kind::Graph(graph) => {
                let vertices = graph.vertices.value(env);
                let domain = graph.weights.as_ref().map(|weights| weights.domain(env));
                let weights =
                    domain.map_or(Vec::new(), |domain| self.painter(id, &domain).row(rows));
                let edges =
                    graph::edges(graph.rules, vertices, rows, self.recipe.mood, &mut self.rng);
                for (place, ends) in edges.iter().enumerate() {
                    self.numbers.extend(ends.iter().chain(weights.get(place)));
                }
            }
            Kind::Either(branches) => {
                let chosen = env[id].low as usize;
                self.numbers.push(chosen as i64);
                cost = cost.plus(self.block(&branches[chosen], room.minus(cost)));
            }
            Kind::Repeat { body, .. } if rows > 0 => {
                cost = cost.plus(self.rounds(body, rows, room.minus(cost)));
            }
            _ => {}
        }
        cost
    }

    fn painter<'a>(&'a mut self, id: Id, domain: &'a Domain) -> Painter<'a> {
        let (palette, mood) = (self.palettes[id], self.recipe.mood);
        Painter {
            domain,
            palette,
            mood,
            rng: &mut self.rng,
        }
    }

    fn rounds(&mut self, body: &[Id], count: usize, room: Cost) -> Cost {
        let (ids, least) = (self.planner.ids(body), self.planner.price(body));
        let plan = self.planner.env[ids.clone()].to_vec();
        let inner = &self.tree.nodes[ids.clone()];
        let are_tests = inner.iter().any(|node| node.is_count);
        let can_differ = are_tests || inner.iter().any(|node| !node.charges.is_empty());
        // The rounds share what is spare evenly, but one of them may take it all.
        let greedy = self
            .rng
            .random_ratio(1, 4)
            .then(|| self.rng.random_range(0..count));
        self.draw_columns(body, count);
        let mut spent = Cost::NOTHING;
        for round in 0..count {
            let rounds_left = (count - round) as i128;
            let mut spare = room
                .minus(spent)
                .minus(least.times(Interval::point(rounds_left)));
            if can_differ && greedy != Some(round) {
                spare = Cost(spare.0.map(|amount| amount / rounds_left));
            }
            if are_tests && round > 0 && self.rng.random() {
                self.restyle(body);
            }
            self.planner.env[ids.clone()].copy_from_slice(&plan);
            spent = spent.plus(self.block(body, least.plus(spare)));
        }
        spent
    }

    /// Draws as one array each scalar of the body whose range is the same in every round.
    fn draw_columns(&mut self, body: &[Id], count: usize) {
        for &id in body {
            let node = &self.tree.nodes[id];
            let (Kind::Scalar(values), false) = (&node.kind, node.is_count) else {
                continue;
            };
            let mut names = values
                .ranges
                .iter()
                .flat_map(|(a, b)| [a.names(), b.names()].concat());
            if names.all(|name| name < body[0]) && self.rng.random() {
                let domain = values.domain(&self.planner.env);
                self.columns[id] = self.painter(id, &domain).row(count);
            }
        }
    }
}
