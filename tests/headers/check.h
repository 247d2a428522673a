/* A check that fails is printed, and the program goes on. */
#include <stdio.h>

static int checks, failures;

static void check(bool holds, const char *what, int line) {
    checks++;
    if (holds) return;
    failures++;
    fprintf(stderr, "line %d: %s\n", line, what);
}

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

/* The exit status. */
static int verdict(void) {
    printf("%d checks\n", checks);
    return failures != 0;
}
