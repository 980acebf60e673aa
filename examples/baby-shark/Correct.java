// expect: AC. Searches with a heap ordered by distance, row and column.
import java.io.*;
import java.util.*;

public class Correct {
    static int n;
    static int[][] sea;
    static int[] dy = {-1, 0, 0, 1}, dx = {0, -1, 1, 0};

    static class Node implements Comparable<Node> {
        int trip, y, x;

        Node(int trip, int y, int x) {
            this.trip = trip;
            this.y = y;
            this.x = x;
        }

        public int compareTo(Node o) {
            return trip != o.trip ? trip - o.trip : y != o.y ? y - o.y : x - o.x;
        }
    }

    static Node nearest(Node shark, int size) {
        boolean[][] seen = new boolean[n][n];
        Queue<Node> queue = new PriorityQueue<>();
        queue.add(new Node(0, shark.y, shark.x));
        seen[shark.y][shark.x] = true;
        while (!queue.isEmpty()) {
            Node cur = queue.poll();
            if (sea[cur.y][cur.x] > 0 && sea[cur.y][cur.x] < size) return cur;
            for (int d = 0; d < 4; d++) {
                int y = cur.y + dy[d], x = cur.x + dx[d];
                if (y < 0 || x < 0 || y >= n || x >= n || seen[y][x] || sea[y][x] > size) continue;
                seen[y][x] = true;
                queue.add(new Node(cur.trip + 1, y, x));
            }
        }
        return null;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(br.readLine());
        sea = new int[n][n];
        Node shark = null;
        for (int i = 0; i < n; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int j = 0; j < n; j++) {
                sea[i][j] = Integer.parseInt(st.nextToken());
                if (sea[i][j] == 9) {
                    shark = new Node(0, i, j);
                    sea[i][j] = 0;
                }
            }
        }
        int size = 2, eaten = 0, answer = 0;
        while ((shark = nearest(shark, size)) != null) {
            answer += shark.trip;
            sea[shark.y][shark.x] = 0;
            if (++eaten == size) {
                size++;
                eaten = 0;
            }
        }
        System.out.println(answer);
    }
}
