def passes(x, base):
    odd, twos = x - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    return pow(base, odd, x) == 1 or any(pow(base, odd << i, x) == x - 1 for i in range(twos))


for _ in range(int(input())):
    x = int(input())
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if x < 10**6:
        print(all(x % d for d in range(2, int(x**0.5) + 1)))
    else:
        print(all(passes(x, base) for base in bases))
