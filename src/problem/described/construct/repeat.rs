//! A block, several times. It stores a row without columns for each round.

use super::*;

/// A `repeat` that writes nothing still takes time and memory, so it counts as this many bytes.
const REPEAT_BYTES: usize = 16;

#[derive(Debug)]
pub struct Repeat {
    pub count: Expr,
}

pub fn parse(parser: &mut Parser, keyword: Token) -> Parsed<()> {
    let count = parser.size()?;
    let id = parser.add(Box::new(Repeat { count }), parser.since(keyword))?;
    parser.block(id)
}

impl Construct for Repeat {
    fn shape(&self, env: &Env) -> [Interval; 2] {
        [self.count.range(env), Interval::point(0)]
    }

    fn sizes(&self) -> Vec<&Expr> {
        vec![&self.count]
    }

    fn inner<'a>(&self, piece: Piece<'a>) -> (&'a [Id], usize) {
        (&piece.node.blocks[0], piece.rows)
    }

    fn unit_cost(&self, _: &Env) -> Cost {
        Cost::NOTHING.plus_bytes(REPEAT_BYTES as i128)
    }

    fn check(&self, planner: &mut Planner, node: &Node) -> Checked<Option<Cost>> {
        let count = self.count.range(&planner.env);
        node.ensure(count.high >= 0, "this size is negative")?;
        if count.high == 0 {
            return Ok(None);
        }
        match planner.propagate(&node.blocks[0]) {
            Ok(round) => Ok(Some(round.times(count.not_negative()))),
            Err(_) if count.low <= 0 => Ok(None),
            Err(conflict) => Err(conflict),
        }
    }

    fn generate(&self, generator: &mut Generator, rest: &[Id], room: Cost) -> Cost {
        let node = &generator.tree.nodes[rest[0]];
        let cost = generator.planner.own_cost(node);
        let room = generator.room_inside(rest, room).minus(cost);
        match self.count.value(&generator.planner.env) {
            0 => cost,
            count => cost.plus(rounds(generator, &node.blocks[0], count as usize, room)),
        }
    }

    fn read(&self, reader: &mut Reader, node: &Node) -> Read<()> {
        let (count, _) = reader.shape(node)?;
        reader.count_blanks(node, REPEAT_BYTES as u64)?;
        (0..count).try_for_each(|_| reader.block(&node.blocks[0]))
    }

    fn repair(&self, repair: &mut Repair, _: &[Id], old: Piece) -> Option<()> {
        let (body, (count, _)) = (&old.node.blocks[0], repair.shape(old)?);
        let kept = repair.kept(&self.count, old.rows, count);
        let mut starts = Vec::with_capacity(old.rows);
        for _ in 0..old.rows {
            starts.push(repair.old.position);
            repair.old.block(body, &mut |_, _| {});
        }
        let end = repair.old.position;
        for round in kept.places() {
            repair.old.position = starts[round];
            repair.block(body)?;
        }
        repair.old.position = end;
        Some(())
    }
}

fn rounds(generator: &mut Generator, body: &[Id], count: usize, room: Cost) -> Cost {
    let (ids, least) = (generator.tree.ids(body), generator.planner.plan_cost(body));
    let plan = generator.planner.env[ids.clone()].to_vec();
    let (inner, rng) = (&generator.tree.nodes[ids.clone()], &mut generator.rng);
    let are_tests = inner.iter().any(|node| node.is_count);
    let can_differ = are_tests || inner.iter().any(|node| !node.summands.is_empty());
    // The rounds share the spare room evenly, but one of them may take it all.
    let greedy = rng.random_ratio(1, 4).then(|| rng.random_range(0..count));
    draw_columns(generator, body, count);
    let mut spent = Cost::NOTHING;
    for round in 0..count {
        let rounds_left = (count - round) as i128;
        let mut spare = (room.minus(spent)).minus(least.times(Interval::point(rounds_left)));
        if can_differ && greedy != Some(round) {
            spare = Cost(spare.0.map(|amount| amount / rounds_left));
        }
        if are_tests && round > 0 && generator.rng.random() {
            generator.choose_distributions(body);
        }
        generator.planner.env[ids.clone()].copy_from_slice(&plan);
        spent = spent.plus(generator.block(body, least.plus(spare)));
    }
    spent
}

/// Sometimes draws as one array a scalar of the body whose range is the same in every round.
fn draw_columns(generator: &mut Generator, body: &[Id], count: usize) {
    for &id in body {
        let node = &generator.tree.nodes[id];
        if let (Some(Scalar(values)), false) = (node.get(), node.is_count)
            && values.names().all(|name| name < body[0])
            && generator.rng.random()
        {
            let domain = values.domain(&generator.planner.env);
            generator.columns[id] = generator.sampler(id, &domain).row(count);
        }
    }
}
