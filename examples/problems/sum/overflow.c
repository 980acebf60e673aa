// Wrong: the sum is cut to 32 bits.
#include <stdio.h>

int main(void) {
    int n, value;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n && scanf("%d", &value) == 1; i++) sum += value;
    printf("%d\n", (int)sum);
}
