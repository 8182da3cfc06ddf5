#include "program/memo.h"

#include "program/program.h"

/* A new result takes the place of whatever shares its slot. Past the limit, all are forgotten. */
enum { SLOTS = 4096, MEMO_LIMIT = 64 << 20 };

struct Memo {
    size_t size;
    struct Slot {
        uint64_t key;
        bool is_used;
        MemoBytes result;
    } slots[SLOTS];
};

static void forget(Memo *memo, struct Slot *slot) {
    memo->size -= slot->result.capacity;
    free(slot->result.items);
    *slot = (struct Slot){};
}

static void forget_all(Memo *memo) {
    for (size_t i = 0; i < SLOTS; i++) forget(memo, &memo->slots[i]);
}

LsText memo_call(const LsProgram *program, uint64_t key, MemoFunction *function, const void *arguments) {
    /* A cache, which does not change what the program means. */
    if (!program->memo) ((LsProgram *)program)->memo = new_zeroed(sizeof(Memo));
    Memo *memo = program->memo;
    struct Slot *slot = &memo->slots[key % SLOTS];
    if (!slot->is_used || slot->key != key) {
        if (memo->size > MEMO_LIMIT) forget_all(memo);
        forget(memo, slot);
        *slot = (struct Slot){.key = key, .is_used = true};
        function(arguments, &slot->result);
        memo->size += slot->result.capacity;
    }
    return (LsText){slot->result.items, slot->result.count};
}

void memo_free(Memo *memo) {
    if (memo) forget_all(memo);
    free(memo);
}
