//! Writes an input whose columns have given values, as far as the rules allow.

use super::*;
use crate::problem::CaseId;
use crate::problem::described::shrink::{Annotated, Edit};

/// Every size is fixed, and is known to fit.
const ROOM: Cost = Cost::UNLIMITED;

pub fn input(description: &Description, planner: Planner, fill: &Fill) -> Option<Input> {
    let Description { tree, analysis, .. } = description;
    let parameters = Parameters::at_limits(analysis, Sizes::Full, Bias::Uniform);
    let rng = CaseId { seed: 0, number: 0 }.rng();
    let mut generator = Generator::new(description, parameters, rng);
    generator.planner.env = planner.env;
    generator.planner.fixed = planner.fixed;
    let mut writer = Writer {
        generator,
        streams: vec![Default::default(); tree.nodes.len()],
        is_filled: vec![false; tree.nodes.len()],
        wanted: 0,
        missed: 0,
    };
    for (&(id, lane), values) in fill.iter().filter(|it| !it.1.is_empty()) {
        writer.streams[id][lane] = Some(values.iter().cycle());
        for node in tree.nodes[..=id]
            .iter()
            .filter(|it| it.id == id || it.end > id)
        {
            writer.is_filled[node.id] = true;
        }
    }
    writer.block(&tree.top)?;
    let keeps_most = |changed: usize| 2 * (writer.missed + changed) < writer.wanted.max(1);
    keeps_most(0).then_some(())?;
    let numbers = writer.generator.numbers;
    let written = Input { numbers };
    Input::read(tree, &written.print(tree)).ok().or_else(|| {
        let written = Annotated::of(description, written);
        let repaired = Edit::default().apply(&written)?;
        let pairs = repaired.numbers.iter().zip(&written.input.numbers);
        keeps_most(pairs.filter(|(new, old)| new != old).count()).then_some(repaired)
    })
}

type Stream<'a> = std::iter::Cycle<std::slice::Iter<'a, i64>>;

/// Its numbers have the shape that the description asks for, but may break its other rules.
struct Writer<'a> {
    generator: Generator<'a>,
    /// By node and lane.
    streams: Vec<[Option<Stream<'a>>; MOST_LANES as usize]>,
    /// Whether the node, or one inside it, has a stream.
    is_filled: Vec<bool>,
    /// Values that were taken from streams, and those of them that had to be changed.
    wanted: usize,
    missed: usize,
}

impl Writer<'_> {
    fn block(&mut self, block: &[Id]) -> Option<()> {
        for (place, &id) in block.iter().enumerate() {
            let (node, rest) = (&self.generator.tree.nodes[id], &block[place..]);
            match node.get::<Repeat>() {
                _ if !self.is_filled[id] => {
                    node.construct.generate(&mut self.generator, rest, ROOM);
                }
                Some(repeat) => self.rounds(repeat, node)?,
                None if !node.blocks.is_empty() => self.branch(node, rest)?,
                None if node.is::<Scalar>() => self.single(node, rest)?,
                None => self.list(node, rest),
            }
            (!self.generator.planner.is_stuck).then_some(())?;
        }
        Some(())
    }

    /// The stream's next value, as `fit` changes it.
    fn take(&mut self, key: (Id, usize), fit: impl FnOnce(&mut Self, i64) -> i64) -> Option<i64> {
        let wanted = *self.streams[key.0][key.1].as_mut()?.next()?;
        let value = fit(self, wanted);
        self.wanted += 1;
        self.missed += usize::from(value != wanted);
        Some(value)
    }

    fn rounds(&mut self, repeat: &Repeat, node: &Node) -> Option<()> {
        let (body, env) = (&node.blocks[0], &self.generator.planner.env);
        let ids = self.generator.tree.ids(body);
        let plan = env[ids.clone()].to_vec();
        (0..repeat.count.value(env)).try_for_each(|_| {
            self.generator.planner.env[ids.clone()].copy_from_slice(&plan);
            self.block(body)
        })
    }

    fn branch(&mut self, node: &Node, rest: &[Id]) -> Option<()> {
        let assign = |it: &mut Self, branch| it.generator.assign(rest, ROOM, branch);
        let branch = self.take((node.id, 0), assign).unwrap_or_else(|| {
            let any = self.generator.rng.random_range(0..node.blocks.len());
            assign(self, any as i64)
        });
        self.generator.numbers.push(branch);
        self.block(node.blocks.get(branch as usize)?)
    }

    fn single(&mut self, node: &Node, rest: &[Id]) -> Option<()> {
        let domain = node.values()?.domain(&self.generator.planner.env);
        let value = self.take((node.id, 0), |it, wanted| match node.is_used {
            true => it.generator.assign(rest, ROOM, domain.nearest(wanted)),
            false => domain.nearest(wanted),
        })?;
        self.generator.numbers.push(value);
        Some(())
    }

    /// Draws a collection, for the lanes without a stream, and then writes over it.
    fn list(&mut self, node: &Node, rest: &[Id]) {
        let start = self.generator.numbers.len();
        node.construct.generate(&mut self.generator, rest, ROOM);
        let mut values = self.generator.numbers.split_off(start);
        let (env, cells) = (self.generator.planner.env.clone(), node.get::<Cells>());
        let (rows, columns) = node.shape(&env);
        let shape = (rows as usize, columns as usize);
        let domain = cells.map(|it| it.domain(&env));
        let domain = domain.or_else(|| Some(node.values()?.domain(&env)));
        let ends =
            (node.get::<Graph>()).map(|it| Domain::of([Interval::new(1, it.vertices.value(&env))]));
        if let Some(cells) = cells {
            values.truncate(cells.layout.free_count(rows.into(), columns.into()) as usize);
        }
        let lanes = lanes(node).unwrap_or(1);
        for (place, value) in values.iter_mut().enumerate() {
            let lane = place % lanes;
            let domain = ends.as_ref().filter(|_| lane < 2).or(domain.as_ref());
            let fit = |_: &mut Self, wanted| domain.map_or(wanted, |it| it.nearest(wanted));
            *value = self.take((node.id, lane), fit).unwrap_or(*value);
        }
        if let Some(cells) = cells {
            // At the two ends, so that a start and a goal are far apart.
            let length = values.len();
            for (turn, marker) in cells.once.values(&env).take(length).enumerate() {
                values[[turn / 2, length - 1 - turn / 2][turn % 2]] = marker;
            }
            values = cells.layout.fill(values, shape);
            if cells.is_sorted {
                values.sort_unstable();
            }
        }
        self.generator.numbers.append(&mut values);
    }
}
