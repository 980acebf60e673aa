import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        int h = s.nextInt();
        int m = s.nextInt();
        int k = s.nextInt();
        m -= k;
        while (m < 0) {
            m += 60;
            h--;
            if (h < 0) h = 23;
        }
        String mm = (m < 10 ? "0" : "") + m;
        String hh = (h < 10 ? "0" : "") + h;
        System.out.println(hh + ":" + mm);
    }
}
