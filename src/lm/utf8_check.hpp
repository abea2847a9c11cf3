#pragma once

#include <string_view>

namespace beamkit {

// Whether the bytes are well-formed UTF-8: no overlong form, surrogate or cut character.
bool isUtf8(std::string_view bytes);

}  // namespace beamkit
