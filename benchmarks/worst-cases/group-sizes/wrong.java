import java.io.*;

public class Main {
    static int[] leader, size;

    static int find(int v) {
        while (leader[v] != v) v = leader[v];
        return v;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        leader = new int[n];
        size = new int[n];
        for (int v = 0; v < n; v++) {
            leader[v] = v;
            size[v] = 1;
        }
        long sum = 0;
        in.nextToken();
        for (int q = (int) in.nval; q > 0; q--) {
            in.nextToken();
            boolean links = in.sval.equals("link");
            in.nextToken();
            int a = find((int) in.nval);
            if (!links) {
                sum += size[a];
                continue;
            }
            in.nextToken();
            int b = find((int) in.nval);
            if (a == b) continue;
            int kept = Math.min(a, b), other = a + b - kept;
            leader[other] = kept;
            size[kept] += size[other];
        }
        System.out.println(sum);
    }
}
