# expect: WA. Takes the first fish that the search meets.
from collections import deque

n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]


def nearest(sy, sx, size):
    seen = {(sy, sx)}
    queue = deque([(0, sy, sx)])
    while queue:
        trip, y, x = queue.popleft()
        if 0 < sea[y][x] < size:
            return trip, y, x
        for ny, nx in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)):
            if 0 <= ny < n and 0 <= nx < n and (ny, nx) not in seen and sea[ny][nx] <= size:
                seen.add((ny, nx))
                queue.append((trip + 1, ny, nx))
    return 0, sy, sx


y, x = next((i, j) for i in range(n) for j in range(n) if sea[i][j] == 9)
sea[y][x] = 0
size, eaten, answer = 2, 0, 0
while True:
    trip, y, x = nearest(y, x, size)
    if trip == 0:
        break
    answer += trip
    sea[y][x] = 0
    eaten += 1
    if eaten == size:
        size, eaten = size + 1, 0
print(answer)
