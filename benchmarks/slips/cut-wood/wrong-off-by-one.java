import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int n = Integer.parseInt(st.nextToken());
        int m = Integer.parseInt(st.nextToken());
        int[] trees = new int[n];
        st = new StringTokenizer(br.readLine());
        for (int i = 0; i < n; i++) trees[i] = Integer.parseInt(st.nextToken());
        long left = 0, right = 1000000000;
        while (left < right) {
            long mid = (left + right) / 2;
            long total = 0;
            for (int tree : trees) total += Math.max(0, tree - mid);
            if (total >= m) left = mid;
            else right = mid - 1;
        }
        System.out.println(left);
    }
}
