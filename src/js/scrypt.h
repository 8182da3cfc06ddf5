/* scrypt (RFC 7914), which Mbed TLS lacks, over its PBKDF2. */
#ifndef JS_SCRYPT_H
#define JS_SCRYPT_H

#include "loopsim/loopsim.h"

typedef struct ScryptCost {
    uint32_t rounds; /* N: a power of two */
    uint32_t block_size, lanes;
} ScryptCost;

void scrypt(LsText password, LsText salt, ScryptCost cost, uint8_t *key, uint32_t key_size);

#endif
