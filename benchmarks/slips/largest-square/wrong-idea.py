n, m = map(int, input().split())
a = [input() for _ in range(n)]
best = 0
for i in range(n):
    for j in range(m):
        k = 0
        while i + k < n and j + k < m and a[i + k][j] == a[i][j + k] == a[i + k][j + k] == '1':
            k += 1
        best = max(best, k)
print(best * best)
