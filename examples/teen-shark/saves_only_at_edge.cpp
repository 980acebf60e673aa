// expect: WA. Records the score only when the shark's line leaves the board.
#include <cstdio>
#include <cstring>

struct Fish {
    int y, x, d;
    bool dead;
};

int dy[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dx[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
int board[4][4], answer;
Fish fish[17];

bool out(int y, int x) { return y < 0 || y > 3 || x < 0 || x > 3; }

void dfs(int sy, int sx, int sum) {
    int oldBoard[4][4];
    Fish oldFish[17];
    memcpy(oldBoard, board, sizeof board);
    memcpy(oldFish, fish, sizeof fish);

    int eaten = board[sy][sx];
    sum += eaten;
    fish[eaten].dead = true;
    board[sy][sx] = 0;

    for (int i = 1; i <= 16; i++) {
        Fish &f = fish[i];
        if (f.dead) continue;
        while (out(f.y + dy[f.d], f.x + dx[f.d]) || (f.y + dy[f.d] == sy && f.x + dx[f.d] == sx))
            f.d = f.d % 8 + 1;
        int ny = f.y + dy[f.d], nx = f.x + dx[f.d];
        int other = board[ny][nx];
        fish[other].y = f.y, fish[other].x = f.x;
        board[f.y][f.x] = other;
        board[ny][nx] = i;
        f.y = ny, f.x = nx;
    }

    for (int step = 1; step <= 3; step++) {
        int ny = sy + dy[fish[eaten].d] * step, nx = sx + dx[fish[eaten].d] * step;
        if (out(ny, nx)) {
            if (sum > answer) answer = sum;
            break;
        }
        if (board[ny][nx]) dfs(ny, nx, sum);
    }

    memcpy(board, oldBoard, sizeof board);
    memcpy(fish, oldFish, sizeof fish);
}

int main() {
    for (int i = 0; i < 16; i++) {
        int a, b;
        if (scanf("%d %d", &a, &b) != 2) return 1;
        board[i / 4][i % 4] = a;
        fish[a] = {i / 4, i % 4, b, false};
    }
    dfs(0, 0, 0);
    printf("%d\n", answer);
}
