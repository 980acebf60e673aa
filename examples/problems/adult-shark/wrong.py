# Wrong: a scent lasts one move too long.
STEPS = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}

n, m, k = map(int, input().split())
sea = {(r, c): int(cell) for r in range(n) for c, cell in enumerate(input().split())}
cells = {shark: cell for cell, shark in sea.items() if shark}
facing = dict(enumerate(map(int, input().split()), 1))
orders = {(shark, way): list(map(int, input().split())) for shark in facing for way in STEPS}
scents = {}
seconds = 0
while len(cells) > 1 and seconds <= 1000:
    for shark, cell in cells.items():
        scents[cell] = (shark, seconds + k)
    arrivals = {}
    for shark, (r, c) in sorted(cells.items()):
        near = [(way, (r + STEPS[way][0], c + STEPS[way][1])) for way in orders[shark, facing[shark]]]
        near = [(way, cell, *scents.get(cell, (0, 0))) for way, cell in near if cell in sea]
        free = [(way, cell) for way, cell, _, until in near if until < seconds or until == 0]
        own = [(way, cell) for way, cell, owner, _ in near if owner == shark]
        facing[shark], cell = (free + own)[0]
        arrivals.setdefault(cell, shark)
    cells = {shark: cell for cell, shark in arrivals.items()}
    seconds += 1
print(seconds if seconds <= 1000 else -1)
