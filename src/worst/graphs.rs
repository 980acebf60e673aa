//! Graphs against deep recursion, a plain union-find and shortest-path searches.

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::queries::{self, Corner};
use super::*;
use crate::problem::CaseId;

/// Two vertices that count from 0, and how far the weight is above the least that is positive.
type Edge = (usize, usize, u64);

const HEAVIEST: u64 = u64::MAX;
const MOST_KINDS: usize = 3;
const GRID_HEIGHT: usize = 10;

/// What a graph has to fit. It has at least two vertices.
#[derive(Clone, Copy)]
struct Room {
    vertices: usize,
    edges: usize,
    /// The most that an [`Edge`] can weigh.
    weight: u64,
}

type Shape = (&'static str, fn(Room) -> Vec<Edge>);

const CHAINS: [Shape; 2] = [
    ("a path", |room| chain(room, |i, _| (i, i + 1))),
    ("a path listed backwards", |room| {
        chain(room, |i, last| (last - i - 1, last - i))
    }),
];
/// Each edge makes a plain union-find walk a chain, and then makes that longer.
const STARS: [Shape; 2] = [
    ("a star around the first vertex", |room| {
        chain(room, |i, _| (0, i + 1))
    }),
    ("a star around the last vertex", |room| {
        chain(room, |i, last| (i, last))
    }),
];
const OTHERS: [Shape; 4] = [
    ("a path towards the first vertex", |room| {
        let edges = chain(room, |i, _| (i, i + 1)).into_iter();
        edges.map(|(from, to, weight)| (to, from, weight)).collect()
    }),
    ("a path with short cuts to the next few vertices", |room| {
        completed((1..room.vertices).map(|to| (to - 1, to, 0)).collect(), room)
    }),
    ("a path with a leaf at each vertex", |room| {
        chain(room, |i, _| (i - i % 2, i + 1))
    }),
    ("a path that ends in a star", |room| {
        chain(room, |i, last| (i.min(last / 2), i + 1))
    }),
];
const WEIGHTED: [Shape; 3] = [
    (
        "a graph in which one vertex with many edges gets nearer many times",
        hub,
    ),
    (
        "a path whose vertices all get nearer in each round of SPFA",
        fan,
    ),
    (
        "a long grid with light edges across and heavy ones along, against SPFA",
        grid,
    ),
];

pub fn add(list: &mut Recipes) {
    for (place, table) in list.tables().filter(|it| it.1.rows >= LONG) {
        for (kind, own) in table.kinds.iter().enumerate().take(MOST_KINDS) {
            let Some(ends) = ends(table, own) else {
                continue;
            };
            let pattern = |shape, then| {
                vec![
                    pattern(table, [place, kind, ends], shape, then),
                    queries::far_apart(place),
                ]
            };
            if table.kinds.len() > 1 {
                for then in (0..table.kinds.len().min(MOST_KINDS)).filter(|&it| it != kind) {
                    CHAINS
                        .into_iter()
                        .for_each(|it| _ = list.add(pattern(it, Some(then))));
                }
                STARS
                    .into_iter()
                    .for_each(|it| _ = list.add(pattern(it, None)));
                continue;
            }
            let (from, rows) = (&own.columns[ends], table.rows as i64);
            for shape in WEIGHTED.into_iter().filter(|_| weight(own, ends).is_some()) {
                let recipe = list.add(pattern(shape, None));
                // These need two edges for each vertex, unless the edges follow the vertices.
                if let Role::Position(vertices) = from.role
                    && from.high > rows / 2
                    && table.dimension != Some(vertices)
                {
                    recipe.layout = recipe.layout.with(vertices, rows / 2);
                }
            }
            for shape in CHAINS.into_iter().chain(STARS).chain(OTHERS) {
                list.add(pattern(shape, None));
            }
        }
    }
}

/// The place of the first of two neighbouring columns that could be the ends of edges.
fn ends(table: &Table, kind: &Kind) -> Option<usize> {
    kind.columns.windows(2).position(|pair| {
        let [from, to] = [&pair[0], &pair[1]];
        let is_alike = from.role == to.role
            && from.high.abs_diff(to.high) <= 1
            && from.low.abs_diff(to.low) <= 1;
        let are_few = (0..=1).contains(&from.low) && from.span() <= 10 * table.rows as u64;
        is_alike && from.role != Role::Symbol && (from.is_position() || are_few)
    })
}

fn weight(kind: &Kind, ends: usize) -> Option<usize> {
    let mut places = (ends + 2..kind.columns.len()).chain(0..ends);
    places.find(|&it| kind.columns[it].role != Role::Symbol)
}

/// With `then`, half of the rows are queries of that kind.
fn pattern(
    table: &Table,
    [place, kind, ends]: [usize; 3],
    (name, shape): Shape,
    then: Option<usize>,
) -> Pattern {
    let words = match then {
        Some(then) => format!(
            "`{}` rows that form {name}, then `{}` rows about its ends",
            table.kinds[kind].code, table.kinds[then].code
        ),
        None if table.kinds.len() > 1 => {
            format!("`{}` rows that form {name}", table.kinds[kind].code)
        }
        None => name.into(),
    };
    Pattern::new(words, move |view, fill| {
        let table = &view.tables[place];
        let (columns, weight) = (&table.kinds[kind].columns, weight(&table.kinds[kind], ends));
        let (first, last) = (
            columns[ends].low.min(columns[ends + 1].low),
            columns[ends].high.max(columns[ends + 1].high),
        );
        let lightest = weight.map_or(0, |it| 1.clamp(columns[it].low, columns[it].high));
        let vertices = (last.abs_diff(first) as usize).min(2 * table.rows) + 1;
        let room = Room {
            vertices,
            edges: then.map_or(table.rows, |_| (table.rows / 2).min(vertices - 1)),
            weight: weight.map_or(0, |it| columns[it].high.abs_diff(lightest)),
        };
        if vertices < 2 {
            return;
        }
        // Most vertices may stay without an edge, but queries look for the last one.
        let label = |vertex: usize| {
            if vertex + 1 == vertices {
                last
            } else {
                first + vertex as i64
            }
        };
        let edges = shape(room);
        let kind_of = |row| then.filter(|_| row >= edges.len()).unwrap_or(kind);
        fill_rows(fill, table, kind_of, |row, kind, place| {
            match edges.get(row) {
                None => Corner::Widest.value(kind, place, row),
                Some(edge) if place == ends => label(edge.0),
                Some(edge) if place == ends + 1 => label(edge.1),
                Some(edge) if Some(place) == weight => {
                    lightest.saturating_add_unsigned(edge.2.min(room.weight))
                }
                Some(_) => scattered(&kind.columns[place], row),
            }
        });
    })
}

/// A tree whose weights rise, so that sorting keeps its order. Other edges meet its far ends.
fn chain(room: Room, edge: fn(usize, usize) -> (usize, usize)) -> Vec<Edge> {
    let last = room.vertices - 1;
    let weight = |i: usize| (u128::from(room.weight) * i as u128 / room.vertices as u128) as u64;
    let tree = (0..last).map(|i| (edge(i, last).0, edge(i, last).1, weight(i)));
    let to_ends = (1..last).flat_map(|i| [(0, last - i, HEAVIEST), (i, last, HEAVIEST)]);
    completed(tree.chain(to_ends).collect(), room)
}

/// Exactly as many edges as there is room for, and none twice unless there are no others. The new
/// ones are heavy and join near vertices, so they change little.
fn completed(
    edges: Vec<Edge>,
    Room {
        vertices,
        edges: count,
        ..
    }: Room,
) -> Vec<Edge> {
    let near =
        (1..vertices).flat_map(|gap| (gap..vertices).map(move |to| (to - gap, to, HEAVIEST)));
    let mut seen = FxHashSet::default();
    let new = (edges.into_iter().chain(near)).filter(|it| seen.insert((it.0, it.1)));
    new.chain(std::iter::repeat((0, vertices - 1, HEAVIEST)))
        .take(count)
        .collect()
}

/// The vertices of a path each offer a better way to the hub. A search that goes through the hub's
/// edges for each offer, as Dijkstra's does without a check for stale entries, is quadratic.
fn hub(room: Room) -> Vec<Edge> {
    let spare = room.edges.saturating_sub(room.vertices - 1);
    let hub = (room.vertices / 2)
        .min(spare + 1)
        .min((room.weight / 2) as usize)
        .max(1);
    let path = (1..hub).map(|to| (to - 1, to, 0));
    // The offers must fall by more than the path's own weight.
    let step = (room.weight / 2 / hub as u64).max(2);
    let offers = (0..hub).map(|from| (from, hub, step * (hub - 1 - from) as u64));
    let leaves = (hub + 1..room.vertices).map(|to| (hub, to, HEAVIEST));
    completed(path.chain(offers).chain(leaves).collect(), room)
}

/// Every vertex of a light path also has a heavy edge from the start.
fn fan(room: Room) -> Vec<Edge> {
    let path = (1..room.vertices).map(|to| (to - 1, to, 0));
    let step = (room.weight / room.vertices as u64).max(2);
    let direct = (2..room.vertices).map(|to| (0, to, step * to as u64));
    shuffled(completed(path.chain(direct).collect(), room))
}

fn grid(room: Room) -> Vec<Edge> {
    let mut rng = CaseId { seed: 0, number: 0 }.rng();
    let across = (1..room.vertices)
        .filter(|to| to % GRID_HEIGHT > 0)
        .map(|to| (to - 1, to, 0));
    // The first row comes first, since it holds the graph together.
    let mut along: Vec<_> = (GRID_HEIGHT..room.vertices).collect();
    along.sort_by_key(|to| to % GRID_HEIGHT);
    let heavy = |to| {
        (
            to - GRID_HEIGHT,
            to,
            rand::RngExt::random_range(&mut rng, 0..=room.weight),
        )
    };
    shuffled(completed(
        across.chain(along.into_iter().map(heavy)).collect(),
        room,
    ))
}

/// So that it does not matter which way round a program stores them.
fn shuffled(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.shuffle(&mut CaseId { seed: 0, number: 1 }.rng());
    edges
}
