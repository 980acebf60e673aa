//! What value a scalar would like to have. The planner grants the nearest one that works.

use rand::RngExt;

use super::palette::Palette;
use super::recipe::{Mood, Sizes};
use super::{Generator, pick};
use crate::problem::described::plan::cost::NUMBERS;
use crate::problem::described::tree::{Domain, Expr, Id, Interval, Kind, Tree, Values};

impl Generator<'_> {
    pub(super) fn wish(&mut self, id: Id, values: &Values) -> i64 {
        let mut domain = values.domain(&self.planner.env);
        if self.tree.nodes[id].is_count {
            return self.count(id, &domain);
        }
        if let Some(value) = self.columns[id].pop() {
            return value;
        }
        // A key that is present, or a bound that is just met, is rare by chance.
        if self.recipe.mood != Mood::Uniform
            && !self.numbers.is_empty()
            && self.rng.random_ratio(1, 8)
        {
            let earlier = self.numbers[self.rng.random_range(0..self.numbers.len())];
            let echo = earlier.saturating_add(pick(&mut self.rng, &[(4, 0), (1, 1), (1, -1)]));
            if domain.holds(echo) && self.recipe.mood != Mood::Extreme {
                return echo;
            }
        }
        let (simplest, reach) = (i128::from(domain.simplest()), self.recipe.reach);
        if reach < i64::MAX {
            let reach = i128::from(reach);
            domain = domain.meet(&[Interval::new(simplest - reach, simplest + reach)]);
        }
        self.palettes[id].draw(&domain, &mut self.rng)
    }

    fn count(&mut self, id: Id, domain: &Domain) -> i64 {
        let (scale, rng) = (self.recipe.scale, &mut self.rng);
        let low = domain.nearest(0);
        let high = if low <= 1 {
            scale
        } else {
            low.saturating_add(scale - 1)
        };
        let within = domain.meet(&[Interval::new(low, high.max(low))]);
        let gives_way = match scale {
            i64::MAX => self.survey.rivals.contains(&id),
            _ => self.survey.rivals.contains(&id) || counts_tests(self.tree, id),
        };
        let room = self.recipe.room.0[NUMBERS];
        if i128::from(scale).pow(2) > room && counts_rows(self.tree, id) && rng.random_ratio(3, 4) {
            // Or the rows would use up the room, and every grid would be narrow.
            let side = room.isqrt() as i64;
            return within.nearest(pick(rng, &[(3, side), (1, side.isqrt())]));
        }
        let palette = match self.recipe.sizes {
            Sizes::Uniform => return Palette::Uniform.draw(domain, rng),
            _ if gives_way => {
                let root = within.highest().max(1).isqrt();
                match pick(
                    rng,
                    &[(3, Some(1)), (1, Some(2)), (1, Some(root)), (3, None)],
                ) {
                    Some(count) => return domain.nearest(count),
                    None => pick(rng, &[(1, Palette::Magnitudes), (1, Palette::Highest(1))]),
                }
            }
            Sizes::Full => Palette::Highest(1),
            // The most edges that the vertices allow, for one.
            Sizes::Varied if follows_another(self.tree, id) && rng.random_ratio(1, 4) => {
                return pick(rng, &[(1, Palette::Uniform), (1, Palette::Highest(2))])
                    .draw(domain, rng);
            }
            Sizes::Varied => pick(
                rng,
                &[
                    (6, Palette::Uniform),
                    (1, Palette::Bounds),
                    (1, Palette::Thresholds),
                ],
            ),
        };
        palette.draw(&within, rng)
    }
}

/// Whether the count is that of a `repeat` whose rounds have sizes of their own.
fn counts_tests(tree: &Tree, id: Id) -> bool {
    tree.nodes
        .iter()
        .enumerate()
        .skip(id)
        .any(|(repeat, node)| match &node.kind {
            Kind::Repeat { count, .. } if count.names().contains(&id) => tree.nodes
                [repeat..node.end]
                .iter()
                .any(|inner| inner.is_count),
            _ => false,
        })
}

/// Whether the count is multiplied by another.
fn counts_rows(tree: &Tree, id: Id) -> bool {
    let is_open = |size: &&Expr| size.names().iter().any(|&name| name != id);
    tree.nodes
        .iter()
        .enumerate()
        .any(|(place, node)| match &node.kind {
            Kind::Cells(cells) => cells.rows == Some(Expr::Name(id)) && is_open(&&cells.columns),
            Kind::Repeat { count, .. } if *count == Expr::Name(id) => {
                let inner = &tree.nodes[place + 1..node.end];
                inner.iter().any(|inner| inner.sizes().iter().any(is_open))
                    && !counts_tests(tree, id)
            }
            _ => false,
        })
}

fn follows_another(tree: &Tree, id: Id) -> bool {
    tree.nodes[id]
        .values()
        .is_some_and(|values| !values.upper_names().is_empty())
}
