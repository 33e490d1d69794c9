// The baselines in C++, tuned for g++'s constant evaluator: the grid is flat with a border of walls, neighbours are
// unrolled by macros, nothing is a call, and each search stops at its goal. Each gives the cost of the route alone.
// The benchmark defines W, CELLS, OPEN, START, GOAL, GRID, SEARCH and COST.
#include "maze.h"

#define AROUND(VISIT) VISIT(at - W) VISIT(at + W) VISIT(at + 1) VISIT(at - 1)

// A binary heap of `cost << 24 | state`, in which stale entries are skipped.
#define PUSH(value) { \
    const long entry = value; \
    int hole = ++size; \
    for (; hole > 1 && heap[hole / 2] > entry; hole /= 2) heap[hole] = heap[hole / 2]; \
    heap[hole] = entry; }
#define POP \
    const int state = heap[1] & 0xffffff, cost = heap[1] >> 24; \
    const long last = heap[size--]; \
    int hole = 1; \
    for (int child = 2; child <= size; hole = child, child *= 2) { \
        if (child < size && heap[child + 1] < heap[child]) ++child; \
        if (last <= heap[child]) break; \
        heap[hole] = heap[child]; \
    } \
    heap[hole] = last; \
    if (cost > best[state]) continue;
#define RELAX(next, total) { \
    const int to = next, sum = total; \
    if (!best[to] || sum < best[to]) PUSH((long)(best[to] = sum) << 24 | to) }

constexpr int plain() {
    char grid[] = GRID;
    int queue[OPEN];
    int head = 0, tail = 1;
    grid[queue[0] = START] = 'S';
    while (head < tail) {
        const int at = queue[head++];
        if (at == GOAL) break;
        if (grid[at - W] == '.') grid[queue[tail++] = at - W] = 'U';
        if (grid[at + W] == '.') grid[queue[tail++] = at + W] = 'D';
        if (grid[at + 1] == '.') grid[queue[tail++] = at + 1] = 'R';
        if (grid[at - 1] == '.') grid[queue[tail++] = at - 1] = 'L';
    }
    int steps = 0;
    for (int at = GOAL; at != START; ++steps) {
        const char move = grid[at];
        at += move == 'U' ? W : move == 'D' ? -W : move == 'R' ? -1 : 1;
    }
    return steps;
}

// g++ keeps an array as a sorted list of what was written, so writing it in order first is much the faster.
#define ZEROED(name, length) int name[length]; for (int at = 0; at < length; ++at) name[at] = 0;
#define SPARSE(name, length) int name[length] = {};

constexpr int octile() {
    const char* grid = GRID;
    ARRAY(best, CELLS)
    long heap[OPEN + 8];
    int size = 0;
    RELAX(START, 1)
    while (size) {
        POP
        const int at = state;
        if (at == GOAL) return cost - 1;
        const bool up = grid[at - W] != '#', down = grid[at + W] != '#';
        const bool right = grid[at + 1] != '#', left = grid[at - 1] != '#';
        if (up) RELAX(at - W, cost + 70)
        if (down) RELAX(at + W, cost + 70)
        if (right) RELAX(at + 1, cost + 70)
        if (left) RELAX(at - 1, cost + 70)
        if (up && right && grid[at - W + 1] != '#') RELAX(at - W + 1, cost + 99)
        if (up && left && grid[at - W - 1] != '#') RELAX(at - W - 1, cost + 99)
        if (down && right && grid[at + W + 1] != '#') RELAX(at + W + 1, cost + 99)
        if (down && left && grid[at + W - 1] != '#') RELAX(at + W - 1, cost + 99)
    }
    return -1;
}

// Two states a cell, one for each axis: without a heading or keys, turning round never helps.
constexpr int turns() {
    const char* grid = GRID;
    ARRAY(best, 2 * CELLS)
    long heap[2 * OPEN + 8];
    int size = 0;
    RELAX(2 * START, 1)
    RELAX(2 * START + 1, 1)
    while (size) {
        POP
        const int at = state / 2, by = state % 2 ? 1 : W;
        if (at == GOAL) return cost - 1;
        if (grid[at - by] != '#') RELAX(state - 2 * by, cost + 1)
        if (grid[at + by] != '#') RELAX(state + 2 * by, cost + 1)
        RELAX(state ^ 1, cost + 2)
    }
    return -1;
}

constexpr int terrain() {
    const char* grid = GRID;
    ARRAY(best, CELLS)
    long heap[OPEN + 8];
    int size = 0;
    RELAX(START, 1)
    while (size) {
        POP
        const int at = state;
        if (at == GOAL) return cost - 1;
#define ENTER(next) if (const char cell = grid[next]; cell != '#') RELAX(next, cost + (cell == '.' ? 1 : cell == '~' ? 3 : 5))
        AROUND(ENTER)
    }
    return -1;
}

// Breadth-first over cells and keys. Each cell has a bit for each set of keys with which it was seen.
constexpr int keys() {
    const char* grid = GRID;
    ARRAY(seen, CELLS)
    int queue[8 * OPEN];
    int head = 0, tail = 1;
    queue[0] = START * 8;
    seen[START] = 1;
    for (int steps = 0; head < tail; ++steps) {
        for (const int end = tail; head < end; ++head) {
            const int at = queue[head] / 8, held = queue[head] % 8;
            if (at == GOAL) return steps;
#define PASS(next) if (const char cell = grid[next]; cell != '#') { \
    const int now = cell >= 'x' ? held | 1 << (cell - 'x') : held; \
    if (!(seen[next] >> now & 1) && (cell == '.' || cell >= 'x' || held >> (cell - 'X') & 1)) { \
        seen[next] |= 1 << now; \
        queue[tail++] = (next) * 8 + now; \
    } }
            AROUND(PASS)
        }
    }
    return -1;
}

// A flood from the goal that fills a distance and a move for each cell.
constexpr int tables() {
    char flow[] = GRID;
    ARRAY(distance, CELLS)
    int queue[OPEN];
    int head = 0, tail = 1;
    flow[queue[0] = GOAL] = 'G';
    while (head < tail) {
        const int at = queue[head++], next = distance[at] + 1;
#define FILL(to, move) if (flow[to] == '.') { flow[queue[tail++] = to] = move; distance[to] = next; }
        FILL(at - W, 'D') FILL(at + W, 'U') FILL(at + 1, 'L') FILL(at - 1, 'R')
    }
    return distance[START];
}

// A flood that must reach every open cell, and notes the level of the goal.
constexpr int connected() {
    char grid[] = GRID;
    int queue[OPEN];
    int head = 0, tail = 1, found = -1;
    grid[queue[0] = START] = 'S';
    for (int steps = 0; head < tail; ++steps) {
        for (const int end = tail; head < end; ++head) {
            const int at = queue[head];
            if (at == GOAL) found = steps;
#define REACH(next) if (grid[next] == '.') grid[queue[tail++] = next] = 'S';
            AROUND(REACH)
        }
    }
    return tail == OPEN ? found : -1;
}

static_assert(SEARCH() == COST);
