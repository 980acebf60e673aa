n, m = map(int, input().split())
a = sorted(map(int, input().split()), reverse=True)
a.append(0)
total = 0
ans = 0
for i in range(n):
    total += a[i]
    h = (total - m) // (i + 1)
    if h >= a[i + 1]:
        ans = h
        break
print(ans)
