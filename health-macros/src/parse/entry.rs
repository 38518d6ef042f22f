//! The entries of one list.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Ident, PathArguments, Result, Token, Type, parse_quote, token};

use super::{is_at_end, separator, skip_element};
use crate::cfg;
use crate::errors::Errors;
use crate::model::{Entry, Setting};
use crate::names::{field_name, type_name};

const FORMS: &str =
    "expected an entry: `Type` or `name: Type`, then `= initial value` if it has one";

/// The well-formed entries. What can be guessed of the others goes to `strays`.
pub(super) fn list(
    tokens: TokenStream,
    strays: &mut Vec<Entry>,
    errors: &mut Errors,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    let parser = |input: ParseStream| {
        while !input.is_empty() {
            let attrs = input.call(Attribute::parse_outer)?;
            if let Some(attr) = attrs.last().filter(|_| is_at_end(input)) {
                errors.on(attr, "expected an entry after this attribute");
                skip_element(input);
                continue;
            }
            let attempt = input.fork();
            match entry(&attempt) {
                Ok(entry) => {
                    input.advance_to(&attempt);
                    separator(input, "entries", errors);
                    if !cfg::is_disabled(&attrs) {
                        entries.push(with_attrs(entry, attrs, errors));
                    }
                }
                Err(error) => {
                    errors.push(error);
                    strays.extend(guess(skip_element(input)));
                }
            }
        }
        Ok(())
    };
    if let Err(error) = parser.parse2(tokens) {
        errors.push(error);
    }
    entries
}

fn entry(input: ParseStream) -> Result<Entry> {
    let name = explicit_name(input)?;
    let ty = part_type(input)?;
    let equals: Option<Token![=]> = input.parse()?;
    let name = match name {
        Some(name) => name,
        None => default_name(&ty, equals.is_some())?,
    };
    let mut entry = Entry::plain(name, ty);
    if let Some(equals) = equals {
        if is_at_end(input) {
            return Err(Error::new(equals.span, "expected an initial value after `=`"));
        }
        entry.initial = Some(input.parse()?);
    }
    Ok(entry)
}

fn explicit_name(input: ParseStream) -> Result<Option<Ident>> {
    if input.peek(Token![pub]) {
        return Err(input.error("every entry is a public field: remove `pub`"));
    }
    if !input.peek(Ident::peek_any) || !input.peek2(Token![:]) || input.peek2(Token![::]) {
        return Ok(None);
    }
    let name = input.parse().map_err(|error| {
        Error::new(error.span(), "a keyword cannot name a field: choose another name")
    })?;
    let colon: Token![:] = input.parse()?;
    if is_at_end(input) {
        return Err(Error::new(colon.span, "expected the part's type after `:`"));
    }
    Ok(Some(name))
}

fn part_type(input: ParseStream) -> Result<Type> {
    let start = input.span();
    let call = input.fork();
    let is_value = |rest: ParseStream| rest.peek(token::Paren) || rest.peek(token::Brace);
    if let Ok(path) = call.parse::<syn::ExprPath>()
        && is_value(&call)
    {
        let message = "this is a value, but an entry starts with its type: write `Type = value`";
        let arguments: TokenTree = call.parse()?;
        return Err(Error::new_spanned(quote::quote!(#path #arguments), message));
    }
    input.parse().map_err(|_| Error::new(start, FORMS))
}

fn default_name(ty: &Type, has_initial: bool) -> Result<Ident> {
    let Some(name) = type_name(ty) else {
        let message = "this type gives no field name: write `name: Type`";
        return Err(Error::new_spanned(ty, message));
    };
    let is_bare = matches!(ty, Type::Path(ty) if ty.path.segments.len() == 1
        && matches!(ty.path.segments[0].arguments, PathArguments::None));
    if has_initial && is_bare && name.to_string().starts_with(char::is_lowercase) {
        let message = format!("a name is followed by `:` and a type: write `{name}: Type = value`");
        return Err(Error::new(name.span(), message));
    }
    Ok(field_name(name))
}

/// The part that a malformed entry such as `Armor::flat(5)` or `plate = Armor` is about.
fn guess(tokens: TokenStream) -> Option<Entry> {
    let mut words = tokens.into_iter().filter_map(|token| match token {
        TokenTree::Ident(word) if syn::parse2::<Ident>(word.to_token_stream()).is_ok() => {
            Some(word)
        }
        _ => None,
    });
    let is_type = |word: &Ident| word.to_string().starts_with(char::is_uppercase);
    let first = words.next()?;
    let ty = if is_type(&first) { first.clone() } else { words.next().filter(is_type)? };
    (ty != "Option").then(|| Entry::plain(field_name(&first), parse_quote!(#ty)))
}

/// Takes `#[priority]` and `#[when]`, and leaves the rest for the field.
fn with_attrs(mut entry: Entry, attrs: Vec<Attribute>, errors: &mut Errors) -> Entry {
    for attr in attrs {
        let (slot, usage, fix) = if attr.path().is_ident("priority") {
            (&mut entry.priority, "#[priority(120)]", "remove one")
        } else if attr.path().is_ident("when") {
            let fix = "join the conditions with `&&`";
            (&mut entry.when, "#[when(|unit, hit| ..)]", fix)
        } else {
            entry.attrs.push(attr);
            continue;
        };
        let name = &attr.path().segments[0].ident;
        let span = name.span();
        match attr.parse_args() {
            _ if slot.is_some() => errors.at(span, format!("`#[{name}]` is given twice: {fix}")),
            Ok(value) => *slot = Some(Setting { span, value }),
            Err(_) => errors.on(&attr.meta, format!("expected one expression, as in `{usage}`")),
        }
    }
    entry
}
