#include <cstdio>
int ends[100];
int main() {
    int n, length = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int x, place = 0;
        scanf("%d", &x);
        while (place < length && ends[place] + 3 <= x) place++;
        if (place == length) ends[length++] = x;
        else if (x < ends[place]) ends[place] = x;
    }
    printf("%d\n", length);
}
