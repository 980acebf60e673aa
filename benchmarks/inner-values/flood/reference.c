#include <stdio.h>
#define SIZE 1024
char map[32][32];
int when[32][32], queue[SIZE];
int main(void) {
    int n, m, head = 0, tail = 0, last = 0;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        scanf("%s", map[y]);
        for (int x = 0; x < m; x++)
            if (map[y][x] == 'S') queue[tail++] = y * 32 + x;
    }
    while (head != tail) {
        int y = queue[head] / 32, x = queue[head] % 32;
        head = (head + 1) % SIZE;
        if (when[y][x] > last) last = when[y][x];
        for (int way = 0; way < 4; way++) {
            int ny = y + (way == 0) - (way == 1), nx = x + (way == 2) - (way == 3);
            if (ny < 0 || nx < 0 || ny >= n || nx >= m || map[ny][nx] != '.') continue;
            map[ny][nx] = '~';
            when[ny][nx] = when[y][x] + 1;
            queue[tail] = ny * 32 + nx;
            tail = (tail + 1) % SIZE;
        }
    }
    printf("%d\n", last);
}
