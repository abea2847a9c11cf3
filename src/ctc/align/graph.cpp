#include "ctc/align/graph.hpp"

#include "base/error.hpp"
#include "text/utf8.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {
namespace {

enum Place : std::uint8_t { inWord, betweenWords, atUnspelled };

// Joins the words into the graph's text, and returns the Place of each position.
std::vector<std::uint8_t> layOut(std::span<const WrittenWord> words, AlignmentGraph& graph) {
  std::vector<std::uint8_t> places{betweenWords};
  const auto markUnspelled = [&] {
    // Both sides of the last space.
    places.back() = atUnspelled;
    if (places.size() > 1) places[places.size() - 2] = atUnspelled;
  };
  for (const WrittenWord& word : words) {
    graph.wordStarts.push_back(static_cast<std::uint32_t>(graph.text.size()));
    if (word.spelled.empty() || word.lacksStart) markUnspelled();
    if (word.spelled.empty()) continue;
    (graph.text += word.spelled) += ' ';
    for (std::string_view rest = word.spelled; !rest.empty();) {
      const auto [character, size] = firstCharacter(rest);
      places.resize(places.size() + size, inWord);
      // In a script without spaces, a passage may start after any character.
      if (isUnspaced(character)) places.back() = betweenWords;
      rest.remove_prefix(size);
    }
    places.back() = betweenWords;
    places.push_back(betweenWords);
    if (word.lacksEnd) markUnspelled();
  }
  graph.wordStarts.push_back(static_cast<std::uint32_t>(graph.text.size()));
  return places;
}

}  // namespace

AlignmentGraph::AlignmentGraph(const Alphabet& alphabet, const Speller& speller, std::span<const WrittenWord> words) {
  const std::vector<std::uint8_t> places = layOut(words, *this);
  const Spellings spellings = speller.spellWords(text);

  std::vector<std::uint32_t> arriving(places.size());
  for (const Spellings::Edge& edge : spellings.edges) ++arriving[edge.to];
  for (std::uint32_t position = 0; position < places.size(); ++position) {
    firstState.push_back(static_cast<std::uint32_t>(states.size()));
    if (position > 0 && arriving[position] == 0) continue;
    // The blank, then room for the labels.
    states.resize(states.size() + 1 + arriving[position], {alphabet.blank(), position, false});
    if (places[position] != inWord) states.push_back({filler, position, places[position] == atUnspelled});
  }
  firstState.push_back(static_cast<std::uint32_t>(states.size()));
  firstFinal = firstState[spellings.firstEnd];

  // A label is entered from the position where its text starts, and the other states from their own.
  std::vector<std::uint32_t> entries(states.size());
  for (std::size_t state = 0; state < states.size(); ++state) entries[state] = states[state].position;
  for (const Spellings::Edge& edge : spellings.edges) {
    const std::uint32_t state = firstState[edge.to] + arriving[edge.to]--;
    states[state].label = edge.label;
    entries[state] = edge.from;
  }
  for (std::uint32_t state = 0; state < states.size(); ++state) {
    sources.push_back(state);
    for (std::uint32_t source = firstState[entries[state]]; source < firstState[entries[state] + 1]; ++source) {
      // The same label twice needs a blank between.
      if (states[source].label != states[state].label) sources.push_back(source);
    }
    if (sources.size() - firstSource.back() > mostSources) {
      fail(ErrorCode::limit, "More than ", mostSources - 2, " labels can end at one place in the text");
    }
    firstSource.push_back(static_cast<std::uint32_t>(sources.size()));
  }
}

}  // namespace beamkit
