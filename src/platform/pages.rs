//! Large tables in huge pages, where the system has them. Random reads then need far fewer
//! translations of addresses, which are slow, and slower yet in a virtual machine.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{io, slice};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

use super::memory::report_shortage;

const HUGE_PAGE: usize = 2 << 20;

/// A slice in a mapping of its own. Its items are never dropped.
pub struct Pages<T> {
    memory: MmapRaw,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// The system hands the pages over when they are first touched.
    pub fn zeroed(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= 4096) };
        let bytes = length.checked_mul(size_of::<T>());
        // Linux aligns a mapping to huge pages only if it is a whole number of them.
        let mapped = bytes.and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE));
        let memory = MmapRaw::from(MmapMut::map_anon(mapped.ok_or(io::ErrorKind::OutOfMemory)?)?);
        #[cfg(target_os = "linux")]
        {
            // A small rest is not worth a huge page.
            let worthwhile = (length * size_of::<T>()).saturating_sub(HUGE_PAGE / 4);
            let huge = worthwhile.next_multiple_of(HUGE_PAGE);
            // Only a hint: without huge pages the table is a little slower.
            let _ = memory.advise_range(memmap2::Advice::HugePage, 0, huge);
        }
        Ok(Self { memory, length, items: PhantomData })
    }

    /// Like a `Vec`, it gives up if there is no memory.
    pub fn zeroed_or_abort(length: usize) -> Self {
        let layout = Layout::array::<T>(length).expect("the items fit in the address space");
        Self::zeroed(length).unwrap_or_else(|_| {
            report_shortage(layout.size());
            handle_alloc_error(layout)
        })
    }

    pub fn collect(items: impl ExactSizeIterator<Item = T>) -> Self {
        let mut pages = Self::zeroed_or_abort(items.len());
        pages.iter_mut().zip(items).for_each(|(place, item)| *place = item);
        pages
    }
}

impl<T: PartialEq> PartialEq for Pages<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is large enough, aligned to a page and lives as long as `self`. It
        // starts as zeros, which `zeroed` requires to be a valid `T`.
        unsafe { slice::from_raw_parts(self.memory.as_ptr().cast(), self.length) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above; the mapping is writable, and `&mut self` excludes any other view.
        unsafe { slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.length) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_start_as_zeros_and_keep_their_items() {
        for length in [0, 1, HUGE_PAGE / 4, HUGE_PAGE / 4 + 1] {
            assert!(*Pages::<u32>::zeroed(length).unwrap() == vec![0; length]);
            assert!(Pages::collect(0..length as u32).iter().copied().eq(0..length as u32));
        }
    }

    #[test]
    fn too_much_is_an_error() {
        for length in [usize::MAX, usize::MAX / 4, usize::MAX / 8] {
            assert!(Pages::<u32>::zeroed(length).is_err());
        }
    }
}
