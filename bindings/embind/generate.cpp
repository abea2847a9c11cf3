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

SequenceListHandle* compileSequences() {
  return new SequenceListHandle{std::make_shared<SequenceList>(Inbox().phrases())};
}

struct StepperHandle {
  Stepper stepper;
  // Owned by the stepper.
  AllowedNext* allowedNext;
};

// Reads the message of bindings/js/generate/create-stepper.ts.
StepperHandle* create(const SequenceListHandle* allowed, bool allowsByStep) {
  Inbox inbox;
  GenerateJob job;
  GenerateOptions& options = job.options;
  RuleOptions rules;
  inbox.numbersInto(options.input, options.maxTokens, options.beamWidth, options.nBest, options.lengthPenalty,
                    options.stopping, options.patience, options.beamThreshold, options.renormalize, options.groups,
                    options.diversityPenalty, options.samples, options.temperature, options.topK, options.topP,
                    rules.repetitionPenalty, rules.noRepeatNgramSize, rules.minTokens);
  job.prompts = inbox.phrases();
  for (const double seed : inbox.numbers()) job.seeds.push_back(std::bit_cast<std::uint64_t>(seed));
  job.eos = TokenSet(inbox.tokens());
  job.required = inbox.phrases();
  rules.biasedPhrases = inbox.phrases();
  rules.biases = inbox.numbers();
  rules.bannedPhrases = inbox.phrases();
  rules.bannedTokens = inbox.tokens();
  rules.bannedAtStart = inbox.tokens();
  rules.forcedPrefix = inbox.tokens();
  rules.forcedEos = inbox.tokens();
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

void beginStep(StepperHandle& self) {
  if (self.allowedNext) self.allowedNext->allow(Inbox().phrases());
  self.stepper.beginStep();
}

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
  emscripten::class_<SequenceListHandle>("SequenceList").class_function("create", guarded<&compileSequences>, owned);
  emscripten::class_<StepperHandle>("Stepper")
      .class_function("create", guarded<&create>, emscripten::allow_raw_pointers())
      .function("rows", guarded<&rows>)
      .function("beginStep", guarded<&beginStep>)
      .function("push", guarded<&push>)
      .function("endStep", guarded<&endStep>)
      .function("results", guarded<&results>)
      .function("newlyStable", guarded<&newlyStable>);
}

}  // namespace beamkit::bindings
