#include <assay/capture/interpose/interpose.hpp>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <span>

namespace assay::capture {
namespace {

struct Interposition {
  const char* name;
  void* replacement;
  int patched_count = 0;
  int failed_count = 0;
};

template <class Type>
Type* to_pointer(std::uintptr_t address) {
  return reinterpret_cast<Type*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// The in-memory dynamic section and relocation tables of one loaded object.
class LoadedObject {
 public:
  explicit LoadedObject(const dl_phdr_info& object) : m_base(object.dlpi_addr) {
    for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
      const auto start = m_base + segment.p_vaddr;
      if (segment.p_type == PT_DYNAMIC) m_dynamic = to_pointer<const ElfW(Dyn)>(start);
      if (segment.p_type != PT_GNU_RELRO) continue;
      m_read_only_start = get_page_start(start);
      m_read_only_end = get_page_start(start + segment.p_memsz);
    }
  }

  void interpose(Interposition& interposition, ElfW(Sxword) table, ElfW(Sxword) table_bytes) const {
    const auto* const symbols = get_pointer<const ElfW(Sym)>(DT_SYMTAB);
    const auto* const names = get_pointer<const char>(DT_STRTAB);
    for (const auto& relocation : std::span(get_pointer<const ElfW(Rela)>(table),
                                            get_value(table_bytes) / sizeof(ElfW(Rela)))) {
      const auto index = ELF64_R_SYM(relocation.r_info);
      if (index == 0 || std::strcmp(names + symbols[index].st_name, interposition.name) != 0)
        continue;
      ++(patch_slot(m_base + relocation.r_offset, interposition.replacement)
             ? interposition.patched_count
             : interposition.failed_count);
    }
  }

 private:
  static std::uintptr_t get_page_start(std::uintptr_t address) {
    return address - address % getpagesize();
  }

  std::uintptr_t get_value(ElfW(Sxword) tag) const {
    for (const auto* entry = m_dynamic; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  /// glibc adds the base to these addresses, except in the vDSO; musl never does.
  template <class Type>
  Type* get_pointer(ElfW(Sxword) tag) const {
    const auto address = get_value(tag);
    return to_pointer<Type>(address < m_base ? m_base + address : address);
  }

  bool patch_slot(std::uintptr_t slot, void* function) const {
    const bool read_only = slot >= m_read_only_start && slot < m_read_only_end;
    const auto protect = [&](int access) {
      return !read_only ||
             mprotect(to_pointer<void>(get_page_start(slot)), getpagesize(), access) == 0;
    };
    if (!protect(PROT_READ | PROT_WRITE)) return false;
    *to_pointer<void*>(slot) = function;
    protect(PROT_READ);
    return true;
  }

  std::uintptr_t m_base;
  const ElfW(Dyn) * m_dynamic = nullptr;
  std::uintptr_t m_read_only_start = 0;
  std::uintptr_t m_read_only_end = 0;
};

}  // namespace

bool interpose_address(const char* name, void* replacement) {
  Interposition interposition{name, replacement};
  const auto visit = [](dl_phdr_info* info, std::size_t, void* opaque) {
    const LoadedObject object(*info);
    object.interpose(*static_cast<Interposition*>(opaque), DT_JMPREL, DT_PLTRELSZ);
    object.interpose(*static_cast<Interposition*>(opaque), DT_RELA, DT_RELASZ);  // for -fno-plt
    return 0;
  };
  dl_iterate_phdr(visit, &interposition);
  if (interposition.failed_count > 0)
    throw Error(support::concat("cannot capture launches: cannot interpose ", name));
  return interposition.patched_count > 0;
}

}  // namespace assay::capture
