// Wrong: stops before the 500th element.
#include <stdio.h>

int main(void) {
    int n, value;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n && i < 500 && scanf("%d", &value) == 1; i++) sum += value;
    printf("%lld\n", sum);
}
