// expect: TLE. Goes on while there is a smaller fish, even if it cannot be reached.
#include <cstdio>
#include <queue>
#include <tuple>
using namespace std;

int n, sea[20][20], sy, sx, level = 2, eaten, answer;
int dy[4] = {-1, 0, 0, 1}, dx[4] = {0, -1, 1, 0};

bool food_left() {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (sea[i][j] && sea[i][j] < level) return true;
    return false;
}

void hunt() {
    typedef tuple<int, int, int> Node;
    bool seen[20][20] = {};
    priority_queue<Node, vector<Node>, greater<Node>> pq;
    pq.emplace(0, sy, sx);
    seen[sy][sx] = true;
    while (!pq.empty()) {
        int t, y, x;
        tie(t, y, x) = pq.top();
        pq.pop();
        if (sea[y][x] && sea[y][x] < level) {
            sea[y][x] = 0;
            sy = y, sx = x, answer += t;
            if (++eaten == level) level++, eaten = 0;
            return;
        }
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= n || nx >= n || seen[ny][nx] || sea[ny][nx] > level) continue;
            seen[ny][nx] = true;
            pq.emplace(t + 1, ny, nx);
        }
    }
}

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            scanf("%d", &sea[i][j]);
            if (sea[i][j] == 9) sy = i, sx = j, sea[i][j] = 0;
        }
    while (food_left()) hunt();
    printf("%d\n", answer);
}
