#pragma once

#include <ankerl/unordered_dense.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grammar/node.hpp"

namespace beamkit::grammar {

// The nodes that a best-first search has reached, and the queue of those that it has yet to expand.
class Frontier {
 public:
  struct Visit {
    Ref<Node> node;
    std::uint32_t from;    // The visit before this one. The first has the number 0.
    std::uint32_t symbol;  // What led here.
    std::uint32_t length;  // In bytes, from the first visit.
    std::uint32_t priority;
    std::uint32_t tried = 0;
  };

  // Does nothing if the node was already reached by a way as short.
  void add(const Node& node, std::uint32_t from, std::uint32_t symbol, std::uint32_t length, std::uint32_t priority);
  // The lowest priority; of equals, the longest way, and then the earliest.
  std::uint32_t takeBest();
  void putBack(std::uint32_t visit);

  bool empty() const { return queue_.empty(); }
  std::size_t size() const { return visits_.size(); }
  Visit& operator[](std::uint32_t visit) { return visits_[visit]; }

 private:
  struct Worse {
    const std::vector<Visit>& visits;
    bool operator()(std::uint32_t a, std::uint32_t b) const;
  };

  std::vector<Visit> visits_;
  std::vector<std::uint32_t> queue_;
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> shortest_;
};

}  // namespace beamkit::grammar
