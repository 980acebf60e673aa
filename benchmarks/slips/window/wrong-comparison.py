from bisect import bisect_left
from itertools import accumulate

n, s = map(int, input().split())
acc = [0] + list(accumulate(map(int, input().split())))
res = []
for i in range(n):
    j = bisect_left(acc, acc[i] + s)
    if j < n:
        res.append(j - i)
print(min(res) if res else 0)
