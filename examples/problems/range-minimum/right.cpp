#include <algorithm>
#include <cstdio>

int least[18][200001];

int main() {
    int n, q, l, r;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &least[0][i]);
    for (int k = 1; 1 << k <= n; k++)
        for (int i = 1; i + (1 << k) <= n + 1; i++)
            least[k][i] = std::min(least[k - 1][i], least[k - 1][i + (1 << (k - 1))]);
    while (q-- && scanf("%d %d", &l, &r) == 2) {
        int k = 31 - __builtin_clz(r - l + 1);
        printf("%d\n", std::min(least[k][l], least[k][r - (1 << k) + 1]));
    }
}
