# Wrong: the flood never goes up.
n, m = map(int, input().split())
grid = [list(input()) for _ in range(n)]
islands = 0
for start in range(n * m):
    stack = [divmod(start, m)]
    islands += grid[start // m][start % m] == "#"
    while stack:
        r, c = stack.pop()
        if r < n and 0 <= c < m and grid[r][c] == "#":
            grid[r][c] = "."
            stack += [(r + 1, c), (r, c - 1), (r, c + 1)]
print(islands)
