#include "generate/rules/seen_set.hpp"

#include "base/hash.hpp"

namespace beamkit {

void SeenSet::insert(std::uint64_t context, Token token) {
  if (!contains(context, token)) insert(root_, {context, token});
}

bool SeenSet::contains(std::uint64_t context, Token token) const {
  const Key key{context, token};
  const Node* node = root_.get();
  while (node && node->key != key) node = (key < node->key ? node->before : node->after).get();
  return node != nullptr;
}

void SeenSet::insert(Link& link, const Key& key) {
  if (!link) {
    link = std::make_shared<Node>(Node{key, hashWith(key.first, key.second), nullptr, nullptr});
    return;
  }
  if (link.use_count() > 1) link = std::make_shared<Node>(*link);
  const bool goesBefore = key < link->key;
  Link& child = goesBefore ? link->before : link->after;
  insert(child, key);
  if (child->priority <= link->priority) return;
  // Rotate the child above its parent.
  Link raised = std::move(child);
  Link& inner = goesBefore ? raised->after : raised->before;
  child = std::move(inner);
  inner = std::move(link);
  link = std::move(raised);
}

}  // namespace beamkit
