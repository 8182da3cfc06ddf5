/* A table from hashes to numbers. */
#ifndef BASE_KEY_MAP_H
#define BASE_KEY_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct KeySlot {
    uint64_t key, value;
} KeySlot;

/* Zeroed, it is empty; free its `slots`. */
typedef struct KeyMap {
    KeySlot *slots;
    size_t count, capacity;
} KeyMap;

/* The key's value. It is 0 for a new key, and the caller must then set another. */
uint64_t *key_map_at(KeyMap *map, uint64_t key);
/* 0 if the key is not there. */
uint64_t key_map_get(const KeyMap *map, uint64_t key);
/* For a map that numbers its keys from 0 as it meets them: the key's place in a list that is kept beside it.
 */
size_t key_map_place(KeyMap *map, uint64_t key);
void key_map_clear(KeyMap *map);

#endif
