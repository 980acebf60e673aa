#include <cstdio>
#include <cstring>
int seen_at[1 << 18];
int main() {
    char row[20];
    scanf("%s", row);
    int n = strlen(row), cells = 0, all = (1 << n) - 1, turn = 1;
    for (int i = 0; i < n; i++) cells = cells * 2 + (row[i] == '1');
    for (; !seen_at[cells] && turn <= 11300; turn++) {
        seen_at[cells] = turn;
        int left = (cells >> 1 | cells << (n - 1)) & all, right = (cells << 1 | cells >> (n - 1)) & all;
        cells = (left ^ (cells | right)) & all;
    }
    printf("%d\n", turn - 1);
}
