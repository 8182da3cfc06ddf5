/* Settings, I/O times and expectations. A scenario has them as statements and a script in
 * `// loopsim:` comments, in one grammar. */
#ifndef PROGRAM_DIRECTIVES_H
#define PROGRAM_DIRECTIVES_H

#include "program/reader.h"

enum { MOST_TIMED_EXPECTATIONS = 64 };

typedef enum ExpectationKind {
    EXPECT_ORDER,
    EXPECT_ALWAYS,
    EXPECT_SOMETIMES,
    EXPECT_NEVER,
    EXPECT_AT,
    EXPECT_EXIT,
} ExpectationKind;

typedef struct Expectation {
    ExpectationKind kind;
    VEC(LsText) lines; /* of output, in the order that is meant */
    Takes when;
    uint64_t timed_bit;
    int exit_code;
    int line;
    char *written; /* as it stands in the file */
} Expectation;

typedef struct DeclaredTime {
    char *call;
    Takes takes;
} DeclaredTime;

typedef struct Directives {
    int64_t node, jitter, max_lag, pool_threads; /* LS_UNSET where the file is silent */
    VEC(DeclaredTime) times;
    VEC(Expectation) expectations;
    unsigned timed_count;
} Directives;

void directives_init(Directives *directives);
void directives_free(Directives *directives);

/* Reads one, if the next word begins one. */
bool directives_accept(Directives *directives, Reader *reader);
bool is_directive(Token word);
void directives_offer_keywords(Spelling *spelling);

/* Reads the part of a script from `start` to `end`: the text that follows `// loopsim:`. */
bool directives_read_comment(Directives *directives, const Source *source, size_t start, size_t end,
                             char **error);

/* The declared time of a call such as "fs.readFile", "crypto.pbkdf2" or "tcp", or UNDECLARED. */
Takes directives_takes(const Directives *directives, const char *call);

/* The bits of the timed expectations that printing this line now breaks. */
uint64_t directives_mistimed(const Directives *directives, LsText line, Millis now);

#endif
