import sys
input = sys.stdin.readline
N, Q = map(int, input().split())
A = list(map(int, input().split()))
S = [0]
for x in A:
    S.append(S[-1] + x)
for _ in range(Q):
    l, r = map(int, input().split())
    print(S[r] - S[l - 1])
