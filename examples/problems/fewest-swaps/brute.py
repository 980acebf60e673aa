n = int(input())
p = list(map(int, input().split()))
swaps = 0
for place in range(n):
    found = p.index(place + 1)
    swaps += found != place
    p[place], p[found] = p[found], p[place]
print(swaps)
