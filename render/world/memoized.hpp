#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <tuple>

namespace scarp {

/// The last part that was built, for as long as it is asked for with the same inputs. The maker captures
/// nothing, so a part cannot depend on anything that is not compared.
template <class Part, class... Inputs>
class Memoized {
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
