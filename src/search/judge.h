/* Holds the endings of runs against what the program expects. */
#ifndef SEARCH_JUDGE_H
#define SEARCH_JUDGE_H

#include "loopsim/search.h"
#include "program/program.h"
#include "search/findings.h"

typedef enum RuleKind {
    RULE_EXITS_WELL,  /* for a program with no `expect exit` */
    RULE_EXPECTATION, /* one line */
    RULE_ORDERS,      /* all the `expect order` lines of one file */
    RULE_NOT_WANTED,
} RuleKind;

/* Something that one run can break. */
typedef struct Rule {
    RuleKind kind;
    const Expectation *expectation;
    const Directives *directives;
    const char *file;
    KeyMap orders;
} Rule;

typedef struct Judge {
    const LsProgram *program;
    const LsSearch *search;
    VEC(Rule) rules;
    size_t expectation_count;
} Judge;

typedef VEC(LsFailure) Failures;

void judge_init(Judge *judge, const LsProgram *program, const LsSearch *search);
void judge_free(Judge *judge);

/* 0 if the rule holds. Otherwise a hash, which is equal for runs that break it for the same cause. */
uint64_t judge_cause(const Judge *judge, const Rule *rule, const Finding *finding);
bool judge_fails(const Judge *judge, const Finding *finding);
/* Sets the message and the site. */
void judge_describe(const Judge *judge, const Rule *rule, const Finding *finding, LsFailure *failure);

/* Adds a failure for each expectation that some run does something, and none of these does. */
void judge_find_unseen(const Judge *judge, const Findings *findings, Failures *failures);

#endif
