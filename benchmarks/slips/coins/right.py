n, k = map(int, input().split())
coins = set(map(int, input().split()))
seen = {0}
level = [0]
steps = 0
while level and k not in seen:
    steps += 1
    nxt = []
    for x in level:
        for c in coins:
            if x + c <= k and x + c not in seen:
                seen.add(x + c)
                nxt.append(x + c)
    level = nxt
print(steps if k in seen else -1)
