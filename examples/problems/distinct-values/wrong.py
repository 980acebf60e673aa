# Wrong: the set is not cleared between test cases.
seen = set()
for _ in range(int(input())):
    input()
    seen.update(input().split())
    print(len(seen))
