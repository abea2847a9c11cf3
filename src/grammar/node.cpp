#include "grammar/node.hpp"

namespace beamkit::grammar {

// Nodes form long chains, which recursive destructors would follow until the stack ran out.
void Node::destroy() const {
  static const Node* waiting = nullptr;
  static bool destroying = false;
  nextToDestroy_ = std::exchange(waiting, this);
  if (std::exchange(destroying, true)) return;
  while (waiting) delete std::exchange(waiting, waiting->nextToDestroy_);
  destroying = false;
}

}  // namespace beamkit::grammar
