#include "base/score_row.hpp"

#include <limits>
#include <numeric>

#include "base/float_formats.hpp"
#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

double exactLogSum(const std::vector<float>& values) {
  const double maximum = *std::max_element(values.begin(), values.end());
  double sum = 0;
  for (const float value : values) sum += std::exp(value - maximum);
  return maximum + std::log(sum);
}

double normalizerError(const std::vector<float>& values) {
  ScoreRow row(ScoreKind::logits);
  row.read(values, 0);
  return std::abs(row.normalizer() - exactLogSum(values));
}

}  // namespace

TEST_CASE("the normaliser is within 5e-6, also where every error has the same sign") {
  Random random(1);
  for (const std::size_t size : {1, 2, 3, 5, 63, 64, 65, 257, 1000, 32128}) {
    for (const float spread : {0.1F, 5.0F, 30.0F, 300.0F})
      CHECK(normalizerError(random.row(size, -spread, spread)) < 5e-6);
  }
  for (int gap = 0; gap < 400; ++gap) {
    std::vector<float> values(16383, -0.0731F * static_cast<float>(gap));
    values[random.below(values.size())] = 0;
    REQUIRE(normalizerError(values) < 5e-6);
  }
}

TEST_CASE("the normaliser is within 5e-6 where the tail is low enough to be summed roughly") {
  Random random(12);
  for (int round = 0; round < 300; ++round) {
    const float offset = random.between(-600, 600);
    const float top = offset - random.between(10.5F, 15);
    std::vector<float> values =
        random.row(2000 + random.below(30000), top - random.between(0, round % 2 == 0 ? 1 : 12), top);
    // Masks leave some lanes and some blocks empty.
    const std::size_t stride = 1 + random.below(8);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = i % stride == 0 ? values[i] : -1e9F;
    values[random.below(values.size())] = offset;
    REQUIRE(normalizerError(values) < 5e-6);
  }
}

TEST_CASE("the best tokens equal those of a full sort, ties included") {
  Random random(2);
  for (int round = 0; round < 400; ++round) {
    const auto kind = static_cast<ScoreKind>(round % 4);
    std::vector<float> values = random.row(1 + random.below(1500), 0, 1);
    const auto levels = static_cast<float>(round % 3 == 0 ? 4 : 100000);
    for (float& value : values) {
      value = std::floor(value * levels) / levels;
      if (kind != ScoreKind::probs) value = std::log(value);
    }
    ScoreRow row(kind);
    row.read(values, 0);
    Tokens expected(values.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(), [&](Token a, Token b) { return values[a] > values[b]; });
    const double floor = round % 5 == 0 ? row.logProb(expected[random.below(values.size())]) : impossible;
    std::erase_if(expected,
                  [&](Token token) { return row.logProb(token) == impossible || row.logProb(token) < floor; });
    const std::size_t count = 1 + random.below(60);
    expected.resize(std::min(count, expected.size()));

    Tokens found;
    for (const Candidate& candidate : row.best(count, floor)) {
      if (candidate.logProb >= floor) found.push_back(candidate.token);
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("an invalid value is found at every position") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const std::size_t size : {1, 2, 3, 7, 64, 70, 323}) {
    for (int kind = 0; kind < 4; ++kind) {
      ScoreRow row(static_cast<ScoreKind>(kind));
      for (std::size_t token = 0; token < size; ++token) {
        for (const float bad : {std::nanf(""), -std::nanf(""), infinity}) {
          std::vector<float> values(size, kind == 0 ? 0 : -infinity);
          values[token] = bad;
          REQUIRE(failsWith(ErrorCode::invalidScores, [&] { row.read(values, 0); }));
        }
      }
    }
  }
}

TEST_CASE("negative zero is a probability, and huge scores are scores") {
  const std::vector<float> probs{-0.0F, 0.25F, 0.75F, 0, 0};
  ScoreRow row(ScoreKind::probs);
  row.read(probs, 0);
  CHECK(row.maximum() == 0.75F);
  std::vector<float> huge(512, 3e38F);
  huge.back() = static_cast<float>(impossible);
  ScoreRow logits(ScoreKind::logits);
  logits.read(huge, 0);
  CHECK(near(logits.logProb(0), -std::log(511.0), 1e-6));
}

TEST_CASE("every half widens exactly") {
  std::vector<std::uint16_t> halves((1 << 16) + 3);
  std::iota(halves.begin(), halves.end(), 0);
  std::vector<float> floats(halves.size());
  widenHalves(halves, floats.data());
  const auto isRight = [&](std::uint16_t half) {
    const int exponent = half >> 10 & 31;
    const int fraction = half & 1023;
    if (exponent == 31 && fraction != 0) return std::isnan(floats[half]);
    const double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    return floats[half] == (half >> 15 ? -1 : 1) * (exponent == 31 ? -impossible : size);
  };
  CHECK(std::all_of(halves.begin(), halves.end(), isRight));
}
