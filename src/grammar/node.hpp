#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "grammar/cost.hpp"

namespace beamkit::grammar {

// A piece of an automaton's state. Nodes share their parts and are counted, so a state outlives any cache.
class Node {
 public:
  Node() = default;
  // A copy starts without owners.
  Node(const Node& other) : key(other.key), cost(other.cost) {}
  Node& operator=(const Node&) = delete;
  virtual ~Node() = default;

  // Roughly the memory that this node does not share.
  virtual std::size_t weight() const { return 64; }

  void retain() const { ++owners_; }
  void release() const {
    if (--owners_ == 0) destroy();
  }

  // A hash of the contents. Nodes with the same key count as equal.
  std::uint64_t key = 0;
  // A search may make it exact later.
  mutable Cost cost;

 private:
  void destroy() const;

  mutable std::uint32_t owners_ = 0;
  mutable const Node* nextToDestroy_ = nullptr;
};

template <class Kind>
class Ref {
 public:
  Ref() = default;
  Ref(const Kind* node) : node_(node) {
    if (node_) node_->retain();
  }
  Ref(const Ref& other) : Ref(other.node_) {}
  Ref(Ref&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Ref() {
    if (node_) node_->release();
  }

  const Kind* get() const { return node_; }
  const Kind* operator->() const { return node_; }
  const Kind& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  std::uint64_t key() const { return node_ ? node_->key : 0; }

 private:
  const Kind* node_ = nullptr;
};

}  // namespace beamkit::grammar
