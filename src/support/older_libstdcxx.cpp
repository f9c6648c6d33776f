// The one function that GCC 13 and later expect of libstdc++, that the libraries call, and that
// older versions lack. With it here, they link into a program that an older compiler builds.
#include <string>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 13 && _GLIBCXX_USE_CXX11_ABI
template void std::basic_string<char>::_M_replace_cold(char*, size_type, const char*, size_type,
                                                       size_type);
#endif
