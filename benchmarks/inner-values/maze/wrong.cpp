#include <cstdio>
#include <queue>
char map[22][22];
signed char steps[22][22];
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::queue<int> queue;
    for (int y = 0; y < n; y++) {
        scanf("%s", map[y]);
        for (int x = 0; x < m; x++)
            if (map[y][x] == 'S') queue.push(y * 22 + x);
    }
    for (; !queue.empty(); queue.pop()) {
        int y = queue.front() / 22, x = queue.front() % 22;
        const int dy[] = {1, -1, 0, 0}, dx[] = {0, 0, 1, -1};
        for (int way = 0; way < 4; way++) {
            int ny = y + dy[way], nx = x + dx[way];
            if (ny < 0 || nx < 0 || ny >= n || nx >= m) continue;
            if (map[ny][nx] == 'E') return printf("%d\n", steps[y][x] + 1), 0;
            if (map[ny][nx] != '.') continue;
            map[ny][nx] = 'o';
            steps[ny][nx] = steps[y][x] + 1;
            queue.push(ny * 22 + nx);
        }
    }
    puts("-1");
}
