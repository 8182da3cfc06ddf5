/* The programs that paths stand for. */
#ifndef CHECK_FILES_H
#define CHECK_FILES_H

#include "base/text.h"

typedef VEC(char *) Paths;

/* Files as they are given; from folders every program, in the order of their bytes. It leaves out
 * node_modules, hidden names, and links to folders. */
bool find_programs(Paths *found, LsStrings given, char **error);
/* Of their names and texts, so that `merge` can tell whether shards checked the same. */
uint64_t hash_of_programs(const Paths *paths);
void paths_free(Paths *paths);

#endif
