s = input()
parts = (s[i:j] for i in range(len(s)) for j in range(i + 1, len(s) + 1))
print(max(len(part) for part in parts if part == part[::-1]))
