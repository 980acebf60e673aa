import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int a = sc.nextInt();
        int b = sc.nextInt();
        boolean[] composite = new boolean[b + 1];
        composite[1] = true;
        for (int i = 2; i * i <= b; i++) {
            if (composite[i]) continue;
            for (int j = i * i; j <= b; j += i) composite[j] = true;
        }
        int answer = 0;
        for (int i = a; i <= b; i++) {
            if (!composite[i]) answer++;
        }
        System.out.println(answer);
    }
}
