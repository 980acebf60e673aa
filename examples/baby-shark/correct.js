// expect: AC. Searches one distance at a time and sorts the fish that it finds.
const [n, ...sea] = require("fs").readFileSync("/dev/stdin").toString().trim().split(/\s+/).map(Number);

function nearest(start, size) {
  const seen = new Set([start]);
  for (let front = [start], trip = 0; front.length; trip++) {
    const food = front.filter((cell) => sea[cell] > 0 && sea[cell] < size);
    if (food.length) return [trip, food.sort((a, b) => a - b)[0]];
    const following = [];
    for (const cell of front) {
      for (const [dy, dx] of [[-1, 0], [0, -1], [0, 1], [1, 0]]) {
        const y = Math.floor(cell / n) + dy, x = (cell % n) + dx, next = y * n + x;
        if (y < 0 || x < 0 || y >= n || x >= n || seen.has(next) || sea[next] > size) continue;
        seen.add(next);
        following.push(next);
      }
    }
    front = following;
  }
  return null;
}

let shark = sea.indexOf(9), size = 2, eaten = 0, answer = 0, found;
sea[shark] = 0;
while ((found = nearest(shark, size))) {
  answer += found[0];
  shark = found[1];
  sea[shark] = 0;
  if (++eaten === size) [size, eaten] = [size + 1, 0];
}
console.log(answer);
