#pragma once

// Bulk data crosses between JavaScript and C++ through two buffers that all calls share: the inbox and the reply.
// bindings/js/runtime/transfer.ts is the other end.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/phrases.hpp"

namespace beamkit::bindings {

using Address = std::uintptr_t;

std::byte* inboxStart();

// Calls `visit(row)` for each row of scores that JavaScript has copied into the inbox.
template <class Visit>
void forEachRow(std::size_t count, std::size_t width, Visit visit) {
  auto* values = reinterpret_cast<float*>(inboxStart());
  for (std::size_t row = 0; row < count; ++row) visit(std::span(values + row * width, width));
}

// A JavaScript `Message` writes lists into the inbox, and passes a handle for each as an argument or a named option.
// Here the handle arrives as a view, which lasts until the call returns: a std::span of tokens or doubles, a
// std::string_view, PackedPhrases or a TextList. Each kind has a TypeScript type of its own.
struct TextList {
  std::size_t offset = 0;

  std::vector<std::string_view> views() const;
  std::vector<std::string> strings() const;
};

// Writes numbers for a JavaScript `Reply` to read. Each Reply replaces the one before.
class Reply {
 public:
  Reply();
  void add(double number);
  template <class... Numbers>
  void addAll(Numbers... numbers) {
    double* out = extend(sizeof...(numbers));
    ((*out++ = static_cast<double>(numbers)), ...);
  }
  // Room for `count` more numbers.
  double* extend(std::size_t count);
  // Read by `Reply.bytes()`.
  void addBytes(std::span<const std::uint8_t> bytes);
  // Read by `Reply.text()`.
  void addText(std::string_view text) { addBytes({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}); }
  Address address() const;

 private:
  std::size_t size_ = 0;
};

}  // namespace beamkit::bindings
