# expect: AC. Keeps the fish in a dictionary from place to number and direction.
import sys

STEP = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def hunt(sea, shark):
    sea = dict(sea)
    meal, facing = sea.pop(shark)
    where = {number: place for place, (number, _) in sea.items()}
    for number in sorted(where):
        here = where[number]
        d = sea.pop(here)[1]
        while True:
            there = (here[0] + STEP[d][0], here[1] + STEP[d][1])
            if 0 <= there[0] < 4 and 0 <= there[1] < 4 and there != shark:
                break
            d = (d + 1) % 8
        if there in sea:
            sea[here] = sea[there]
            where[sea[here][0]] = here
        sea[there] = (number, d)
    dr, dc = STEP[facing]
    line = [(shark[0] + dr * k, shark[1] + dc * k) for k in (1, 2, 3)]
    return meal + max((hunt(sea, place) for place in line if place in sea), default=0)


data = list(map(int, sys.stdin.read().split()))
print(hunt({divmod(i, 4): (data[2 * i], data[2 * i + 1] - 1) for i in range(16)}, (0, 0)))
