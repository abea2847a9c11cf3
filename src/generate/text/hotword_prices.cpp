// A word's worth is what a model loses by spelling it when it was said. That grows with its letters, but a word of few
// tokens is one that the model knows, and paying it by the letter would make it appear anywhere. A long list matches
// the start of almost any word, so a match is charged for the share of the list that it rules out. docs/accuracy.md
// shows how the numbers were settled.
#include "generate/text/hotword_prices.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace beamkit {
namespace {

constexpr double perLetter = 1.75;
constexpr double perToken = 5;
// A list of up to this many words is charged nothing.
constexpr double freeListSize = 32;
constexpr double leastWeight = 1;
constexpr double unlimited = std::numeric_limits<double>::infinity();

// For each number of bytes, the worth of that much of a text.
std::vector<double> worthOfPrefixes(std::string_view text, const TokenTexts& tokens) {
  // First by the fewest tokens that spell it, with or without a space before.
  const std::string spaced = ' ' + std::string(text);
  std::vector<double> worth(spaced.size() + 1, unlimited);
  worth[0] = worth[1] = 0;
  for (std::size_t at = 0; at < spaced.size(); ++at) {
    tokens.forEachPrefix(std::string_view(spaced).substr(at), [&](Token, std::size_t length) {
      worth[at + length] = std::min(worth[at + length], worth[at] + perToken);
    });
  }
  worth.erase(worth.begin());
  double letters = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto [character, size] = firstCharacter(text.substr(at));
    // A character of a script without spaces says about as much as three letters.
    letters += isSpace(character) ? 0 : isUnspaced(character) ? 3 : 1;
    at += size;
    worth[at] = std::min(worth[at], perLetter * letters);
  }
  return worth;
}

}  // namespace

HotwordPrices::HotwordPrices(const WrittenWords& words, std::span<const double> given, const TokenTexts& tokens)
    : weights(given.begin(), given.end()), partials(words.matcher().size()) {
  using Node = TokenTrie::Node;
  std::vector<std::vector<double>> worthOfForms;
  std::vector<double> worth(weights.size(), unlimited);
  std::vector<std::uint32_t> sharing(partials.size());
  for (std::size_t form = 0; form < words.formCount(); ++form) {
    double& whole = worth[words.entryOf(form)];
    whole = std::min(whole, worthOfForms.emplace_back(worthOfPrefixes(words.form(form), tokens)).back());
    words.forEachPrefix(form, [&](Node node, std::size_t /*bytes*/) { ++sharing[node]; });
  }
  const auto charge = [&](double entries) {
    return std::max(std::log(static_cast<double>(weights.size()) / (freeListSize * entries)), 0.0);
  };
  for (std::size_t entry = 0; entry < weights.size(); ++entry) {
    if (std::isnan(weights[entry])) weights[entry] = std::max(worth[entry] - charge(1), leastWeight);
  }

  for (std::size_t form = 0; form < words.formCount(); ++form) {
    const std::uint32_t entry = words.entryOf(form);
    const std::size_t size = words.form(form).size();
    // Credit rises so as to reach the weight, whatever that is, at the word's end.
    const double scale = (weights[entry] + charge(1)) / worth[entry];
    words.forEachPrefix(form, [&](Node node, std::size_t bytes) {
      const double evenShare = worth[entry] * static_cast<double>(bytes) / static_cast<double>(size);
      const double earned = scale * std::min(worthOfForms[form][bytes], evenShare) - charge(sharing[node]);
      const auto credit = static_cast<float>(std::min(earned, weights[entry]));
      if (bytes < size && credit > partials[node].credit) partials[node] = {credit, entry};
    });
  }
  // Shorter suffixes have lower numbers, so they are ready when needed.
  for (Node node = 1; node < partials.size(); ++node) {
    const Partial& suffix = partials[words.matcher().shorter(node)];
    if (suffix.credit > partials[node].credit) partials[node] = {suffix.credit, suffix.entry};
    words.forEachPending(node, [&](std::uint32_t /*entry*/) { partials[node].completes = true; });
  }
}

}  // namespace beamkit
