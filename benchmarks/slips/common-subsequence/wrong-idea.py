s = input()
t = input()
best = 0
for start in range(len(s)):
    pos = 0
    count = 0
    for c in s[start:]:
        k = t.find(c, pos)
        if k >= 0:
            pos = k + 1
            count += 1
    best = max(best, count)
print(best)
