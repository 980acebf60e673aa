#include <algorithm>
#include <cstdio>
int a[300000], n;
void sort(int low, int high) {
    if (low >= high) return;
    int middle = low + (high - low) / 2;
    if (a[middle] < a[low]) std::swap(a[middle], a[low]);
    if (a[high] < a[low]) std::swap(a[high], a[low]);
    if (a[high] < a[middle]) std::swap(a[high], a[middle]);
    std::swap(a[low], a[middle]);
    int i = low, j = high + 1;
    while (true) {
        while (a[++i] < a[low] && i < high) {}
        while (a[low] < a[--j]) {}
        if (i >= j) break;
        std::swap(a[i], a[j]);
    }
    std::swap(a[low], a[j]);
    sort(low, j - 1);
    sort(j + 1, high);
}
int main() {
    while (scanf("%*s %d", a + n) == 1) n++;
    sort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
