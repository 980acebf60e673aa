#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> v(n), taken;
    for (auto &p : v) cin >> p.first >> p.second;
    stable_sort(v.begin(), v.end(), [](auto a, auto b) {
        return a.second - a.first < b.second - b.first;
    });
    for (auto p : v) {
        bool ok = true;
        for (auto q : taken)
            if (max(p.first, q.first) < min(p.second, q.second)) ok = false;
        if (ok) taken.push_back(p);
    }
    cout << taken.size() << endl;
}
