// expect: WA. Takes the first fish that the search meets.
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

int n, sea[20][20], dist[20][20];
int sy, sx, level = 2;
// Up, left, right, down: surely the topmost, leftmost fish comes first.
int dy[4] = {-1, 0, 0, 1}, dx[4] = {0, -1, 1, 0};

int hunt() {
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    q.push({sy, sx});
    dist[sy][sx] = 0;
    while (!q.empty()) {
        int y = q.front().first, x = q.front().second;
        q.pop();
        if (sea[y][x] && sea[y][x] < level) {
            sea[y][x] = 0;
            sy = y, sx = x;
            return dist[y][x];
        }
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= n || nx >= n) continue;
            if (dist[ny][nx] != -1 || sea[ny][nx] > level) continue;
            dist[ny][nx] = dist[y][x] + 1;
            q.push({ny, nx});
        }
    }
    return 0;
}

int main() {
    cin >> n;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            cin >> sea[i][j];
            if (sea[i][j] == 9) sy = i, sx = j, sea[i][j] = 0;
        }
    int eaten = 0, answer = 0;
    while (int trip = hunt()) {
        answer += trip;
        if (++eaten == level) level++, eaten = 0;
    }
    cout << answer << '\n';
}
