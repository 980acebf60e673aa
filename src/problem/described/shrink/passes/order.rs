//! Passes that put things in a plainer order, and relabel vertices.

use super::{each_count, pairs, ranking};
use crate::problem::described::shrink::edit::{Edit, Selection, Style};
use crate::problem::described::shrink::outline::{Role, Slot};
use crate::problem::described::shrink::search::{Search, Step};

/// Lists up to this long have every pair of their places swapped in turn.
const MOST_SWAPPED: usize = 10;

pub fn tidy(search: &mut Search) -> Step {
    const PASS: &str = "sorting and relabelling";
    let base = search.best();
    search.attempt(PASS, &base, [Edit::default().styled(Style::Sort)])?;
    each_count(
        search,
        |count| count.value > 1,
        |search, count| {
            let (base, length) = (search.best(), count.value as usize);
            let mut orders = Vec::new();
            if let Some(piece) = base
                .counted_by(&count)
                .filter(|_| length <= base.slots.len())
            {
                orders.push(Selection::of_places(length, ranking::plain(piece, length)));
            }
            if length <= MOST_SWAPPED {
                orders.extend(pairs(length).map(|(a, b)| {
                    Selection::of_runs(length, [0..a, b..b + 1, a + 1..b, a..a + 1, b + 1..length])
                }));
            }
            let edits = orders.into_iter().flat_map(|order| {
                [Style::Sort, Style::Renumber]
                    .map(|style| Edit::keeping(&count, order.clone()).styled(style))
            });
            let patience = search.patience();
            search.attempt(PASS, &base, edits.take(patience)).map(drop)
        },
    )?;
    for column in search.best().columns(&[Role::Number, Role::Symbol]) {
        let base = search.best();
        let slots = base.select(|slot| slot.column() == column);
        let mut values: Vec<i64> = slots.iter().map(|slot| slot.value).collect();
        values.sort_unstable_by_key(|&value| (value.unsigned_abs(), value < 0));
        let sorted = Edit::setting(slots.iter().map(|slot| slot.position).zip(values));
        search.attempt(PASS, &base, [sorted])?;
    }
    Ok(())
}

/// Swaps two values of a column if that puts the simpler first.
pub fn swap(search: &mut Search) -> Step {
    let roles = [Role::Number, Role::Symbol, Role::Vertex];
    for column in search.best().columns(&roles) {
        // A long column could be sorted one swap at a time for ever.
        for _ in 0..search.patience().isqrt() {
            let (base, patience) = (search.best(), search.patience());
            let slots = base.select(|slot| slot.column() == column);
            let magnitude = |slot: &Slot| (slot.value.unsigned_abs(), slot.value < 0);
            let near = pairs(slots.len())
                .take(patience)
                .map(|(a, b)| (slots[a], slots[b]));
            let edits = near
                .filter(|(a, b)| magnitude(b) < magnitude(a))
                .map(|(a, b)| Edit::setting([(a.position, b.value), (b.position, a.value)]));
            if search.attempt("swapping values", &base, edits)?.is_none() {
                break;
            }
        }
    }
    Ok(())
}
