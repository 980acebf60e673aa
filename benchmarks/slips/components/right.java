import java.io.*;
import java.util.*;

public class Main {
    static int[] parent;

    static int find(int x) {
        if (parent[x] == x) return x;
        return parent[x] = find(parent[x]);
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        in.nextToken();
        int t = (int) in.nval;
        StringBuilder sb = new StringBuilder();
        while (t-- > 0) {
            in.nextToken();
            int n = (int) in.nval;
            in.nextToken();
            int m = (int) in.nval;
            parent = new int[n + 1];
            for (int i = 1; i <= n; i++) parent[i] = i;
            int count = n;
            for (int i = 0; i < m; i++) {
                in.nextToken();
                int a = (int) in.nval;
                in.nextToken();
                int b = (int) in.nval;
                int ra = find(a), rb = find(b);
                if (ra != rb) {
                    parent[ra] = rb;
                    count--;
                }
            }
            sb.append(count).append("\n");
        }
        System.out.print(sb);
    }
}
