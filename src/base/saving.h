/* Writes a file whole or not at all. */
#ifndef BASE_SAVING_H
#define BASE_SAVING_H

#include "loopsim/loopsim.h"

/* It writes through a symbolic link, and keeps the permissions of a file that is there. */
bool save_file(const char *path, LsText text, char **error);

#endif
