n = int(input())
p = [int(word) - 1 for word in input().split()]
swaps = 0
for place in range(n):
    while p[place] != place:
        home = p[place]
        p[place], p[home] = p[home], home
        swaps += 1
print(swaps)
