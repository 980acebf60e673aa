for _ in range(int(input())):
    length, target = map(int, input().split())
    seen, total, found = {int(0): 1}, 0, 0
    for value in map(int, input().split()):
        total += value
        found += seen.get(int(total - target), 0)
        seen[int(total)] = seen.get(int(total), 0) + 1
    print(found)
