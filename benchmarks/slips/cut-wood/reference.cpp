#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;

int main() {
    int n;
    long long m;
    cin >> n >> m;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    int lo = 0, hi = *max_element(a.begin(), a.end());
    int ans = 0;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        long long sum = 0;
        for (int i = 0; i < n; i++)
            if (a[i] > mid) sum += a[i] - mid;
        if (sum >= m) {
            ans = mid;
            lo = mid + 1;
        } else {
            hi = mid - 1;
        }
    }
    cout << ans << "\n";
    return 0;
}
