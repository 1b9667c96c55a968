// The driver's mip level is BIAS coarser than llvmpipe's.
#if FRAGMENT
#define texture(page, at) texture(page, at, BIAS)
#endif
