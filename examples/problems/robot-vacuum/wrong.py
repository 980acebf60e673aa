# Wrong: it looks ahead before it turns.
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

n, m = map(int, input().split())
r, c, d = map(int, input().split())
floor = {(y, x) for y in range(n) for x, cell in enumerate(input().split()) if cell == "0"}
dirty = set(floor)
while (r, c) in floor:
    dirty.discard((r, c))
    for turns in range(4):
        way = (d - turns) % 4
        if (r + STEPS[way][0], c + STEPS[way][1]) in dirty:
            r, c, d = r + STEPS[way][0], c + STEPS[way][1], way
            break
    else:
        r, c = r - STEPS[d][0], c - STEPS[d][1]
print(len(floor) - len(dirty))
