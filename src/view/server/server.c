/* The playground's server: the page, the editor, and POST /orders. */
#include <arpa/inet.h>
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <unistd.h>

#include "loop/profile.h"
#include "loopsim/view.h"
#include "report/json.h"
#include "view/assets.h"
#include "view/document.h"
#include "view/server/worker.h"

enum { LARGEST_BODY = 256 << 10, LARGEST_HEAD = 16 << 10, IDLE_SECONDS = 30, MOST_WORKERS = 4 };
enum { LONGEST_NAME = 80, HIGHEST_MAJOR = 999, HTTP_FORBIDDEN = 403, HTTP_DEFAULT_PORT = 80 };

/* A request that a child is working on. Zeroed, it is free. */
typedef struct Work {
    struct evhttp_request *request;
    pid_t child;
    struct event *readable;
    struct evbuffer *answer;
    char *tab; /* a newer request from the same tab of a browser takes its place */
} Work;

typedef struct Server {
    struct event_base *events;
    uint16_t port;
    char *page;
    Work works[MOST_WORKERS];
} Server;

/* ---- Replies ---- */

static void reply(struct evhttp_request *request, int status, const char *type, LsText body) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "Cache-Control", "no-store");
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Content-Security-Policy", "frame-ancestors 'none'");
    evhttp_add_header(headers, "Cross-Origin-Resource-Policy", "same-origin");
    evbuffer_add(evhttp_request_get_output_buffer(request), body.bytes, body.size);
    evhttp_send_reply(request, status, nullptr, nullptr);
}

static void reply_with_problem(struct evhttp_request *request, int status, const char *problem) {
    char *json = json_for_problem(problem);
    reply(request, status, "application/json", text_of(json));
    free(json);
}

/* ---- Programs ---- */

static void end_work(Work *work) {
    close(event_get_fd(work->readable));
    event_free(work->readable);
    char *problem = worker_finish(work->child);
    if (problem) {
        reply_with_problem(work->request, HTTP_OK, problem);
    } else {
        evbuffer_add_buffer(evhttp_request_get_output_buffer(work->request), work->answer);
        reply(work->request, HTTP_OK, "application/json", text_of(""));
    }
    free(problem);
    free(work->tab);
    evbuffer_free(work->answer);
    *work = (Work){};
}

static void stop_work(Work *work) {
    kill(work->child, SIGKILL);
    end_work(work);
}

static void read_answer(evutil_socket_t output, short events, void *context) {
    Work *work = context;
    if (evbuffer_read(work->answer, output, -1) <= 0) end_work(work);
}

static Work *make_room(Server *server, const char *tab) {
    Work *vacant = nullptr;
    for (Work *work = server->works; work < server->works + MOST_WORKERS; work++) {
        if (work->request && *tab && !strcmp(work->tab, tab)) stop_work(work);
        if (!work->request) vacant = work;
    }
    return vacant;
}

static void start_work(Server *server, struct evhttp_request *request, const Errand *errand,
                       const char *tab) {
    Work *work = make_room(server, tab);
    int output;
    pid_t child = work ? worker_start(errand, &output) : -1;
    if (child < 0) {
        reply_with_problem(request, HTTP_SERVUNAVAIL,
                           "Too many programs are running. Try again in a moment.");
        return;
    }
    *work = (Work){request, child,
                   must_have(event_new(server->events, output, EV_READ | EV_PERSIST, read_answer, work)),
                   must_have(evbuffer_new()), new_text("%s", tab)};
    event_add(work->readable, nullptr);
}

static const char *value_in(const struct evkeyvalq *pairs, const char *key) {
    const char *value = evhttp_find_header(pairs, key);
    return value ? value : "";
}

static void take_program(Server *server, struct evhttp_request *request) {
    struct evkeyvalq query;
    const char *query_text = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    evhttp_parse_query_str(query_text ? query_text : "", &query);
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    const char *bytes = (const char *)evbuffer_pullup(body, -1), *version = value_in(&query, "node");
    char *end;
    long major = strtol(version, &end, 10);
    Errand errand = {.name = value_in(&query, "name"),
                     .text = {bytes ? bytes : "", evbuffer_get_length(body)},
                     .node = *version ? (int)major : LS_UNSET,
                     .is_thorough = !strcmp(value_in(&query, "search"), "thorough")};
    if (!ls_is_program_name(errand.name) || strchr(errand.name, '/') || strlen(errand.name) > LONGEST_NAME)
        reply_with_problem(request, HTTP_BADREQUEST,
                           "name must be a plain file name, such as script.js or scenario.loop.");
    else if (*end || major < 0 || major > HIGHEST_MAJOR)
        reply_with_problem(request, HTTP_BADREQUEST, "node must be one of " LS_NODE_VERSIONS ".");
    else
        start_work(server, request, &errand, value_in(&query, "tab"));
    evhttp_clear_headers(&query);
}

/* ---- Requests ---- */

static bool names_this_server(const Server *server, const char *text, const char *scheme) {
    static const char *const HOSTS[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; i < COUNT_OF(HOSTS); i++) {
        char own[LONGEST_NAME];
        int size = snprintf(own, sizeof own, "%s%s", scheme, HOSTS[i]);
        if (server->port == HTTP_DEFAULT_PORT && !strcasecmp(text, own)) return true;
        snprintf(own + size, sizeof own - (size_t)size, ":%u", server->port);
        if (!strcasecmp(text, own)) return true;
    }
    return false;
}

/* Another site's page can send to loopback, and can have its own name resolve to it. */
static bool is_from_own_page(const Server *server, struct evhttp_request *request) {
    const struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *origin = evhttp_find_header(headers, "Origin");
    return names_this_server(server, value_in(headers, "Host"), "") &&
           (!origin || names_this_server(server, origin, "http://"));
}

static void handle(struct evhttp_request *request, void *context) {
    Server *server = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    bool posts = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    if (!path) path = "";
    if (!is_from_own_page(server, request))
        reply_with_problem(request, HTTP_FORBIDDEN,
                           "The playground answers only its own page, at 127.0.0.1 or localhost.");
    else if (posts && !strcmp(path, "/orders"))
        take_program(server, request);
    else if (!posts && !strcmp(path, "/"))
        reply(request, HTTP_OK, "text/html; charset=utf-8", text_of(server->page));
    else if (!posts && !strcmp(path, "/editor.js"))
        reply(request, HTTP_OK, "text/javascript; charset=utf-8", asset_text(&EDITOR_ASSET));
    else
        reply_with_problem(request, HTTP_NOTFOUND, "There is no such page.");
}

/* ---- Starting and stopping ---- */

static char *playground_page(void) {
    json_object *json = json_object_new_object(), *lessons = json_object_new_array(),
                *versions = json_object_new_array();
    for (const Asset *asset = LESSON_ASSETS; asset->name; asset++) {
        json_object *lesson = add_item(lessons, json_object_new_object());
        put_string(lesson, "name", asset->name);
        put_text(lesson, "text", asset_text(asset));
    }
    for (int major = 0; major <= HIGHEST_MAJOR; major++)
        if (profile_find(major)) add_item(versions, json_object_new_int(major));
    json_object_object_add(json, "lessons", lessons);
    json_object_object_add(json, "versions", versions);
    put_number(json, "largestProgram", LARGEST_BODY);
    char *text = json_for_page(json), *page = page_with(text);
    free(text);
    return page;
}

static struct evconnlistener *listen_on_loopback(Server *server, uint16_t port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    struct evconnlistener *listener =
        evconnlistener_new_bind(server->events, nullptr, nullptr, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_REUSEABLE,
                                -1, (struct sockaddr *)&address, (int)size);
    if (!listener) return nullptr;
    getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &size);
    server->port = ntohs(address.sin_port);
    /* Connections inherit it. Without it the tail of each answer waits 40 ms for an acknowledgement. */
    setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return listener;
}

static void stop(evutil_socket_t signal, short events, void *context) {
    event_base_loopbreak(context);
}

static void run(Server *server, struct evconnlistener *listener, void (*listening)(uint16_t port)) {
    struct evhttp *http = must_have(evhttp_new(server->events));
    must_have(evhttp_bind_listener(http, listener));
    evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_body_size(http, LARGEST_BODY);
    evhttp_set_max_headers_size(http, LARGEST_HEAD);
    evhttp_set_timeout(http, IDLE_SECONDS);
    evhttp_set_gencb(http, handle, server);
    signal(SIGPIPE, SIG_IGN);
    struct event *stops[] = {evsignal_new(server->events, SIGINT, stop, server->events),
                             evsignal_new(server->events, SIGTERM, stop, server->events)};
    for (size_t i = 0; i < COUNT_OF(stops); i++) event_add(must_have(stops[i]), nullptr);
    server->page = playground_page();

    listening(server->port);
    event_base_dispatch(server->events);

    for (Work *work = server->works; work < server->works + MOST_WORKERS; work++)
        if (work->request) stop_work(work);
    for (size_t i = 0; i < COUNT_OF(stops); i++) event_free(stops[i]);
    evhttp_free(http);
    free(server->page);
}

bool ls_serve(uint16_t port, void (*listening)(uint16_t port), char **error) {
    Server server = {.events = must_have(event_base_new())};
    struct evconnlistener *listener = listen_on_loopback(&server, port);
    if (listener)
        run(&server, listener, listening);
    else
        *error = new_text("loopsim: cannot listen on 127.0.0.1:%u: %s\n  hint: --port 0 takes a free port\n",
                          port, strerror(errno));
    event_base_free(server.events);
    return listener != nullptr;
}
