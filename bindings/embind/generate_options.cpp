// The options of a step-by-step search. bindings/js/generate/create-stepper.ts gives their values.
#include "generate/job.hpp"
#include "generate/text/banned_words.hpp"
#include "generate/text/hotword_bonus.hpp"
#include "grammar_handle.hpp"
#include "guard.hpp"
#include "transfer.hpp"
#include "vocabulary_handle.hpp"

namespace beamkit::bindings {
namespace {

Shared<SequenceList>* compileSequences(PackedPhrases sequences) {
  return new Shared<SequenceList>{std::make_unique<SequenceList>(sequences)};
}

Shared<BannedWords>* compileBans(TextList phrases) {
  return new Shared<BannedWords>{std::make_unique<BannedWords>(phrases.strings())};
}

Shared<RequiredWords>* compileRequired(const VocabularyHandle& vocabulary, TextList phrases) {
  return new Shared<RequiredWords>{std::make_unique<RequiredWords>(phrases.strings(), vocabulary.value)};
}

Shared<HotwordBonus>* compileHotwords(const VocabularyHandle& vocabulary, TextList texts,
                                      std::span<const double> weights) {
  return new Shared<HotwordBonus>{std::make_unique<HotwordBonus>(texts.strings(), weights, vocabulary.value)};
}

CompiledOptions* createCompiled() { return new CompiledOptions; }
void useStops(CompiledOptions& self, TextList stops) { self.stops = stops.strings(); }

template <class Value, std::shared_ptr<const Value> CompiledOptions::* Member>
void use(CompiledOptions& self, const Shared<Value>& handle) {
  self.*Member = handle.value;
}

}  // namespace

EMSCRIPTEN_BINDINGS(generateOptions) {
  emscripten::enum_<Stopping>("Stopping")
      .value("heuristic", Stopping::heuristic)
      .value("early", Stopping::early)
      .value("never", Stopping::never);
  emscripten::value_object<GenerateOptions>("GenerateOptions")
      .field("input", &GenerateOptions::input)
      .field("maxTokens", &GenerateOptions::maxTokens)
      .field("beamWidth", &GenerateOptions::beamWidth)
      .field("nBest", &GenerateOptions::nBest)
      .field("lengthPenalty", &GenerateOptions::lengthPenalty)
      .field("stopping", &GenerateOptions::stopping)
      .field("patience", &GenerateOptions::patience)
      .field("beamThreshold", &GenerateOptions::beamThreshold)
      .field("renormalize", &GenerateOptions::renormalize)
      .field("groups", &GenerateOptions::groups)
      .field("diversityPenalty", &GenerateOptions::diversityPenalty)
      .field("samples", &GenerateOptions::samples)
      .field("temperature", &GenerateOptions::temperature)
      .field("topK", &GenerateOptions::topK)
      .field("topP", &GenerateOptions::topP)
      .field("minP", &GenerateOptions::minP)
      .field("draftTokens", &GenerateOptions::draftTokens);
  emscripten::value_object<RuleOptions>("RuleOptions")
      .field("eos", &RuleOptions::eos)
      .field("biasedPhrases", &RuleOptions::biasedPhrases)
      .field("biases", &RuleOptions::biases)
      .field("repetitionPenalty", &RuleOptions::repetitionPenalty)
      .field("noRepeatNgramSize", &RuleOptions::noRepeatNgramSize)
      .field("bannedPhrases", &RuleOptions::bannedPhrases)
      .field("bannedTokens", &RuleOptions::bannedTokens)
      .field("minTokens", &RuleOptions::minTokens)
      .field("allowsByStep", &RuleOptions::allowsByStep)
      .field("forcedPrefix", &RuleOptions::forcedPrefix)
      .field("forcedEos", &RuleOptions::forcedEos)
      .field("bannedAtStart", &RuleOptions::bannedAtStart)
      .field("required", &RuleOptions::required)
      .field("firstTimestamp", &RuleOptions::firstTimestamp)
      .field("maxInitialTimestampIndex", &RuleOptions::maxInitialTimestampIndex)
      .field("loopGuard", &RuleOptions::loopGuard);

  emscripten::class_<Shared<SequenceList>>("SequenceList").class_function("create", guarded<&compileSequences>, owned);
  emscripten::class_<Shared<BannedWords>>("BannedWords").class_function("create", guarded<&compileBans>, owned);
  emscripten::class_<Shared<RequiredWords>>("RequiredWords").class_function("create", guarded<&compileRequired>, owned);
  emscripten::class_<Shared<HotwordBonus>>("HotwordBonus").class_function("create", guarded<&compileHotwords>, owned);
  emscripten::class_<CompiledOptions>("CompiledOptions")
      .class_function("create", guarded<&createCompiled>, owned)
      .function("useAllowed", &use<SequenceList, &CompiledOptions::allowedSequences>)
      .function("useVocabulary", &use<TokenTexts, &CompiledOptions::tokenTexts>)
      .function("useBans", &use<BannedWords, &CompiledOptions::bannedWords>)
      .function("useRequired", &use<RequiredWords, &CompiledOptions::requiredWords>)
      .function("useHotwords", &use<HotwordBonus, &CompiledOptions::hotwords>)
      .function("useGrammar", &use<Grammar, &CompiledOptions::grammar>)
      .function("useStops", guarded<&useStops>);
}

}  // namespace beamkit::bindings
