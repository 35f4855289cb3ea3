//! Room for large tables, which the system is asked to back with huge pages.

const HUGE_PAGE: usize = 2 << 20;

/// Sets aside addresses for up to `count` items in all, so that the list never moves. Memory is
/// taken only as it is written. If addresses are scarce, the list simply grows as usual.
pub fn make_room<T>(list: &mut Vec<T>, count: usize) {
    let is_large = count.saturating_mul(size_of::<T>()) >= 2 * HUGE_PAGE;
    if is_large
        && !crate::system::is_capped()
        && list.try_reserve_exact(count.saturating_sub(list.len())).is_ok()
    {
        advise(list.spare_capacity_mut());
    }
}

/// As `vec![value; count]`, for a table that will be used all over.
pub(crate) fn filled<T: Clone>(value: T, count: usize) -> Vec<T> {
    let mut table = Vec::with_capacity(count);
    advise(table.spare_capacity_mut());
    table.resize(count, value);
    table
}

/// Zeros that take memory only as they are written. Write each before reading it: a page that is read
/// first may end up as ordinary ones.
pub(crate) fn untouched<T: Clone + Default>(count: usize) -> Vec<T> {
    advised(vec![T::default(); count])
}

/// For a table that is not yet written.
pub fn advised<T>(mut table: Vec<T>) -> Vec<T> {
    advise(&mut table);
    table
}

/// Faulting in ordinary pages takes as long as parsing or counting what fills them.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise<T>(items: &mut [T]) {
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(items).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `items`, and this advice changes no byte and no permission.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &mut [T]) {}
