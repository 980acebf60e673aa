import sys
from collections import deque
input = sys.stdin.readline

H, W = map(int, input().split())
S = [input().rstrip() for _ in range(H)]
dist = [[-1] * W for _ in range(H)]
que = deque()
for i in range(H):
    for j in range(W):
        if S[i][j] == 'S':
            que.append((i, j))
            dist[i][j] = 0
        elif S[i][j] == 'E':
            gi, gj = i, j
while que:
    i, j = que.pop()
    for di, dj in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        ni, nj = i + di, j + dj
        if 0 <= ni < H and 0 <= nj < W and S[ni][nj] != '#' and dist[ni][nj] < 0:
            dist[ni][nj] = dist[i][j] + 1
            que.append((ni, nj))
print(dist[gi][gj])
