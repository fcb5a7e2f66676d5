#pragma once

#include <type_traits>

namespace assay {

/// A reference to something callable without arguments. Unlike std::function it costs next to
/// nothing to compile, which counts in sources with hundreds of lambdas.
class Action {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, Action>)
  Action(const Callable& callable)
      : m_callable(&callable),
        m_call([](const void* target) { (*static_cast<const Callable*>(target))(); }) {}

  void operator()() const { m_call(m_callable); }

 private:
  const void* m_callable;
  void (*m_call)(const void*);
};

}  // namespace assay
