#include <cstdio>
int main() {
    long long x1, y1, r1, x2, y2, r2;
    scanf("%lld %lld %lld %lld %lld %lld", &x1, &y1, &r1, &x2, &y2, &r2);
    long long dx = x1 - x2, dy = y1 - y2, apart = dx * dx + dy * dy, reach = (r1 + r2) * (r1 + r2);
    if (apart == reach) puts("touch");
    else puts(apart > reach ? "apart" : "overlap");
}
