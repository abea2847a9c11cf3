#include "transfer.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "guard.hpp"

namespace beamkit::bindings {
namespace {

std::byte* inbox = nullptr;
// It only grows, so that most replies need not clear their room first.
std::vector<double> reply;

// Keeps the first `kept` bytes. Returns the inbox's address.
Address resizeInbox(std::size_t bytes, std::size_t kept) {
  // Vectors that straddle cache lines load more slowly.
  auto* resized = static_cast<std::byte*>(memalign(64, bytes));
  if (resized == nullptr) throw std::bad_alloc();
  std::copy_n(inbox, kept, resized);
  std::free(std::exchange(inbox, resized));
  return reinterpret_cast<Address>(inbox);
}

void releaseBuffers() {
  std::free(inbox);
  inbox = nullptr;
  reply = std::vector<double>();
}

std::size_t usedBytes() { return mallinfo().uordblks; }

}  // namespace

std::byte* inboxStart() { return inbox; }

std::string_view Inbox::text() {
  const auto characters = list<char>();
  return {characters.data(), characters.size()};
}

std::vector<std::string> Inbox::texts() {
  std::vector<std::string> all(tokens()[0]);
  for (std::string& one : all) one = text();
  return all;
}

Phrases Inbox::phrases() {
  Phrases all;
  for (auto rest = tokens(); !rest.empty(); rest = rest.subspan(1 + rest[0])) all.add(rest.subspan(1, rest[0]));
  return all;
}

Reply::Reply() {
  constexpr std::size_t mostKept = std::size_t{1} << 19;
  if (reply.capacity() > mostKept) reply = std::vector<double>();
}

void Reply::add(double number) { *extend(1) = number; }

double* Reply::extend(std::size_t count) {
  size_ += count;
  if (size_ > reply.size()) reply.resize(size_);
  return reply.data() + size_ - count;
}

void Reply::addBytes(std::span<const std::uint8_t> bytes) {
  add(bytes.size());
  std::memcpy(extend((bytes.size() + 7) / 8), bytes.data(), bytes.size());
}

Address Reply::address() const { return reinterpret_cast<Address>(reply.data()); }

EMSCRIPTEN_BINDINGS(transfer) {
  emscripten::function("resizeInbox", guarded<&resizeInbox>);
  emscripten::function("releaseBuffers", &releaseBuffers);
  emscripten::function("usedBytes", &usedBytes);
}

}  // namespace beamkit::bindings
