#include <bits/stdc++.h>
using namespace std;
#define FOR(i, a, b) for (int i = (a); i <= (b); ++i)
template <class T> bool chmin(T &a, T b) { return b < a ? a = b, true : false; }
const int INF = 1 << 29;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> best(k + 1, INF);
    best[0] = 0;
    FOR(i, 1, n) {
        int c;
        scanf("%d", &c);
        FOR(j, c, k) chmin(best[j], best[j - c] + 1);
    }
    printf("%d\n", best[k] == INF ? -1 : best[k]);
}
