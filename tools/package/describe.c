/* describe loopsim.1|loopsim.bash|loopsim.zsh|loopsim.fish prints that file. */
#include "describe.h"

#include "base/text.h"

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*print)(void);
    } FILES[] = {{"loopsim.1", print_man_page},
                 {"loopsim.bash", print_bash_completion},
                 {"loopsim.zsh", print_zsh_completion},
                 {"loopsim.fish", print_fish_completion}};
    for (size_t i = 0; count == 2 && i < COUNT_OF(FILES); i++)
        if (!strcmp(words[1], FILES[i].name)) return FILES[i].print(), fflush(stdout) || ferror(stdout);
    fputs("describe: give the name of the man page or of a completion\n", stderr);
    return 2;
}
