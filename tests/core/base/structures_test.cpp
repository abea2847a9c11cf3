#include <set>

#include "base/hypothesis_tree.hpp"
#include "base/log_add.hpp"
#include "base/phrase_matcher.hpp"
#include "base/top_k.hpp"
#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

TEST_CASE("every selection keeps what a stable sort keeps") {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    std::vector<Candidate> all(random.below(300));
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = {.score = static_cast<double>(random.below(round % 2 == 0 ? 5 : 1000)), .token = static_cast<Token>(i)};
    }
    std::vector<Candidate> expected = all;
    std::stable_sort(expected.begin(), expected.end(), [](const auto& a, const auto& b) { return a.score > b.score; });
    const std::size_t k = 1 + random.below(70);
    expected.resize(std::min(k, expected.size()));
    std::reverse(all.begin(), all.end());
    for (const auto selection : {Selection::automatic, Selection::heap, Selection::partition, Selection::sort}) {
      TopK top;
      top.reset(k, selection);
      top.offer({.score = impossible});
      for (const Candidate& candidate : all) top.offer(candidate);
      REQUIRE(std::ranges::equal(top.sorted(), expected, {}, &Candidate::token, &Candidate::token));
    }
  }
}

TEST_CASE("the automaton finds the phrases that a text ends with") {
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    std::vector<Tokens> phrases(1 + random.below(12));
    for (Tokens& phrase : phrases) phrase = random.tokens(1 + random.below(4), 3);
    const PhraseMatcher matcher(phrasesOf(phrases));
    Tokens text;
    TokenTrie::Node state = TokenTrie::root;
    for (const Token token : random.tokens(40, 4)) {
      Tokens completions;
      matcher.forEachCompletion(state, [&](Token token, std::int32_t) { completions.push_back(token); });
      text.push_back(token);
      state = matcher.next(state, token);
      std::set<Tokens> expected;
      std::set<Tokens> found;
      std::ranges::copy_if(phrases, std::inserter(expected, expected.end()),
                           [&](auto& end) { return endsWith(text, end); });
      matcher.forEachMatch(state, [&](std::int32_t phrase) { found.insert(phrases[phrase]); });
      REQUIRE(found == expected);
      REQUIRE((std::ranges::count(completions, token) > 0) == !expected.empty());
    }
  }
}

TEST_CASE("collecting garbage keeps every live hypothesis") {
  Random random(5);
  HypothesisTree<Token> tree;
  std::vector<std::pair<NodeId, Tokens>> live(8);
  for (int step = 0; step < 2500; ++step) {
    const auto parents = live;
    for (auto& hypothesis : live) {
      hypothesis = parents[random.below(parents.size())];
      hypothesis.second.push_back(static_cast<Token>(random.below(100)));
      hypothesis.first = tree.extend(hypothesis.first, hypothesis.second.back());
    }
    tree.collectGarbage([&](auto visit) {
      for (auto& hypothesis : live) visit(hypothesis.first);
    });
  }
  Tokens tokens;
  for (const auto& [node, expected] : live) {
    tree.backtrack(node, tokens);
    CHECK(tokens == expected);
    CHECK(node < 8 * 2500 / 2 + 2500);
  }
}

TEST_CASE("logAdd adds probabilities") {
  for (int step = 0; step < 5000; ++step) {
    const double gap = step * 0.00937;
    REQUIRE(near(logAdd(-gap, 0), std::log1p(std::exp(-gap))));
  }
  CHECK(logAdd(impossible, -3) == -3);
  CHECK(logAdd(impossible, impossible) == impossible);
}
