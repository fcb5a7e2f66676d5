# The search, which needs no Kokkos. The templates in sweep.hpp adapt a user's policy to it.
assay_add_library(tuning PROFILE cold
  SOURCES advice.cpp candidates.cpp confirmation.cpp constraints.cpp format_policy.cpp geometry.cpp reason.cpp
          search.cpp trials.cpp
  PUBLIC_HEADERS advice.hpp build_policy.hpp candidate.hpp read_policy.hpp sweep.hpp tuning_target.hpp)
target_link_libraries(assay_tuning PUBLIC assay_symbols)
