import java.util.*;

public class Main {
    static int shortest(int[] a, int s) {
        int best = Integer.MAX_VALUE;
        int sum = 0;
        int left = 0;
        for (int right = 0; right < a.length; right++) {
            sum += a[right];
            while (sum >= s) {
                best = Math.min(best, right - left + 1);
                sum -= a[left];
                left++;
            }
        }
        return best == Integer.MAX_VALUE ? 0 : best;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int[] a = new int[sc.nextInt()];
        int s = sc.nextInt();
        for (int i = 0; i < a.length; i++) a[i] = sc.nextInt();
        System.out.println(shortest(a, s));
    }
}
