#include <bits/stdc++.h>
using namespace std;

int n, m, d[64][64], res;
string s;

int main() {
    cin >> n >> m;
    for (int i = 1; i <= n; i++) {
        cin >> s;
        for (int j = 1; j <= m; j++) {
            if (s[j] == '0') continue;
            d[i][j] = min({d[i - 1][j], d[i][j - 1], d[i - 1][j - 1]}) + 1;
            res = max(res, d[i][j]);
        }
    }
    cout << res * res;
}
