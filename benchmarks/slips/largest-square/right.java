import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        String[] head = br.readLine().split(" ");
        int n = Integer.parseInt(head[0]), m = Integer.parseInt(head[1]);
        int[][] sum = new int[n + 1][m + 1];
        int side = 0;
        for (int i = 1; i <= n; i++) {
            String row = br.readLine();
            for (int j = 1; j <= m; j++) {
                sum[i][j] = sum[i - 1][j] + sum[i][j - 1] - sum[i - 1][j - 1] + row.charAt(j - 1) - '0';
                int k = side + 1;
                if (k > i || k > j) continue;
                if (sum[i][j] - sum[i - k][j] - sum[i][j - k] + sum[i - k][j - k] == k * k) side = k;
            }
        }
        System.out.println(side * side);
    }
}
