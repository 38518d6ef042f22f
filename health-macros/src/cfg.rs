//! `#[cfg]` and `#[cfg_attr]` on keys, entries and fields.
//!
//! A macro cannot evaluate a condition, yet part indices, chain lengths and name clashes all depend
//! on the answer. So the declaration is emitted again, once under the condition and once under its
//! negation, and the compiler expands only the one that holds. That repeats until none is left.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token};

/// Both forms of the declaration for its first open condition, if it has one.
pub(crate) fn branch(args: &TokenStream, item: &TokenStream, facade: &Path) -> Option<TokenStream> {
    // Printing is done by the compiler, and is far quicker than the search below.
    if [args, item].iter().all(|tokens| !tokens.to_string().contains("cfg")) {
        return None;
    }
    let mut chosen = None;
    let [when_true, when_false] = [true, false].map(|holds| {
        let args = assume(args.clone(), &mut chosen, holds, true);
        let item = assume(item.clone(), &mut chosen, holds, true);
        chosen.is_some().then(|| quote!(#[#facade::health_pipeline(#args)] #item))
    });
    let condition = chosen?;
    Some(quote! {
        #[cfg(#condition)] #when_true
        #[cfg(not(#condition))] #when_false
    })
}

/// Whether these attributes switch their key, entry or field off.
pub(crate) fn is_disabled(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| is_off(&attr.meta))
}

fn is_off(meta: &Meta) -> bool {
    matches!(meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "false")
}

/// Rewrites each attribute that depends on the `chosen` condition, or else chooses the first.
fn assume(
    tokens: TokenStream,
    chosen: &mut Option<TokenStream>,
    holds: bool,
    is_outermost: bool,
) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match (&token, tokens.peek()) {
            (TokenTree::Punct(pound), Some(TokenTree::Group(body))) if pound.as_char() == '#' => {
                let settled = Conditional::parse(body).and_then(|attr| attr.settle(chosen, holds));
                output.extend(settled.unwrap_or_else(|| quote!(#pound #body)));
                tokens.next();
            }
            (TokenTree::Group(list), _)
                if is_outermost
                    && matches!(list.delimiter(), Delimiter::Bracket | Delimiter::Brace) =>
            {
                let inner = assume(list.stream(), chosen, holds, false);
                let mut group = Group::new(list.delimiter(), inner);
                group.set_span(list.span());
                output.extend([TokenTree::Group(group)]);
            }
            _ => output.extend([token]),
        }
    }
    output
}

/// A `cfg` or `cfg_attr`, and what it amounts to either way.
struct Conditional {
    condition: TokenStream,
    when_true: TokenStream,
    when_false: TokenStream,
}

impl Conditional {
    fn parse(attribute: &Group) -> Option<Self> {
        let meta: Meta = syn::parse2(attribute.stream()).ok()?;
        let list = meta.require_list().ok()?;
        if list.path.is_ident("cfg") && !is_off(&meta) {
            Some(Self {
                condition: list.tokens.clone(),
                when_true: TokenStream::new(),
                when_false: quote!(#[cfg(false)]),
            })
        } else if list.path.is_ident("cfg_attr") {
            list.parse_args_with(Self::parse_cfg_attr).ok()
        } else {
            None
        }
    }

    fn parse_cfg_attr(input: ParseStream) -> syn::Result<Self> {
        let mut condition = TokenStream::new();
        while input.parse::<Option<Token![,]>>()?.is_none() {
            condition.extend([input.parse::<TokenTree>()?]);
        }
        let attrs = Punctuated::<Meta, Token![,]>::parse_terminated(input)?.into_iter();
        Ok(Self { condition, when_true: quote!(#(#[#attrs])*), when_false: TokenStream::new() })
    }

    fn settle(self, chosen: &mut Option<TokenStream>, holds: bool) -> Option<TokenStream> {
        let chosen = chosen.get_or_insert_with(|| self.condition.clone());
        let outcome = if holds { self.when_true } else { self.when_false };
        (chosen.to_string() == self.condition.to_string()).then_some(outcome)
    }
}
