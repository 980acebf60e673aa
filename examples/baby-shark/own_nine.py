# expect: WA. Leaves the 9 on the board and swims through it, but eats it at size 10.
import heapq

n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]
y, x = next((i, j) for i in range(n) for j in range(n) if sea[i][j] == 9)
size, eaten, answer = 2, 0, 0

heap, seen = [(0, y, x)], {(y, x)}
while heap:
    trip, y, x = heapq.heappop(heap)
    if 0 < sea[y][x] < size:
        sea[y][x] = 0
        answer += trip
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
        heap, seen, trip = [], {(y, x)}, 0
    for ny, nx in ((y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)):
        if 0 <= ny < n and 0 <= nx < n and (ny, nx) not in seen:
            if sea[ny][nx] <= size or sea[ny][nx] == 9:
                seen.add((ny, nx))
                heapq.heappush(heap, (trip + 1, ny, nx))
print(answer)
