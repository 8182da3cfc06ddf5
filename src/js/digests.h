/* Hashes, HMAC and PBKDF2, on the PSA interface of Mbed TLS. */
#ifndef JS_DIGESTS_H
#define JS_DIGESTS_H

#include <psa/crypto.h>

#include "loopsim/loopsim.h"

/* By its name in capitals, such as "SHA3-256". 0 if there is none. */
psa_algorithm_t digest_named(const char *name);

/* `sum` has room for PSA_HASH_MAX_SIZE bytes. They return its size. */
size_t digest_hash(psa_algorithm_t hash, LsText data, uint8_t *sum);
size_t digest_hmac(psa_algorithm_t hash, LsText key, LsText data, uint8_t *sum);

void digest_pbkdf2(psa_algorithm_t hash, LsText password, LsText salt, uint32_t rounds, uint8_t *key,
                   size_t key_size);

#endif
