//! The `#[derive(..)]`s below the attribute. The compiler has already settled any `cfg_attr`.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Meta, Path, Token};

/// The name of each trait that is derived.
pub(crate) fn names(attrs: &[Attribute]) -> Vec<Ident> {
    let paths = attrs.iter().filter_map(traits).flatten();
    paths.filter_map(|path| last(&path).cloned()).collect()
}

/// Takes a trait out of its `#[derive(..)]`, and gives its name as it was written.
pub(crate) fn remove(attrs: &mut [Attribute], name: &str) -> Option<Ident> {
    last(&remove_path(attrs, name)?).cloned()
}

/// As [`remove`], with the whole path.
pub(crate) fn remove_path(attrs: &mut [Attribute], name: &str) -> Option<Path> {
    attrs.iter_mut().find_map(|attr| {
        let (found, kept): (Vec<_>, Vec<_>) =
            traits(attr)?.into_iter().partition(|path| last(path).is_some_and(|last| last == name));
        let found = found.into_iter().next()?;
        if let Meta::List(list) = &mut attr.meta {
            list.tokens = Punctuated::<_, Token![,]>::from_iter(kept).into_token_stream();
        }
        Some(found)
    })
}

fn traits(attr: &Attribute) -> Option<Punctuated<Path, Token![,]>> {
    last(attr.path()).filter(|name| *name == "derive")?;
    attr.parse_args_with(Punctuated::parse_terminated).ok()
}

fn last(path: &Path) -> Option<&Ident> {
    path.segments.last().map(|segment| &segment.ident)
}
