#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<vector<pair<int, int>>> g(n);
    for (int i = 1; i < n; i++) {
        int a, b, w;
        cin >> a >> b >> w;
        a--, b--;
        g[a].emplace_back(b, w);
        g[b].emplace_back(a, w);
    }
    int ans = 0;
    auto dfs = [&](auto &&self, int v, int p) -> int {
        int deep = 0;
        for (auto [to, w] : g[v]) {
            if (to == p) continue;
            int d = self(self, to, v) + w;
            ans = max(ans, deep + d);
            deep = max(deep, d);
        }
        return deep;
    };
    dfs(dfs, 0, -1);
    cout << ans << endl;
}
