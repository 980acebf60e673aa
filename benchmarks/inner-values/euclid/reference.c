#include <stdio.h>
int main(void) {
    long long a, b, total = 0;
    scanf("%lld %lld", &a, &b);
    for (int step = 0; b != 0; step++) {
        long long rest = a % b;
        total += a / b;
        a = b;
        b = rest;
    }
    printf("%lld\n", total);
}
