import java.util.*;

public class Main {
    public static void main(String[] args) {
        String s = new Scanner(System.in).next();
        int round = 0, square = 0;
        boolean ok = true;
        for (char c : s.toCharArray()) {
            if (c == '(') round++;
            if (c == ')') round--;
            if (c == '[') square++;
            if (c == ']') square--;
            if (round < 0 || square < 0) ok = false;
        }
        System.out.println(ok && round == 0 && square == 0 ? "Yes" : "No");
    }
}
