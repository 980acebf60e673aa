# Wrong: of the sharks in one cell, the last to arrive stays.
def swim(place, step, speed, length):
    for _ in range(speed % (2 * length - 2)):
        if not 1 <= place + step <= length:
            step = -step
        place += step
    return place, step


rows, columns, m = map(int, input().split())
sharks = {}
for _ in range(m):
    r, c, speed, d, size = map(int, input().split())
    sharks[r, c] = (size, speed, d <= 2, 1 if d in (2, 3) else -1)
caught = 0
for column in range(1, columns + 1):
    here = [cell for cell in sharks if cell[1] == column]
    if here:
        caught += sharks.pop(min(here))[0]
    moved = {}
    for (r, c), (size, speed, is_vertical, step) in sharks.items():
        if is_vertical:
            r, step = swim(r, step, speed, rows)
        else:
            c, step = swim(c, step, speed, columns)
        moved[r, c] = (size, speed, is_vertical, step)
    sharks = moved
print(caught)
