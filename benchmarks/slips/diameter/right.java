import java.util.*;

public class Main {
    static ArrayList<int[]>[] tree;
    static int far, max;

    static void dfs(int v, int parent, int dist) {
        if (dist > max) {
            max = dist;
            far = v;
        }
        for (int[] e : tree[v]) {
            if (e[0] != parent) dfs(e[0], v, dist + e[1]);
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        tree = new ArrayList[n + 1];
        for (int i = 0; i <= n; i++) tree[i] = new ArrayList<>();
        for (int i = 0; i < n - 1; i++) {
            int a = sc.nextInt(), b = sc.nextInt(), w = sc.nextInt();
            tree[a].add(new int[] {b, w});
            tree[b].add(new int[] {a, w});
        }
        dfs(1, 0, 0);
        dfs(far, 0, 0);
        System.out.println(max);
    }
}
