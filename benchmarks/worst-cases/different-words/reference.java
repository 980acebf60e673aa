import java.io.*;
import java.util.*;

public class Main {
    static Object key(String word) {
        return word;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Set<Object> seen = new HashSet<>();
        for (int n = Integer.parseInt(in.readLine().trim()); n > 0; n--) seen.add(key(in.readLine()));
        System.out.println(seen.size());
    }
}
