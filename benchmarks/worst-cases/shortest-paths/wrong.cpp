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
    vector<char> waits(n + 1);
    queue<int> line;
    for (line.push(1); !line.empty(); line.pop()) {
        int u = line.front();
        waits[u] = 0;
        for (auto [v, w] : edges[u])
            if (best[u] + w < best[v]) {
                best[v] = best[u] + w;
                if (!waits[v]) waits[v] = 1, line.push(v);
            }
    }
    long long sum = 0;
    for (long long d : best) sum += d < 1e18 ? d : 0;
    printf("%lld\n", sum);
}
