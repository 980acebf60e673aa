import sys
input = sys.stdin.readline


def main():
    for _ in range(int(input())):
        n, m = map(int, input().split())
        g = [[] for _ in range(n)]
        for _ in range(m):
            a, b = map(int, input().split())
            g[a - 1].append(b - 1)
            g[b - 1].append(a - 1)
        seen = [False] * n
        ans = 0
        for s in range(n):
            if seen[s]:
                continue
            ans += 1
            stack = [s]
            while stack:
                v = stack.pop()
                for u in g[v]:
                    if not seen[u]:
                        seen[u] = True
                        stack.append(u)
        print(ans)


main()
