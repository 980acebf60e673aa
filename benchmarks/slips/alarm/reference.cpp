#include <cstdio>

int main() {
    int h, m, k;
    scanf("%d%d%d", &h, &m, &k);
    int t = ((h * 60 + m - k) % 1440 + 1440) % 1440;
    printf("%02d:%02d\n", t / 60, t % 60);
}
