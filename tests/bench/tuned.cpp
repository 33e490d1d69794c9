// The baseline in C++: a plain breadth-first search, tuned for g++'s constant evaluator. The grid is flat with a border
// of walls, the neighbours are unrolled, and the grid doubles as the marks. The benchmark defines N, GRID and STEPS.
#include "maze.h"

constexpr int solve() {
    constexpr int W = N + 2, START = W + 1, GOAL = N * W + N;
    char grid[] = GRID;
    int queue[N * N];
    int head = 0, tail = 1;
    queue[0] = START;
    grid[START] = 'S';
    while (head < tail) {
        const int at = queue[head++];
        if (at == GOAL) break;
        if (grid[at - W] == '0') grid[queue[tail++] = at - W] = 'U';
        if (grid[at + W] == '0') grid[queue[tail++] = at + W] = 'D';
        if (grid[at + 1] == '0') grid[queue[tail++] = at + 1] = 'R';
        if (grid[at - 1] == '0') grid[queue[tail++] = at - 1] = 'L';
    }
    int steps = 0;
    for (int at = GOAL; at != START; ++steps) {
        const char move = grid[at];
        at += move == 'U' ? W : move == 'D' ? -W : move == 'R' ? -1 : 1;
    }
    return steps;
}

static_assert(solve() == STEPS);
