import java.io.*;

public class Main {
    static final java.util.Random random = new java.util.Random();

    static void sort(int[] a, int low, int high) {
        while (low < high) {
            int pivot = a[(low + high) / 2];
            int i = low, j = high;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i <= j) {
                    int kept = a[i];
                    a[i++] = a[j];
                    a[j--] = kept;
                }
            }
            sort(a, low, j);
            low = i;
        }
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int[] a = new int[(int) in.nval];
        for (int i = 0; i < a.length; i++) {
            in.nextToken();
            a[i] = (int) in.nval;
        }
        sort(a, 0, a.length - 1);
        long sum = 0;
        for (int i = 0; i < a.length; i++) sum += (long) i * a[i];
        System.out.println(sum);
    }
}
