// expect: AC. Searches with a heap ordered by distance, row and column.
import java.util.PriorityQueue

data class Node(val trip: Int, val y: Int, val x: Int)

fun nearest(sea: Array<IntArray>, sy: Int, sx: Int, size: Int): Node? {
    val seen = Array(sea.size) { BooleanArray(sea.size) }
    val heap = PriorityQueue(compareBy<Node>({ it.trip }, { it.y }, { it.x }))
    heap.add(Node(0, sy, sx))
    seen[sy][sx] = true
    while (heap.isNotEmpty()) {
        val cur = heap.poll()
        if (sea[cur.y][cur.x] in 1 until size) return cur
        for ((y, x) in listOf(cur.y - 1 to cur.x, cur.y to cur.x - 1, cur.y to cur.x + 1, cur.y + 1 to cur.x)) {
            if (y !in sea.indices || x !in sea.indices || seen[y][x] || sea[y][x] > size) continue
            seen[y][x] = true
            heap.add(Node(cur.trip + 1, y, x))
        }
    }
    return null
}

fun main() {
    val reader = System.`in`.bufferedReader()
    val n = reader.readLine().trim().toInt()
    val sea = Array(n) { reader.readLine().trim().split(" ").map { it.toInt() }.toIntArray() }
    var y = sea.indexOfFirst { 9 in it }
    var x = sea[y].indexOf(9)
    sea[y][x] = 0
    var size = 2
    var eaten = 0
    var answer = 0
    while (true) {
        val meal = nearest(sea, y, x, size) ?: break
        answer += meal.trip
        y = meal.y
        x = meal.x
        sea[y][x] = 0
        if (++eaten == size) {
            size++
            eaten = 0
        }
    }
    println(answer)
}
