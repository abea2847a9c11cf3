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

// A list is its length in 8 bytes, then its items, padded to a multiple of 8 bytes.
template <class Item>
std::span<const Item> listAt(std::size_t offset) {
  return {reinterpret_cast<const Item*>(inbox + offset + 8), *reinterpret_cast<const std::uint32_t*>(inbox + offset)};
}

std::string_view textAt(std::size_t offset) { return {listAt<char>(offset).data(), listAt<char>(offset).size()}; }

// Embind wants a getter too, but lists only ever come in.
template <class View>
void bindList(const char* type, const char* field, void (*set)(View&, std::size_t)) {
  emscripten::value_object<View>(type).field(field, +[](const View&) { return std::size_t{0}; }, set);
}

}  // namespace

std::byte* inboxStart() { return inbox; }

std::vector<std::string_view> TextList::views() const {
  std::vector<std::string_view> all(listAt<Token>(offset)[0]);
  std::size_t next = offset + 16;
  for (std::string_view& one : all) {
    one = textAt(next);
    next += 8 + (one.size() + 7) / 8 * 8;
  }
  return all;
}

std::vector<std::string> TextList::strings() const {
  const std::vector<std::string_view> all = views();
  return {all.begin(), all.end()};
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
  bindList<std::span<const Token>>("TokenList", "tokensAt",
                                   [](auto& list, std::size_t at) { list = listAt<Token>(at); });
  bindList<std::span<const double>>("NumberList", "numbersAt",
                                    [](auto& list, std::size_t at) { list = listAt<double>(at); });
  bindList<PackedPhrases>("PhraseList", "phrasesAt", [](auto& list, std::size_t at) { list = {listAt<Token>(at)}; });
  bindList<std::string_view>("Utf8Text", "textAt", [](auto& text, std::size_t at) { text = textAt(at); });
  emscripten::value_object<TextList>("TextList").field("textsAt", &TextList::offset);
  emscripten::function("resizeInbox", guarded<&resizeInbox>);
  emscripten::function("releaseBuffers", &releaseBuffers);
  emscripten::function("usedBytes", &usedBytes);
}

}  // namespace beamkit::bindings
