n = int(input())
a = list(map(int, input().split()))
pieces = [a[i:j] for j in range(n + 1) for i in range(j)]
print(max(len(p) for p in pieces if p == sorted(set(p))))
