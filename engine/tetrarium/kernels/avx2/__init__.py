"""On x86-64, the build puts a second copy of some kernels here, compiled for AVX2, BMI2 and POPCNT."""
