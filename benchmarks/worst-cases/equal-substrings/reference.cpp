#include <cstdio>
using Hash = unsigned long long;
Hash reduce(unsigned __int128 x) { return x % ((1ULL << 61) - 1); }
char s[100002];
Hash prefix[100001], power[100001] = {1};
int main() {
    int n, q;
    scanf("%d %d %s", &n, &q, s + 1);
    for (int i = 1; i <= n; i++) {
        prefix[i] = reduce((unsigned __int128)prefix[i - 1] * 911382323 + s[i]);
        power[i] = reduce((unsigned __int128)power[i - 1] * 911382323);
    }
    for (int k, i, j; q--;) {
        scanf("%d %d %d", &k, &i, &j);
        Hash left = reduce((unsigned __int128)prefix[j - 1] * power[k] + prefix[i + k - 1]);
        Hash right = reduce((unsigned __int128)prefix[i - 1] * power[k] + prefix[j + k - 1]);
        puts(left == right ? "Yes" : "No");
    }
}
