s = input()
t = input()
prev = [0] * (len(t) + 1)
for i in range(len(s)):
    cur = [0] * (len(t) + 1)
    for j in range(len(t)):
        if s[i] == t[j]:
            cur[j + 1] = prev[j] + 1
        else:
            cur[j + 1] = max(prev[j + 1], cur[j])
    prev = cur
print(prev[-1])
