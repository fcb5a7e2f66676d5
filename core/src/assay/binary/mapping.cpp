#include <assay/binary/mapping.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace assay::binary {
namespace {

Error make_system_error(const char* action) {
  return Error(support::concat("cannot ", action, ": ", std::generic_category().message(errno)));
}

}  // namespace

void request_huge_pages(void* data, std::size_t size) {
  if (std::align(huge_page_bytes, huge_page_bytes, data, size) != nullptr)
    madvise(data, size / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
}

Mapping Mapping::map(std::uint64_t size, int protection, int flags, int descriptor) {
  Mapping mapping;
  if (size == 0) return mapping;
  void* const address = mmap(nullptr, size, protection, flags, descriptor, 0);
  if (address == MAP_FAILED) throw make_system_error("map into memory");
  mapping.m_data.reset(static_cast<char*>(address), [size](char* data) { munmap(data, size); });
  mapping.m_size = size;
  return mapping;
}

Mapping Mapping::map_file(const std::filesystem::path& path) {
  const struct Descriptor {
    int number;
    ~Descriptor() { close(number); }
  } file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat status{};
  if (file.number < 0 || fstat(file.number, &status) != 0) throw make_system_error("read");
  if (!S_ISREG(status.st_mode)) throw Error("cannot read: not a regular file");
  return map(status.st_size, PROT_READ, MAP_PRIVATE, file.number);
}

Mapping Mapping::allocate_zeroed(std::uint64_t size) {
  auto mapping = map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
  madvise(mapping.data(), size, MADV_HUGEPAGE);
  return mapping;
}

void Mapping::release(Bytes range) const {
  if (m_size == 0 || range.empty()) return;
  // A page fault also maps the neighboring pages of a file.
  constexpr std::uint64_t fault_around_bytes = 64 << 10;
  const std::uint64_t offset = range.data() - data();
  const auto start = offset / fault_around_bytes * fault_around_bytes;
  madvise(data() + start,
          std::min(round_up(offset + range.size(), fault_around_bytes), m_size) - start,
          MADV_DONTNEED);
}

}  // namespace assay::binary
