#include "grammar/frontier.hpp"

#include <algorithm>

namespace beamkit::grammar {

bool Frontier::Worse::operator()(std::uint32_t a, std::uint32_t b) const {
  if (visits[a].priority != visits[b].priority) return visits[a].priority > visits[b].priority;
  return visits[a].length != visits[b].length ? visits[a].length < visits[b].length : a > b;
}

void Frontier::add(const Node& node, std::uint32_t from, std::uint32_t symbol, std::uint32_t length,
                   std::uint32_t priority) {
  std::uint32_t& shortest = shortest_.try_emplace(node.key, never).first->second;
  if (shortest <= length) return;
  shortest = length;
  visits_.push_back({&node, from, symbol, length, priority});
  putBack(static_cast<std::uint32_t>(visits_.size() - 1));
}

void Frontier::putBack(std::uint32_t visit) {
  queue_.push_back(visit);
  std::push_heap(queue_.begin(), queue_.end(), Worse{visits_});
}

std::uint32_t Frontier::takeBest() {
  std::pop_heap(queue_.begin(), queue_.end(), Worse{visits_});
  const std::uint32_t best = queue_.back();
  queue_.pop_back();
  return best;
}

}  // namespace beamkit::grammar
