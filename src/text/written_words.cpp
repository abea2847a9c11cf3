#include "text/written_words.hpp"

#include <utility>

namespace beamkit {

WrittenWords::WrittenWords(std::span<const std::string> entries) : matcher_(listForms(entries), {}) {
  std::vector<std::int32_t> latest(matcher_.size(), TokenTrie::noPhrase);
  for (std::size_t form = 0; form < forms_.size(); ++form) {
    Node end = TokenTrie::root;
    forEachPrefix(form, [&](Node node, std::size_t /*bytes*/) { end = node; });
    sameForm_.push_back(std::exchange(latest[end], static_cast<std::int32_t>(form)));
  }
}

std::span<const std::string> WrittenWords::listForms(std::span<const std::string> entries) {
  for (std::uint32_t entry = 0; entry < entries.size(); ++entry) {
    forms_.push_back(entries[entry]);
    if (std::string capital = capitalized(entries[entry]); capital != entries[entry])
      forms_.push_back(std::move(capital));
    entries_.resize(forms_.size(), entry);
  }
  return forms_;
}

}  // namespace beamkit
