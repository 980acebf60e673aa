n, k = map(int, input().split())
coins = list(map(int, input().split()))
INF = 10**9
best = [0] + [INF] * k
for coin in coins:
    for total in range(coin, k + 1):
        best[total] = min(best[total], best[total - coin] + 1)
print(best[k] if best[k] < INF else -1)
