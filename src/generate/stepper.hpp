#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generate/beam_group.hpp"
#include "generate/edited_row.hpp"
#include "generate/options.hpp"
#include "generate/required_phrases.hpp"
#include "generate/rules/rule.hpp"
#include "generate/sampling_distribution.hpp"

namespace beamkit {

struct GenerateJob {
  GenerateOptions options;
  Phrases prompts;
  TokenSet eos;
  Rules rules;
  Phrases required;
  // When sampling, one for each prompt.
  std::vector<std::uint64_t> seeds;
};

// Step-by-step search over a batch of prompts, driven by the caller: beginStep, pushRow for each of rows(), endStep.
// A step whose rows were rejected can begin again. Every token that the job names must be inside the rows.
class Stepper {
 public:
  struct Row {
    Extension extension;
    std::uint32_t item;
    double sum;
  };

  explicit Stepper(GenerateJob job);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  // The rows to score next: none when the search is over.
  std::span<const Row> rows() const { return rows_; }

  void beginStep();
  void pushRow(std::span<const float> values);
  void endStep();

  std::size_t itemCount() const { return job_.prompts.size(); }
  // The best finished hypotheses so far, best first. Fails if an item ended with none.
  std::vector<Finished> results(std::size_t item);
  // The longest prefix that every result will have.
  NodeId stablePrefix(std::size_t item);
  const GenerationTree& tree() const { return tree_; }
  bool endsWithEos(NodeId node) const { return job_.eos.contains(tree_.step(node).token); }

 private:
  std::span<BeamGroup> groupsOf(std::size_t item);
  void addItem(std::uint32_t item);
  void dropRepeats(std::vector<Finished>& results) const;

  GenerateJob job_;
  EditedRow row_;
  SamplingDistribution distribution_;
  std::optional<RequiredPhrases> required_;
  GenerationTree tree_;
  std::vector<BeamGroup> groups_;
  std::vector<Row> rows_;
  std::vector<Extension> extensions_;
  // The generated length once this step's token is added.
  std::size_t length_ = 1;
  std::uint32_t rowsPushed_ = 0;
  std::size_t firstWaiting_ = 0;
  std::optional<std::size_t> impossibleItem_;
};

}  // namespace beamkit
