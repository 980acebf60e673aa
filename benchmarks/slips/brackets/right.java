import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        String s = sc.next();
        while (true) {
            String t = s.replace("()", "").replace("[]", "");
            if (t.length() == s.length()) break;
            s = t;
        }
        if (s.equals("")) {
            System.out.println("Yes");
        } else {
            System.out.println("No");
        }
    }
}
