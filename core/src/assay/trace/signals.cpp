#include <assay/trace/signals.hpp>

#include <pthread.h>
#include <sys/mman.h>

#include <atomic>
#include <cerrno>
#include <cstdint>

namespace assay::trace {
namespace {

std::atomic<void*> mapping_start;
std::atomic<std::size_t> mapping_size;
std::atomic<bool> mapping_faulted;
struct sigaction previous_bus_action{};

bool replace_faulting_mapping(const siginfo_t& info) {
  const auto offset = reinterpret_cast<std::uintptr_t>(info.si_addr) -
                      reinterpret_cast<std::uintptr_t>(mapping_start.load());
  if (info.si_code <= 0 || offset >= mapping_size) return false;
  mapping_faulted = true;
  return mmap(mapping_start, mapping_size, PROT_READ | PROT_WRITE,
              MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

/// Any other SIGBUS goes to the action that the program had.
void handle_bus_error(int signal, siginfo_t* info, void* context) {
  if (replace_faulting_mapping(*info)) return;
  const auto& previous = previous_bus_action;
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN ||
      (previous.sa_flags & SA_RESETHAND) != 0) {
    sigaction(signal, &previous, nullptr);
    if (info->si_code <= 0) raise(signal);  // a fault repeats by itself
  } else if ((previous.sa_flags & SA_SIGINFO) != 0) {
    previous.sa_sigaction(signal, info, context);
  } else {
    previous.sa_handler(signal);
  }
}

}  // namespace

FileSizeSignalGuard::FileSizeSignalGuard() {
  sigemptyset(&m_signals);
  sigaddset(&m_signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &m_signals, &m_previous_mask);
}

FileSizeSignalGuard::~FileSizeSignalGuard() {
  if (sigismember(&m_previous_mask, SIGXFSZ) == 1) return;
  const int saved_errno = errno;
  const timespec no_wait{};
  sigtimedwait(&m_signals, nullptr, &no_wait);
  pthread_sigmask(SIG_UNBLOCK, &m_signals, nullptr);
  errno = saved_errno;
}

char* map_with_fault_handler(int file, std::size_t size) {
  void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (start == MAP_FAILED) return nullptr;
  mapping_faulted = false;
  mapping_size = size;
  if (mapping_start.exchange(start) == nullptr) {  // a fork inherits the handler
    struct sigaction action{};
    action.sa_sigaction = handle_bus_error;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigaction(SIGBUS, &action, &previous_bus_action);
  }
  return static_cast<char*>(start);
}

bool has_mapping_faulted() { return mapping_faulted; }

}  // namespace assay::trace
