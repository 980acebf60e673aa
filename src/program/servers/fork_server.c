/* Forks the program for each case, before any of its own constructors has run.
 * The protocol is described in src/exec/warm.rs. */

#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Contest programs often have globals named `read` or `write`, which would win at link time. */
#ifdef __linux__
#include <sys/syscall.h>
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#else
#define CALL(name, ...) name(__VA_ARGS__)
#endif

#ifdef __GLIBC__
/* Each is null where the program's libraries lack it. */
extern char single_threaded __asm__("__libc_single_threaded") __attribute__((weak));
extern pid_t plain_fork(void) __asm__("_Fork") __attribute__((weak));
extern void open_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static void prepare_libraries(void) {
    /* A fork would lose the threads that a library has started. */
    if (&single_threaded != NULL && !single_threaded) {
        _exit(1);
    }
    /* Sets up cin and cout once. The pair leaves their count of users as a new process has it. */
    if (open_streams != NULL && flush_streams != NULL) {
        char initializer = 0;
        open_streams(&initializer);
        flush_streams(&initializer);
    }
}

/* With one thread, the locks and handlers of fork() only dirty pages. */
static pid_t fork_case(void) { return plain_fork != NULL ? plain_fork() : fork(); }
#else
static void prepare_libraries(void) {}
static pid_t fork_case(void) { return fork(); }
#endif

static int64_t microseconds(struct timeval span) {
    return (int64_t)span.tv_sec * 1000000 + span.tv_usec;
}

__attribute__((constructor(101))) static void serve(void) {
    char *control = getenv("SHARKFUZZ_CONTROL");
    if (control == NULL) {
        return;
    }
    const int requests = (int)strtol(control, &control, 10);
    const int replies = (int)strtol(control, NULL, 10);
    unsetenv("SHARKFUZZ_CONTROL");
    unsetenv("LD_PRELOAD");
    prepare_libraries();

    int64_t reply[4] = {0};
    char request = 0;
    while (CALL(write, replies, reply, sizeof reply) > 0 && CALL(read, requests, &request, 1) > 0) {
        const pid_t child = fork_case();
        if (child == 0) {
            CALL(close, requests);
            CALL(close, replies);
            return;
        }
        int status = 0;
        struct rusage usage;
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) < 0) {
            break;
        }
        reply[0] = status;
        reply[1] = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
        reply[2] = usage.ru_maxrss;
        /* Whatever the case left running is now this process's child. */
        reply[3] = CALL(wait4, -1, NULL, WNOHANG, NULL) >= 0;
    }
    _exit(0);
}
