#include "generate/rules/make_rules.hpp"
#include "generate/stepper.hpp"
#include "guard.hpp"
#include "hypothesis.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

struct SequenceListHandle {
  std::shared_ptr<const SequenceList> list;
};

SequenceListHandle* compileSequences(PackedPhrases sequences) {
  return new SequenceListHandle{std::make_shared<SequenceList>(sequences)};
}

struct StepperHandle {
  Stepper stepper;
  // Owned by the stepper.
  AllowedNext* allowedNext;
};

StepperHandle* create(const GenerateOptions& options, RuleOptions rules, PackedPhrases prompts,
                      std::span<const double> seeds, std::span<const Token> eos, PackedPhrases required,
                      const SequenceListHandle* allowed, bool allowsByStep) {
  GenerateJob job{options, prompts, TokenSet(eos), {}, required, {}};
  for (const double seed : seeds) job.seeds.push_back(std::bit_cast<std::uint64_t>(seed));
  if (allowed) rules.allowedSequences = allowed->list;
  if (allowsByStep) rules.allowedNext = std::make_unique<AllowedNext>();
  AllowedNext* allowedNext = rules.allowedNext.get();
  job.rules = makeRules(std::move(rules), job.eos, options.maxTokens);
  return new StepperHandle{Stepper(std::move(job)), allowedNext};
}

Address rows(StepperHandle& self) {
  Reply reply;
  reply.add(self.stepper.rows().size());
  for (const Stepper::Row& row : self.stepper.rows()) {
    reply.addAll(row.extension.token, row.extension.parent, row.item, row.sum);
  }
  return reply.address();
}

void allowNext(StepperHandle& self, PackedPhrases tokensOfRows) { self.allowedNext->allow(tokensOfRows); }

void beginStep(StepperHandle& self) { self.stepper.beginStep(); }

void push(StepperHandle& self, std::size_t count, std::size_t width) {
  forEachRow(count, width, [&](std::span<const float> values) { self.stepper.pushRow(values); });
}

Address endStep(StepperHandle& self) {
  self.stepper.endStep();
  return rows(self);
}

Address results(StepperHandle& self, std::size_t item) {
  const std::vector<Finished> all = self.stepper.results(item);
  Reply reply;
  reply.add(all.size());
  std::vector<GeneratedToken> steps;
  for (const Finished& finished : all) {
    self.stepper.tree().backtrack(finished.node, steps);
    addHypothesis(reply, finished.score, steps);
    reply.add(self.stepper.endsWithEos(finished.node));
    for (const GeneratedToken& step : steps) reply.add(step.row);
  }
  return reply.address();
}

// The tokens of an item's stable prefix after the first `known`.
Address newlyStable(StepperHandle& self, std::size_t item, std::size_t known) {
  std::vector<GeneratedToken> steps;
  self.stepper.tree().backtrack(self.stepper.stablePrefix(item), steps, known);
  Reply reply;
  reply.add(steps.size());
  for (const GeneratedToken& step : steps) reply.add(step.token);
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(generate) {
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
      .field("topP", &GenerateOptions::topP);
  emscripten::value_object<RuleOptions>("RuleOptions")
      .field("biasedPhrases", &RuleOptions::biasedPhrases)
      .field("biases", &RuleOptions::biases)
      .field("repetitionPenalty", &RuleOptions::repetitionPenalty)
      .field("noRepeatNgramSize", &RuleOptions::noRepeatNgramSize)
      .field("bannedPhrases", &RuleOptions::bannedPhrases)
      .field("bannedTokens", &RuleOptions::bannedTokens)
      .field("minTokens", &RuleOptions::minTokens)
      .field("forcedPrefix", &RuleOptions::forcedPrefix)
      .field("forcedEos", &RuleOptions::forcedEos)
      .field("bannedAtStart", &RuleOptions::bannedAtStart);
  emscripten::class_<SequenceListHandle>("SequenceList").class_function("create", guarded<&compileSequences>, owned);
  emscripten::class_<StepperHandle>("Stepper")
      .class_function("create", guarded<&create>, emscripten::allow_raw_pointers())
      .function("rows", guarded<&rows>)
      .function("allowNext", guarded<&allowNext>)
      .function("beginStep", guarded<&beginStep>)
      .function("push", guarded<&push>)
      .function("endStep", guarded<&endStep>)
      .function("results", guarded<&results>)
      .function("newlyStable", guarded<&newlyStable>);
}

}  // namespace beamkit::bindings
