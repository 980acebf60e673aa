n = int(input())
a = [list(map(int, input().split())) for _ in range(n)]
a.sort(key=lambda x: x[0])
ans = 0
now = 0
for s, e in a:
    if now <= s:
        ans += 1
        now = e
print(ans)
