// expect: AC. Numbers the cells in reading order and keeps the queue in an array.
#include <stdio.h>
#include <string.h>

int n, sea[400], dist[400], queue[400];
int dy[4] = {-1, 0, 0, 1}, dx[4] = {0, -1, 1, 0};

int nearest(int start, int level) {
    int head = 0, tail = 0, best = -1;
    memset(dist, -1, sizeof dist);
    dist[start] = 0;
    queue[tail++] = start;
    while (head < tail) {
        int cur = queue[head++];
        if (best >= 0 && dist[cur] > dist[best]) break;
        if (sea[cur] && sea[cur] < level && (best < 0 || cur < best)) best = cur;
        for (int d = 0; d < 4; d++) {
            int y = cur / n + dy[d], x = cur % n + dx[d], next = y * n + x;
            if (y < 0 || x < 0 || y >= n || x >= n || dist[next] >= 0 || sea[next] > level) continue;
            dist[next] = dist[cur] + 1;
            queue[tail++] = next;
        }
    }
    return best;
}

int main(void) {
    int shark = 0, level = 2, eaten = 0, answer = 0;
    scanf("%d", &n);
    for (int i = 0; i < n * n; i++) {
        scanf("%d", &sea[i]);
        if (sea[i] == 9) shark = i, sea[i] = 0;
    }
    while ((shark = nearest(shark, level)) >= 0) {
        answer += dist[shark];
        sea[shark] = 0;
        if (++eaten == level) level++, eaten = 0;
    }
    printf("%d\n", answer);
    return 0;
}
