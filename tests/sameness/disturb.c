/* Another system's maths library, as a stand-in: every result differs from this one's in its last bit. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

static double flipped(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static void *real(const char *name) { return dlsym(dlopen("libm.so.6", RTLD_NOW), name); }

#define OF_ONE(name) \
    double name(double x) { return flipped(((double (*)(double))real(#name))(x)); }
#define OF_TWO(name) \
    double name(double x, double y) { return flipped(((double (*)(double, double))real(#name))(x, y)); }

OF_ONE(sin) OF_ONE(cos) OF_ONE(tan) OF_ONE(asin) OF_ONE(acos) OF_ONE(atan) OF_ONE(tanh)
OF_ONE(exp) OF_ONE(expm1) OF_ONE(log) OF_ONE(log1p) OF_ONE(cbrt)
OF_TWO(hypot) OF_TWO(atan2) OF_TWO(pow)

void sincos(double x, double *sine, double *cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}
