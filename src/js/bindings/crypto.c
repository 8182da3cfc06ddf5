/* Hashes and key derivation, and random bytes from the run's seed. */
#include <string.h>

#include "js/binding.h"
#include "js/digests.h"
#include "js/scrypt.h"
#include "program/memo.h"

/* Costs are in blocks hashed. A derivation is worked out once in a whole search, so each run pays a share. */
enum { WORK_PER_BLOCK = 30, RUNS_THAT_SHARE = 1024, MOST_BLOCKS = 1 << 24, HASH_BLOCK = 64 };

typedef struct Derivation {
    LsText password, salt;
    uint32_t numbers[4]; /* the key's size; then the hash and the rounds, or N, r and p */
} Derivation;

static LsText bytes_of(JSContext *js, JSValueConst array) {
    size_t size = 0;
    const uint8_t *bytes = js_bytes(js, array, &size);
    return bytes ? (LsText){(const char *)bytes, size} : (LsText){"", 0};
}

static uint32_t whole_number(JSContext *js, JSValueConst value) {
    uint32_t number = 0;
    JS_ToUint32(js, &number, value);
    return number;
}

NATIVE(find_hash) {
    const char *name = JS_ToCString(js, argv[0]);
    psa_algorithm_t hash = digest_named(name);
    JS_FreeCString(js, name);
    return JS_NewUint32(js, hash);
}

/* digest(hash, data, key): with a key, an HMAC. */
NATIVE(digest) {
    psa_algorithm_t hash = whole_number(js, argv[0]);
    LsText data = bytes_of(js, argv[1]);
    uint8_t sum[PSA_HASH_MAX_SIZE];
    size_t size = JS_IsUndefined(argv[2]) ? digest_hash(hash, data, sum)
                                          : digest_hmac(hash, bytes_of(js, argv[2]), data, sum);
    js_sim(js)->work += (data.size / HASH_BLOCK + 1) * WORK_PER_BLOCK;
    return JS_NewArrayBufferCopy(js, sum, size);
}

static uint8_t *room_for_key(const Derivation *derivation, MemoBytes *key) {
    VEC_RESERVE(key, (size_t)derivation->numbers[0] + 1);
    key->count = derivation->numbers[0];
    return (uint8_t *)key->items;
}

static void work_out_pbkdf2(const void *arguments, MemoBytes *key) {
    const Derivation *given = arguments;
    digest_pbkdf2(given->numbers[1], given->password, given->salt, given->numbers[2],
                  room_for_key(given, key), given->numbers[0]);
}

static void work_out_scrypt(const void *arguments, MemoBytes *key) {
    const Derivation *given = arguments;
    ScryptCost cost = {given->numbers[1], given->numbers[2], given->numbers[3]};
    scrypt(given->password, given->salt, cost, room_for_key(given, key), given->numbers[0]);
}

/* The arguments are the password, the salt, and the numbers of a Derivation. */
static JSValue derive(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int is_scrypt) {
    Sim *sim = js_sim(js);
    Derivation given = {bytes_of(js, argv[0]), bytes_of(js, argv[1]), {}};
    for (size_t i = 0; i < COUNT_OF(given.numbers); i++) given.numbers[i] = whole_number(js, argv[2 + i]);
    const uint32_t *numbers = given.numbers;
    double key_blocks = 1 + numbers[0] / 32.0;
    double blocks =
        is_scrypt ? 4.0 * numbers[1] * numbers[2] * numbers[3] + key_blocks : 2.0 * numbers[2] * key_blocks;
    if (blocks > MOST_BLOCKS)
        sim_limit(sim, sim->front->where(sim).site, "crypto.%s would hash more than %d blocks for one key",
                  is_scrypt ? "scrypt" : "pbkdf2", MOST_BLOCKS);
    sim->work += (uint64_t)blocks * WORK_PER_BLOCK / RUNS_THAT_SHARE;

    uint64_t key = hash_bytes((uint64_t)is_scrypt, numbers, sizeof given.numbers);
    key = hash_bytes(hash_bytes(key, given.password.bytes, given.password.size), given.salt.bytes,
                     given.salt.size);
    LsText result = memo_call(sim->program, key, is_scrypt ? work_out_scrypt : work_out_pbkdf2, &given);
    return JS_NewArrayBufferCopy(js, (const uint8_t *)result.bytes, result.size);
}

NATIVE(fill_at_random) {
    Sim *sim = js_sim(js);
    size_t size;
    uint8_t *bytes = js_bytes(js, argv[0], &size);
    if (!bytes) return JS_EXCEPTION;
    for (size_t at = 0; at < size; at += sizeof(uint64_t), sim->work++) {
        uint64_t bits = sim_random(sim);
        if (!at) sim_saw(sim, bits);
        memcpy(bytes + at, &bits, LESSER(sizeof bits, size - at));
    }
    return JS_DupValue(js, argv[0]);
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("findHash", 1, find_hash),          JS_CFUNC_DEF("digest", 3, digest),
    JS_CFUNC_MAGIC_DEF("pbkdf2", 6, derive, false),  JS_CFUNC_MAGIC_DEF("scrypt", 6, derive, true),
    JS_CFUNC_DEF("fillAtRandom", 1, fill_at_random),
};
const Binding crypto_binding = BINDING(FUNCTIONS);
