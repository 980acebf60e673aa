import sys
data = list(map(int, sys.stdin.read().split()))
n, m = data[0], data[1]
bad = set(data[2:])
mod = 10**9 + 7
dp = [0] * (n + 1)
dp[0] = 1
dp[1] = 0 if 1 in bad else 1
for i in range(2, n + 1):
    if i not in bad:
        dp[i] = (dp[i - 1] + dp[i - 2]) % mod
print(dp[n])
