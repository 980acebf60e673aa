// expect: WA. Uses 99 as infinity, so it never goes for a fish that far away.
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

const int INF = 99;
int n, sea[20][20], dist[20][20];
int dy[4] = {-1, 0, 0, 1}, dx[4] = {0, -1, 1, 0};

void bfs(int sy, int sx, int level) {
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    q.push({sy, sx});
    dist[sy][sx] = 0;
    while (!q.empty()) {
        int y = q.front().first, x = q.front().second;
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= n || nx >= n) continue;
            if (dist[ny][nx] != -1 || sea[ny][nx] > level) continue;
            dist[ny][nx] = dist[y][x] + 1;
            q.push({ny, nx});
        }
    }
}

int main() {
    int y = 0, x = 0, level = 2, eaten = 0, answer = 0;
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            cin >> sea[i][j];
            if (sea[i][j] == 9) y = i, x = j, sea[i][j] = 0;
        }
    while (true) {
        bfs(y, x, level);
        int best = INF;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (sea[i][j] && sea[i][j] < level && dist[i][j] != -1 && dist[i][j] < best)
                    best = dist[i][j], y = i, x = j;
        if (best == INF) break;
        answer += best;
        sea[y][x] = 0;
        if (++eaten == level) level++, eaten = 0;
    }
    cout << answer << '\n';
}
