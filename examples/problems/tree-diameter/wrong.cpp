// Wrong: looks only at paths through vertex 1.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<int> near[200001];
int best;

int height(int vertex, int parent) {
    int tallest = 0;
    for (int other : near[vertex]) {
        if (other == parent) continue;
        int own = height(other, vertex) + 1;
        if (vertex == 1) best = std::max(best, tallest + own);
        tallest = std::max(tallest, own);
    }
    return tallest;
}

int main() {
    int n, u, v;
    scanf("%d", &n);
    while (--n && scanf("%d %d", &u, &v) == 2) near[u].push_back(v), near[v].push_back(u);
    height(1, 0);
    printf("%d\n", best);
}
