//! Repairs an array, a string or a grid.

use super::*;
use crate::problem::described::shrink::Axis;

pub fn cells(cells: &Cells, repair: &mut Repair, piece: Piece) -> Option<()> {
    let (targets, (rows, columns)) = (repair.edited(piece), repair.shape(piece)?);
    if rows * columns == 0 {
        return Some(());
    }
    let kept_rows = match &cells.rows {
        Some(size) => repair.kept(size, piece.rows, rows),
        None => Selection::only(1, 0..1),
    };
    let is_cut_square =
        cells.rows.as_ref() == Some(&cells.columns) && repair.cut_of(&cells.columns).is_some();
    let kept_columns = match &repair.edit.across {
        Some(across) if is_cut_square => across.fitted(piece.columns, columns),
        _ => repair.kept(&cells.columns, piece.columns, columns),
    };
    let axis = repair.axis(&cells.values);
    let merges = repair.edit.mode == Mode::Merge && cells.rows.is_none();
    let mut values = vec![0; rows * columns];
    for (row, old_row) in values.chunks_mut(columns).zip(kept_rows.places()) {
        let old_row = &targets[old_row * piece.columns..][..piece.columns];
        for (value, old_column) in row.iter_mut().zip(kept_columns.places()) {
            *value = old_row[old_column];
        }
    }
    match axis {
        Some(axis) if merges && cells.is_distinct => close_cycles(&mut values, targets, axis),
        None if merges && cells.values.notation.is_numeric() && cells.once.is_empty() => {
            add_dropped(&mut values, targets, &kept_columns);
        }
        _ => {}
    }
    // A marker whose row or column is gone moves to the next one.
    let mut markers = Vec::new();
    for &marker in &cells.once {
        let old = targets.iter().position(|&target| target == marker)?;
        let near = |kept: &Selection, place| kept.locate(place).unwrap_or_else(|near| near);
        let row = near(&kept_rows, old / piece.columns);
        let start = row * columns + near(&kept_columns, old % piece.columns);
        let mut places = (start..values.len()).chain(0..start);
        let place = places.find(|place| markers.iter().all(|(taken, _)| taken != place))?;
        markers.push((place, marker));
    }
    markers.sort_unstable();
    for &(place, _) in markers.iter().rev() {
        values.remove(place);
    }
    // A permutation is cut by rank, which the spreading below does.
    let is_ranked = |axis: &Axis| cells.is_distinct && !merges && axis.kept.from == targets.len();
    if let Some(axis) = axis.filter(|axis| !is_ranked(axis)) {
        values
            .iter_mut()
            .for_each(|value| *value = axis.renumber(*value));
    }
    let domain = cells.domain(&repair.planner.env);
    if domain.count()
        < values
            .len()
            .min(if cells.is_distinct { usize::MAX } else { 1 }) as i128
    {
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
    repair.numbers.append(&mut values);
    Some(())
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
