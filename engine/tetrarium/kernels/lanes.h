/* Four 64-bit words that are worked on together: one AVX2 register, or else plain loops. See lanes.pxd. */
#ifndef TETRARIUM_LANES_H
#define TETRARIUM_LANES_H

#include <stdint.h>

#ifdef __AVX2__
#include <immintrin.h>

typedef __m256i Lanes;

#define lanes_load(words) _mm256_loadu_si256((const __m256i*)(words))
#define lanes_store(words, a) _mm256_storeu_si256((__m256i*)(words), a)
#define lanes_each(word) _mm256_set1_epi64x((long long)(word))
#define lanes_both _mm256_and_si256
#define lanes_either _mm256_or_si256
#define lanes_without(a, b) _mm256_andnot_si256(b, a)
#define lanes_equal _mm256_cmpeq_epi64
#define lanes_choose(mask, a, b) _mm256_blendv_epi8(b, a, mask)
#define lanes_down _mm256_srli_epi64
#define lanes_up _mm256_slli_epi64
#define lanes_funnel(low, high, down, up) lanes_either(_mm256_srlv_epi64(low, down), _mm256_sllv_epi64(high, up))

static inline int lanes_any(Lanes a) { return !_mm256_testz_si256(a, a); }

static inline Lanes lanes_turned(Lanes a, int quarters) {
    static const int halves[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    return _mm256_permutevar8x32_epi32(a, lanes_load(halves + 8 - 2 * quarters));
}

#else

typedef struct { uint64_t at[4]; } Lanes;

#define LANES(expression) { Lanes r; int i; for (i = 0; i < 4; i++) r.at[i] = (expression); return r; }

static inline Lanes lanes_load(const uint64_t* words) LANES(words[i])
static inline Lanes lanes_each(uint64_t word) LANES(word)
static inline Lanes lanes_both(Lanes a, Lanes b) LANES(a.at[i] & b.at[i])
static inline Lanes lanes_either(Lanes a, Lanes b) LANES(a.at[i] | b.at[i])
static inline Lanes lanes_without(Lanes a, Lanes b) LANES(a.at[i] & ~b.at[i])
static inline Lanes lanes_equal(Lanes a, Lanes b) LANES(a.at[i] == b.at[i] ? UINT64_MAX : 0)
static inline Lanes lanes_choose(Lanes mask, Lanes a, Lanes b) LANES(b.at[i] ^ ((a.at[i] ^ b.at[i]) & mask.at[i]))
static inline Lanes lanes_down(Lanes a, int bits) LANES(a.at[i] >> bits)
static inline Lanes lanes_up(Lanes a, int bits) LANES(a.at[i] << bits)
static inline Lanes lanes_turned(Lanes a, int quarters) LANES(a.at[(i - quarters) & 3])
/* In two steps, as C leaves a shift by 64 undefined. */
static inline Lanes lanes_funnel(Lanes low, Lanes high, Lanes down, Lanes up)
    LANES(low.at[i] >> down.at[i] | high.at[i] << 1 << (up.at[i] - 1))

static inline int lanes_any(Lanes a) { return (a.at[0] | a.at[1] | a.at[2] | a.at[3]) != 0; }

static inline void lanes_store(uint64_t* words, Lanes a) {
    int i;
    for (i = 0; i < 4; i++) words[i] = a.at[i];
}

#endif
#endif
