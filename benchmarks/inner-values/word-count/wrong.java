import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < n; i++) {
            String word = in.next();
            if (word.equals("quit")) break;
            seen.add(word);
        }
        System.out.println(seen.size());
    }
}
