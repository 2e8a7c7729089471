"""Bit tricks, spelt for GCC, clang and MSVC."""

from libc.stdint cimport uint64_t


cdef extern from *:
    """
    #include <stdint.h>
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int tetrarium_lowest_bit(uint64_t v) {
        unsigned long i; _BitScanForward64(&i, v); return (int)i;
    }
    #else
    #define tetrarium_lowest_bit __builtin_ctzll
    #endif

    #if defined(_MSC_VER) && defined(__AVX2__)
    #define tetrarium_popcount(v) ((int)__popcnt64(v))
    #elif defined(__POPCNT__) || (defined(__aarch64__) && !defined(_MSC_VER))
    #define tetrarium_popcount __builtin_popcountll
    #else
    /* Without the instruction GCC calls into libgcc, which is slower than this inline sum. */
    static CYTHON_INLINE int tetrarium_popcount(uint64_t v) {
        v -= (v >> 1) & 0x5555555555555555ULL;
        v = (v & 0x3333333333333333ULL) + ((v >> 2) & 0x3333333333333333ULL);
        return (int)((((v + (v >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    #endif
    """
    int popcount "tetrarium_popcount"(uint64_t) noexcept nogil
    int lowest_bit "tetrarium_lowest_bit"(uint64_t) noexcept nogil  # undefined for 0


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline uint64_t low_bits(int count) noexcept nogil:
    if count <= 0:
        return 0
    return ~<uint64_t>0 if count >= 64 else bit(count) - 1
