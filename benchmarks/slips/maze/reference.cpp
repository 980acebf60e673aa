#include <cstdio>
#include <queue>
using namespace std;

int h, w, dist[45][45];
char g[45][45];
int dx[4] = {0, 0, 1, -1};
int dy[4] = {1, -1, 0, 0};

int main() {
    scanf("%d %d", &h, &w);
    queue<pair<int, int>> q;
    for (int i = 0; i < h; i++) {
        scanf("%s", g[i]);
        for (int j = 0; j < w; j++) {
            dist[i][j] = -1;
            if (g[i][j] == 'S') {
                dist[i][j] = 0;
                q.push({i, j});
            }
        }
    }
    while (!q.empty()) {
        int x = q.front().first, y = q.front().second;
        q.pop();
        if (g[x][y] == 'E') {
            printf("%d\n", dist[x][y]);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || nx >= h || ny < 0 || ny >= w) continue;
            if (g[nx][ny] == '#' || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    puts("-1");
}
