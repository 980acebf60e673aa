import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[][] meetings = new int[in.nextInt()][];
        for (int i = 0; i < meetings.length; i++) meetings[i] = new int[] {in.nextInt(), in.nextInt()};
        Arrays.sort(meetings, (a, b) -> a[0] - b[0]);
        int[] freeAt = new int[44];
        int rooms = 0;
        for (int[] meeting : meetings) {
            int room = 0;
            while (room < rooms && freeAt[room] > meeting[0]) room++;
            freeAt[room] = meeting[0] + meeting[1];
            rooms = Math.max(rooms, room + 1);
        }
        System.out.println(rooms);
    }
}
