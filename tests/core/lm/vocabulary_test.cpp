#include "lm/vocabulary.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>
#include <random>
#include <string>

using namespace beamkit;

TEST_CASE("a vocabulary numbers words as a map would, however alike they are") {
  std::mt19937 random(1);
  Vocabulary vocabulary;
  std::map<std::string, WordId> expected{{"<unk>", 0}, {"<s>", 1}, {"</s>", 2}};
  for (int i = 0; i < 20'000; ++i) {
    std::string word(1 + random() % 20, 'a');
    for (int edits = 0; edits < 3; ++edits) word[random() % word.size()] = std::array{'\0', 'b', '\xFF'}[random() % 3];
    const auto [entry, isNew] = expected.emplace(word, expected.size());
    const WordId before = isNew ? Vocabulary::absent : entry->second;
    const std::string padded = word + "trailing";
    REQUIRE(vocabulary.find(word) == before);
    REQUIRE(vocabulary.findPadded(std::string_view(padded).substr(0, word.size())) == before);
    REQUIRE(vocabulary.add(word) == entry->second);
  }
  const Vocabulary reloaded(vocabulary.words());
  for (const auto& [word, id] : expected) {
    REQUIRE(reloaded.find(word) == id);
    REQUIRE(reloaded.word(id) == word);
  }
  CHECK(vocabulary.find("") == Vocabulary::absent);
}
