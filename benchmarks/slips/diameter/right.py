import sys


def farthest(s):
    dist = [-1] * (n + 1)
    dist[s] = 0
    order = [s]
    for v in order:
        for u, w in g[v]:
            if dist[u] == -1:
                dist[u] = dist[v] + w
                order.append(u)
    best = max(dist)
    return dist.index(best), best


n = int(sys.stdin.readline())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, w = map(int, sys.stdin.readline().split())
    g[a].append((b, w))
    g[b].append((a, w))
end, _ = farthest(1)
print(farthest(end)[1])
