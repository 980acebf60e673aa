n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)
best = 0
for start in range(1, n + 1):
    walk = [(start, 0, 0)]
    for vertex, parent, length in walk:
        walk += [(other, vertex, length + 1) for other in near[vertex] if other != parent]
    best = max(best, walk[-1][2])
print(best)
