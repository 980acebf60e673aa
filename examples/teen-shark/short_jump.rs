// expect: WA. The shark goes two cells at most.
use std::io::{self, Read};

const DY: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
const DX: [i32; 8] = [0, -1, -1, -1, 0, 1, 1, 1];

fn step(cell: usize, d: usize, k: i32) -> Option<usize> {
    let y = cell as i32 / 4 + DY[d] * k;
    let x = cell as i32 % 4 + DX[d] * k;
    if y < 0 || y > 3 || x < 0 || x > 3 {
        return None;
    }
    Some((y * 4 + x) as usize)
}

fn dfs(mut sea: [(usize, usize); 16], shark: usize) -> usize {
    let (meal, facing) = sea[shark];
    sea[shark].0 = 0;
    for n in 1..=16 {
        if let Some(from) = sea.iter().position(|f| f.0 == n) {
            loop {
                match step(from, sea[from].1, 1) {
                    Some(to) if to != shark => break sea.swap(from, to),
                    _ => sea[from].1 = (sea[from].1 + 1) % 8,
                }
            }
        }
    }
    let mut best = 0;
    for k in 1..3 {
        if let Some(to) = step(shark, facing, k) {
            if sea[to].0 != 0 {
                best = best.max(dfs(sea, to));
            }
        }
    }
    meal + best
}

fn main() {
    let mut s = String::new();
    io::stdin().read_to_string(&mut s).unwrap();
    let v: Vec<usize> = s.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let mut sea = [(0, 0); 16];
    for i in 0..16 {
        sea[i] = (v[2 * i], v[2 * i + 1] - 1);
    }
    println!("{}", dfs(sea, 0));
}
