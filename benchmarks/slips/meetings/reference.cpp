#include <bits/stdc++.h>
using namespace std;

struct Meeting {
    int s, e;
};

int main() {
    int n;
    cin >> n;
    vector<Meeting> v(n);
    for (int i = 0; i < n; i++) cin >> v[i].s >> v[i].e;
    sort(v.begin(), v.end(), [](const Meeting &a, const Meeting &b) {
        return a.e < b.e;
    });
    int last = 0, cnt = 0;
    for (int i = 0; i < n; i++) {
        if (v[i].s >= last) {
            cnt++;
            last = v[i].e;
        }
    }
    cout << cnt;
}
