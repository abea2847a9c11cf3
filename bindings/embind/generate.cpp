#include <cstring>

#include "generate/stepper.hpp"
#include "guard.hpp"
#include "hypothesis.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

struct StepperHandle {
  Stepper stepper;
  // The caller's own version of the step's rows, if it has one, and how much of that has been used.
  std::vector<float> edited;
  std::size_t editedUsed = 0;
};

StepperHandle* create(const GenerateOptions& options, const RuleOptions& rules, const CompiledOptions* compiled,
                      PackedPhrases prompts, std::span<const double> seeds) {
  return new StepperHandle{
      Stepper(std::make_unique<GenerateJob>(options, rules, compiled ? *compiled : CompiledOptions()), prompts, seeds),
      {}};
}

// Converting RuleOptions takes longer than a short search, so one without rules skips it.
StepperHandle* createPlain(const GenerateOptions& options, std::span<const Token> eos, PackedPhrases prompts) {
  RuleOptions rules;
  rules.eos = eos;
  return create(options, rules, nullptr, prompts, {});
}

// Read by `readBeams` in bindings/js/generate/beams.ts.
Address rows(StepperHandle& self) {
  Stepper& stepper = self.stepper;
  Reply reply;
  reply.addAll(stepper.length(), stepper.rows().size(), stepper.followsDraft(), stepper.tree().collectionIsDue());
  for (const Stepper::Row& row : stepper.rows())
    reply.addAll(row.extension.token, row.extension.parent, row.item, row.sum, row.node);
  return reply.address();
}

// Where the tree's nodes lie, how many there are, and how to read one, in bytes.
Address treeLayout(StepperHandle& self) {
  using Node = GenerationTree::Node;
  const std::span<const Node> nodes = self.stepper.tree().nodes();
  Reply reply;
  reply.addAll(reinterpret_cast<Address>(nodes.data()), nodes.size(), sizeof(Node), offsetof(Node, parent),
               offsetof(Node, step.token));
  return reply.address();
}

void collectGarbage(StepperHandle& self) { self.stepper.collectGarbage(); }

double allowNext(StepperHandle& self, std::size_t row, std::span<const Token> tokens) {
  return self.stepper.job().allowedNext->allow(row, tokens);
}

void beginStep(StepperHandle& self) {
  self.edited.clear();
  self.editedUsed = 0;
  self.stepper.beginStep();
}

void pushEdited(StepperHandle& self, std::size_t count, std::size_t width) {
  forEachRow(count, width, [&](std::span<const float> values) {
    self.edited.insert(self.edited.end(), values.begin(), values.end());
  });
}

void push(StepperHandle& self, std::size_t count, std::size_t width) {
  forEachRow(count, width, [&](std::span<const float> values) {
    const std::size_t size = self.edited.empty() ? 0 : width;
    self.stepper.pushRow(values, std::span(self.edited).subspan(self.editedUsed, size));
    self.editedUsed += size;
  });
}

Address endStep(StepperHandle& self) {
  self.stepper.endStep();
  return rows(self);
}

// Works in place, and returns where.
Address applyRules(StepperHandle& self, std::size_t count, std::size_t width, std::size_t firstRow) {
  forEachRow(count, width, [&](std::span<float> values) {
    std::memcpy(values.data(), self.stepper.applyRules(values, firstRow++).data(), values.size_bytes());
  });
  return reinterpret_cast<Address>(inboxStart());
}

void stop(StepperHandle& self, std::span<const Token> stopped) { self.stepper.stop(stopped); }

Address newDraft(StepperHandle& self) {
  const std::span<const Token> draft = self.stepper.newDraft();
  Reply reply;
  reply.add(draft.size());
  for (const Token token : draft) reply.add(token);
  return reply.address();
}

Address results(StepperHandle& self, std::size_t item) {
  const std::vector<Finished> all = self.stepper.results(item);
  const GenerateJob& job = self.stepper.job();
  Reply reply;
  reply.add(all.size());
  std::vector<GeneratedToken> steps;
  for (const Finished& finished : all) {
    self.stepper.tree().backtrack(finished.node, steps);
    addHypothesis(reply, finished.score, steps);
    reply.addAll(finished.reason);
    for (const GeneratedToken& step : steps) reply.add(step.row);
    if (job.text) reply.addText(job.textOf(tokensOf(self.stepper.tree(), finished.node)));
  }
  return reply.address();
}

// Pairs of an item and a token, up to an item of -1.
Address newlyStable(StepperHandle& self) {
  Reply reply;
  self.stepper.forEachNewlyStable([&](std::uint32_t item, Token token) { reply.addAll(item, token); });
  reply.add(-1);
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(generate) {
  emscripten::enum_<FinishReason>("FinishReason")
      .value("eos", FinishReason::eos)
      .value("stop", FinishReason::stop)
      .value("loop", FinishReason::loop);
  emscripten::class_<StepperHandle>("Stepper")
      .class_function("create", guarded<&create>, emscripten::allow_raw_pointers())
      .class_function("createPlain", guarded<&createPlain>, owned)
      .function("rows", guarded<&rows>)
      .function("treeLayout", guarded<&treeLayout>)
      .function("collectGarbage", guarded<&collectGarbage>)
      .function("allowNext", guarded<&allowNext>)
      .function("beginStep", guarded<&beginStep>)
      .function("pushEdited", guarded<&pushEdited>)
      .function("push", guarded<&push>)
      .function("endStep", guarded<&endStep>)
      .function("applyRules", guarded<&applyRules>)
      .function("stop", guarded<&stop>)
      .function("newDraft", guarded<&newDraft>)
      .function("results", guarded<&results>)
      .function("newlyStable", guarded<&newlyStable>);
}

}  // namespace beamkit::bindings
