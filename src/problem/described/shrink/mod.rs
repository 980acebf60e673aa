//! Offers smaller valid inputs.
//!
//! A pass states what it would like to change as an [`edit::Edit`]. Applying the edit mends
//! everything that depends on the change, so no pass needs to know the constraints.

mod edit;
mod outline;
mod passes;
mod search;

use super::{Description, Input};
use crate::problem::{Minimality, Shrinker, Stopped};
use passes::{cut, fresh, order, values};
use search::{Effort, Search, Step};

type Pass = fn(&mut Search) -> Step;

/// These bring a long input down in a few runs.
const COARSE: [Pass; 4] = [
    cut::ends,
    cut::stretches,
    cut::with_extreme_values,
    values::flatten,
];

const FINE: [Pass; 9] = [
    cut::ends,
    cut::stretches,
    cut::with_extreme_values,
    cut::in_pairs,
    |search| search.polish(values::flatten),
    |search| search.polish(values::together),
    |search| search.polish(order::tidy),
    |search| search.polish(values::alone),
    |search| search.polish(order::swap),
];

/// For when no single step helps.
const LAST_RESORTS: [Pass; 4] = [
    cut::singles,
    |search| search.polish(values::in_pairs),
    fresh::inputs,
    fresh::neighbours,
];

pub fn shrink(
    description: &Description,
    shrinker: &mut dyn Shrinker<Input>,
) -> Result<Minimality, Stopped> {
    let search = &mut Search::new(description, shrinker);
    while improves(search, &COARSE)? {}
    search.effort = Effort::Thorough;
    while improves(search, &FINE)? || improves(search, &LAST_RESORTS)? {}
    Ok(Minimality::SmallestFound)
}

fn improves(search: &mut Search, passes: &[Pass]) -> Result<bool, Stopped> {
    let before = search.improvements;
    passes.iter().try_for_each(|pass| pass(search))?;
    Ok(search.improvements > before && !search.is_weary())
}
