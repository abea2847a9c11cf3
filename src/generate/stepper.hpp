#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "generate/beam_group.hpp"
#include "generate/drafter.hpp"
#include "generate/edited_row.hpp"
#include "generate/job.hpp"
#include "generate/sampling_distribution.hpp"

namespace beamkit {

// Step-by-step search over a batch of prompts, driven by the caller: beginStep, pushRow for each of rows(), endStep.
// A step whose rows were rejected can begin again. Every token that the job names must be inside the rows.
class Stepper {
 public:
  struct Row {
    Extension extension;
    std::uint32_t item;
    double sum;
    NodeId node;
  };

  // When sampling, there is a seed for each prompt.
  Stepper(std::unique_ptr<GenerateJob> job, const Phrases& prompts, std::span<const double> seeds);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  const GenerateJob& job() const { return *job_; }
  // The rows to score next: none when the search is over.
  std::span<const Row> rows() const { return rows_; }
  // How many tokens they have generated.
  std::size_t length() const { return job_->options.maxTokens - job_->endings.stepsLeft - 1; }

  void beginStep();
  // `replacement`, unless empty, is what the caller has made of `applyRules`.
  void pushRow(std::span<const float> values, std::span<const float> replacement = {});
  void endStep();

  // A row after the rules. It changes nothing, and is valid until the next call.
  std::span<const float> applyRules(std::span<const float> values, std::size_t row);
  // Between steps: finishes some rows as they stand. The others keep their order.
  void stop(std::span<const Token> rows);

  // Guesses at the tokens after the one row's, for the model to score in the same call.
  std::span<const Token> newDraft();
  // Whether every step since then has chosen the draft's next token, so that the call has the next step's row too.
  bool followsDraft() const { return followsDraft_; }

  // The best finished hypotheses so far, best first. Fails if an item ended with none.
  std::vector<Finished> results(std::size_t item);
  // Calls `visit(item, token)` for the tokens that every result of an item is now known to start with, each once.
  template <class Visit>
  void forEachNewlyStable(Visit visit) {
    for (const std::uint32_t item : lastActive_) {
      for (const Token token : newlyStable(item)) visit(item, token);
    }
  }

  const GenerationTree& tree() const { return tree_; }
  // Frees the tree's dead branches if that is due, which renumbers its nodes.
  void collectGarbage();

 private:
  struct StablePrefix {
    std::size_t length = 0;
    // The generated length at which it is next looked at.
    std::size_t nextCheck = 0;
  };

  std::span<BeamGroup> groupsOf(std::size_t item);
  std::unique_ptr<Ranker> makeRanker(std::span<const Token> prompt, double seed);
  void advanceRules();
  std::vector<Token> newlyStable(std::size_t item);

  std::unique_ptr<GenerateJob> job_;
  EditedRow row_;
  SamplingDistribution distribution_;
  GenerationTree tree_;
  std::vector<BeamGroup> groups_;
  // The items that have rows, and those that had before the last step.
  std::vector<std::uint32_t> active_;
  std::vector<std::uint32_t> lastActive_;
  std::vector<StablePrefix> stable_;
  std::vector<Row> rows_;
  std::vector<Extension> extensions_;
  std::uint32_t rowsPushed_ = 0;
  // Among the groups of the active items.
  std::size_t firstWaiting_ = 0;
  // Why an item has no result. Empty if none has failed.
  std::string failure_;

  std::unique_ptr<Drafter> drafter_;
  std::vector<Token> draft_;
  std::size_t accepted_ = 0;
  bool followsDraft_ = false;
};

}  // namespace beamkit
