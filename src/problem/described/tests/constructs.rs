//! Each rule holds in generated inputs of full size, by a check that does not use the reader.

use super::*;

/// The tokens of each line.
type Lines<'a> = &'a [Vec<&'a str>];

/// `is_full` must hold for one of the largest inputs, and `holds` for all that are generated.
#[track_caller]
fn assert_holds(text: &str, is_full: fn(Lines) -> bool, holds: fn(Lines) -> bool) {
    let (problem, mut was_full) = (problem(text), false);
    for (strategy, count) in [(MIX, 120), (UNIFORM, 2), (LARGEST, 5)] {
        for number in 0..count {
            let input = case(&problem, strategy, number);
            assert_valid(&problem, &input, text);
            let printed = input.print(&problem.tree);
            let lines = printed.lines().map(|line| line.split(' ').collect());
            let lines: Vec<Vec<&str>> = lines.collect();
            assert!(holds(&lines), "{text}\n{printed:.500}");
            was_full |= strategy == LARGEST && is_full(&lines);
        }
    }
    assert!(was_full, "{text}: never at full size");
}

fn number(token: &str) -> i64 {
    token.parse().unwrap()
}

fn sorted<'a>(tokens: impl IntoIterator<Item = &'a &'a str>) -> Vec<i64> {
    let mut numbers: Vec<i64> = tokens.into_iter().map(|token| number(token)).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn markers_stand_as_often_as_they_are_written() {
    assert_holds(
        r#"n: 1..40, m: 1..40; chars(n, m, ".X", once "LL")"#,
        |x| x[0] == ["40", "40"],
        |x| x[1..].concat().concat().matches('L').count() == 2,
    );
    assert_holds(
        "n: 2..100, m: 2..n*n; grid(n, n, 0, once 1..m)",
        |x| x[0] == ["100", "10000"],
        |x| {
            let mut sharks = sorted(x[1..].iter().flatten());
            sharks.retain(|&cell| cell != 0);
            sharks.into_iter().eq(1..=number(x[0][1]))
        },
    );
}

#[test]
fn grids_keep_their_border_diagonal_and_symmetry() {
    assert_holds(
        "n: 1..60; grid(n, n, 1..2000, symmetric, diagonal 0, distinct)",
        |x| x.len() == 61,
        |x| {
            let (grid, n) = (&x[1..], x.len() - 1);
            let fits =
                |r: usize, c: usize| grid[r][c] == grid[c][r] && (grid[r][c] == "0") == (r == c);
            (0..n * n).all(|place| fits(place / n, place % n))
        },
    );
    assert_holds(
        r##"n: 1..50, m: 1..50; chars(n, m, ".o", border "#", once "S")"##,
        |x| x[0] == ["50", "50"],
        |x| {
            let (rows, [n, m]) = (x[1..].concat(), [0, 1].map(|i| number(x[0][i]) as usize));
            let is_wall = |row: &str| row == "#".repeat(m);
            is_wall(rows[0])
                && is_wall(rows[n - 1])
                && rows[1..n - 1]
                    .iter()
                    .all(|row| row.trim_matches('#').len() == m - 2)
        },
    );
}

#[test]
fn ordered_edges_have_their_lower_vertex_first() {
    let rises: fn(Lines) -> bool = |x| x[1..].iter().all(|edge| number(edge[0]) < number(edge[1]));
    assert_holds("n: 1..2000; tree(n, ordered)", |x| x.len() == 2000, rises);
    assert_holds(
        "n: 1..50, m: 0..1e4; graph(n, m, ordered, directed, simple)",
        |x| x[0] == ["50", "1225"],
        rises,
    );
}
