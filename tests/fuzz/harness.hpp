// Any input may be refused with an `Error`. Anything else that is thrown, and any broken promise, is a find.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "scarp/core/error.hpp"

namespace scarp::fuzz {

/// Each harness defines this.
void exercise(std::string_view input);

inline void promise(bool kept) {
  if (!kept) std::abort();
}

/// For what scarp itself wrote, which it must not refuse.
template <class Work>
auto accepted(const Work& work) try {
  return work();
} catch (const Error& error) {
  throw std::logic_error(error.what());
}

}  // namespace scarp::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each harness is a program of one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  scarp::fuzz::exercise({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const scarp::Error&) {
  return 0;
}
