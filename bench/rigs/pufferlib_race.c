/* Steps PufferLib's Tetris as its own vector environment does, and prints the CPU seconds that this took.
   Arguments: boards, steps. Standard input has a key for each board and step, one byte each. */
#include <stdio.h>
#include <time.h>

#include "tetris.h"

enum { ROWS = 20, COLUMNS = 10, SHOWN_PIECES = 3, OBSERVED = ROWS * COLUMNS + 6 + 7 * (SHOWN_PIECES + 1) };

int main(int count, char **words) {
    if (count != 3) return 2;
    size_t boards = atoi(words[1]), steps = atoi(words[2]), episodes = 0;
    unsigned char *keys = malloc(boards * steps), *terminals = calloc(boards, 1);
    float *observations = calloc(boards * OBSERVED, sizeof(float)), *rewards = calloc(boards, sizeof(float));
    int *actions = calloc(boards, sizeof(int));
    Tetris *games = calloc(boards, sizeof(Tetris));
    if (fread(keys, boards, steps, stdin) != steps) return 2;
    for (size_t i = 0; i < boards; i++) {
        games[i] = (Tetris){
            .observations = observations + i * OBSERVED, .actions = actions + i, .rewards = rewards + i,
            .terminals = terminals + i, .n_rows = ROWS, .n_cols = COLUMNS, .deck_size = SHOWN_PIECES,
        };
        init(&games[i]);
        c_reset(&games[i]);
    }
    clock_t began = clock();
    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 0; i < boards; i++) actions[i] = keys[step * boards + i];
        for (size_t i = 0; i < boards; i++) c_step(&games[i]);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    for (size_t i = 0; i < boards; i++) episodes += games[i].log.n;
    printf("%f %zu\n", seconds, episodes);
    return 0;
}
