def steps(x):
    count = 0
    while x != 1:
        x = x // 2 if x % 2 == 0 else 3 * x + 1
        count += 1
    return count


input()
print(max(map(steps, map(int, input().split()))))
