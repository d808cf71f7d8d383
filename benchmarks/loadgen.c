/* loadgen: a WebSocket load generator for chat servers that speak text lines.
 *
 * `python -m benchmarks` builds and drives it (Linux 5.11+, glibc 2.35+).
 *
 * It connects to 127.0.0.1 only, plays the set-up lines on every connection, and then has
 * talkers send lines that hold a marker and a timestamp. A text frame that holds a marker is one
 * delivery, however often it holds it: a `say` event has the words in `text` and in `data.body`.
 * Everyone in the room, the talker too, must get each line once. A measurement lasts from the
 * first line sent to the last one delivered, and prints one JSON object on stdout.
 *
 * A roll carries none of the words sent, so --count names a text that only its events hold. They
 * are checked for each client in the same way, but have no timestamp and so no latency.
 *
 * Limits: it does not offer compression, check Sec-WebSocket-Accept, or find a marker
 * split across fragments. If gen_cpu is near 1, the generator is the bottleneck, not the server.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: loadgen --port N [options]\n"
    "  --port N         the server's port\n"
    "  --path P         request path, which may hold {room} (/)\n"
    "  --pid N          server process to read CPU and RSS from\n"
    "  --rooms N        number of rooms (1)\n"
    "  --size N         clients per room (2)\n"
    "  --talkers N      talkers per room (all)\n"
    "  --values FILE    a line for each client: its {value}, then maybe a space and its {value2}\n"
    "  --setup LINE     set-up line, repeatable; may hold {room}, {seat}, {value} and {value2}\n"
    "  --lead LINE      the same, for each room's first client alone\n"
    "  --expect TEXT    needed after each of those: wait until every sender has seen TEXT\n"
    "  --fail TEXT      stop if a set-up reply, or a later frame with no marker, holds TEXT\n"
    "  --say LINE       what talkers send; must hold {mark} ({mark})\n"
    "  --count TEXT     a frame that holds TEXT is a delivery, and --say needs no {mark}\n"
    "  --reply A=B      answer the text frame A with B (Socket.IO heartbeat: 2=3)\n"
    "  --window N       closed loop: messages in flight per room (1)\n"
    "  --rate N         open loop instead: evenly spaced messages/s over all rooms\n"
    "  --lines N        closed loop: send N lines a room, however long it takes\n"
    "  --storm N        all connect and set up at once; each must be replayed N marked lines\n"
    "  --idle           send nothing after set-up; report RSS only\n"
    "  --seconds S      seconds to talk or idle (5)\n"
    "  --on-cue         print \"ready\" after set-up, then measure once for each line on stdin,\n"
    "                   so that a script can warm servers up and interleave them\n";

#define MARKER "zqLG" /* followed by STAMP_LEN hex digits: the send time in microseconds */
#define SECOND INT64_C(1000000)
enum { MARKER_LEN = sizeof MARKER - 1, STAMP_LEN = 12 };
enum { MAX_SETUP = 16, MAX_LINE = 8192, MAX_VALUE = 1024, READ_SIZE = 1 << 18, MAX_EVENTS = 256 };
enum { HANDSHAKE_WINDOW = 20, SETUP_WINDOW = 100 }; /* clients waiting: a burst would inflate RSS */
enum { STORM_SECONDS = 120, STRAGGLER_SECONDS = 10 };
enum { OP_CONT = 0, OP_TEXT = 1, OP_CLOSE = 8, OP_PING = 9, OP_PONG = 10 };
enum { EXACT_BITS = 8, BUCKETS = 64 << EXACT_BITS }; /* histogram error is under 1% */

typedef struct {
    const char *line, *expect;
    bool lead_only;
} Step;

static struct {
    int port, pid, rooms, size, talkers, window, lines, storm, steps;
    double rate, seconds;
    bool idle, on_cue;
    const char *path, *values, *say, *count, *fail, *reply_to, *reply_with;
    Step step[MAX_SETUP];
} opt = {.rooms = 1, .size = 2, .window = 1, .seconds = 5, .path = "/", .say = "{mark}"};

typedef struct {
    int fd, room, seat, next_step;
    enum { CONNECTING, UPGRADING, OPEN } state;
    char *value, *value2;
    const char *awaited; /* the text that ends this client's set-up step */
    int64_t delivered;
    uint8_t *partial; /* the start of a frame whose end has not arrived */
    size_t partial_len;
} Client;

typedef struct {
    int64_t sent, delivered, quota; /* the closed loop stops when sent reaches quota */
} Room;

static Client *clients;
static Room *rooms;
static int client_count, epoll_fd, awaiting;
static bool set_up, refilling; /* refilling: the closed loop is running */
static int64_t storm_start, sent, delivered, delivered_bytes, histogram[BUCKETS];

/* ---- Basics ----------------------------------------------------------------------------- */

__attribute__((noreturn, format(printf, 1, 2))) static void die(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("loadgen: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

static void *must(void *memory) {
    if (!memory) die("out of memory");
    return memory;
}

static int64_t clock_us(clockid_t clock) {
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * SECOND + t.tv_nsec / 1000;
}

static int64_t now_us(void) { return clock_us(CLOCK_MONOTONIC); }


/* ---- Server statistics ------------------------------------------------------------------ */

static FILE *open_proc(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", opt.pid, name);
    FILE *file = fopen(path, "r");
    if (!file) die("%s: %s", path, strerror(errno));
    return file;
}

/* User plus system time of all the server's threads (not of its child processes). */
static double server_cpu_seconds(void) {
    if (!opt.pid) return 0;
    char line[1024];
    unsigned long user, system;
    FILE *file = open_proc("stat");
    const char *fields = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (!fields || sscanf(fields, ") %*c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %lu %lu", &user, &system) != 2)
        die("cannot parse /proc/%d/stat", opt.pid);
    fclose(file);
    return (double)(user + system) / sysconf(_SC_CLK_TCK);
}

static double server_rss_kib(void) {
    if (!opt.pid) return 0;
    long pages;
    FILE *file = open_proc("statm");
    if (fscanf(file, "%*d %ld", &pages) != 1) die("cannot parse /proc/%d/statm", opt.pid);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE) / 1024.0;
}

/* ---- Latency histogram: a bucket is a shift and the value's top EXACT_BITS bits ---------- */

static void record_latency(int64_t us) {
    int shift = 0;
    if (us < 0) us = 0;
    while (us >> shift >= 1 << EXACT_BITS) shift++;
    histogram[shift << EXACT_BITS | us >> shift]++;
}

static double percentile_ms(double fraction) {
    int64_t total = 0, seen = 0;
    for (int b = 0; b < BUCKETS; b++) total += histogram[b];
    for (int b = 0; b < BUCKETS; b++) {
        seen += histogram[b];
        if (seen && seen >= fraction * total)
            return ((int64_t)(b % (1 << EXACT_BITS)) << (b >> EXACT_BITS)) / 1000.0;
    }
    return 0;
}

/* ---- Sending ---------------------------------------------------------------------------- */

/* Sockets block on send, with a timeout: a server that stops reading fails the run. */
static void send_all(const Client *c, const void *data, size_t len) {
    if (send(c->fd, data, len, MSG_NOSIGNAL) != (ssize_t)len)
        die("client %td: send failed or timed out: %s", c - clients, strerror(errno));
}

static void send_frame(const Client *c, int opcode, const void *payload, size_t len) {
    static const uint8_t mask[4] = {0x37, 0xfa, 0x21, 0x3d};
    uint8_t frame[8 + MAX_LINE], *out = frame;
    if (len > MAX_LINE) die("line too long");
    *out++ = 0x80 | opcode;
    *out++ = 0x80 | (len < 126 ? len : 126);
    if (len >= 126) {
        *out++ = len >> 8;
        *out++ = len;
    }
    out = mempcpy(out, mask, sizeof mask);
    for (size_t i = 0; i < len; i++) *out++ = ((const uint8_t *)payload)[i] ^ mask[i % 4];
    send_all(c, frame, out - frame);
}

static bool skip_prefix(const char **text, const char *prefix) {
    if (strncmp(*text, prefix, strlen(prefix))) return false;
    *text += strlen(prefix);
    return true;
}

typedef char Filled[MAX_LINE + MAX_VALUE + 1];

/* Returns the length. */
static size_t fill_in(Filled line, const Client *c, const char *template, int64_t stamp) {
    char *out = line;
    while (*template) {
        if (out - line > MAX_LINE) die("line too long");
        if (c->value && skip_prefix(&template, "{value}")) out = stpcpy(out, c->value);
        else if (c->value2 && skip_prefix(&template, "{value2}")) out = stpcpy(out, c->value2);
        else if (skip_prefix(&template, "{seat}")) out += sprintf(out, "%d", c->seat);
        else if (skip_prefix(&template, "{room}")) out += sprintf(out, "%d", c->room);
        else if (skip_prefix(&template, "{mark}")) out += sprintf(out, MARKER "%0*llx", STAMP_LEN, (long long)stamp);
        else *out++ = *template++;
    }
    *out = 0;
    return out - line;
}

static void send_template(const Client *c, const char *template, int64_t stamp) {
    Filled line;
    send_frame(c, OP_TEXT, line, fill_in(line, c, template, stamp));
}

static void send_step(Client *c, const Step *step) {
    c->awaited = step->expect;
    awaiting++;
    send_template(c, step->line, 0);
}

/* The room's talkers take turns. */
static void say(int room, int64_t stamp) {
    send_template(&clients[room * opt.size + rooms[room].sent % opt.talkers], opt.say, stamp);
    rooms[room].sent++;
    sent++;
}

static void fill_window(int room) {
    const Room *r = &rooms[room];
    while (r->sent - r->delivered / opt.size < opt.window && r->sent < r->quota) say(room, now_us());
}

/* ---- Receiving -------------------------------------------------------------------------- */

static const uint8_t *find(const uint8_t *text, size_t len, const char *wanted) {
    return wanted ? memmem(text, len, wanted, strlen(wanted)) : NULL;
}

static int64_t read_stamp(const uint8_t *digits) {
    int64_t stamp = 0;
    for (int i = 0; i < STAMP_LEN; i++)
        stamp = stamp << 4 | ((digits[i] <= '9' ? digits[i] - '0' : digits[i] - 'a' + 10) & 15);
    return stamp;
}

/* In a storm each client goes on at its own pace, and its latency is the time until it is back. */
static void on_step_done(Client *c, int64_t now) {
    c->awaited = NULL;
    awaiting--;
    if (!opt.storm) return;
    if (c->next_step < opt.steps) send_step(c, &opt.step[c->next_step++]);
    else record_latency(now - storm_start);
}

static void on_delivery(Client *c, size_t frame_len) {
    c->delivered++;
    rooms[c->room].delivered++;
    delivered++;
    delivered_bytes += frame_len;
}

static void on_text(Client *c, const uint8_t *text, size_t len, int64_t now) {
    const uint8_t *marker = set_up ? find(text, len, MARKER) : NULL; /* set-up may replay old ones */
    if (marker && text + len - marker >= MARKER_LEN + STAMP_LEN) {
        if (!opt.storm) record_latency(now - read_stamp(marker + MARKER_LEN));
        on_delivery(c, len);
        return;
    }
    if (set_up && find(text, len, opt.count)) {
        on_delivery(c, len);
        return;
    }
    bool is_reply = find(text, len, c->awaited);
    if ((is_reply || set_up) && find(text, len, opt.fail))
        die("client %td was refused: %.*s", c - clients, len < 300 ? (int)len : 300, text);
    if (is_reply) on_step_done(c, now);
    if (opt.reply_to && len == strlen(opt.reply_to) && !memcmp(text, opt.reply_to, len))
        send_frame(c, OP_TEXT, opt.reply_with, strlen(opt.reply_with));
}

/* Handles one frame. Returns its size, or 0 if it is incomplete. */
static size_t parse_frame(Client *c, const uint8_t *data, size_t available, int64_t now) {
    if (available < 2) return 0;
    size_t len = data[1] & 0x7f, header = len == 127 ? 10 : len == 126 ? 4 : 2;
    if (available < header) return 0;
    if (header > 2) len = 0;
    for (size_t i = 2; i < header; i++) len = len << 8 | data[i];
    if (available - header < len) return 0;

    int opcode = data[0] & 0x0f;
    if (opcode == OP_TEXT || opcode == OP_CONT) on_text(c, data + header, len, now);
    else if (opcode == OP_PING) send_frame(c, OP_PONG, data + header, len);
    else if (opcode == OP_CLOSE)
        die("client %td: closed with code %d", c - clients, len >= 2 ? data[2] << 8 | data[3] : 1005);
    return header + len;
}

/* Handles the answer to the handshake. Returns its size, or 0 if it is incomplete. */
static size_t parse_upgrade(Client *c, const uint8_t *data, size_t available, int64_t now) {
    const uint8_t *end = find(data, available, "\r\n\r\n");
    if (!end) return 0;
    if (strncmp((const char *)data, "HTTP/1.1 101", 12))
        die("handshake refused: %.*s", (int)strcspn((const char *)data, "\r"), data);
    c->state = OPEN;
    on_step_done(c, now);
    return end + 4 - data;
}

static void on_connected(Client *c) {
    int error;
    getsockopt(c->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) die("client %td: connect: %s", c - clients, strerror(error));
    fcntl(c->fd, F_SETFL, 0); /* sends block from here on */
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = c};
    if (epoll_ctl(epoll_fd, EPOLL_CTL_MOD, c->fd, &event)) die("epoll_ctl: %s", strerror(errno));

    Filled path;
    fill_in(path, c, opt.path, 0);
    char text[2048];
    int len = snprintf(text, sizeof text,
                       "GET %.1024s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\n"
                       "Connection: Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                       "Sec-WebSocket-Version: 13\r\n\r\n",
                       path, opt.port);
    send_all(c, text, len);
    c->state = UPGRADING;
}

static void connect_client(Client *c);

static void on_readable(Client *c) {
    static uint8_t buffer[READ_SIZE];
    if (c->partial_len == READ_SIZE) die("client %td: frame over %d bytes", c - clients, READ_SIZE);
    if (c->partial_len) memcpy(buffer, c->partial, c->partial_len);
    ssize_t got = recv(c->fd, buffer + c->partial_len, READ_SIZE - c->partial_len, MSG_DONTWAIT);
    if (got < 0 && errno == EAGAIN) return;
    if (got <= 0 && opt.storm && c->state == UPGRADING && !c->partial_len) {
        /* It overflowed the kernel's queue of new connections. A real client tries again too. */
        close(c->fd);
        c->state = CONNECTING;
        awaiting--;
        connect_client(c);
        return;
    }
    if (got <= 0) die("client %td: connection lost", c - clients);

    size_t len = c->partial_len + got, at = 0, used;
    int64_t now = now_us();
    while ((used = (c->state == OPEN ? parse_frame : parse_upgrade)(c, buffer + at, len - at, now))) at += used;
    c->partial_len = len - at;
    if (c->partial_len) {
        c->partial = must(realloc(c->partial, c->partial_len));
        memcpy(c->partial, buffer + at, c->partial_len);
    }
    if (refilling) fill_window(c->room);
}

/* Waits up to timeout_us for input and handles it. Returns how many clients had some. */
static int poll_once(int64_t timeout_us) {
    struct epoll_event events[MAX_EVENTS];
    if (timeout_us < 0) timeout_us = 0;
    struct timespec timeout = {timeout_us / SECOND, timeout_us % SECOND * 1000};
    int ready = epoll_pwait2(epoll_fd, events, MAX_EVENTS, &timeout, NULL);
    if (ready < 0 && errno != EINTR) die("epoll_pwait2: %s", strerror(errno));
    for (int i = 0; i < ready; i++) {
        Client *c = events[i].data.ptr;
        if (c->state == CONNECTING) on_connected(c);
        else on_readable(c);
    }
    return ready;
}

/* ---- Connecting and set-up -------------------------------------------------------------- */

static void read_values(void) {
    FILE *file = fopen(opt.values, "r");
    if (!file) die("%s: %s", opt.values, strerror(errno));
    for (int i = 0; i < client_count; i++) {
        size_t capacity = 0;
        if (getline(&clients[i].value, &capacity, file) < 0)
            die("%s has %d lines for %d clients", opt.values, i, client_count);
        size_t len = strcspn(clients[i].value, "\r\n");
        if (len > MAX_VALUE) die("%s: line %d is over %d bytes", opt.values, i + 1, MAX_VALUE);
        clients[i].value[len] = '\0';
        clients[i].value2 = clients[i].value;
        strsep(&clients[i].value2, " ");
    }
    fclose(file);
}

static void connect_client(Client *c) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(opt.port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct timeval timeout = {.tv_sec = 10};
    struct linger reset_on_close = {.l_onoff = 1}; /* leaves no TIME_WAIT for the next run */
    int on = 1;

    c->fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (c->fd < 0) die("socket: %s", strerror(errno));
    setsockopt(c->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(c->fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(c->fd, SOL_SOCKET, SO_LINGER, &reset_on_close, sizeof reset_on_close);
    if (connect(c->fd, (struct sockaddr *)&address, sizeof address) && errno != EINPROGRESS)
        die("connect: %s", strerror(errno));
    awaiting++;

    struct epoll_event event = {.events = EPOLLOUT, .data.ptr = c};
    if (epoll_ctl(epoll_fd, EPOLL_CTL_ADD, c->fd, &event)) die("epoll_ctl: %s", strerror(errno));
}

static void await_replies(int allowed, const char *expect) {
    int64_t deadline = now_us() + (opt.storm ? STORM_SECONDS : 30) * SECOND;
    while (awaiting > allowed) {
        if (now_us() > deadline) die("%d clients never saw %s", awaiting, expect);
        poll_once(SECOND);
    }
}

static void run_setup_step(const Step *step) {
    for (int i = 0; i < client_count; i += step->lead_only ? opt.size : 1) {
        await_replies(SETUP_WINDOW - 1, step->expect);
        send_step(&clients[i], step);
    }
    await_replies(0, step->expect);
}

/* Lets presence notices and replays pass. Pings may never pause, hence the deadline. */
static void wait_until_quiet(void) {
    int64_t deadline = now_us() + 2 * SECOND;
    while (poll_once(SECOND / 10) > 0 && now_us() < deadline) {}
}

/* ---- The run ---------------------------------------------------------------------------- */

/* In open loop a message is stamped with the time it was due, so a stall cannot hide latency. */
static void run_until(int64_t start, int64_t deadline) {
    for (int64_t now; (now = now_us()) < deadline;) {
        int64_t wake = deadline;
        if (opt.rate) {
            while ((wake = start + sent * SECOND / opt.rate) <= now) say(sent % opt.rooms, wake);
            if (wake > deadline) wake = deadline;
        }
        poll_once(wake - now_us());
    }
}

/* Gives up once STRAGGLER_SECONDS pass with no delivery. */
static void await_stragglers(void) {
    int64_t last = now_us();
    while (delivered < sent * opt.size && now_us() - last < STRAGGLER_SECONDS * SECOND) {
        int64_t before = delivered;
        poll_once(SECOND);
        if (delivered > before) last = now_us();
    }
}

typedef struct {
    int64_t wall, generator;
    double server;
} Clocks;

static Clocks read_clocks(void) {
    return (Clocks){now_us(), clock_us(CLOCK_PROCESS_CPUTIME_ID), server_cpu_seconds()};
}

static void print_traffic(Clocks before) {
    Clocks after = read_clocks();
    double elapsed = (double)(after.wall - before.wall) / SECOND, count = delivered;
    double cpu = after.server - before.server;
    double gen_cpu = (double)(after.generator - before.generator) / SECOND;

    /* Counted for each client, so that one's repeat cannot hide another's loss. */
    long long missing = 0, repeated = 0;
    for (int i = 0; i < client_count; i++) {
        int64_t owed = rooms[clients[i].room].sent - clients[i].delivered;
        if (owed > 0) missing += owed;
        else repeated -= owed;
    }
    printf("{\"deliveries_per_s\":%.0f,\"messages_per_s\":%.0f,\"frame_bytes\":%.0f,\"p50_ms\":%.3f,"
           "\"p99_ms\":%.3f,\"max_ms\":%.3f,\"server_cpu\":%.2f,\"gen_cpu\":%.2f,\"rss_mib\":%.1f,"
           "\"sent\":%lld,\"missing\":%lld,\"repeated\":%lld,\"seconds\":%.3f}\n",
           count / elapsed, count / elapsed / opt.size, count ? delivered_bytes / count : 0,
           percentile_ms(0.5), percentile_ms(0.99), percentile_ms(1), cpu / elapsed, gen_cpu / elapsed,
           server_rss_kib() / 1024, (long long)sent, missing, repeated, elapsed);
}

static void measure_traffic(void) {
    sent = delivered = delivered_bytes = 0;
    memset(histogram, 0, sizeof histogram);
    Clocks start = read_clocks();

    refilling = !opt.rate;
    for (int room = 0; refilling && room < opt.rooms; room++) {
        rooms[room].quota = opt.lines ? rooms[room].sent + opt.lines : INT64_MAX;
        fill_window(room);
    }
    if (!opt.lines) {
        run_until(start.wall, start.wall + opt.seconds * SECOND);
        refilling = false;
    }
    await_stragglers();
    print_traffic(start);
}

static void measure_storm(void) {
    for (int room = 0; room < opt.rooms; room++) rooms[room].sent = opt.storm;
    Clocks start = read_clocks();
    storm_start = start.wall;
    set_up = true;
    for (int i = 0; i < client_count; i++) {
        connect_client(&clients[i]);
        poll_once(0);
    }
    await_replies(0, "the end of their set-up");
    print_traffic(start);
}

static void measure_idle(double rss_before) {
    run_until(0, now_us() + opt.seconds * SECOND);
    double rss = server_rss_kib();
    printf("{\"clients\":%d,\"rss_kib_per_client\":%.2f,\"rss_before_mib\":%.1f,\"rss_mib\":%.1f}\n",
           client_count, (rss - rss_before) / client_count, rss_before / 1024, rss / 1024);
}

/* Answers pings until a line comes on stdin. Returns false at the end of stdin. */
static bool await_cue(void) {
    struct pollfd inputs[] = {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = epoll_fd, .events = POLLIN}};
    for (char byte = 0; byte != '\n';) {
        if (poll(inputs, 2, -1) < 0) die("poll: %s", strerror(errno));
        if (inputs[0].revents && read(STDIN_FILENO, &byte, 1) != 1) return false;
        poll_once(0);
    }
    return true;
}

static void parse_options(int argc, char **argv) {
    static const struct option options[] = {
        {"port", 1, 0, 'p'},   {"path", 1, 0, 'u'},    {"pid", 1, 0, 'P'},     {"rooms", 1, 0, 'r'},
        {"size", 1, 0, 'n'},   {"talkers", 1, 0, 't'}, {"values", 1, 0, 'v'},  {"setup", 1, 0, 's'},
        {"expect", 1, 0, 'e'}, {"fail", 1, 0, 'f'},    {"say", 1, 0, 'm'},     {"reply", 1, 0, 'a'},
        {"window", 1, 0, 'w'}, {"rate", 1, 0, 'R'},    {"seconds", 1, 0, 'S'}, {"idle", 0, 0, 'i'},
        {"on-cue", 0, 0, 'c'}, {"lead", 1, 0, 'L'},    {"count", 1, 0, 'C'},
        {"lines", 1, 0, 'l'},  {"storm", 1, 0, 'T'},   {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 'C': opt.count = optarg; break;
        case 'l': opt.lines = atoi(optarg); break;
        case 'T': opt.storm = atoi(optarg); break;
        case 'u': opt.path = optarg; break;
        case 'P': opt.pid = atoi(optarg); break;
        case 'r': opt.rooms = atoi(optarg); break;
        case 'n': opt.size = atoi(optarg); break;
        case 't': opt.talkers = atoi(optarg); break;
        case 'm': opt.say = optarg; break;
        case 'v': opt.values = optarg; break;
        case 'f': opt.fail = optarg; break;
        case 'w': opt.window = atoi(optarg); break;
        case 'R': opt.rate = atof(optarg); break;
        case 'i': opt.idle = true; break;
        case 'c': opt.on_cue = true; break;
        case 'S': opt.seconds = atof(optarg); break;
        case 'p': opt.port = atoi(optarg); break;
        case 's':
        case 'L':
            if (opt.steps == MAX_SETUP) die("at most %d set-up lines", MAX_SETUP);
            opt.step[opt.steps++] = (Step){.line = optarg, .lead_only = option == 'L'};
            break;
        case 'e':
            if (!opt.steps) die("--expect must follow a --setup or a --lead");
            opt.step[opt.steps - 1].expect = optarg;
            break;
        case 'a':
            opt.reply_to = strsep(&optarg, "=");
            if (!(opt.reply_with = optarg)) die("--reply takes A=B");
            break;
        default: die("%s", USAGE);
        }
    }
    if (!opt.talkers) opt.talkers = opt.size;
    client_count = opt.rooms * opt.size;
    if (!opt.port || opt.rooms < 1 || opt.size < 1 || opt.window < 1 || opt.rate < 0 || opt.seconds <= 0)
        die("%s", USAGE);
    if (opt.talkers < 1 || opt.talkers > opt.size) die("--talkers must be between 1 and --size");
    if (!opt.count && !strstr(opt.say, "{mark}")) die("--say must hold {mark}, unless --count is given");
    if (opt.rate && (opt.idle || opt.lines)) die("--idle and --lines take no --rate");
    for (const Step *step = opt.step; step < opt.step + opt.steps; step++) {
        if (!step->expect) die("each set-up line needs an --expect");
        if (!opt.values && strstr(step->line, "{value")) die("{value} needs --values");
        if (opt.storm && step->lead_only) die("--storm takes no --lead");
    }
}

int main(int argc, char **argv) {
    parse_options(argc, argv);

    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    prctl(PR_SET_TIMERSLACK, 1); /* wake on time in open loop */
    epoll_fd = epoll_create1(0);
    clients = must(calloc(client_count, sizeof *clients));
    rooms = must(calloc(opt.rooms, sizeof *rooms));
    if (opt.values) read_values();
    setvbuf(stdout, NULL, _IOLBF, 0);

    for (int i = 0; i < client_count; i++) {
        clients[i].room = i / opt.size;
        clients[i].seat = i % opt.size;
    }
    if (opt.storm) {
        measure_storm();
        return 0;
    }

    double rss_before = server_rss_kib();
    for (int i = 0; i < client_count; i++) {
        connect_client(&clients[i]);
        await_replies(HANDSHAKE_WINDOW - 1, "an answer to their handshake");
    }
    await_replies(0, "an answer to their handshake");
    for (int step = 0; step < opt.steps; step++) run_setup_step(&opt.step[step]);
    wait_until_quiet();
    set_up = true;

    if (opt.on_cue) puts("ready");
    do {
        if (opt.on_cue && !await_cue()) break;
        if (opt.idle) measure_idle(rss_before);
        else measure_traffic();
    } while (opt.on_cue);
    return 0;
}
