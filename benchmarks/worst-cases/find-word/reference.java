import java.io.*;

public class Main {
    static int find(String s, String p) {
        String both = p + "#" + s;
        int[] border = new int[both.length()];
        for (int i = 1, k = 0; i < border.length; i++) {
            while (k > 0 && both.charAt(i) != both.charAt(k)) k = border[k - 1];
            if (both.charAt(i) == both.charAt(k)) k++;
            border[i] = k;
            if (k == p.length()) return i - 2 * k;
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println(find(in.readLine(), in.readLine()));
    }
}
