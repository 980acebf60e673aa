// expect: AC. Searches outwards and stops after the first distance that has a fish.
#include <cstring>
#include <iostream>
#include <queue>
#include <tuple>
using namespace std;

int n, sea[20][20], dist[20][20];
int dy[4] = {-1, 0, 0, 1}, dx[4] = {0, -1, 1, 0};
const int INF = 1e9;

tuple<int, int, int> nearest(int sy, int sx, int level) {
    memset(dist, -1, sizeof dist);
    tuple<int, int, int> best(INF, 0, 0);
    queue<pair<int, int>> q;
    q.push({sy, sx});
    dist[sy][sx] = 0;
    while (!q.empty()) {
        int y = q.front().first, x = q.front().second;
        q.pop();
        if (dist[y][x] >= get<0>(best)) break;
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= n || nx >= n) continue;
            if (dist[ny][nx] != -1 || sea[ny][nx] > level) continue;
            dist[ny][nx] = dist[y][x] + 1;
            q.push({ny, nx});
            if (sea[ny][nx] && sea[ny][nx] < level) best = min(best, make_tuple(dist[ny][nx], ny, nx));
        }
    }
    return best;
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
        int trip;
        tie(trip, y, x) = nearest(y, x, level);
        if (trip == INF) break;
        answer += trip;
        sea[y][x] = 0;
        if (++eaten == level) level++, eaten = 0;
    }
    cout << answer << '\n';
}
