#include "generate/stepper.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "generate/diverse_ranker.hpp"
#include "generate/required_ranker.hpp"
#include "generate/sampling_ranker.hpp"

namespace beamkit {

Stepper::Stepper(GenerateJob job) : job_(std::move(job)), row_(job_.options, job_.rules), distribution_(job_.options) {
  if (!job_.required.empty()) required_.emplace(std::move(job_.required));
  for (const auto& rule : job_.rules) rule->start(job_.prompts);
  groups_.reserve(itemCount() * job_.options.groups);
  for (std::uint32_t item = 0; item < itemCount(); ++item) addItem(item);
}

void Stepper::addItem(std::uint32_t item) {
  const GenerateOptions& options = job_.options;
  const std::span<const Token> prompt = job_.prompts[item];
  const std::size_t width = options.beamWidth / options.groups;
  const auto addGroup = [&](std::unique_ptr<Ranker> ranker) { groups_.emplace_back(options, std::move(ranker), item); };
  if (options.groups > 1) {
    const auto choices = std::make_shared<DiverseRanker::Choices>();
    for (std::size_t group = 0; group < options.groups; ++group) {
      addGroup(std::make_unique<DiverseRanker>(width, options.diversityPenalty, choices));
    }
  } else if (options.samples) {
    // Different prompts draw independently, and yet each as it would alone.
    std::uint64_t seed = hashWith(job_.seeds[item], prompt.size());
    for (const Token token : prompt) seed = hashWith(seed, token);
    addGroup(std::make_unique<SamplingRanker>(width, distribution_, seed));
  } else if (required_) {
    addGroup(std::make_unique<RequiredRanker>(width, *required_));
  } else {
    addGroup(std::make_unique<Ranker>(width));
  }
  rows_.push_back({{item, prompt.empty() ? noToken : prompt.back()}, item, 0});
}

std::span<BeamGroup> Stepper::groupsOf(std::size_t item) {
  return std::span(groups_).subspan(item * job_.options.groups, job_.options.groups);
}

void Stepper::beginStep() {
  rowsPushed_ = 0;
  firstWaiting_ = 0;
  for (BeamGroup& group : groups_) group.beginStep({&job_.eos, job_.options.maxTokens - length_});
}

void Stepper::pushRow(std::span<const float> values) {
  row_.read(values, rowsPushed_, length_);
  // At the first step, all of an item's groups share the prompt's row.
  for (; firstWaiting_ < groups_.size(); ++firstWaiting_) {
    groups_[firstWaiting_].offerRow(rowsPushed_, row_);
    if (groups_[firstWaiting_].awaitsRow()) break;
  }
  ++rowsPushed_;
}

void Stepper::endStep() {
  rows_.clear();
  extensions_.clear();
  for (std::uint32_t item = 0; item < itemCount(); ++item) {
    bool possible = false;
    for (BeamGroup& group : groupsOf(item)) {
      group.endStep(length_, tree_, extensions_);
      for (const Beam& beam : group.beams()) rows_.push_back({extensions_[beam.row], item, beam.sum});
      possible = possible || !group.beams().empty() || !group.pool().entries().empty();
    }
    if (!possible) {
      impossibleItem_ = item;
      return rows_.clear();
    }
  }
  for (const auto& rule : job_.rules) rule->advance(extensions_);
  ++length_;
  tree_.collectGarbage([&](auto visit) {
    for (BeamGroup& group : groups_) {
      for (Beam& beam : group.beams()) visit(beam.node);
      for (Finished& finished : group.pool().entries()) visit(finished.node);
    }
  });
}

std::vector<Finished> Stepper::results(std::size_t item) {
  if (impossibleItem_) {
    fail(ErrorCode::noHypothesis, "The scores, rules and constraints leave no possible sequence for item ",
         *impossibleItem_, ": no beam could take token number ", length_);
  }
  FinishedPool merged(SIZE_MAX);
  for (BeamGroup& group : groupsOf(item)) {
    for (const Finished& finished : group.pool().best(job_.options.nBest)) merged.add(finished);
    merged.settle();
  }
  std::vector<Finished> results(merged.entries().begin(), merged.entries().end());
  if (job_.options.groups > 1) dropRepeats(results);
  results.resize(std::min(results.size(), job_.options.nBest));
  return results;
}

void Stepper::dropRepeats(std::vector<Finished>& results) const {
  ankerl::unordered_dense::set<std::uint64_t> seen;
  std::size_t kept = 0;
  for (const Finished& finished : results) {
    std::uint64_t hash = 0;
    for (NodeId node = finished.node; node != rootNode; node = tree_.parent(node)) {
      hash = hashWith(hash, tree_.step(node).token);
    }
    if (seen.insert(hash).second) results[kept++] = finished;
  }
  results.resize(kept);
}

NodeId Stepper::stablePrefix(std::size_t item) {
  std::optional<NodeId> common;
  const auto include = [&](NodeId node) { common = tree_.commonAncestor(common.value_or(node), node); };
  for (BeamGroup& group : groupsOf(item)) {
    for (const Beam& beam : group.beams()) include(beam.node);
    // The rest of the pool can never be returned.
    for (const Finished& finished : group.pool().best(job_.options.nBest)) include(finished.node);
  }
  return common.value_or(rootNode);
}

}  // namespace beamkit
