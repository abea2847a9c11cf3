#pragma once

#include <emscripten/bind.h>

#include <type_traits>
#include <utility>

namespace beamkit::bindings {

// Records the exception being handled, for JavaScript to throw once the call has returned.
void rememberError() noexcept;

template <auto Function>
struct Guard;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Guard<Function> {
  static Result call(Arguments... arguments) noexcept {
    try {
      return Function(std::forward<Arguments>(arguments)...);
    } catch (...) {
      rememberError();
      return Result();
    }
  }
};

// Bind `guarded<&function>` for whatever can throw or allocate: an exception that reached JavaScript would leak
// itself and its part of the WebAssembly stack. A method is a function whose first parameter is the object; a
// constructor is a function that returns `new T`, bound with `owned`.
template <auto Function>
inline constexpr auto guarded = &Guard<Function>::call;

inline constexpr emscripten::return_value_policy::take_ownership owned;

}  // namespace beamkit::bindings
