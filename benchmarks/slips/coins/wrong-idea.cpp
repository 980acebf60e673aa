#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> c(n);
    for (int &x : c) cin >> x;
    sort(c.rbegin(), c.rend());
    int best = -1;
    for (int first = 0; first < n; first++) {
        int left = k, used = 0;
        for (int i = first; i < n; i++) {
            used += left / c[i];
            left %= c[i];
        }
        if (left == 0 && (best < 0 || used < best)) best = used;
    }
    cout << best << endl;
}
