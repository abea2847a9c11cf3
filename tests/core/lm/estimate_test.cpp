#include "lm/estimate.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>
#include <random>
#include <string>
#include <vector>

using namespace beamkit;
using Catch::Matchers::WithinAbs;

TEST_CASE("a bigram of a tiny text has the probabilities worked out on paper") {
  // Distinct words before a, b and </s>: 1, 1 and 2. The fallback discounts spare 2 of those 4, shared among 4 words.
  const NgramModel model = estimateModel("a b\na", 2, TextUnit::word);
  const auto prob = [&](std::vector<WordId> history, const char* word) {
    return std::exp(model.logProb(history, model.find(word)));
  };
  CHECK_THAT(prob({}, "a"), WithinAbs(0.5 / 4 + 0.125, 1e-6));
  CHECK_THAT(prob({}, "</s>"), WithinAbs(1.0 / 4 + 0.125, 1e-6));
  CHECK_THAT(prob({}, "other"), WithinAbs(0.125, 1e-6));
  CHECK_THAT(prob({NgramModel::sentenceStart}, "a"), WithinAbs(1.0 / 2 + 0.5 * 0.25, 1e-6));
  CHECK_THAT(prob({model.find("a")}, "b"), WithinAbs(0.5 / 2 + 0.5 * 0.25, 1e-6));
  CHECK_THAT(prob({model.find("a")}, "a"), WithinAbs(0.5 * 0.25, 1e-6));
}

TEST_CASE("an estimated model sums to 1 in every context") {
  const unsigned seed = GENERATE(range(0U, 60U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  std::string text = "a";
  for (std::size_t left = random() % 400; left > 0; --left)
    text += std::array{"a", "b", "é", " ", " ", "\n"}[random() % 6];
  const NgramModel model =
      estimateModel(text, 1 + seed % maxNgramOrder, seed < 30 ? TextUnit::word : TextUnit::character);

  std::vector<WordId> history{NgramModel::sentenceStart};
  for (int step = 0; step < 12; ++step) {
    double total = 0;
    for (WordId word = 0; word < model.vocabularySize(); ++word) total += std::exp(model.logProb(history, word));
    REQUIRE_THAT(total, WithinAbs(1, 1e-5));
    history.insert(history.begin(), 3 + random() % (model.vocabularySize() - 3));
  }
}
