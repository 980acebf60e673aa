#include <bits/stdc++.h>
using namespace std;

string s, t;
int memo[155][155];

int go(int i, int j) {
    if (i == (int)s.size() || j == (int)t.size()) return 0;
    int &ret = memo[i][j];
    if (ret != -1) return ret;
    ret = max(go(i + 1, j), go(i, j + 1));
    if (s[i] == t[j]) ret = max(ret, go(i + 1, j + 1) + 1);
    return ret;
}

int main() {
    cin >> s >> t;
    memset(memo, -1, sizeof(memo));
    cout << go(0, 0) << endl;
}
