#include <cstdio>
int parent[1000001];
int find(int v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
}
int main() {
    int n, m, same = 0;
    scanf("%d %d", &n, &m);
    for (int v = 0; v <= n; v++) parent[v] = v;
    for (int op, a, b; m--;) {
        scanf("%d %d %d", &op, &a, &b);
        a = find(a), b = find(b);
        if (op == 0) parent[b] = a;
        else same += a == b;
    }
    printf("%d\n", same);
}
