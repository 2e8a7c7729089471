/* Four 64-bit words that are worked on together: one AVX2 register, or else two pairs. See lanes.pxd. */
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
#define lanes_choose(mask, a, b) \
    _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(b), _mm256_castsi256_pd(a), _mm256_castsi256_pd(mask)))
#define lanes_down _mm256_srli_epi64
#define lanes_up _mm256_slli_epi64
#define lanes_funnel(low, high, down, up) lanes_either(_mm256_srlv_epi64(low, down), _mm256_sllv_epi64(high, up))

static inline int lanes_any(Lanes a) { return !_mm256_testz_si256(a, a); }

static inline Lanes lanes_turned(Lanes a, int quarters) {
    static const int halves[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    return _mm256_permutevar8x32_epi32(a, lanes_load(halves + 8 - 2 * quarters));
}

#else

/* A Pair is two words: one register of SSE2 or NEON, which every x86-64 and ARM64 has, or else a plain loop. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128i Pair;

#define pair_load(words) _mm_loadu_si128((const __m128i*)(words))
#define pair_store(words, a) _mm_storeu_si128((__m128i*)(words), a)
#define pair_each(word) _mm_set1_epi64x((long long)(word))
#define pair_both _mm_and_si128
#define pair_either _mm_or_si128
#define pair_without(a, b) _mm_andnot_si128(b, a)
#define pair_down _mm_srli_epi64
#define pair_up _mm_slli_epi64
#define pair_of(a, b, which) _mm_castpd_si128(_mm_shuffle_pd(_mm_castsi128_pd(a), _mm_castsi128_pd(b), which))
#define pair_between(a, b) pair_of(a, b, 1)

static inline int pair_any(Pair a) { return _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) != 0xFFFF; }

static inline Pair pair_equal(Pair a, Pair b) {
    Pair halves = _mm_cmpeq_epi32(a, b);
    return pair_both(halves, _mm_shuffle_epi32(halves, _MM_SHUFFLE(2, 3, 0, 1)));
}

/* SSE2 shifts both words by the first count, so it takes a shift for each. */
static inline Pair pair_funnel(Pair low, Pair high, Pair down, Pair up) {
    Pair first = pair_either(_mm_srl_epi64(low, down), _mm_sll_epi64(high, up));
    down = _mm_unpackhi_epi64(down, down), up = _mm_unpackhi_epi64(up, up);
    return pair_of(first, pair_either(_mm_srl_epi64(low, down), _mm_sll_epi64(high, up)), 2);
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

typedef uint64x2_t Pair;

#define pair_load vld1q_u64
#define pair_store vst1q_u64
#define pair_each vdupq_n_u64
#define pair_both vandq_u64
#define pair_either vorrq_u64
#define pair_without vbicq_u64
#define pair_equal vceqq_u64
#define pair_down(a, bits) vshlq_u64(a, vdupq_n_s64(-(bits)))
#define pair_up(a, bits) vshlq_u64(a, vdupq_n_s64(bits))
#define pair_between(a, b) vextq_u64(a, b, 1)

static inline int pair_any(Pair a) { return vmaxvq_u32(vreinterpretq_u32_u64(a)) != 0; }

static inline Pair pair_funnel(Pair low, Pair high, Pair down, Pair up) {
    Pair lowered = vshlq_u64(low, vnegq_s64(vreinterpretq_s64_u64(down)));
    return pair_either(lowered, vshlq_u64(high, vreinterpretq_s64_u64(up)));
}

#else

typedef struct { uint64_t at[2]; } Pair;

#define PAIR(expression) { Pair r; int i; for (i = 0; i < 2; i++) r.at[i] = (expression); return r; }

static inline Pair pair_load(const uint64_t* words) PAIR(words[i])
static inline Pair pair_each(uint64_t word) PAIR(word)
static inline Pair pair_both(Pair a, Pair b) PAIR(a.at[i] & b.at[i])
static inline Pair pair_either(Pair a, Pair b) PAIR(a.at[i] | b.at[i])
static inline Pair pair_without(Pair a, Pair b) PAIR(a.at[i] & ~b.at[i])
static inline Pair pair_equal(Pair a, Pair b) PAIR(a.at[i] == b.at[i] ? UINT64_MAX : 0)
static inline Pair pair_down(Pair a, int bits) PAIR(a.at[i] >> bits)
static inline Pair pair_up(Pair a, int bits) PAIR(a.at[i] << bits)
static inline Pair pair_between(Pair a, Pair b) PAIR(i ? b.at[0] : a.at[1])
/* In two steps, as C leaves a shift by 64 undefined. */
static inline Pair pair_funnel(Pair low, Pair high, Pair down, Pair up)
    PAIR(low.at[i] >> down.at[i] | high.at[i] << 1 << (up.at[i] - 1))

static inline int pair_any(Pair a) { return (a.at[0] | a.at[1]) != 0; }
static inline void pair_store(uint64_t* words, Pair a) { words[0] = a.at[0], words[1] = a.at[1]; }

#endif

typedef struct { Pair first, last; } Lanes;

static inline Lanes lanes_of(Pair first, Pair last) {
    Lanes r;
    r.first = first, r.last = last;
    return r;
}

#define ON_BOTH_PAIRS(name) static inline Lanes lanes_##name(Lanes a, Lanes b) { \
    return lanes_of(pair_##name(a.first, b.first), pair_##name(a.last, b.last)); }

ON_BOTH_PAIRS(both)
ON_BOTH_PAIRS(either)
ON_BOTH_PAIRS(without)
ON_BOTH_PAIRS(equal)

static inline Lanes lanes_load(const uint64_t* words) { return lanes_of(pair_load(words), pair_load(words + 2)); }
static inline void lanes_store(uint64_t* words, Lanes a) { pair_store(words, a.first), pair_store(words + 2, a.last); }
static inline Lanes lanes_each(uint64_t word) { return lanes_of(pair_each(word), pair_each(word)); }
static inline Lanes lanes_down(Lanes a, int bits) { return lanes_of(pair_down(a.first, bits), pair_down(a.last, bits)); }
static inline Lanes lanes_up(Lanes a, int bits) { return lanes_of(pair_up(a.first, bits), pair_up(a.last, bits)); }
static inline int lanes_any(Lanes a) { return pair_any(pair_either(a.first, a.last)); }

static inline Lanes lanes_choose(Lanes mask, Lanes a, Lanes b) {
    return lanes_either(lanes_both(a, mask), lanes_without(b, mask));
}

static inline Lanes lanes_funnel(Lanes low, Lanes high, Lanes down, Lanes up) {
    return lanes_of(
        pair_funnel(low.first, high.first, down.first, up.first), pair_funnel(low.last, high.last, down.last, up.last)
    );
}

static inline Lanes lanes_turned(Lanes a, int quarters) {
    if (quarters & 1) a = lanes_of(pair_between(a.last, a.first), pair_between(a.first, a.last));
    return quarters & 2 ? lanes_of(a.last, a.first) : a;
}

#endif
#endif
