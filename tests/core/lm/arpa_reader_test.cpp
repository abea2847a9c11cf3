#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <map>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "lm/model_files.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

using Words = std::vector<WordId>;  // Newest first.

// A back-off model as the ARPA format defines it.
struct PlainModel {
  struct Entry {
    double logProb;
    double backoff;
  };
  std::size_t order;
  std::map<Words, Entry> ngrams;

  double log10Prob(Words words) const {
    words.resize(std::min(words.size(), order));
    if (const auto found = ngrams.find(words); found != ngrams.end()) return found->second.logProb;
    const auto context = ngrams.find(Words(words.begin() + 1, words.end()));
    words.pop_back();
    return (context == ngrams.end() ? 0 : context->second.backoff) + log10Prob(words);
  }
};

std::string spelling(WordId id) { return id < 3 ? std::array{"<unk>", "<s>", "</s>"}[id] : "w" + std::to_string(id); }

Words randomWords(std::mt19937& random, std::size_t length, WordId vocabularySize) {
  Words words(length);
  for (WordId& word : words) word = random() % vocabularySize;
  return words;
}

// Any n-gram may lack its suffix or its context, as after the harshest pruning.
PlainModel randomModel(std::mt19937& random, std::size_t order, WordId vocabularySize, std::size_t draws) {
  PlainModel model{.order = order, .ngrams = {}};
  const auto add = [&](const Words& words) {
    model.ngrams[words] = {.logProb = static_cast<double>(random() % 640) / -64,
                           .backoff = static_cast<double>(random() % 128) / -64 + 0.5};
  };
  for (WordId word = 0; word < vocabularySize; ++word) add({word});
  const bool pruned = random() % 3 != 0;
  for (std::size_t i = 0; i < draws; ++i) {
    for (Words words = randomWords(random, order, vocabularySize); words.size() > 1; words.pop_back()) {
      if (!pruned || random() % 2 == 0) add(words);
    }
  }
  return model;
}

// Unshuffled, the lines are in lmplz's order.
std::string toArpa(const PlainModel& model, std::mt19937* shuffler) {
  std::vector<std::vector<std::string>> sections(model.order);
  for (const auto& [words, entry] : model.ngrams) {
    std::string line = std::to_string(entry.logProb);
    for (std::size_t i = words.size(); i-- > 0;) line += " " + spelling(words[i]);
    sections[words.size() - 1].push_back(line + " " + std::to_string(entry.backoff) + "\n");
  }
  std::string header = "\\data\\\n";
  std::string body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (shuffler != nullptr && i > 0) std::ranges::shuffle(sections[i], *shuffler);
    header += "ngram " + std::to_string(i + 1) + "=" + std::to_string(sections[i].size()) + "\n";
    body += "\\" + std::to_string(i + 1) + "-grams:\n";
    for (const std::string& line : sections[i]) body += line;
  }
  return header + body + "\\end\\\n";
}

void checkAgainst(const PlainModel& plain, std::mt19937& random, WordId vocabularySize) {
  const NgramModel model = fromArpa(toArpa(plain, &random), 1 + random() % 200);
  const auto check = [&](const Words& words) {
    const double expected = plain.log10Prob(words) * std::numbers::ln10;
    REQUIRE_THAT(model.logProb(std::span(words).subspan(1), words[0]), Catch::Matchers::WithinAbs(expected, 1e-9));
  };
  for (const auto& [ngram, entry] : plain.ngrams) {
    Words words = ngram;
    check(words);
    words.insert(words.begin(), random() % vocabularySize);
    check(words);
    check(randomWords(random, 1 + random() % 12, vocabularySize));
  }
  const bool sameInAnyOrder = toBinary(model) == toBinary(fromBinary(toBinary(fromArpa(toArpa(plain, nullptr)))));
  CHECK(sameInAnyOrder);
}

}  // namespace

TEST_CASE("ARPA scores follow the back-off rule, however the file is ordered, pruned and cut into chunks") {
  const unsigned seed = GENERATE(range(0U, 120U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  const WordId vocabularySize = 3 + random() % 8;
  checkAgainst(randomModel(random, 1 + seed % maxNgramOrder, vocabularySize, random() % 60), random, vocabularySize);
}

TEST_CASE("levels that outgrow their first allocation keep every n-gram") {
  std::mt19937 random(GENERATE(1U, 2U));
  checkAgainst(randomModel(random, 3, 300, 36'000), random, 300);
}
