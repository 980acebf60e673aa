def passes(x, base):
    return pow(base, x - 1, x) == 1


for _ in range(int(input())):
    x = int(input())
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if x < 10**6:
        print(all(x % d for d in range(2, int(x**0.5) + 1)))
    else:
        print(all(passes(x, base) for base in bases))
