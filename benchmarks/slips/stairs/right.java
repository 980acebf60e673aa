import java.util.*;

public class Main {
    static final int MOD = 1_000_000_007;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt(), m = sc.nextInt();
        Set<Integer> broken = new HashSet<>();
        for (int i = 0; i < m; i++) broken.add(sc.nextInt());
        long[] ways = new long[n + 2];
        ways[0] = 1;
        for (int i = 0; i < n; i++) {
            if (broken.contains(i)) continue;
            ways[i + 1] = (ways[i + 1] + ways[i]) % MOD;
            ways[i + 2] = (ways[i + 2] + ways[i]) % MOD;
        }
        System.out.println(ways[n]);
    }
}
