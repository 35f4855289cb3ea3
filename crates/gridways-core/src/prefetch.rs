//! A hint to the processor, for loops that jump from row to row of a large table.

/// The processor does not foresee such a jump, and waiting for it takes about a sixth of the time of
/// a heat map, or of a count under a formula.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for line in items.chunks(64 / size_of::<T>()) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has this instruction, which is only a hint.
        #[allow(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast())
        };
    }
    let _ = items;
}
