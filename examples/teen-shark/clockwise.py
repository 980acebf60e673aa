# expect: WA. Fish turn the wrong way.
import copy

dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]

board = []
for _ in range(4):
    row = list(map(int, input().split()))
    board.append([[row[j], row[j + 1] - 1] for j in range(0, 8, 2)])
answer = 0


def find(board, number):
    for x in range(4):
        for y in range(4):
            if board[x][y][0] == number:
                return x, y
    return None


def dfs(board, sx, sy, score):
    global answer
    score += board[sx][sy][0]
    answer = max(answer, score)
    board[sx][sy][0] = 0

    for number in range(1, 17):
        found = find(board, number)
        if found is None:
            continue
        x, y = found
        for turn in range(8):
            d = (board[x][y][1] - turn) % 8
            nx, ny = x + dx[d], y + dy[d]
            if 0 <= nx < 4 and 0 <= ny < 4 and (nx, ny) != (sx, sy):
                board[x][y][1] = d
                board[x][y], board[nx][ny] = board[nx][ny], board[x][y]
                break

    d = board[sx][sy][1]
    for k in range(1, 4):
        nx, ny = sx + dx[d] * k, sy + dy[d] * k
        if 0 <= nx < 4 and 0 <= ny < 4 and board[nx][ny][0] > 0:
            dfs(copy.deepcopy(board), nx, ny, score)


dfs(board, 0, 0, 0)
print(answer)
