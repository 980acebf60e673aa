#include <algorithm>
#include <cstdio>
int a[300000], n;
void sort(int low, int high) {
    std::sort(a + low, a + high + 1);
}
int main() {
    while (scanf("%*s %d", a + n) == 1) n++;
    sort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
