// Short names for the vectors of floats that the runtime works in. Highway includes this once for
// each target, after hwy/highway.h.
#if defined(PLIANT_RUNTIME_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLIANT_RUNTIME_LANES_INL
#undef PLIANT_RUNTIME_LANES_INL
#else
#define PLIANT_RUNTIME_LANES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Four or eight lanes. Wider ones would be half empty for most meshes.
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
inline constexpr Tag tag;
inline constexpr std::size_t lane_count = hn::MaxLanes(tag);

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }
HWY_INLINE Floats load(const float* values) { return hn::LoadU(tag, values); }

}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
