// expect: AC. Keeps the board as two flat arrays, cloned for each branch.
import java.io.*;
import java.util.*;

public class Correct {
    static final int[] DR = {-1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] DC = {0, -1, -1, -1, 0, 1, 1, 1};
    static int best;

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int[] cells = new int[16];
        int[] dir = new int[17];
        for (int r = 0; r < 4; r++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int c = 0; c < 4; c++) {
                int fish = Integer.parseInt(st.nextToken());
                cells[r * 4 + c] = fish;
                dir[fish] = Integer.parseInt(st.nextToken()) - 1;
            }
        }
        dfs(cells, dir, 0, 0);
        System.out.println(best);
    }

    static int next(int cell, int d) {
        int r = cell / 4 + DR[d], c = cell % 4 + DC[d];
        return r < 0 || r >= 4 || c < 0 || c >= 4 ? -1 : r * 4 + c;
    }

    static void dfs(int[] cells, int[] dir, int shark, int sum) {
        int meal = cells[shark];
        cells[shark] = 0;
        best = Math.max(best, sum + meal);
        for (int fish = 1; fish <= 16; fish++) {
            int from = 0;
            while (from < 16 && cells[from] != fish) from++;
            if (from == 16) continue;
            while (next(from, dir[fish]) < 0 || next(from, dir[fish]) == shark) {
                dir[fish] = (dir[fish] + 1) % 8;
            }
            int to = next(from, dir[fish]);
            cells[from] = cells[to];
            cells[to] = fish;
        }
        for (int to = next(shark, dir[meal]); to >= 0; to = next(to, dir[meal])) {
            if (cells[to] != 0) dfs(cells.clone(), dir.clone(), to, sum + meal);
        }
    }
}
