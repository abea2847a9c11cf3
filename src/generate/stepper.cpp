#include "generate/stepper.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "generate/diverse_ranker.hpp"
#include "generate/required_ranker.hpp"
#include "generate/sampling_ranker.hpp"

namespace beamkit {

Stepper::Stepper(std::unique_ptr<GenerateJob> job, const Phrases& prompts, std::span<const double> seeds)
    : job_(std::move(job)),
      row_(job_->options, job_->rules, job_->grammar ? 1 : 0),
      distribution_(job_->options),
      stable_(prompts.size()) {
  const GenerateOptions& options = job_->options;
  for (const auto& rule : job_->rules) rule->start(prompts);
  if (job_->text) job_->text->start(prompts.size());
  if (options.draftTokens > 0 && !prompts.empty()) drafter_ = std::make_unique<Drafter>(*job_, prompts[0]);

  groups_.reserve(prompts.size() * options.groups);
  for (std::uint32_t item = 0; item < prompts.size(); ++item) {
    const std::span<const Token> prompt = prompts[item];
    const auto choices = options.groups > 1 ? std::make_shared<DiverseRanker::Choices>() : nullptr;
    for (std::size_t group = 0; group < options.groups; ++group) {
      auto ranker = choices ? std::make_unique<DiverseRanker>(options.beamWidth / options.groups, job_->endings,
                                                              options.diversityPenalty, choices)
                            : makeRanker(prompt, options.samples ? seeds[item] : 0);
      groups_.emplace_back(*job_, tree_, std::move(ranker), item);
    }
    active_.push_back(item);
    rows_.push_back({{item, prompt.empty() ? noToken : prompt.back()}, item, 0, rootNode});
  }
}

std::unique_ptr<Ranker> Stepper::makeRanker(std::span<const Token> prompt, double seed) {
  const std::size_t width = job_->options.beamWidth;
  if (job_->required) return std::make_unique<RequiredRanker>(width, job_->endings, *job_->required);
  if (!job_->options.samples) return std::make_unique<Ranker>(width, job_->endings);
  // Different prompts draw independently, and yet each as it would alone.
  std::uint64_t hash = hashWith(std::bit_cast<std::uint64_t>(seed), prompt.size());
  for (const Token token : prompt) hash = hashWith(hash, token);
  return std::make_unique<SamplingRanker>(width, job_->endings, distribution_, hash);
}

std::span<BeamGroup> Stepper::groupsOf(std::size_t item) {
  return std::span(groups_).subspan(item * job_->options.groups, job_->options.groups);
}

void Stepper::beginStep() {
  rowsPushed_ = 0;
  firstWaiting_ = 0;
  for (const std::uint32_t item : active_) {
    for (BeamGroup& group : groupsOf(item)) group.beginStep();
  }
}

void Stepper::pushRow(std::span<const float> values, std::span<const float> replacement) {
  row_.read(values, rowsPushed_, length() + 1, replacement);
  // At the first step, all of an item's groups share the prompt's row.
  const std::size_t groups = job_->options.groups;
  for (; firstWaiting_ < active_.size() * groups; ++firstWaiting_) {
    BeamGroup& group = groups_[active_[firstWaiting_ / groups] * groups + firstWaiting_ % groups];
    group.offerRow(rowsPushed_, row_);
    if (group.awaitsRow()) break;
  }
  ++rowsPushed_;
}

void Stepper::endStep() {
  rows_.clear();
  extensions_.clear();
  lastActive_.swap(active_);
  active_.clear();
  followsDraft_ = false;
  for (const std::uint32_t item : lastActive_) {
    const std::size_t rowsBefore = rows_.size();
    bool hasResult = false;
    for (BeamGroup& group : groupsOf(item)) {
      group.endStep(extensions_);
      for (const Beam& beam : group.beams()) rows_.push_back({extensions_[beam.row], item, beam.sum, beam.node});
      hasResult = hasResult || !group.pool().entries().empty();
    }
    if (rows_.size() > rowsBefore) {
      active_.push_back(item);
    } else if (!hasResult) {
      failure_ = "The scores, rules and constraints leave no possible sequence for item " + std::to_string(item) +
                 ": no beam could take token number " + std::to_string(length() + 1) + ". " +
                 (job_->grammar ? job_->grammar->causeOfFailure(job_->options.maxTokens) : "");
      if (failure_.ends_with(' ')) failure_.pop_back();
      return rows_.clear();
    }
  }
  advanceRules();
  // At the last step this wraps round, and `length` stays right.
  --job_->endings.stepsLeft;
  if (!drafter_ || rows_.empty()) return;
  const Token token = rows_[0].extension.token;
  drafter_->append(token);
  followsDraft_ = accepted_ < draft_.size() && draft_[accepted_] == token;
  ++accepted_;
}

void Stepper::advanceRules() {
  for (const auto& rule : job_->rules) rule->advance(extensions_);
  if (job_->text) job_->text->advance(extensions_);
}

std::span<const float> Stepper::applyRules(std::span<const float> values, std::size_t row) {
  row_.read(values, row, length() + 1);
  return row_.exported();
}

void Stepper::stop(std::span<const Token> rows) {
  std::vector<Token> newRows(rows_.size());
  for (const Token row : rows) newRows[row] = noToken;
  extensions_.clear();
  for (std::uint32_t row = 0; row < newRows.size(); ++row) {
    if (newRows[row] == noToken) continue;
    newRows[row] = static_cast<Token>(extensions_.size());
    rows_[extensions_.size()] = rows_[row];
    extensions_.push_back({row, noToken});
  }
  rows_.resize(extensions_.size());
  for (const std::uint32_t item : active_) {
    for (BeamGroup& group : groupsOf(item)) group.stop(newRows);
  }
  advanceRules();
}

std::span<const Token> Stepper::newDraft() {
  accepted_ = 0;
  draft_.clear();
  if (drafter_ && !rows_.empty())
    draft_ = drafter_->draft(std::min(job_->options.draftTokens, job_->endings.stepsLeft));
  return draft_;
}

void Stepper::collectGarbage() {
  tree_.collectGarbage([&](auto visit) {
    for (Row& row : rows_) visit(row.node);
    for (BeamGroup& group : groups_) {
      for (Beam& beam : group.beams()) visit(beam.node);
      for (Finished& finished : group.pool().entries()) visit(finished.node);
    }
  });
}

std::vector<Finished> Stepper::results(std::size_t item) {
  if (!failure_.empty()) fail(ErrorCode::noHypothesis, failure_);
  FinishedPool merged(job_->options.nBest);
  for (BeamGroup& group : groupsOf(item)) {
    for (Finished finished : group.pool().best(job_->options.nBest)) {
      // Groups may find the same tokens.
      if (job_->options.groups > 1 && finished.key == 0) {
        for (const Token token : tokensOf(tree_, finished.node)) finished.key = hashWith(finished.key, token);
      }
      merged.add(finished);
    }
    merged.settle();
  }
  return {merged.entries().begin(), merged.entries().end()};
}

std::vector<Token> Stepper::newlyStable(std::size_t item) {
  StablePrefix& stable = stable_[item];
  if (length() < stable.nextCheck && std::binary_search(active_.begin(), active_.end(), item)) return {};
  std::optional<NodeId> common;
  const auto include = [&](NodeId node) { common = tree_.commonAncestor(common.value_or(node), node); };
  for (BeamGroup& group : groupsOf(item)) {
    for (const Beam& beam : group.beams()) include(beam.node);
    // The rest of the pool can never be returned.
    for (const Finished& finished : group.pool().best(job_->options.nBest)) include(finished.node);
  }
  std::vector<Token> tokens = tokensOf(tree_, common.value_or(rootNode), stable.length);
  stable.length += tokens.size();
  // Hypotheses that parted long ago are compared less often, which keeps the cost of a step constant.
  constexpr std::size_t tokensPerStep = 64;
  stable.nextCheck = length() + (length() - stable.length) / tokensPerStep;
  return tokens;
}

}  // namespace beamkit
