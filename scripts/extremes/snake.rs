//! Long corridors for Baby Shark: paths that never run beside themselves, by a beam search that
//! decides the cells in reading order.

use std::cmp::Reverse;

const MAX_N: usize = 20;
/// Drafts kept for each number of path ends placed so far.
const BEAM: usize = 30_000;
const NEW_STRAND: u8 = 31;

#[derive(Clone, Copy, Default)]
struct Draft {
    /// The strand that goes down from each column, and last the one that goes right. 0 is none.
    strands: [u8; MAX_N + 1],
    /// A bit for each column whose latest cell is on the path.
    front: u32,
    ends: u8,
    /// Sides of walls that touch no path. The fewer there are, the longer the path can get.
    waste: u16,
    rows: [u32; MAX_N],
}

impl Draft {
    fn length(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// Numbers the strands from the left, so that equal fronts compare equal.
    fn renumbered(mut self) -> Draft {
        let (mut names, mut count) = ([0; NEW_STRAND as usize + 1], 0);
        for strand in self.strands.iter_mut().filter(|strand| **strand != 0) {
            let name = &mut names[usize::from(*strand)];
            if *name == 0 {
                count += 1;
                *name = count;
            }
            *strand = *name;
        }
        self
    }

    /// Adds each way to decide a cell to `drafts`, or to `done` if it completes the path.
    fn extend(self, n: usize, cell: usize, drafts: &mut Vec<Draft>, done: &mut Vec<Draft>) {
        let (row, column) = (cell / n, cell % n);
        let (up, left) = (self.strands[column], self.strands[MAX_N]);
        let is_path_above = self.front >> column & 1 == 1;
        let is_path_left = self.front << 1 >> column & 1 == 1;
        if up == 0 && left == 0 {
            let bare = [!is_path_above, !is_path_left, row == n - 1, column == n - 1];
            drafts.push(Draft {
                front: self.front & !(1 << column),
                waste: self.waste + bare.map(u16::from).iter().sum::<u16>(),
                ..self
            });
        }
        if is_path_above != (up != 0) || is_path_left != (left != 0) || (up != 0 && up == left) {
            return;
        }
        let strand = [up, left]
            .into_iter()
            .find(|&it| it != 0)
            .unwrap_or(NEW_STRAND);
        for (down, right) in [(false, false), (false, true), (true, false), (true, true)] {
            let degree: u8 = [up != 0, left != 0, down, right].map(u8::from).iter().sum();
            let mut next = self;
            next.ends += u8::from(degree == 1);
            let leaves = (down && row == n - 1) || (right && column == n - 1);
            if leaves || !(1..=2).contains(&degree) || next.ends > 2 {
                continue;
            }
            next.front |= 1 << column;
            next.rows[row] |= 1 << column;
            next.strands = (next.strands).map(|it| if it != 0 && it == left { strand } else { it });
            next.strands[column] = strand * u8::from(down);
            next.strands[MAX_N] = strand * u8::from(right);
            if next.strands.contains(&strand) {
                drafts.push(next.renumbered());
            } else if next.strands == [0; MAX_N + 1] {
                done.push(next);
            }
        }
    }
}

/// The cells of a board: the shark at one end of the corridor, a fish at the other, and walls.
pub fn longest(n: usize) -> String {
    let (mut drafts, mut done) = (vec![Draft::default()], Vec::new());
    for cell in 0..n * n {
        let mut next = Vec::new();
        for draft in drafts {
            draft.extend(n, cell, &mut next, &mut done);
        }
        next.sort_by_key(|it| (it.front, it.ends, it.strands, it.waste));
        next.dedup_by_key(|it| (it.front, it.ends, it.strands));
        // Every strand must still be joined to the others, which costs waste later.
        next.sort_by_cached_key(|it| (it.ends, it.waste, it.strands.into_iter().max()));
        let by_ends = next.chunk_by(|a, b| a.ends == b.ends);
        drafts = by_ends
            .flat_map(|all| all.iter().take(BEAM))
            .copied()
            .collect();
        done = Vec::from_iter(done.into_iter().min_by_key(|it| Reverse(it.length())));
    }
    let is_path =
        |row: usize, column: usize| row < n && column < n && done[0].rows[row] >> column & 1 == 1;
    let mut ends = "91".chars();
    let digit = |cell: usize| {
        let (row, column) = (cell / n, cell % n);
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let around = [
            (above, column),
            (row, left),
            (row, column + 1),
            (row + 1, column),
        ];
        match around
            .into_iter()
            .filter(|&(row, column)| is_path(row, column))
            .count()
        {
            _ if !is_path(row, column) => '6',
            1 => ends.next().expect("a path has two ends"),
            _ => '0',
        }
    };
    (0..n * n).map(digit).collect()
}
