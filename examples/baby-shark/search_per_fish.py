# expect: TLE. Runs a separate search to every edible fish before every meal.
from collections import deque

n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]


def distance(sy, sx, ty, tx, size):
    dist = [[-1] * n for _ in range(n)]
    dist[sy][sx] = 0
    queue = deque([(sy, sx)])
    while queue:
        y, x = queue.popleft()
        if (y, x) == (ty, tx):
            return dist[y][x]
        for dy, dx in ((-1, 0), (0, -1), (0, 1), (1, 0)):
            ny, nx = y + dy, x + dx
            if 0 <= ny < n and 0 <= nx < n and dist[ny][nx] < 0 and sea[ny][nx] <= size:
                dist[ny][nx] = dist[y][x] + 1
                queue.append((ny, nx))
    return -1


y, x = next((i, j) for i in range(n) for j in range(n) if sea[i][j] == 9)
sea[y][x] = 0
size, eaten, answer = 2, 0, 0
while True:
    food = [(i, j) for i in range(n) for j in range(n) if 0 < sea[i][j] < size]
    trips = [(distance(y, x, i, j, size), i, j) for i, j in food]
    trips = [trip for trip in trips if trip[0] > 0]
    if not trips:
        break
    trip, y, x = min(trips)
    answer += trip
    sea[y][x] = 0
    eaten += 1
    if eaten == size:
        size, eaten = size + 1, 0
print(answer)
