#include <array>
#include <memory>

#include "ctc/best_path.hpp"
#include "ctc/forced_alignment.hpp"
#include "ctc/prefix_search.hpp"
#include "ctc/tuner.hpp"
#include "ctc_transcript.hpp"
#include "guard.hpp"
#include "ngram_handle.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

struct Decoder {
  std::shared_ptr<Language> language;
  // The decoder's own, and the latest that a call gave.
  std::array<std::shared_ptr<const Hotwords>, 2> hotwords;
};

// One input on its way through a decoder, which it keeps alive.
struct Job {
  Job(const Decoder& decoder, int input)
      : language(decoder.language), reader(language->alphabet, static_cast<ScoreKind>(input)) {}

  std::shared_ptr<const Language> language;
  FrameReader reader;
  // One of these two.
  std::unique_ptr<Transcriber> transcriber;
  std::unique_ptr<Tuner> tuner;
  // How much of a stream's committed text JavaScript has: whole words, then characters of the open one.
  std::size_t wordsSent = 0;
  std::size_t charactersSent = 0;
};

Decoder* createDecoder() {
  Inbox inbox;
  AlphabetOptions options;
  inbox.numbersInto(options.blank, options.delimiter, options.literalSpaces, options.pieces);
  options.labels = inbox.texts();
  options.silent = inbox.tokens();
  return new Decoder{std::make_shared<Language>(std::move(options)), {}};
}

void useModel(Decoder& self, const NgramHandle& handle, bool byLabel) {
  self.language->useModel(handle.model, byLabel ? LmUnit::label : LmUnit::word);
}

void useLexicon(Decoder& self) { self.language->useLexicon(Inbox().texts()); }

void useHotwords(Decoder& self, std::size_t slot) {
  self.hotwords[slot] = self.language->compileHotwords(Inbox().texts());
}

CtcOptions readOptions(const Decoder& decoder, std::size_t hotwordSlot) {
  CtcOptions options;
  LmWeights& weights = options.weights;
  Inbox().numbersInto(options.beamWidth, options.nBest, options.beamThreshold, options.tokenThreshold,
                      options.commitDelay, options.hotwordWeight, weights.lmWeight, weights.wordBonus,
                      weights.characterBonus, weights.unknownWordPenalty);
  options.hotwords = decoder.hotwords[hotwordSlot];
  return options;
}

Job* start(const Decoder& decoder, int input, std::unique_ptr<Transcriber> transcriber,
           std::unique_ptr<Tuner> tuner = {}) {
  auto* job = new Job(decoder, input);
  job->transcriber = std::move(transcriber);
  job->tuner = std::move(tuner);
  return job;
}

Job* startGreedy(Decoder& self, int input) {
  return start(self, input, std::make_unique<BestPath>(self.language->alphabet));
}

Job* startSearch(Decoder& self, int input, std::size_t hotwordSlot) {
  return start(self, input, std::make_unique<PrefixSearch>(*self.language, readOptions(self, hotwordSlot)));
}

Job* startAlignment(Decoder& self, int input, std::size_t frames) {
  const Spellings spellings = self.language->speller.require(Inbox().text(), "the text");
  return start(self, input, std::make_unique<ForcedAlignment>(self.language->alphabet, spellings, frames));
}

Job* startTuning(Decoder& self, int input, std::size_t hotwordSlot) {
  return start(self, input, nullptr, std::make_unique<Tuner>(*self.language, readOptions(self, hotwordSlot)));
}

void validate(Job& job, std::size_t count, std::size_t firstRow) {
  forEachRow(count, job.language->alphabet.size(),
             [&](std::span<const float> row) { job.reader.validate(row, firstRow++); });
}

void push(Job& job, std::size_t count, std::size_t firstRow) {
  forEachRow(count, job.language->alphabet.size(), [&](std::span<const float> row) {
    job.reader.read(row, firstRow++);
    job.tuner ? job.tuner->push(job.reader) : job.transcriber->push(job.reader);
  });
}

Address finish(Job& job) {
  const std::vector<Transcript> transcripts = job.transcriber->finish();
  Reply reply;
  reply.add(transcripts.size());
  for (const Transcript& transcript : transcripts) addTranscript(reply, transcript);
  return reply.address();
}

// For a search: the newly committed words, the newly committed characters of the open word, and the text after them.
Address progress(Job& job) {
  const auto& search = static_cast<const PrefixSearch&>(*job.transcriber);
  const Transcript& committed = search.committed();
  const std::size_t closed = committed.closedWords();
  Reply reply;
  addWords(reply, std::span(committed.words()).first(closed).subspan(job.wordsSent));
  if (std::exchange(job.wordsSent, closed) < closed) job.charactersSent = 0;
  const std::u32string_view open =
      closed < committed.words().size() ? committed.words().back().text : std::u32string_view();
  addText(reply, open.substr(std::exchange(job.charactersSent, open.size())));

  const Transcript pending = search.pending();
  std::u32string text;
  bool needsSpace = !open.empty() && job.language->alphabet[pending.tokens().front().label].opensWord;
  for (const Word& word : pending.words()) {
    if (word.text.empty()) continue;
    if (std::exchange(needsSpace, true)) text += U' ';
    text += word.text;
  }
  addText(reply, text);
  return reply.address();
}

void addSample(Job& job) { job.tuner->addSample(Inbox().text()); }

Address tune(Job& job) {
  const auto [weights, wordErrorRate] = job.tuner->tune();
  Reply reply;
  reply.addAll(weights.lmWeight, weights.wordBonus, weights.characterBonus, weights.unknownWordPenalty, wordErrorRate);
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(ctc) {
  emscripten::class_<Job>("CtcJob")
      .function("validate", guarded<&validate>)
      .function("push", guarded<&push>)
      .function("finish", guarded<&finish>)
      .function("progress", guarded<&progress>)
      .function("addSample", guarded<&addSample>)
      .function("tune", guarded<&tune>);
  emscripten::class_<Decoder>("CtcDecoder")
      .class_function("create", guarded<&createDecoder>, owned)
      .function("useModel", guarded<&useModel>)
      .function("useLexicon", guarded<&useLexicon>)
      .function("useHotwords", guarded<&useHotwords>)
      .function("startGreedy", guarded<&startGreedy>, owned)
      .function("startSearch", guarded<&startSearch>, owned)
      .function("startAlignment", guarded<&startAlignment>, owned)
      .function("startTuning", guarded<&startTuning>, owned);
}

}  // namespace beamkit::bindings
