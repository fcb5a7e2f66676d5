#include <gmock/gmock.h>

#include <assay/symbols/demangle.hpp>
#include <assay/symbols/kernel_name.hpp>
#include <assay/symbols/type_text.hpp>

namespace assay {
namespace {

struct NameCase {
  const char* symbol;
  const char* name;
  const char* variant;
};

// The symbols are what nvcc 13.0, clang 19 and icpx 2025.3 gave with Kokkos 4.7.01 and 5.2.
constexpr NameCase name_cases[]{
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_11ParallelForIN3app4FluxIdEENS_13MD"
     "RangePolicyIJNS_4RankILj3ELNS_7IterateE0ELS8_0EEEEEENS_4CudaEEEEEvT_",
     "parallel_for app::Flux<double> [MDRange 3]", ""},
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_18ParallelForMDRangeIN3app4FluxIdEE"
     "Lb1EJNS_13MDRangePolicyIJNS_4RankILj3ELNS_7IterateE0ELS8_0EEEEEEEEEEEvT_",
     "parallel_for app::Flux<double> [MDRange 3]", "grid-stride"},
    {"_ZN6Kokkos4ImplL32hip_parallel_launch_local_memoryINS0_11ParallelForIN3app4FluxIdEENS_11Ra"
     "ngePolicyIJNS3_3TagENS_12LaunchBoundsILj256ELj2EEEEEENS_3HIPEEELj256ELj2EEEvT_",
     "parallel_for app::Flux<double> [Range, app::Tag]", ""},
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_11ParallelForIN3app39_GLOBAL__N__f0"
     "693c91_7_zoo_cpp_3a883f576HiddenENS_11RangePolicyIJNS_4CudaEEEES7_EEEEvT_",
     "parallel_for app::Hidden [Range]", ""},
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_11ParallelForIZN37_INTERNAL_f0693c9"
     "1_7_zoo_cpp_3a883f573app3hidENS_4ViewIPdJEEEEUliE_NS_11RangePolicyIJNS_4CudaEEEESA_EEEEvT_",
     "parallel_for app::hid::lambda#1 [Range]", ""},
    {"_ZN6Kokkos4ImplL32hip_parallel_launch_local_memoryINS0_11ParallelForIZNK3app6Solver2goEvEU"
     "liE_NS_11RangePolicyIJNS_3HIPEEEES7_EEEEvT_",
     "parallel_for app::Solver::go::lambda#1 [Range]", ""},
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_14ParallelReduceINS0_22CombinedFunc"
     "torReducerINS0_31CombinedReductionFunctorWrapperIN3app3TwoENS_9HostSpaceEJNS_3SumIdS7_EENS"
     "8_IiS7_EEEEENS0_15FunctorAnalysisINS0_23FunctorPatternInterface6REDUCEENS_11RangePolicyIJN"
     "S_4CudaEEEENS0_15CombinedReducerIS7_JS9_SA_EEENS0_24CombinedReducerValueImplISt16integer_s"
     "equenceImJLm0ELm1EEEJdiEEEE7ReducerEvEESH_SG_EEEEvT_",
     "parallel_reduce app::Two [Range]", ""},
    {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_12ParallelScanIN3app4ScanENS_11Rang"
     "ePolicyIJNS_4CudaEEEES6_EEEEvT_",
     "parallel_scan app::Scan [Range]", ""},
    {"_ZTSN6Kokkos4Impl42FunctorWrapperRangePolicyParallelForCustomINS0_19SYCLFunctionWrapperIZN"
     "3app4stepENS_4ViewIPdJEEEEUliE0_NS0_12SYCLInternal12USMObjectMemILN4sycl3_V13usm5allocE0EE"
     "ELb1EEENS_11RangePolicyIJNS_4SYCLEEEEEE",
     "parallel_for app::step::lambda#2 [Range]", ""},
    {"_ZTSZZNK6Kokkos4Impl11ParallelForIN3app4FluxIdEENS_13MDRangePolicyIJNS_4RankILj3ELNS_7Iter"
     "ateE0ELS7_0EEEEEENS_4SYCLEE18sycl_direct_launchILb0ENS0_19SYCLFunctionWrapperIS4_NS0_12SYC"
     "LInternal12USMObjectMemILN4sycl3_V13usm5allocE0EEELb1EEEEENSH_5eventERKT0_RKSM_RKNSH_8nd_r"
     "angeILi3EEEENKUlRNSH_7handlerEE_clESX_EUlNSH_7nd_itemILi3EEEE_",
     "parallel_for app::Flux<double> [MDRange 3]", "no-stride"},
    {"_ZTSZZN6Kokkos4Impl20ParallelScanSYCLBaseIN3app4ScanEdJNS_4SYCLEEE18sycl_direct_launchINS0"
     "_19SYCLFunctionWrapperINS0_22CombinedFunctorReducerIS3_NS0_15FunctorAnalysisINS0_23Functor"
     "PatternInterface4SCANENS_11RangePolicyIJS4_EEES3_dE7ReducerEvEENS0_12SYCLInternal12USMObje"
     "ctMemILN4sycl3_V13usm5allocE0EEELb1EEEEENSK_5eventERKT_SP_ENKUlRNSK_7handlerEE0_clESU_EUlN"
     "SK_7nd_itemILi1EEEE_",
     "parallel_scan app::Scan [Range]", "part 2.1"},
    {"_ZTSN6Kokkos4Impl11ParallelForIJ18__nv_hdl_wrapper_tILb0ELb0ELb0E11__nv_dl_tagIPFvPiEXadL_"
     "ZN3app4stepES4_EELj1EEFviEJS4_EENS_11RangePolicyIJNS_6SerialEEEESC_EEE",
     "parallel_for app::step::lambda#1 [Range]", ""},
    {"_ZTSN6Kokkos4Impl11ParallelForIJ18__nv_hdl_wrapper_tILb0ELb0ELb0E11__nv_dl_tagIPFvPiEXadL_"
     "ZN3app1tIiEEvPT_EELj1EEFviEJS4_EENS_11RangePolicyIJNS_6SerialEEEESF_EEE",
     "parallel_for app::t<int>::lambda#1 [Range]", ""},
    {"_ZTSN6Kokkos4Impl11ParallelForIJ18__nv_hdl_wrapper_tILb0ELb0ELb0E11__nv_dl_"
     "tagIMN3app1SEKFvPiEXadL_ZNKS5_2goES6_EELj1EEFviEJS6_EENS_11RangePolicyIJNS_6SerialEEEESD_EEE",
     "parallel_for app::S::go::lambda#1 [Range]", ""},
    {"_ZTSN6Kokkos4Impl11ParallelForI4FluxNS_11RangePolicyIJNS_6OpenMPEEEES4_EE",
     "parallel_for Flux [Range]", ""},
};

TEST(names, kokkos_kernels_get_pattern_functor_policy_and_tag) {
  for (const auto& expected : name_cases) {
    const auto identity = identify_kernel(expected.symbol);
    EXPECT_EQ(identity.name, expected.name) << expected.symbol;
    EXPECT_EQ(identity.variant, expected.variant) << expected.symbol;
  }
}

TEST(names, other_kernels_are_demangled_without_file_hashes) {
  EXPECT_EQ(get_kernel_name("_Z4fluxPd"), "flux(double*)");
  EXPECT_EQ(get_kernel_name("plain_c"), "plain_c");
  EXPECT_EQ(get_kernel_name("_Z"), "_Z");
  EXPECT_EQ(get_kernel_name("__nv_static_24__768c8fcd_6_ind_cu__Z1fi__Z2stPi"), "st(int*)");
  EXPECT_EQ(get_kernel_name("_ZL2stPi.intern.4f1d"), "st(int*)");
}

TEST(names, symbols_are_demangled_up_to_the_limit) {
  const auto symbol_of = [](std::size_t length) {
    return "_Z" + std::to_string(length) + std::string(length, 'x') + "v";
  };
  EXPECT_EQ(get_kernel_name(symbol_of(5000)), std::string(5000, 'x') + "()");
  EXPECT_EQ(get_kernel_name(symbol_of(max_demangled_symbol_bytes)),
            symbol_of(max_demangled_symbol_bytes));
}

TEST(names, a_symbol_whose_name_doubles_at_each_step_stays_mangled) {
  std::string symbol = "_Z1f1AIiiE";
  for (const char step : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUV")) {
    symbol += std::string("S_IS") + step + "_S" + step + "_E";
  }
  EXPECT_EQ(get_kernel_name(symbol), symbol);
}

TEST(names, lambdas_have_one_spelling) {
  EXPECT_EQ(short_type("app::step(int)::$_1"), "app::step::lambda#2");
  EXPECT_EQ(short_type("A::operator()(int) const::{lambda(B<int> const&)#2}"),
            "A::operator()::lambda#2");
  EXPECT_EQ(short_type("F<void (*)(int), 3ul, G<int> >"), "F<void (*)(int), 3, G<int>>");
}

TEST(names, comparisons_and_operators_are_not_brackets) {
  const auto parts =
      split_template("F<(1)<(2), A::operator<<(int)::{lambda(int, int)#1}, G<int> >::x");
  EXPECT_THAT(parts.arguments, testing::ElementsAre(testing::_, testing::_, "G<int>"));
  EXPECT_EQ(parts.rest, "::x");
}

TEST(names, launch_mechanism_comes_from_the_symbol) {
  EXPECT_EQ(launch_mechanism_of("cuda_parallel_launch_local_memory"), LaunchMechanism::argument);
  EXPECT_EQ(launch_mechanism_of("hip_parallel_launch_constant_memory"),
            LaunchMechanism::constant_memory);
  EXPECT_EQ(launch_mechanism_of("hip_parallel_launch_global_memory"),
            LaunchMechanism::global_memory);
  EXPECT_EQ(launch_mechanism_of("_Z4fluxPd"), std::nullopt);
}

TEST(names, a_stem_has_no_signature_template_arguments_or_lambda_numbers) {
  EXPECT_EQ(get_name_stem("void ns::flux<A<int>, 3>(void (*)(int), long)"), "ns::flux");
  EXPECT_EQ(get_name_stem("(anonymous namespace)::flux(int)"), "(anonymous namespace)::flux");
  EXPECT_EQ(get_name_stem("parallel_for step<float>::lambda#12 [Range, Tag<1>]"),
            "parallel_for step::lambda# [Range, Tag]");
  EXPECT_EQ(get_name_stem("unbalanced<)"), "unbalanced");
}

}  // namespace
}  // namespace assay
