#include <cstdio>
#include <vector>
int main() {
    const int NONE = 987654;
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<int> u(m), v(m), w(m), cost(n + 1, NONE);
    for (int i = 0; i < m; i++) scanf("%d %d %d", &u[i], &v[i], &w[i]);
    cost[1] = 0;
    for (int round = 0; round < n; round++)
        for (int i = 0; i < m; i++) {
            if (cost[u[i]] + w[i] < cost[v[i]]) cost[v[i]] = cost[u[i]] + w[i];
            if (cost[v[i]] + w[i] < cost[u[i]]) cost[u[i]] = cost[v[i]] + w[i];
        }
    printf("%d\n", cost[n] == NONE ? -1 : cost[n]);
}
