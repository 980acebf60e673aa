input()
values = list(map(int, input().split()))
total, left, found = sum(values), 0, False
for value in values:
    left += value
    if left == total - left:
        found = False
print("YES" if found else "NO")
