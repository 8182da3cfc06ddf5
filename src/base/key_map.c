#include "base/key_map.h"

#include <string.h>

#include "base/memory.h"

enum { FIRST_CAPACITY = 64, SPARSE = 32 };

static KeySlot *slot_of(const KeyMap *map, uint64_t key) {
    size_t at = key & (map->capacity - 1);
    while (map->slots[at].value && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static void grow(KeyMap *map) {
    KeyMap old = *map;
    map->capacity = GREATER(old.capacity * 2, FIRST_CAPACITY);
    map->slots = new_zeroed(map->capacity * sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value) *slot_of(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

uint64_t *key_map_at(KeyMap *map, uint64_t key) {
    if (map->count * 2 >= map->capacity) grow(map);
    KeySlot *slot = slot_of(map, key);
    map->count += !slot->value;
    slot->key = key;
    return &slot->value;
}

uint64_t key_map_get(const KeyMap *map, uint64_t key) {
    return map->count ? slot_of(map, key)->value : 0;
}

size_t key_map_place(KeyMap *map, uint64_t key) {
    uint64_t *value = key_map_at(map, key);
    if (!*value) *value = map->count;
    return *value - 1;
}

void key_map_clear(KeyMap *map) {
    if (map->capacity > (map->count + FIRST_CAPACITY) * SPARSE) {
        free(map->slots);
        *map = (KeyMap){};
    }
    if (map->count) memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}
