#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> edges(n + 1);
    for (int u, v, w; m--;) {
        scanf("%d %d %d", &u, &v, &w);
        edges[u].push_back({v, w});
    }
    vector<long long> best(n + 1, 1e18);
    best[1] = 0;
    priority_queue<pair<long long, int>> heap;
    for (heap.push({0, 1}); !heap.empty();) {
        auto [d, u] = heap.top();
        heap.pop();
        if (-d > best[u]) continue;
        for (auto [v, w] : edges[u])
            if (best[u] + w < best[v]) heap.push({-(best[v] = best[u] + w), v});
    }
    long long sum = 0;
    for (long long d : best) sum += d < 1e18 ? d : 0;
    printf("%lld\n", sum);
}
