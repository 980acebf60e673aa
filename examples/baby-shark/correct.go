// expect: AC. Searches outwards and stops after the first distance that has a fish.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type node struct{ y, x, trip int }

var n int
var sea [20][20]int

func nearest(sy, sx, size int) (best node, found bool) {
	var seen [20][20]bool
	seen[sy][sx] = true
	for queue := []node{{sy, sx, 0}}; len(queue) > 0; queue = queue[1:] {
		cur := queue[0]
		if found && cur.trip > best.trip {
			break
		}
		if fish := sea[cur.y][cur.x]; fish > 0 && fish < size && (!found || cur.y*n+cur.x < best.y*n+best.x) {
			best, found = cur, true
		}
		for _, d := range [4][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
			y, x := cur.y+d[0], cur.x+d[1]
			if y >= 0 && x >= 0 && y < n && x < n && !seen[y][x] && sea[y][x] <= size {
				seen[y][x] = true
				queue = append(queue, node{y, x, cur.trip + 1})
			}
		}
	}
	return
}

func main() {
	in := bufio.NewReader(os.Stdin)
	fmt.Fscan(in, &n)
	y, x, size, eaten, answer := 0, 0, 2, 0, 0
	for i := 0; i < n; i++ {
		for j := 0; j < n; j++ {
			fmt.Fscan(in, &sea[i][j])
			if sea[i][j] == 9 {
				y, x, sea[i][j] = i, j, 0
			}
		}
	}
	for {
		meal, found := nearest(y, x, size)
		if !found {
			break
		}
		y, x, answer = meal.y, meal.x, answer+meal.trip
		sea[y][x] = 0
		if eaten++; eaten == size {
			size, eaten = size+1, 0
		}
	}
	fmt.Println(answer)
}
