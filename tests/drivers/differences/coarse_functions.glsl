// sin, cos and pow are good to only 10 bits of their mantissa.
#define roundedTo10Bits(x) uintBitsToFloat((floatBitsToUint(x) + 0x1000u) & 0xFFFFE000u)
#define sin(x) roundedTo10Bits(sin(x))
#define cos(x) roundedTo10Bits(cos(x))
#define pow(x, y) roundedTo10Bits(pow(x, y))
