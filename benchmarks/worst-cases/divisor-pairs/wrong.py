n = int(input())
divisors, pairs, prime = [1], 1, 2
while n > 1:
    if prime * prime > n:
        prime = n
    times = 0
    while n % prime == 0:
        n, times = n // prime, times + 1
    if times:
        divisors = [d * prime**k for d in divisors for k in range(times + 1)]
        pairs *= (times + 1) * (times + 2) // 2
    prime += 1
print(sum(b % a == 0 for a in divisors for b in divisors))
