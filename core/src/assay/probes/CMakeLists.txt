assay_add_library(probes KOKKOS SOURCES buffer.cpp
                  PUBLIC_HEADERS atomic_heavy.hpp blur_2d.hpp buffer.hpp heat_3d.hpp local_array.hpp
                                 lost_update_control.hpp nodal_accumulation.hpp overlap_control.hpp
                                 register_pressure.hpp relax_4d.hpp sized_functor.hpp team_scratch.hpp
                                 transpose_2d.hpp triad.hpp trivial.hpp visits.hpp)
target_link_libraries(assay_probes PUBLIC Kokkos::kokkos)
