//! Hints to the processor, for loops that jump from row to row of a large table.

/// The processor does not foresee such a jump, and waiting for it takes a tenth to a sixth of the
/// time of a heat map, a search, a flow or a count under a formula. `at` may be out of bounds.
#[inline(always)]
pub(crate) fn prefetch_at<T>(items: &[T], at: usize) {
    let item = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has this instruction, which is only a hint and takes any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast())
    };
    let _ = item;
}

#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    items.chunks(64 / size_of::<T>()).for_each(|line| prefetch_at(line, 0));
}
