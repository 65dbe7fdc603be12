#pragma once

#include <memory>
#include <optional>
#include <tuple>

namespace scarp {

/// The last part that was built, for as long as it is asked for with the same inputs. The maker captures
/// nothing, so a part cannot depend on anything that is not compared.
template <class Part, class... Inputs>
class Kept {
 public:
  using Pointer = std::shared_ptr<const Part>;

  const Pointer& get(const Inputs&... inputs, Pointer (*make)(const Inputs&...) = construct) {
    if (inputs_ && *inputs_ == std::tie(inputs...)) return part_;
    *this = {};  // First, so that two are never held at once.
    part_ = make(inputs...);
    inputs_.emplace(inputs...);
    return part_;
  }

 private:
  static Pointer construct(const Inputs&... inputs) { return std::make_shared<const Part>(inputs...); }

  std::optional<std::tuple<Inputs...>> inputs_;
  Pointer part_;
};

}  // namespace scarp
