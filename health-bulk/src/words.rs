//! Takes any `Copy` value apart into words, and puts it together again.
//!
//! Words are `MaybeUninit`, so padding stays uninitialised and pointers keep their provenance.

use std::mem::MaybeUninit;

/// A `T`, with the alignment of the word `W` and a whole number of them in size.
#[repr(C)]
pub(crate) struct Padded<T, W>(pub(crate) T, [W; 0]);

impl<T: Copy, W> Padded<T, W> {
    pub(crate) const WORDS: usize = {
        assert!(size_of::<Self>().is_multiple_of(size_of::<W>()));
        size_of::<Self>() / size_of::<W>()
    };

    #[inline(always)]
    pub(crate) fn new(value: T) -> Self {
        Self(value, [])
    }

    /// Hands each word, with its number, to `put`.
    #[inline(always)]
    pub(crate) fn scatter(&self, mut put: impl FnMut(usize, MaybeUninit<W>)) {
        let words = std::ptr::from_ref(self).cast::<MaybeUninit<W>>();
        for number in 0..Self::WORDS {
            // SAFETY: `self` is aligned for words and is `WORDS` of them long. Any bytes, padding
            // too, are a valid `MaybeUninit`.
            put(number, unsafe { words.add(number).read() });
        }
    }

    /// # Safety
    /// For each number, `word` must return what one call of [`scatter`](Self::scatter) on this type
    /// gave for it.
    #[inline(always)]
    pub(crate) unsafe fn gather(word: impl Fn(usize) -> MaybeUninit<W>) -> Self {
        let mut value = MaybeUninit::<Self>::uninit();
        let words = value.as_mut_ptr().cast::<MaybeUninit<W>>();
        for number in 0..Self::WORDS {
            // SAFETY: `value` is aligned for words, and is `WORDS` of them long.
            unsafe { words.add(number).write(word(number)) };
        }
        // SAFETY: these are all the bytes of a valid value, which `Copy` allows to be duplicated.
        unsafe { value.assume_init() }
    }
}
