import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] next = new int[n];
        for (int i = 0; i < n; i++) next[i] = in.nextInt() - 1;
        long rounds = 1;
        for (int start = 0; start < n; start++) {
            int length = 1;
            for (int at = next[start]; at != start; at = next[at]) length++;
            long before = rounds;
            while (rounds % length != 0 && rounds < 100000) rounds += before;
        }
        System.out.println(rounds);
    }
}
