#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <tuple>

#include "scarp/render/world/build_progress.hpp"

namespace scarp {

/// The last part that was built, for as long as it is asked for with the same inputs. The maker captures
/// nothing, so a part cannot depend on anything that is not compared.
template <class Part, class... Inputs>
class Memoized {
 public:
  using Pointer = std::shared_ptr<const Part>;

  const Pointer& get(const Inputs&... inputs, Pointer (*make)(const Inputs&...) = construct) {
    return kept(inputs..., [&] { return make(inputs...); });
  }

  /// For a part that reports how its making goes.
  const Pointer& get(const Inputs&... inputs, const BuildProgress& progress) {
    return kept(inputs..., [&] { return std::make_shared<const Part>(inputs..., progress); });
  }

 private:
  static Pointer construct(const Inputs&... inputs) { return std::make_shared<const Part>(inputs...); }

  const Pointer& kept(const Inputs&... inputs, const std::function<Pointer()>& make) {
    if (inputs_ && *inputs_ == std::tie(inputs...)) return part_;
    *this = {};  // First, so that two are never held at once.
    part_ = make();
    inputs_.emplace(inputs...);
    return part_;
  }

  std::optional<std::tuple<Inputs...>> inputs_;
  Pointer part_;
};

/// A part that is built when it is first asked for. Its copies share it. For one thread at a time.
template <class Part>
class Lazy {
 public:
  using Pointer = std::shared_ptr<const Part>;

  explicit Lazy(std::function<Pointer()> make) : make_(std::move(make)) {}

  const Pointer& get() const { return *part_ ? *part_ : *part_ = make_(); }

 private:
  std::function<Pointer()> make_;
  std::shared_ptr<Pointer> part_ = std::make_shared<Pointer>();
};

}  // namespace scarp
