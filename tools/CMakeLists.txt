if(ASSAY_COMMAND_ENABLED AND NOT TARGET Assay::assay) # an installed Assay imports the target
  add_subdirectory(assay)
endif()
if(ASSAY_WITH_KOKKOS)
  add_subdirectory(assay-bench)
  if(NOT TARGET assay-bench)
    assay_report_status(missing_bench VERBOSE "assay-bench is not built")
  endif()
endif()
