import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        StringTokenizer st = new StringTokenizer(br.readLine());
        ArrayList<Integer> list = new ArrayList<>();
        for (int i = 0; i < n; i++) list.add(Integer.parseInt(st.nextToken()));
        Collections.sort(list);
        long ans = 0, run = 0;
        for (int i = 1; i < n; i++) {
            if (list.get(i) == list.get(i - 1)) run++;
            else run = 0;
            ans += run;
        }
        System.out.println(ans);
    }
}
