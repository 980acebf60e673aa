h, m, k = map(int, input().split())
h -= k // 60
m -= k % 60
if m <= 0:
    m += 60
    h -= 1
h %= 24
print(f"{h:02d}:{m:02d}")
