n, x = map(int, input().split())
a = list(map(int, input().split()))
last = {value: place for place, value in enumerate(a, 1)}
for place, value in enumerate(a, 1):
    if last.get(x - value, 0) > place:
        print(place, last[x - value])
        break
else:
    print(-1)
