#include "generate/stepper.hpp"

#include <functional>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "generate/rules/seen_set.hpp"
#include "generate/text/banned_words.hpp"
#include "generate/text/hotword_bonus.hpp"
#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

constexpr std::size_t vocabSize = 4;
constexpr std::size_t maxTokens = 5;
constexpr Token eos = 0;
constexpr std::size_t everything = 400;

unsigned seedOf(const Tokens& prefix) {
  std::uint64_t hash = 7;
  for (const Token token : prefix) hash = hashWith(hash, token);
  return static_cast<unsigned>(hash);
}

std::vector<float> modelRow(const Tokens& prefix) { return Random(seedOf(prefix)).row(vocabSize, -5, 0); }

GenerateOptions optionsOf(std::size_t width) {
  return {.input = ScoreKind::logProbs, .maxTokens = maxTokens, .beamWidth = width, .nBest = width};
}

std::vector<Tokens> run(const GenerateOptions& options, RuleOptions rules = {}, const CompiledOptions& compiled = {},
                        const std::function<std::vector<float>(const Tokens&)>& model = modelRow) {
  const double seed = 1;
  rules.eos = {&eos, 1};
  Stepper stepper(std::make_unique<GenerateJob>(options, rules, compiled), phrasesOf({{}}), {&seed, 1});
  for (std::vector<Tokens> prefixes(1); !prefixes.empty();) {
    stepper.beginStep();
    for (const Tokens& prefix : prefixes) stepper.pushRow(model(prefix));
    stepper.endStep();
    std::vector<Tokens> next;
    for (const auto& row : stepper.rows())
      next.emplace_back(prefixes[row.extension.parent]).push_back(row.extension.token);
    prefixes = next;
  }
  std::vector<Tokens> results;
  std::vector<GeneratedToken> steps;
  for (const Finished& finished : stepper.results(0)) {
    stepper.tree().backtrack(finished.node, steps);
    std::ranges::transform(steps, std::back_inserter(results.emplace_back()), &GeneratedToken::token);
  }
  return results;
}

// Every complete output that `accepts` lets through, most probable first.
std::vector<Tokens> bruteForce(const std::function<bool(const Tokens&)>& accepts) {
  std::map<double, Tokens> byCost;
  for (Tokens tokens : allSequences(maxTokens, vocabSize)) {
    const auto end = std::ranges::find(tokens, eos);
    if (end != tokens.end()) tokens.erase(end + 1, tokens.end());
    double cost = 0;
    for (auto at = tokens.begin(); at != tokens.end(); ++at) cost -= modelRow({tokens.begin(), at})[*at];
    if (accepts(tokens)) byCost[cost] = tokens;
  }
  std::vector<Tokens> all;
  all.reserve(byCost.size());
  for (const auto& [cost, tokens] : byCost) all.push_back(tokens);
  return all;
}

Tokens packed(const std::vector<Tokens>& phrases) {
  Tokens values;
  for (const Tokens& phrase : phrases) {
    values.push_back(static_cast<Token>(phrase.size()));
    values.insert(values.end(), phrase.begin(), phrase.end());
  }
  return values;
}

bool contains(const Tokens& tokens, const Tokens& phrase) { return !std::ranges::search(tokens, phrase).empty(); }

}  // namespace

TEST_CASE("a wide search returns every output in order") {
  CHECK(run(optionsOf(everything)) == bruteForce([](const Tokens&) { return true; }));
}

TEST_CASE("banned phrases and repeated n-grams remove exactly the outputs that have them") {
  RuleOptions rules;
  const Tokens banned = packed({{1, 2, 1}, {3, 3}});
  rules.bannedPhrases = {banned};
  rules.noRepeatNgramSize = 2;
  rules.minTokens = 2;
  const std::vector<Tokens> results = run(optionsOf(everything), rules);
  const auto obeys = [](const Tokens& tokens) {
    std::set<Tokens> pairs;
    for (std::size_t i = 1; i < tokens.size(); ++i) pairs.insert({tokens[i - 1], tokens[i]});
    return tokens.size() > 2 && pairs.size() == tokens.size() - 1 && !contains(tokens, {1, 2, 1}) &&
           !contains(tokens, {3, 3});
  };
  CHECK(results == bruteForce(obeys));
}

TEST_CASE("an allowed list gives exactly its sequences") {
  const std::vector<Tokens> allowed{{1, 0}, {1, 2, 0}, {3, 3, 3, 0}, {0}, {1, 0}};
  CompiledOptions compiled;
  compiled.allowedSequences = std::make_shared<SequenceList>(phrasesOf(allowed));
  const std::vector<Tokens> results = run(optionsOf(everything), {}, compiled);
  CHECK(results == bruteForce([&](const Tokens& tokens) { return std::ranges::count(allowed, tokens) > 0; }));
}

TEST_CASE("required phrases are met by a narrow beam, and exhaustively by a wide one") {
  for (const std::vector<Tokens>& required : {std::vector<Tokens>{{1, 1, 2}, {3}}, {{1, 2}, {2, 1}}, {{3, 0}}}) {
    const auto meets = [&](const Tokens& tokens) {
      return std::ranges::all_of(required, [&](const Tokens& phrase) { return contains(tokens, phrase); });
    };
    for (const std::size_t width : {std::size_t{1}, std::size_t{3}, everything}) {
      const Tokens values = packed(required);
      RuleOptions rules;
      rules.required = {values};
      const std::vector<Tokens> results = run(optionsOf(width), rules);
      CHECK(std::ranges::all_of(results, meets));
      if (width == everything) CHECK(results == bruteForce(meets));
    }
  }
}

TEST_CASE("sampling everything gives each output once, and diverse groups give distinct ones") {
  GenerateOptions sampled = optionsOf(everything);
  sampled.samples = true;
  const std::vector<Tokens> samples = run(sampled);
  CHECK(std::ranges::is_permutation(samples, bruteForce([](const Tokens&) { return true; })));

  GenerateOptions diverse = optionsOf(6);
  diverse.groups = 3;
  // With no penalty, every group finds the same.
  const std::vector<Tokens> merged = run(diverse);
  CHECK(merged == run(optionsOf(2)));
}

TEST_CASE("a search on long rows of logits equals one on their log-softmax") {
  constexpr std::size_t size = 2500;
  const auto search = [&](ScoreKind kind, bool renormalize) {
    GenerateOptions options = optionsOf(3);
    options.input = kind;
    options.renormalize = renormalize;
    RuleOptions rules;
    rules.repetitionPenalty = 2;
    return run(options, rules, {}, [&](const Tokens& prefix) {
      // A few peaks over a low bulk, so that both the precise and the rough exponential are used.
      Random random(seedOf(prefix));
      std::vector<float> row = random.row(size, -12, 0);
      for (int peak = 0; peak < 5; ++peak) row[random.below(40) * 7] = random.between(10, 14);
      double total = 0;
      for (const float logit : row) total += std::exp(static_cast<double>(logit));
      for (float& value : row) value -= kind == ScoreKind::logits ? 0 : static_cast<float>(std::log(total));
      return row;
    });
  };
  for (const bool renormalize : {false, true})
    CHECK(search(ScoreKind::logits, renormalize) == search(ScoreKind::logProbs, renormalize));
}

TEST_CASE("text rules and a grammar keep exactly the outputs whose text fits") {
  const std::vector<std::string_view> pieces{"", "a", " a", "b"};
  const auto texts = std::make_shared<TokenTexts>(pieces, std::span(&eos, 1));
  const auto textsOf = [&](const std::vector<Tokens>& outputs) {
    std::set<std::string> all;
    for (const Tokens& tokens : outputs) all.insert(texts->decode(tokens));
    return all;
  };
  const auto hasWord = [&](const Tokens& tokens, const std::string& word) {
    return (' ' + texts->decode(tokens) + ' ').find(' ' + word + ' ') != std::string::npos;
  };
  const std::vector<std::string> ab{"ab"};
  const std::vector<std::string> b{"b"};
  const double weight = 3;

  CompiledOptions words;
  words.tokenTexts = texts;
  words.requiredWords = std::make_shared<RequiredWords>(ab, texts);
  words.bannedWords = std::make_shared<BannedWords>(b);
  words.hotwords = std::make_shared<HotwordBonus>(ab, std::span(&weight, 1), texts);
  CHECK(textsOf(run(optionsOf(everything), {}, words)) ==
        textsOf(bruteForce([&](const Tokens& tokens) { return hasWord(tokens, "ab") && tokens[0] != 3; })));
  CHECK(hasWord(run(optionsOf(1), {}, words).at(0), "ab"));

  CompiledOptions choices;
  choices.tokenTexts = texts;
  choices.grammar = Grammar::choices({"b a", "bab", "c"});
  CHECK(textsOf(run(optionsOf(everything), {}, choices)) == std::set<std::string>{"b a", "bab"});
}

TEST_CASE("copies of a seen set do not affect each other") {
  Random random(8);
  std::vector<std::pair<SeenSet, std::set<std::pair<std::uint64_t, Token>>>> sets(4);
  for (int step = 0; step < 1500; ++step) {
    auto& [seen, expected] = sets[random.below(4)] = sets[random.below(4)];
    const std::pair<std::uint64_t, Token> key{random.below(5), random.below(60)};
    REQUIRE(seen.contains(key.first, key.second) == expected.contains(key));
    seen.insert(key.first, key.second);
    expected.insert(key);
    Tokens listed;
    seen.forEach(key.first, [&](Token token) { listed.push_back(token); });
    REQUIRE(std::ssize(listed) ==
            std::ranges::count_if(expected, [&](auto other) { return other.first == key.first; }));
  }
}
