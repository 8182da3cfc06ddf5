#include "js/digests.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"

#define BYTES(text) (const uint8_t *)(text).bytes, (text).size

/* The arguments have been checked, so only the system can make a call fail. */
static void must(psa_status_t status) {
    if (status == PSA_SUCCESS) return;
    errno = status == PSA_ERROR_INSUFFICIENT_MEMORY ? ENOMEM : EINVAL;
    system_failure("compute a hash");
}

psa_algorithm_t digest_named(const char *name) {
    static const struct {
        const char *name;
        psa_algorithm_t hash;
    } HASHES[] = {
        {"MD5", PSA_ALG_MD5},           {"RIPEMD160", PSA_ALG_RIPEMD160}, {"SHA1", PSA_ALG_SHA_1},
        {"SHA224", PSA_ALG_SHA_224},    {"SHA256", PSA_ALG_SHA_256},      {"SHA384", PSA_ALG_SHA_384},
        {"SHA512", PSA_ALG_SHA_512},    {"SHA3-224", PSA_ALG_SHA3_224},   {"SHA3-256", PSA_ALG_SHA3_256},
        {"SHA3-384", PSA_ALG_SHA3_384}, {"SHA3-512", PSA_ALG_SHA3_512}};
    for (size_t i = 0; i < COUNT_OF(HASHES); i++)
        if (!strcmp(HASHES[i].name, name)) return HASHES[i].hash;
    return 0;
}

size_t digest_hash(psa_algorithm_t hash, LsText data, uint8_t *sum) {
    size_t size;
    must(psa_crypto_init());
    must(psa_hash_compute(hash, BYTES(data), sum, PSA_HASH_MAX_SIZE, &size));
    return size;
}

size_t digest_hmac(psa_algorithm_t hash, LsText key, LsText data, uint8_t *sum) {
    /* PSA takes neither an empty key nor a huge one. HMAC pads a short key with zeros, and hashes a long one.
     */
    if (!key.size) key = (LsText){"", 1};
    uint8_t short_key[PSA_HASH_MAX_SIZE];
    if (key.size > PSA_HMAC_MAX_HASH_BLOCK_SIZE)
        key = (LsText){(char *)short_key, digest_hash(hash, key, short_key)};

    psa_key_attributes_t attributes = psa_key_attributes_init();
    psa_set_key_type(&attributes, PSA_KEY_TYPE_HMAC);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_SIGN_MESSAGE);
    psa_set_key_algorithm(&attributes, PSA_ALG_HMAC(hash));
    psa_key_id_t imported;
    size_t size;
    must(psa_crypto_init());
    must(psa_import_key(&attributes, BYTES(key), &imported));
    must(psa_mac_compute(imported, PSA_ALG_HMAC(hash), BYTES(data), sum, PSA_HASH_MAX_SIZE, &size));
    must(psa_destroy_key(imported));
    return size;
}

void digest_pbkdf2(psa_algorithm_t hash, LsText password, LsText salt, uint32_t rounds, uint8_t *key,
                   size_t key_size) {
    if (!key_size) return;
    psa_key_derivation_operation_t derivation = psa_key_derivation_operation_init();
    must(psa_crypto_init());
    must(psa_key_derivation_setup(&derivation, PSA_ALG_PBKDF2_HMAC(hash)));
    must(psa_key_derivation_input_integer(&derivation, PSA_KEY_DERIVATION_INPUT_COST, rounds));
    must(psa_key_derivation_input_bytes(&derivation, PSA_KEY_DERIVATION_INPUT_SALT, BYTES(salt)));
    must(psa_key_derivation_input_bytes(&derivation, PSA_KEY_DERIVATION_INPUT_PASSWORD, BYTES(password)));
    must(psa_key_derivation_output_bytes(&derivation, key, key_size));
    must(psa_key_derivation_abort(&derivation));
}
