a, b = map(int, input().split())
is_prime = [True] * (b + 1)
is_prime[0] = is_prime[1] = False
for i in range(2, int(b ** 0.5) + 1):
    if is_prime[i]:
        is_prime[i * i::i] = [False] * len(range(i * i, b + 1, i))
print(sum(is_prime[a:b + 1]))
