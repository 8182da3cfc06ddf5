/* Lists the orders of a scenario or a script: cc example.c $(pkg-config --cflags --libs loopsim) */
#include <loopsim/search.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    if (count != 2) {
        fputs("usage: example FILE\n", stderr);
        return LS_BAD_INPUT;
    }
    char *error;
    LsOptions options = ls_default_options();
    LsProgram *program = ls_load_file(words[1], &options, &error);
    if (!program) {
        fputs(error, stderr);
        free(error);
        return LS_BAD_INPUT;
    }

    LsReport *report = ls_explore(program, &(LsSearch){.jobs = 1});
    for (size_t i = 0; i < report->outcome_count; i++) {
        const LsOutcome *outcome = &report->outcomes[i];
        printf("With %d ms of lag:\n%s", (int)outcome->lag_ms, outcome->out.bytes);
    }

    LsVerdict verdict = report->verdict;
    ls_report_free(report);
    ls_program_free(program);
    return (int)verdict;
}
