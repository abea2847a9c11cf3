#include "ctc/forced_alignment.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "ctc/language.hpp"

using namespace beamkit;

TEST_CASE("a long alignment passes over what only the text or only the frames have") {
  AlphabetOptions options{.labels = {"", " "}, .silent = {}};
  for (char letter = 'a'; letter <= 'z'; ++letter) options.labels.emplace_back(1, letter);
  const Language language(options);

  // In each hundred words, the first ten are not said and the middle ten are not written.
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  std::vector<std::string> written;
  std::vector<int> starts;
  std::vector<Token> frames;
  for (int index = 0; index < 405; ++index) {
    std::string word;
    for (int letter = 0; letter < 5; ++letter) word += static_cast<char>('a' + random() % 26);
    const bool isSaid = index % 100 >= 10;
    if (index % 100 / 10 != 5) {
      written.push_back(word + ",");
      starts.push_back(isSaid ? static_cast<int>(frames.size()) + 2 : -1);
    }
    if (!isSaid) continue;
    frames.insert(frames.end(), {0, 0});
    for (const char letter : word) frames.insert(frames.end(), {letter - 'a' + 2, 0});
    frames.insert(frames.end(), {1, 0});
  }

  ForcedAlignment alignment(language.alphabet, language.speller, written, frames.size());
  FrameReader reader(language.alphabet, ScoreKind::probs);
  int passes = 0;
  for (bool again = true; again; again = alignment.endPass(), ++passes) {
    for (const Token label : frames) {
      std::vector<float> row(options.labels.size(), 1e-6F);
      row[label] = 1;
      reader.read(row, 0);
      alignment.push(reader);
    }
  }
  REQUIRE(passes == 3);
  const Transcript transcript = alignment.finish().front();
  std::vector<int> found;
  for (const Word& word : transcript.words()) found.push_back(word.text.empty() ? -1 : static_cast<int>(word.start));
  REQUIRE(found == starts);
}
