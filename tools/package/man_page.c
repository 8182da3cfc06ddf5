#include "describe.h"

static void print_as_roff(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '`'  ? "\\(ga"
                             : *text == '\'' ? "\\(aq"
                             : *text == '\n' ? "\n\\&"
                                             : nullptr;
        escape ? fputs(escape, stdout) : putchar(*text);
    }
}

static void print_line(const char *request, const char *text) {
    fputs(request, stdout);
    print_as_roff(text);
    putchar('\n');
}

static void print_command(const Command *command) {
    printf(".SS \"loopsim %s %s\"\n", command->name, command->operands ? command->operands : "");
    print_line("", command->description);
    fputs(".PP\nFlags:", stdout);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (flag == FLAG_HELP || !takes_flag(command, flag)) continue;
        fputs("\n\\%\\-\\-", stdout);
        print_as_roff(FLAG_TABLE[flag].name);
    }
    print_line("\n.PP\n.EX\n", command->example);
    puts(".EE");
}

static void print_flag(const FlagRow *flag) {
    fputs(".TP\n\\fB\\-\\-", stdout);
    print_as_roff(flag->name);
    printf("\\fR \\fI%s\\fR\n", flag->value ? flag->value : "");
    print_line("", flag->help);
}

void print_man_page(void) {
    puts(".nr HY 0\n.TH LOOPSIM 1 \"\" \"loopsim " LS_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nloopsim \\- list every order in which Node can run a program's callbacks\n"
         ".SH SYNOPSIS\n\\fBloopsim\\fR [\\fICOMMAND\\fR] \\fIFILE\\fR [\\fIFLAGS\\fR] "
         "[\\fB\\-\\-\\fR \\fISCRIPT ARGUMENTS\\fR]\n.br\n.B loopsim \\-\\-version\n"
         ".SH DESCRIPTION\nloopsim is a deterministic simulator of Node's event loop.\n"
         "\\fIFILE\\fR is a scenario (.loop), a Node script, or \\- for standard input.\n"
         ".SH COMMANDS");
    EACH_COMMAND (command) print_command(command);
    puts(".SH FLAGS");
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) print_flag(&FLAG_TABLE[flag]);
    printf(".SH \"EXIT STATUS\"\n.TP\n%d\nEverything held.\n"
           ".TP\n%d\nAn expectation failed, or some schedule fails.\n.TP\n%d\nBad usage or bad input.\n"
           ".TP\n%d\nNo verdict: a limit was reached, or the program used something that is not simulated.\n"
           ".PP\n\\fBrun\\fR passes on the program's own code, and gives %d for no verdict.\n",
           LS_HELD, LS_FAILED, LS_BAD_INPUT, LS_NO_VERDICT, RUN_NO_VERDICT);
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is set and not empty, the output has no colours.\n"
         ".SH FILES\n.TP\n.I @PREFIX@/share/doc/loopsim\nThe manual, the licence and the notices.\n"
         ".TP\n.I @PREFIX@/share/loopsim/scenarios\nThe scenarios of the examples.\n"
         ".SH \"SEE ALSO\"\n.BR node (1)");
}
