// Wrong: allows the empty subarray.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    long long best = 0, ending_here = 0, value;
    while (n-- && scanf("%lld", &value) == 1) {
        ending_here = std::max(ending_here, 0LL) + value;
        best = std::max(best, ending_here);
    }
    printf("%lld\n", best);
}
