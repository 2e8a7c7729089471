"""Asks the processor what it can do."""

cdef extern from *:
    """
    #if defined(_MSC_VER) && defined(_M_X64)
    #include <intrin.h>
    static int tetrarium_has_avx2(void) {
        const int popcnt_xsave_avx = 1 << 23 | 1 << 27 | 1 << 28, bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
        int r[4];
        __cpuid(r, 0);
        if (r[0] < 7) return 0;
        __cpuid(r, 1);
        /* The system must also save the wide registers when it switches threads. */
        if ((r[2] & popcnt_xsave_avx) != popcnt_xsave_avx || (_xgetbv(0) & 6) != 6) return 0;
        __cpuidex(r, 7, 0);
        return (r[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
    }
    #elif defined(__x86_64__)
    #define tetrarium_has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") \\
        && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
    #else
    #define tetrarium_has_avx2() 0
    #endif
    """
    bint tetrarium_has_avx2()


def has_avx2():
    """With BMI, BMI2 and POPCNT."""
    return tetrarium_has_avx2()
