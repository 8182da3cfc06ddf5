#include "cli/cli.h"
#include "loopsim/view.h"

#if LOOPSIM_JS
static void say_address(uint16_t port) {
    printf("The playground is at http://127.0.0.1:%u/ (Ctrl-C stops it)\n", port);
    if (unless_output_fails(LS_HELD) != LS_HELD) exit(LS_NO_VERDICT);
}

static int serve(const Arguments *arguments) {
    char *error;
    uint16_t port = arguments->values[FLAG_PORT] ? arguments->port : LS_DEFAULT_PORT;
    return ls_serve(port, say_address, &error) ? LS_HELD : bad_input(error);
}
#else
static int serve(const Arguments *arguments) {
    fputs("loopsim: this build has no serve\n  hint: build it again without JS=0, or use view\n", stderr);
    return LS_BAD_INPUT;
}
#endif

const Command SERVE_COMMAND = {
    .name = "serve",
    .summary = "open a playground with an editor and the lessons",
    .description =
        "Serves the page of `view` with an editor and the lessons, to this machine alone. Programs that are\n"
        "typed there see no real files, and each has caps on its size, time and memory.",
    .example = "loopsim serve --port 8080",
    .flags = FLAG_BIT(FLAG_PORT) | FLAG_BIT(FLAG_HELP),
    .run = serve,
};
