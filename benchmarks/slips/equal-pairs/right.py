from collections import defaultdict

N = int(input())
A = list(map(int, input().split()))
d = defaultdict(int)
ans = 0
for a in A:
    ans += d[a]
    d[a] += 1
print(ans)
