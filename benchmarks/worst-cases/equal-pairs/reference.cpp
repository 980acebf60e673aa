#include <cstdio>
#include <map>
int main() {
    int n, x;
    scanf("%d", &n);
    std::map<int, int> seen;
    long long pairs = 0;
    while (n--) {
        scanf("%d", &x);
        pairs += seen[x]++;
    }
    printf("%lld\n", pairs);
}
