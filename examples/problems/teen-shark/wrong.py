# Wrong: the shark swims at most two cells.
import sys

STEPS = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def eat(sea, shark):
    sea = dict(sea)
    eaten, heading = sea[shark]
    sea[shark] = None
    for fish in sorted(it[0] for it in sea.values() if it):
        (r, c), way = next((cell, it[1]) for cell, it in sea.items() if it and it[0] == fish)
        for turns in range(8):
            dr, dc = STEPS[(way + turns) % 8]
            to = (r + dr, c + dc)
            if to in sea and to != shark:
                sea[r, c], sea[to] = sea[to], (fish, (way + turns) % 8)
                break
    dr, dc = STEPS[heading]
    ahead = [(shark[0] + dr * far, shark[1] + dc * far) for far in range(1, 3)]
    return eaten + max((eat(sea, cell) for cell in ahead if sea.get(cell)), default=0)


numbers = list(map(int, sys.stdin.read().split()))
print(eat({divmod(i, 4): (numbers[2 * i], numbers[2 * i + 1] - 1) for i in range(16)}, (0, 0)))
