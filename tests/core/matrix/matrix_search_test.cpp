#include "matrix/matrix_search.hpp"

#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

struct Path {
  Tokens tokens;
  double sum = 0;
};

std::vector<Path> search(const Rows& rows, MatrixOptions options, const Chain& chain) {
  options.input = ScoreKind::scores;
  options.steps = rows.size();
  options.vocabSize = rows[0].size();
  MatrixSearch search(options, chain);
  for (const auto& row : rows) search.push(row);
  std::vector<Path> paths;
  std::vector<MatrixSearch::Step> steps;
  for (const auto& beam : search.finish()) {
    search.tree().backtrack(beam.node, steps);
    paths.push_back({{}, beam.sum});
    for (const auto& step : steps) paths.back().tokens.push_back(step.token);
  }
  return paths;
}

// The textbook beam search, which is exhaustive when wide enough.
std::vector<Path> textbook(const Rows& rows, std::size_t width, const Chain& chain) {
  const std::size_t size = rows[0].size();
  std::vector<Path> beams(1);
  for (std::size_t step = 0; step < rows.size(); ++step) {
    std::vector<Path> next;
    for (const Path& beam : beams) {
      for (std::size_t token = 0; token < size; ++token) {
        Path& path = next.emplace_back(beam);
        path.sum += rows[step][token];
        if (step > 0 && !chain.transitions.empty()) path.sum += chain.transitions[beam.tokens.back() * size + token];
        if (step == 0 && !chain.startScores.empty()) path.sum += chain.startScores[token];
        if (step + 1 == rows.size() && !chain.endScores.empty()) path.sum += chain.endScores[token];
        path.tokens.push_back(static_cast<Token>(token));
      }
    }
    std::erase_if(next, [](const Path& path) { return path.sum == impossible; });
    std::stable_sort(next.begin(), next.end(), [](const Path& a, const Path& b) { return a.sum > b.sum; });
    next.resize(std::min(width, next.size()));
    beams = next;
  }
  return beams;
}

// Whole numbers add exactly, so that ties are real.
std::vector<float> wholeScores(Random& random, std::size_t size) {
  std::vector<float> values = random.row(size, -6, 6);
  for (float& value : values) value = std::round(value);
  return values;
}

Chain randomChain(Random& random, std::size_t size) {
  const auto part = [&](std::size_t length) {
    const std::vector<float> values = wholeScores(random, random.below(3) == 0 ? 0 : length);
    return std::vector<double>(values.begin(), values.end());
  };
  Chain chain{part(size * size), part(size), part(size)};
  if (size > 1 && !chain.transitions.empty()) chain.transitions[1] = impossible;
  return chain;
}

}  // namespace

TEST_CASE("beam search equals the textbook's, and exact search equals an exhaustive one") {
  Random random(6);
  for (int round = 0; round < 300; ++round) {
    const std::size_t size = 1 + random.below(7);
    Rows rows(1 + random.below(4));
    for (auto& row : rows) row = wholeScores(random, size);
    const Chain chain = randomChain(random, size);
    const std::size_t width = 1 + random.below(40);

    const auto beams =
        search(rows, {.beamWidth = width, .nBest = width, .selection = static_cast<Selection>(round % 4)}, chain);
    REQUIRE(std::ranges::equal(beams, textbook(rows, width, chain), {}, &Path::tokens, &Path::tokens));

    const auto exact = search(rows, {.nBest = width, .exact = true}, chain);
    const auto all = textbook(rows, SIZE_MAX, chain);
    REQUIRE(exact.size() == std::min(width, all.size()));
    for (std::size_t i = 0; i < exact.size(); ++i) {
      REQUIRE(exact[i].sum == all[i].sum);
      REQUIRE(std::ranges::find(all, exact[i].tokens, &Path::tokens)->sum == exact[i].sum);
      REQUIRE(std::ranges::count(exact, exact[i].tokens, &Path::tokens) == 1);
    }
  }
}

TEST_CASE("a dead end stops a beam but not an exact search") {
  const Rows rows{{0, -1}, {0, 0}};
  const Chain chain{{impossible, impossible, 0, impossible}, {}, {}};
  CHECK(failsWith(ErrorCode::noHypothesis, [&] { search(rows, {}, chain); }));
  CHECK(search(rows, {.exact = true}, chain)[0].tokens == Tokens{1, 0});
}
