import java.io.*;
import java.util.*;

public class Main {
    static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next();
        int[] head = new int[n + 1], link = new int[2 * n], end = new int[2 * n];
        for (int e = 2; e < 2 * n; e += 2) {
            int u = next(), v = next();
            end[e] = v; link[e] = head[u]; head[u] = e;
            end[e + 1] = u; link[e + 1] = head[v]; head[v] = e + 1;
        }
        int[] parent = new int[n + 1], jump = new int[n + 1], depth = new int[n + 1], order = new int[n];
        order[0] = parent[1] = jump[1] = 1;
        for (int i = 0, count = 1; i < n; i++) {
            int u = order[i];
            for (int e = head[u]; e > 0; e = link[e]) {
                int v = end[e];
                if (parent[v] > 0) continue;
                parent[v] = u;
                depth[v] = depth[u] + 1;
                jump[v] = 2 * depth[jump[u]] == depth[u] + depth[jump[jump[u]]] ? jump[jump[u]] : u;
                order[count++] = v;
            }
        }
        long sum = 0;
        for (int q = next(); q > 0; q--) {
            int u = next(), v = next();
            sum += depth[u] + depth[v];
            while (depth[u] > depth[v]) u = depth[jump[u]] >= depth[v] ? jump[u] : parent[u];
            while (depth[v] > depth[u]) v = depth[jump[v]] >= depth[u] ? jump[v] : parent[v];
            while (u != v) {
                int[] step = jump[u] != jump[v] ? jump : parent;
                u = step[u];
                v = step[v];
            }
            sum -= 2 * depth[u];
        }
        System.out.println(sum);
    }
}
