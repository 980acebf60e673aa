# Wrong: a vertex's distance is final as soon as it enters the heap.
import heapq

n, m = map(int, input().split())
near = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, weight = map(int, input().split())
    near[u].append((v, weight))
    near[v].append((u, weight))
distance = {1: 0}
heap = [(0, 1)]
while heap:
    length, vertex = heapq.heappop(heap)
    for other, weight in near[vertex]:
        if other not in distance:
            distance[other] = length + weight
            heapq.heappush(heap, (length + weight, other))
print(distance[n])
