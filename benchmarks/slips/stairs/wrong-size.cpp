#include <stdio.h>
#define MAX 1005
#define MOD 1000000007

int dp[MAX];
bool broken[MAX];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) {
        int a;
        scanf("%d", &a);
        broken[a] = true;
    }
    dp[0] = 1;
    for (int i = 1; i <= n; i++) {
        if (broken[i]) continue;
        dp[i] = dp[i - 1];
        if (i >= 2) dp[i] = (dp[i] + dp[i - 2]) % MOD;
    }
    printf("%d\n", dp[n]);
    return 0;
}
