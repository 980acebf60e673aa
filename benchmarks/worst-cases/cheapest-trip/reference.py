import heapq
import sys


def main():
    numbers = list(map(int, sys.stdin.read().split()))
    n, m = numbers[:2]
    s, t = numbers[-2:]
    edges = [[] for _ in range(n + 1)]
    for i in range(2, 2 + 3 * m, 3):
        u, v, w = numbers[i : i + 3]
        edges[u].append((v, w))
        edges[v].append((u, w))
    best = [10**18] * (n + 1)
    best[s] = 0
    heap = [(0, s)]
    while heap:
        d, u = heapq.heappop(heap)
        if d > best[u]:
            continue
        for v, w in edges[u]:
            if d + w < best[v]:
                best[v] = d + w
                heapq.heappush(heap, (d + w, v))
    print(best[t])


main()
