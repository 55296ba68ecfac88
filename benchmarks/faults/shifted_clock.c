/* Preloaded into a process, this adds the seconds in the file $CLOCK_SHIFT to its time of day.
   libfaketime 0.9.10 would do, but with a true monotonic clock it breaks Python's time.sleep. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    static volatile int64_t *shift;
    if (!real) {
        shift = mmap(NULL, sizeof *shift, PROT_READ, MAP_SHARED, open(getenv("CLOCK_SHIFT"), O_RDONLY | O_CLOEXEC), 0);
        real = dlsym(RTLD_NEXT, "clock_gettime");
    }
    int status = real(clock, time);
    if (clock == CLOCK_REALTIME) time->tv_sec += *shift;
    return status;
}
