#include <bits/stdc++.h>
using namespace std;

template <class T> struct Fenwick {
    int n;
    vector<T> bit;
    Fenwick(int n) : n(n), bit(n + 1) {}
    void add(int i, T x) {
        for (; i < n; i += i & -i) bit[i] += x;
    }
    T sum(int i) {
        T s = 0;
        for (; i > 0; i -= i & -i) s += bit[i];
        return s;
    }
};

int main() {
    int n, q;
    cin >> n >> q;
    Fenwick<long long> f(n);
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        f.add(i, x);
    }
    while (q--) {
        int l, r;
        cin >> l >> r;
        cout << f.sum(r) - f.sum(l - 1) << '\n';
    }
}
