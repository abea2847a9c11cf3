#include "ctc/prefix_search.hpp"

#include <map>

#include "ctc/forced_alignment.hpp"
#include "ctc/tuner.hpp"
#include "lm/estimate.hpp"
#include "support.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

AlphabetOptions alphabetOf(std::vector<std::string> labels, Pieces pieces = Pieces::plain) {
  return {.labels = std::move(labels), .pieces = pieces, .silent = {}};
}

std::string textOf(const Transcript& transcript) {
  std::string text;
  for (const Word& word : transcript.words()) text += (text.empty() ? "" : " ") + encodeUtf8(word.text);
  return text;
}

template <class Consumer>
Consumer& feed(Consumer& consumer, const Alphabet& alphabet, const Rows& rows) {
  FrameReader reader(alphabet, ScoreKind::probs);
  for (const auto& row : rows) {
    reader.read(row, 0);
    consumer.push(reader);
  }
  return consumer;
}

std::vector<Transcript> decode(const Language& language, const CtcOptions& options, const Rows& rows) {
  PrefixSearch search(language, options);
  return feed(search, language.alphabet, rows).finish();
}

// The probability of each text, summed over every path. `printed` is what each column prints.
std::map<std::string, double> bruteForce(const Rows& rows, const std::vector<std::string>& printed) {
  std::map<std::string, double> totals;
  for (const Tokens& path : allSequences(rows.size(), printed.size())) {
    std::string raw;
    double probability = 1;
    for (std::size_t frame = 0; frame < path.size(); ++frame) {
      probability *= rows[frame][path[frame]];
      if (frame == 0 || path[frame] != path[frame - 1]) raw += printed[path[frame]];
    }
    std::string text;
    for (const std::string_view word : splitWords(raw)) (text += text.empty() ? "" : " ") += word;
    totals[text] += probability;
  }
  return totals;
}

std::shared_ptr<SharedModel> modelOf(NgramModel model) {
  return std::make_shared<SharedModel>(std::make_shared<NgramModel>(std::move(model)));
}

CtcOptions unpruned() { return {.beamWidth = 5000, .nBest = 5000, .weights = {}, .hotwords = {}, .grammar = {}}; }

void expectBruteForce(const Language& language, const std::vector<std::string>& printed) {
  Random random(9);
  for (std::size_t frames = 0; frames <= 5; ++frames) {
    const Rows rows = random.rows(frames, printed.size(), 0.01F, 1);
    const auto totals = bruteForce(rows, printed);
    const auto transcripts = decode(language, unpruned(), rows);
    REQUIRE(transcripts.size() == totals.size());
    for (const Transcript& transcript : transcripts) {
      const std::string text = textOf(transcript);
      REQUIRE(near(transcript.logProb, std::log(totals.at(text))));
      std::vector<std::string> words;
      for (const Word& word : transcript.words()) words.push_back(encodeUtf8(word.text));
      ForcedAlignment alignment(language.alphabet, language.speller, words, frames);
      REQUIRE_FALSE(feed(alignment, language.alphabet, rows).endPass());
      const Transcript aligned = alignment.finish().front();
      REQUIRE(near(aligned.logProb, transcript.logProb));
      REQUIRE(textOf(aligned) == text);
    }
  }
}

}  // namespace

TEST_CASE("an unpruned search and forced alignment equal brute force under each label convention") {
  expectBruteForce(Language(alphabetOf({"", "a", "b", " "})), {"", "a", "b", " "});
  expectBruteForce(Language(alphabetOf({"", "a", "▁a", "aa", "▁"}, Pieces::sentencePiece)), {"", "a", " a", "aa", " "});
  expectBruteForce(Language(alphabetOf({"", "a", "##a", "aa"}, Pieces::wordPiece)), {"", " a", "a", " aa"});
}

TEST_CASE("a lexicon leaves exactly the texts made of its words") {
  Language language(alphabetOf({"", "a", "b", " "}));
  language.useLexicon(std::vector<std::string>{"ab", "b", "zebra"});
  const Rows rows = Random(10).rows(6, 4, 0.01F, 1);
  auto totals = bruteForce(rows, {"", "a", "b", " "});
  std::erase_if(totals, [](const auto& entry) {
    return std::ranges::any_of(splitWords(entry.first),
                               [](std::string_view word) { return word != "ab" && word != "b"; });
  });
  const auto transcripts = decode(language, unpruned(), rows);
  REQUIRE(transcripts.size() == totals.size());
  for (const Transcript& transcript : transcripts)
    CHECK(near(transcript.logProb, std::log(totals.at(textOf(transcript)))));
}

TEST_CASE("a long search with everything switched on keeps its spans in order") {
  Language language(alphabetOf({"", "a", "b", " ", ",", "中", "<0xE4>", "<0xB8>"}));
  language.useModel(modelOf(estimateModel("ab ba, a\nb ab ab", 3, TextUnit::word)), LmUnit::word);
  CtcOptions options{.beamWidth = 16,
                     .nBest = 4,
                     .beamThreshold = 10,
                     .tokenThreshold = 2,
                     .commitDelay = 5,
                     .weights = {0.3, 1, 1, 0.5},
                     .hotwords = language.compileHotwords({"a b", "中"}, std::vector<double>{2, 2}),
                     .grammar = {}};
  const Rows rows = Random(11).rows(3000, 8, 0, 1);
  for (const Transcript& transcript : decode(language, options, rows)) {
    std::uint32_t end = 0;
    const auto follows = [&](const TokenSpan& token) {
      return token.start >= std::exchange(end, token.end) && token.start < token.end;
    };
    CHECK(std::ranges::all_of(transcript.tokens(), follows));
    CHECK(end <= rows.size());
    CHECK(transcript.words().size() > 100);
  }
}

TEST_CASE("tuning finds weights that let the model correct a word") {
  Language language(alphabetOf({"", "a", "b", " "}));
  language.useModel(modelOf(estimateModel("ab\nab\nab", 2, TextUnit::word)), LmUnit::word);
  const Rows rows{{0, 0.4F, 0.6F, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}};
  CtcOptions options = unpruned();
  CHECK(textOf(decode(language, options, rows).front()) == "bb");
  Tuner tuner(language, options);
  tuner.addSample("ab");
  const Tuner::Result result = feed(tuner, language.alphabet, rows).tune();
  options.weights = result.weights;
  CHECK(result.wordErrorRate == 0);
  CHECK(textOf(decode(language, options, rows).front()) == "ab");
}
