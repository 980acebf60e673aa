for _ in range(int(input())):
    length, target = map(int, input().split())
    seen, total, found = {str(0): 1}, 0, 0
    for value in map(int, input().split()):
        total += value
        found += seen.get(str(total - target), 0)
        seen[str(total)] = seen.get(str(total), 0) + 1
    print(found)
