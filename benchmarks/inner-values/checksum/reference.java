import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long product = 1;
        boolean any = false;
        for (int n = in.nextInt(); n > 0; n--) {
            int x = in.nextInt();
            any |= x > 1;
            product = product * x % 1000003;
        }
        System.out.println(!any ? "none" : "" + product);
    }
}
