#include <bits/stdc++.h>
using namespace std;
using ll = long long;

int main() {
    cin.tie(0)->sync_with_stdio(0);
    int n;
    cin >> n;
    map<int, int> cnt;
    for (int i = 0, x; i < n; i++) cin >> x, cnt[x]++;
    ll ans = 0;
    for (auto [value, c] : cnt) {
        ans += c * (c - 1) / 2;
    }
    cout << ans << '\n';
}
