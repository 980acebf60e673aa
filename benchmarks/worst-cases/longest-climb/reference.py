def main():
    n, m = map(int, input().split())
    height = [list(map(int, input().split())) for _ in range(n)]
    best = [[1] * m for _ in range(n)]
    cells = [(r, c) for r in range(n) for c in range(m)]

    def improve(r, c):
        old = best[r][c]
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < n and 0 <= x < m and height[y][x] < height[r][c]:
                best[r][c] = max(best[r][c], best[y][x] + 1)
        return best[r][c] > old

    for r, c in sorted(cells, key=lambda cell: height[cell[0]][cell[1]]):
        improve(r, c)
    print(max(map(max, best)))


main()
