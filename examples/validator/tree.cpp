#include "testlib.h"

int root[200001];

int find(int vertex) { return root[vertex] ? root[vertex] = find(root[vertex]) : vertex; }

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 200000, "n");
    inf.readEoln();
    for (int edge = 1; edge < n; edge++) {
        int u = find(inf.readInt(1, n, "u"));
        inf.readSpace();
        int v = find(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensuref(u != v, "edge %d closes a cycle", edge);
        root[u] = v;
    }
    inf.readEof();
}
