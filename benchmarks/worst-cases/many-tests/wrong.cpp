#include <cstdio>
#include <cstring>
int seen[1000001];
int main() {
    int t;
    scanf("%d", &t);
    for (int test = 1; test <= t; test++) {
        memset(seen, 0, sizeof seen);
        int n, x, different = 0;
        scanf("%d", &n);
        while (n--) {
            scanf("%d", &x);
            different += seen[x] != test;
            seen[x] = test;
        }
        printf("%d\n", different);
    }
}
