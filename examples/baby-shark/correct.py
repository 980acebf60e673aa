# expect: AC. Searches one distance at a time and takes the least (row, column).
import sys

input = sys.stdin.readline
n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]


def nearest(sy, sx, size):
    seen = [[False] * n for _ in range(n)]
    seen[sy][sx] = True
    front, trip = [(sy, sx)], 0
    while front:
        food = [(y, x) for y, x in front if 0 < sea[y][x] < size]
        if food:
            return trip, min(food)
        following = []
        for y, x in front:
            for ny, nx in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)):
                if 0 <= ny < n and 0 <= nx < n and not seen[ny][nx] and sea[ny][nx] <= size:
                    seen[ny][nx] = True
                    following.append((ny, nx))
        front, trip = following, trip + 1
    return None


y, x = next((i, j) for i in range(n) for j in range(n) if sea[i][j] == 9)
sea[y][x] = 0
size, eaten, answer = 2, 0, 0
while True:
    found = nearest(y, x, size)
    if found is None:
        break
    trip, (y, x) = found
    answer += trip
    sea[y][x] = 0
    eaten += 1
    if eaten == size:
        size, eaten = size + 1, 0
print(answer)
