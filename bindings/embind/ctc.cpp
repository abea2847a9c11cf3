#include <memory>

#include "ctc/best_path.hpp"
#include "ctc/prefix_search.hpp"
#include "ctc/tuner.hpp"
#include "ctc_handles.hpp"
#include "ctc_transcript.hpp"
#include "grammar_handle.hpp"
#include "guard.hpp"
#include "ngram_handle.hpp"
#include "shared.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

using HotwordsHandle = Shared<Hotwords>;

const std::shared_ptr<SharedModel>& sharedOf(const NgramHandle& handle) {
  if (!handle.forDecoders) handle.forDecoders = std::make_shared<SharedModel>(handle.model);
  return handle.forDecoders;
}

std::size_t vocabularySizeOf(const NgramHandle& handle) { return handle.model->vocabularySize(); }

Address wideCharactersOf(const NgramHandle& handle) {
  const std::u32string& characters = sharedOf(handle)->wideCharacters();
  Reply reply;
  addText(reply, characters);
  return reply.address();
}

void useModel(CtcDecoder& self, const NgramHandle& handle, bool byLabel, TextList decompositions) {
  self.language->useModel(sharedOf(handle), byLabel ? LmUnit::label : LmUnit::word,
                          Decomposer(decompositions.strings()));
}

bool hasOneCase(CtcDecoder& self) { return self.language->alphabet.oneCase(); }

bool canSpell(CtcDecoder& self, std::string_view text) { return self.language->canSpell(text); }

void useLexicon(CtcDecoder& self, TextList words) { self.language->useLexicon(words.strings()); }

HotwordsHandle* compileHotwords(CtcDecoder& self, TextList phrases, std::span<const double> weights) {
  return new HotwordsHandle{self.language->compileHotwords(phrases.strings(), weights)};
}

CtcJob* startGreedy(CtcDecoder& self, ScoreKind input) {
  return new CtcJob(self, input, std::make_unique<BestPath>(self.language->alphabet));
}

CtcJob* startSearch(CtcDecoder& self, ScoreKind input, CtcOptions options, const HotwordsHandle* hotwords,
                    const GrammarHandle* grammar, bool tunes) {
  if (hotwords) options.hotwords = hotwords->value;
  if (grammar) options.grammar = grammar->value;
  if (tunes) return new CtcJob(self, input, nullptr, std::make_unique<Tuner>(*self.language, options));
  return new CtcJob(self, input, std::make_unique<PrefixSearch>(*self.language, options));
}

void validate(CtcJob& job, std::size_t count, std::size_t firstRow) {
  forEachRow(count, job.language->alphabet.size(),
             [&](std::span<const float> row) { job.reader.validate(row, firstRow++); });
}

void push(CtcJob& job, std::size_t count, std::size_t firstRow) {
  forEachRow(count, job.language->alphabet.size(), [&](std::span<const float> row) {
    job.reader.read(row, firstRow++);
    job.tuner ? job.tuner->push(job.reader) : job.transcriber->push(job.reader);
  });
}

Address finish(CtcJob& job) {
  const std::vector<Transcript> transcripts = job.transcriber->finish();
  Reply reply;
  reply.add(transcripts.size());
  for (const Transcript& transcript : transcripts) addTranscript(reply, transcript);
  return reply.address();
}

// For a search.
Address progress(CtcJob& job) {
  const StreamProgress progress = static_cast<PrefixSearch&>(*job.transcriber).progress();
  Reply reply;
  addWords(reply, progress.words);
  addText(reply, progress.openWord);
  addText(reply, progress.pending);
  return reply.address();
}

void addSample(CtcJob& job, std::string_view text) { job.tuner->addSample(text); }

Address tune(CtcJob& job) {
  const auto [weights, wordErrorRate] = job.tuner->tune();
  Reply reply;
  reply.addAll(weights.lmWeight, weights.wordBonus, weights.characterBonus, weights.unknownWordPenalty, wordErrorRate);
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(ctc) {
  emscripten::class_<CtcJob>("CtcJob")
      .function("validate", guarded<&validate>)
      .function("push", guarded<&push>)
      .function("finish", guarded<&finish>)
      .function("progress", guarded<&progress>)
      .function("addSample", guarded<&addSample>)
      .function("tune", guarded<&tune>);
  emscripten::class_<HotwordsHandle>("CtcHotwords");
  emscripten::value_object<LmWeights>("LmWeights")
      .field("lmWeight", &LmWeights::lmWeight)
      .field("wordBonus", &LmWeights::wordBonus)
      .field("characterBonus", &LmWeights::characterBonus)
      .field("unknownWordPenalty", &LmWeights::unknownWordPenalty);
  emscripten::value_object<CtcOptions>("CtcOptions")
      .field("beamWidth", &CtcOptions::beamWidth)
      .field("nBest", &CtcOptions::nBest)
      .field("beamThreshold", &CtcOptions::beamThreshold)
      .field("tokenThreshold", &CtcOptions::tokenThreshold)
      .field("commitDelay", &CtcOptions::commitDelay)
      .field("weights", &CtcOptions::weights);
  emscripten::function("vocabularySizeOf", &vocabularySizeOf);
  emscripten::function("wideCharactersOf", guarded<&wideCharactersOf>);
  emscripten::class_<CtcDecoder>("CtcDecoder")
      .function("useModel", guarded<&useModel>)
      .function("useLexicon", guarded<&useLexicon>)
      .function("hasOneCase", &hasOneCase)
      .function("canSpell", guarded<&canSpell>)
      .function("compileHotwords", guarded<&compileHotwords>, owned)
      .function("startGreedy", guarded<&startGreedy>, owned)
      .function("startSearch", guarded<&startSearch>, emscripten::allow_raw_pointers());
}

}  // namespace beamkit::bindings
