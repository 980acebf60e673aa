import java.util.*;

public class Main {
    static final long UNSEEN = 987654321;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[][] edges = new int[n - 1][];
        for (int i = 0; i < n - 1; i++) edges[i] = new int[] {in.nextInt(), in.nextInt(), in.nextInt()};
        long[] depth = new long[n + 1];
        Arrays.fill(depth, UNSEEN);
        depth[1] = 0;
        long best = 0;
        for (int round = 0; round < n; round++)
            for (int[] edge : edges)
                for (int side = 0; side < 2; side++) {
                    int from = edge[side], to = edge[1 - side];
                    if (depth[from] != UNSEEN && depth[to] == UNSEEN) depth[to] = depth[from] + edge[2];
                }
        for (int v = 1; v <= n; v++) if (depth[v] != UNSEEN) best = Math.max(best, depth[v]);
        System.out.println(best);
    }
}
