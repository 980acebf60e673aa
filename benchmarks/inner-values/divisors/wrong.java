import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long total = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            int x = in.nextInt(), count = 0;
            int[] found = new int[260];
            for (int d = 1; d * d <= x; d++) {
                if (x % d != 0) continue;
                found[count++] = d;
                if (d * d != x) found[count++] = x / d;
            }
            Arrays.sort(found, 0, count);
            total += found[count / 2];
        }
        System.out.println(total);
    }
}
