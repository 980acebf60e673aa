import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt(), k = sc.nextInt();
        int[] coin = new int[n];
        for (int i = 0; i < n; i++) coin[i] = sc.nextInt();
        int[] dp = new int[k + 1];
        for (int sum = 1; sum <= k; sum++) {
            dp[sum] = 100000;
            for (int c : coin) {
                if (c <= sum) dp[sum] = Math.min(dp[sum], dp[sum - c] + 1);
            }
        }
        System.out.println(dp[k] >= k ? -1 : dp[k]);
    }
}
