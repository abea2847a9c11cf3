#include "text/white_space.hpp"

namespace beamkit {

std::vector<std::string_view> splitWords(std::string_view text) {
  std::vector<std::string_view> words;
  cutAtSpaces(text, [&](std::string_view word, char32_t /*space*/) {
    if (!word.empty()) words.push_back(word);
  });
  return words;
}

}  // namespace beamkit
