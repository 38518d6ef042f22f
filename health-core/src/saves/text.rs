//! Short strings without a heap.

use core::fmt::{self, Write};

/// Up to `N` bytes of text.
#[derive(Clone, Copy)]
pub(super) struct Text<const N: usize> {
    bytes: [u8; N],
    len: usize,
}

impl<const N: usize> Text<N> {
    /// As much of `value` as fits.
    pub(super) fn truncated(value: impl fmt::Display) -> Self {
        Self::whole(value).unwrap_or_else(|start| start)
    }

    /// All of `value`, or else its start as the error.
    pub(super) fn whole(value: impl fmt::Display) -> Result<Self, Self> {
        let mut text = Self { bytes: [0; N], len: 0 };
        if write!(text, "{value}").is_ok() { Ok(text) } else { Err(text) }
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }
}

impl<const N: usize> Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(N - self.len);
        self.bytes[self.len..][..fits].copy_from_slice(&text.as_bytes()[..fits]);
        self.len += fits;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Whether two names are the same but for letter case and the breaks between words.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.chars().filter(|c| !matches!(c, '_' | '-') && !c.is_whitespace());
        kept.flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
