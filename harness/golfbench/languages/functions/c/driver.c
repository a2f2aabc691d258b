/* The driver for C functions. It is linked with the solution, to which c/__init__.py adds `golfbench_call`.
   Its job is words and its reports are lines of JSON: see running/inside/messages.py and c/codec.py. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PARAMETERS = 256, MOST_ARRAYS = 1 << 16, MOST_AFTER_ZERO = 1024 };
enum { REPORTS = 3, GO_ON = 99, LOWEST_ADDRESS = 1 << 22 };

struct array {
    char item, role; /* As in c/arguments.py. An array of pointers has the item 'p'. */
    long size, room;
    unsigned char *bytes;
};

long long golfbench_integers[MOST_PARAMETERS];
double golfbench_reals[MOST_PARAMETERS];
void golfbench_call(void);

/* Static, so that its addresses are low. Each call finds it zeroed. */
static _Alignas(16) unsigned char memory[64 << 20];
static long memory_used;
static struct array arrays[MOST_ARRAYS];
static int array_count;

static FILE *job, *reports;
static double batch_seconds;
static long output_limit;
static int resets_state, stops_at_crash, answer_in_argument;

static int result_kind;
static union {
    unsigned char bytes[8], *pointer;
    int narrow;
    long long wide;
} result;

static double now(void) {
    struct timeval time;
    gettimeofday(&time, NULL);
    return time.tv_sec + time.tv_usec / 1e6;
}

static int size_of(int kind) { return strchr("bB", kind) ? 1 : strchr("hH", kind) ? 2 : strchr("iIf", kind) ? 4 : 8; }

void golfbench_keep(int kind, void *value) { memcpy(&result, value, size_of(result_kind = kind)); }

/* Reading the arguments */

static struct array *new_array(char item, char role, long size, long room) {
    long taken = (size + room + 15) / 16 * 16;
    if (array_count == MOST_ARRAYS || memory_used + taken > (long)sizeof memory) {
        fputs("the arguments are larger than the driver's limit of 64 MiB\n", stderr);
        exit(1);
    }
    arrays[array_count] = (struct array){item, role, size, room, memory + memory_used};
    memory_used += taken;
    return &arrays[array_count++];
}

static int read_digit(void) {
    int digit = getc(job);
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static long long read_value(double *real) {
    char tag, item, role;
    long size, room;
    unsigned long long integer;
    fscanf(job, " %c", &tag);
    if (tag == 'n') {
        fscanf(job, "%llu %lf", &integer, real);
        return integer;
    }
    struct array *array;
    if (tag == 'a') {
        fscanf(job, " %c %c %ld %ld x", &item, &role, &size, &room);
        array = new_array(item, role, size, room);
        for (long at = 0; at < size; at++) {
            int high = read_digit();
            array->bytes[at] = high << 4 | read_digit();
        }
    } else {
        fscanf(job, "%ld", &size);
        array = new_array('p', 'l', size * 8, 8);
        for (long at = 0; at < size; at++) ((long long *)array->bytes)[at] = read_value(real);
    }
    return (long long)array->bytes;
}

/* Writing the answer */

static void write_bytes(unsigned char *bytes, long count) {
    putc('"', reports);
    for (long at = 0; at < count && at <= output_limit; at++) fprintf(reports, "%02x", bytes[at]);
    putc('"', reports);
}

static struct array *array_at(void *address) {
    for (int at = 0; at < array_count; at++)
        if (arrays[at].bytes == address) return &arrays[at];
    return NULL;
}

static int can_read(void *address) {
    return (unsigned long)address >= LOWEST_ADDRESS && (access(address, F_OK) == 0 || errno != EFAULT);
}

static void write_items(char item, char role, unsigned char *bytes, long size, long long returned) {
    fprintf(reports, "{\"array\":[\"%c\",\"%c\",", item, role);
    write_bytes(bytes, size);
    fprintf(reports, ",%lld]}", returned);
}

static void write_array(struct array *array, long long returned) {
    if (!array) {
        fputs("null", reports);
    } else if (array->item == 'p') {
        putc('[', reports);
        for (long at = 0; at < array->size / 8; at++) {
            if (at) putc(',', reports);
            write_array(array_at(((void **)array->bytes)[at]), -1);
        }
        putc(']', reports);
    } else {
        long size = array->size, width = size_of(array->item);
        if (array->role != 'l')
            for (size += array->room; size && !array->bytes[size - 1];) size--;
        write_items(array->item, array->role, array->bytes, (size + width - 1) / width * width, returned);
    }
}

static void write_result(void) {
    int is_pointer = result_kind == 's' || result_kind == 'w';
    struct array *given = is_pointer ? array_at(result.pointer) : NULL;
    long long number = result_kind == 'i' ? result.narrow : result.wide;
    if (given) {
        write_array(given, -1);
    } else if (!result_kind || (is_pointer && !can_read(result.pointer))) {
        fputs("null", reports);
    } else if (result_kind == 's') {
        write_items('b', 't', result.pointer, strlen((char *)result.pointer), -1);
    } else if (result_kind == 'w') {
        long count = 0;
        int *items = (int *)result.pointer;
        while (items[count]) count++;
        /* That 0 may be an item, so what follows it is reported too. A page is at least 4 KiB. */
        for (long last = count + MOST_AFTER_ZERO; count < last; count++)
            if ((long)&items[count] % 4096 == 0 && !can_read(&items[count])) break;
        write_items('i', 'r', result.pointer, count * 4, -1);
    } else if (strchr("iq", result_kind) && can_read((void *)number)) {
        fprintf(reports, "{\"address\":[%lld,", number);
        write_bytes((unsigned char *)number, strnlen((char *)number, output_limit));
        fputs("]}", reports);
    } else {
        fprintf(reports, "{\"number\":[\"%c\",", result_kind);
        write_bytes(result.bytes, size_of(result_kind));
        fputs("]}", reports);
    }
}

/* Returns whether the next call may follow. */
static int end_report(double before) {
    long printed = lseek(1, 0, SEEK_CUR);
    fprintf(reports, ",%ld.0e-6,%ld]\n", (long)((now() - before) * 1e6), printed);
    fflush(reports);
    return printed >= 0 && printed <= output_limit && lseek(REPORTS, 0, SEEK_CUR) <= output_limit;
}

/* Calling */

static int report_call(int place_of_answer) {
    double before = now();
    golfbench_call();
    fflush(stdout);
    fputs("[\"returned\",", reports);
    if (!answer_in_argument) write_result();
    else if (place_of_answer < 0) fputs("null", reports);
    else write_array(array_at((void *)golfbench_integers[place_of_answer]), result_kind == 'i' ? result.narrow : -1);
    return end_report(before);
}

/* The fork gives the call a state of its own, and lets the next one follow a crash. */
static int report_call_in_fork(int place_of_answer) {
    double before = now();
    struct itimerval cpu_time;
    int status;
    getitimer(ITIMER_PROF, &cpu_time);
    if (!fork()) {
        setitimer(ITIMER_PROF, &cpu_time, NULL);
        _exit(report_call(place_of_answer) ? GO_ON : GO_ON + 1);
    }
    wait(&status);
    if (WIFEXITED(status) && (WEXITSTATUS(status) == GO_ON || WEXITSTATUS(status) == GO_ON + 1))
        return WEXITSTATUS(status) == GO_ON;
    if (WIFEXITED(status)) {
        fputs("[\"crashed\",\"the process ended during the call\"", reports);
    } else {
        if (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGXFSZ) raise(WTERMSIG(status));
        fprintf(reports, "[\"crashed\",\"killed by a signal: %s\"", strsignal(WTERMSIG(status)));
    }
    return end_report(before) && !stops_at_crash;
}

int main(int count, char **words) {
    int place_of_answer, parameters;
    job = fopen(words[count - 1], "r");
    /* All of it is read at once, since a fork that calls `exit` would move the place in the file. */
    fseek(job, 0, SEEK_END);
    long size = ftell(job);
    char *text = malloc(size);
    rewind(job);
    job = fmemopen(text, fread(text, 1, size, job), "r");
    reports = fdopen(REPORTS, "w");
    fscanf(job, "%lf %ld %d %d %d", &batch_seconds, &output_limit, &resets_state, &stops_at_crash, &answer_in_argument);

    double began = now();
    for (int calls = 1; fscanf(job, "%d p %d", &place_of_answer, &parameters) == 2; calls++) {
        memset(memory, 0, memory_used);
        memory_used = array_count = 0;
        for (int at = 0; at < parameters; at++) golfbench_integers[at] = read_value(&golfbench_reals[at]);
        int forks = resets_state || !stops_at_crash;
        if (!(forks ? report_call_in_fork : report_call)(place_of_answer)) break;
        if (now() - began > batch_seconds && calls > 1) break;
    }
    _exit(0);
}
