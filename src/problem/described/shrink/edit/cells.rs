//! Rebuilds an array, a string or a grid.

use super::rebuild::{Axis, Rebuild};
use super::{Selection, Style};
use crate::problem::described::input::Piece;
use crate::problem::described::tree::Cells;

impl Rebuild<'_> {
    pub fn cells(
        &mut self,
        cells: &Cells,
        piece: Piece,
        wishes: &[i64],
        (rows, columns): (usize, usize),
    ) -> Option<()> {
        if rows * columns == 0 {
            return Some(());
        }
        let kept_rows = match &cells.rows {
            Some(size) => self.kept(size, piece.rows, rows),
            None => Selection::only(1, 0..1),
        };
        let is_cut_square =
            cells.rows.as_ref() == Some(&cells.columns) && self.cut_of(&cells.columns).is_some();
        let kept_columns = match &self.edit.across {
            Some(across) if is_cut_square => across.fitted(piece.columns, columns),
            _ => self.kept(&cells.columns, piece.columns, columns),
        };
        let axis = self.axis(&cells.values);
        let merges = self.edit.style == Style::Merge && cells.rows.is_none();
        let mut values = vec![0; rows * columns];
        for (row, old_row) in values.chunks_mut(columns).zip(kept_rows.places()) {
            let old_row = &wishes[old_row * piece.columns..][..piece.columns];
            for (value, old_column) in row.iter_mut().zip(kept_columns.places()) {
                *value = old_row[old_column];
            }
        }
        match axis {
            Some(axis) if merges && cells.is_distinct => close_cycles(&mut values, wishes, axis),
            None if merges && cells.values.notation.is_numeric() && cells.once.is_empty() => {
                add_dropped(&mut values, wishes, &kept_columns);
            }
            _ => {}
        }
        // A marker whose row or column is gone moves to the next one.
        let mut markers = Vec::new();
        for &marker in &cells.once {
            let old = wishes.iter().position(|&wish| wish == marker)?;
            let near = |kept: &Selection, place| kept.locate(place).unwrap_or_else(|near| near);
            let row = near(&kept_rows, old / piece.columns);
            let wished = row * columns + near(&kept_columns, old % piece.columns);
            let mut places = (wished..values.len()).chain(0..wished);
            let place = places.find(|place| markers.iter().all(|(taken, _)| taken != place))?;
            markers.push((place, marker));
        }
        markers.sort_unstable();
        for &(place, _) in markers.iter().rev() {
            values.remove(place);
        }
        // A permutation is cut by rank, which the spreading below does.
        let is_ranked =
            |axis: &Axis| cells.is_distinct && !merges && axis.kept.from == wishes.len();
        if let Some(axis) = axis.filter(|axis| !is_ranked(axis)) {
            values
                .iter_mut()
                .for_each(|value| *value = axis.renumber(*value));
        }
        let domain = cells.domain(&self.planner.env);
        let needed = if cells.is_distinct {
            values.len()
        } else {
            values.len().min(1)
        };
        if domain.count() < needed as i128 {
            return None;
        } else if cells.is_distinct {
            domain.spread(&mut values);
        } else {
            values
                .iter_mut()
                .for_each(|value| *value = domain.nearest(*value));
        }
        for (place, marker) in markers {
            values.insert(place, marker);
        }
        if cells.is_sorted {
            values.sort_unstable();
        }
        self.numbers.append(&mut values);
        Some(())
    }
}

fn add_dropped(values: &mut [i64], old: &[i64], kept: &Selection) {
    for (place, &dropped) in old.iter().enumerate() {
        if let Err(near) = kept.locate(place) {
            values[near] = values[near].saturating_add(dropped);
        }
    }
}

/// In a permutation, what pointed at a dropped place points where that place pointed.
fn close_cycles(values: &mut [i64], old: &[i64], axis: Axis) {
    let next = |value: i64| {
        let place = axis.place(value)?;
        old.get(place).filter(|_| axis.kept.locate(place).is_err())
    };
    let mut steps_left = old.len();
    for value in values {
        while let Some(&further) = next(*value).filter(|_| steps_left > 0) {
            (*value, steps_left) = (further, steps_left - 1);
        }
    }
}
