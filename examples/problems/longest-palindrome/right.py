s = input()
best = 0
for centre in range(2 * len(s) - 1):
    left, right = centre // 2, (centre + 1) // 2
    while left >= 0 and right < len(s) and s[left] == s[right]:
        left, right = left - 1, right + 1
    best = max(best, right - left - 1)
print(best)
