// expect: WA. Takes the first fish that the search meets.
use std::collections::VecDeque;
use std::io::{self, Read};

fn nearest(sea: &[usize], n: usize, start: usize, size: usize) -> Option<(usize, usize)> {
    let mut seen = vec![false; n * n];
    seen[start] = true;
    let mut queue = VecDeque::from([(0, start)]);
    while let Some((trip, cell)) = queue.pop_front() {
        if sea[cell] > 0 && sea[cell] < size {
            return Some((trip, cell));
        }
        let (y, x) = (cell / n, cell % n);
        for (y, x) in [(y.wrapping_sub(1), x), (y, x.wrapping_sub(1)), (y, x + 1), (y + 1, x)] {
            if y < n && x < n && !seen[y * n + x] && sea[y * n + x] <= size {
                seen[y * n + x] = true;
                queue.push_back((trip + 1, y * n + x));
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut sea: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = sea.remove(0);
    let mut shark = sea.iter().position(|&value| value == 9).unwrap();
    sea[shark] = 0;
    let (mut size, mut eaten, mut answer) = (2, 0, 0);
    while let Some((trip, cell)) = nearest(&sea, n, shark, size) {
        answer += trip;
        shark = cell;
        sea[cell] = 0;
        eaten += 1;
        if eaten == size {
            size += 1;
            eaten = 0;
        }
    }
    println!("{}", answer);
}
