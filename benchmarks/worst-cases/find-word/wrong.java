import java.io.*;

public class Main {
    static int find(String s, String p) {
        return s.indexOf(p);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        System.out.println(find(in.readLine(), in.readLine()));
    }
}
