#include <bits/stdc++.h>
#define int long long
#define pii pair<int, int>
using namespace std;
const int INF = 1e18;

signed main() {
    int n, m;
    cin >> n >> m;
    vector<vector<pii>> g(n + 1);
    while (m--) {
        int a, b, c;
        cin >> a >> b >> c;
        g[a].push_back({b, c});
    }
    vector<int> d(n + 1, INF);
    priority_queue<pii, vector<pii>, greater<pii>> pq;
    d[1] = 0;
    pq.push({0, 1});
    while (!pq.empty()) {
        auto [cost, u] = pq.top();
        pq.pop();
        if (cost > d[u]) continue;
        for (auto [v, w] : g[u]) {
            if (d[v] > cost + w) {
                d[v] = cost + w;
                pq.push({d[v], v});
            }
        }
    }
    for (int i = 1; i <= n; i++) cout << (d[i] == INF ? -1 : d[i]) << "\n";
}
