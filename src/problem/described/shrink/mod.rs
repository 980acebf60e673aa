//! Offers smaller valid inputs.

use super::generate::{Recipe, generate};
use super::{Description, Input};
use crate::problem::{CaseId, Minimality, Shrinker, Stopped};

pub fn shrink(
    description: &Description,
    shrinker: &mut dyn Shrinker<Input>,
) -> Result<Minimality, Stopped> {
    for seed in 0.. {
        let numbers = shrinker.best().numbers.len();
        let mut fresh = (0..200).map(|number| {
            let mut rng = CaseId { seed, number }.rng();
            generate(
                description,
                Recipe::within(&description.survey, numbers, &mut rng),
                rng,
            )
        });
        if shrinker.try_in_order("fresh inputs", &mut fresh)?.is_none() {
            break;
        }
    }
    Ok(Minimality::SmallestFound)
}
