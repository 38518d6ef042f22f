//! From tokens to a [`Pipeline`]. A mistake costs only the key or entry that holds it.

mod entry;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Path, Result, Token, token};

use crate::cfg;
use crate::errors::{Errors, nearest, one_of};
use crate::model::{Entry, Part, Pipeline, Role};

const OTHER_KEYS: [&str; 5] = ["authority", "data", "tags", "crate", "manual_impls"];

pub(crate) fn pipeline(args: TokenStream, errors: &mut Errors) -> Pipeline {
    let mut keys = Keys { pipeline: Pipeline::default(), seen: Vec::new(), errors };
    let parser = |input: ParseStream| {
        while !input.is_empty() {
            let attempt = input.fork();
            match keys.key(&attempt) {
                Ok(()) => {
                    input.advance_to(&attempt);
                    separator(input, "keys", keys.errors);
                }
                Err(error) => {
                    keys.errors.push(error);
                    skip_element(input);
                }
            }
        }
        Ok(())
    };
    if let Err(error) = parser.parse2(args) {
        keys.errors.push(error);
    }
    keys.pipeline.parts.sort_by_key(|part| part.role);
    keys.pipeline
}

struct Keys<'a> {
    pipeline: Pipeline,
    seen: Vec<String>,
    errors: &'a mut Errors,
}

impl Keys<'_> {
    fn key(&mut self, input: ParseStream) -> Result<()> {
        let attrs = input.call(Attribute::parse_outer)?;
        if cfg::is_disabled(&attrs) {
            skip_to_comma(input);
            return Ok(());
        }
        if let Some(attr) = attrs.first() {
            let message = "a key takes no attribute but `#[cfg]`: move this onto an entry";
            self.errors.on(attr, message);
        }
        let key = Ident::parse_any(input)
            .map_err(|error| Error::new(error.span(), "expected a key, as in `rules = [Armor]`"))?;
        let name = key.to_string();
        let role = Role::ALL.into_iter().find(|role| role.key() == name);

        if role.is_none() && !OTHER_KEYS.contains(&name.as_str()) {
            self.reject(&key, &unknown_key(&name), input);
        } else if self.seen.contains(&name) {
            let fix = if role.is_some() || name == "manual_impls" {
                "merge the two lists"
            } else {
                "remove one"
            };
            self.reject(&key, &format!("`{name}` is given twice: {fix}"), input);
        } else if input.parse::<Option<Token![=]>>()?.is_none() || is_at_end(input) {
            self.reject(&key, &format!("expected `{}`", usage(&name)), input);
        } else {
            match role {
                Some(role) => self.parts(role, input),
                None => self.option(&key, input).map_err(|error| {
                    Error::new(error.span(), format!("expected `{}`", usage(&name)))
                })?,
            }
            self.seen.push(name);
        }
        Ok(())
    }

    fn parts(&mut self, role: Role, input: ParseStream) {
        self.pipeline.roles.push(role);
        let strays = &mut self.pipeline.strays;
        if let Some(list) = brackets(input) {
            let entries = entry::list(list, strays, self.errors);
            let parts = entries.into_iter().map(|entry| Part { role, entry });
            self.pipeline.parts.extend(parts);
        } else {
            let value = skip_to_comma(input);
            let message = format!("`{0}` takes a list in brackets: `{0} = [..]`", role.key());
            self.errors.on(&value, message);
            self.salvage(value);
        }
    }

    fn option(&mut self, key: &Ident, input: ParseStream) -> Result<()> {
        if key == "authority" {
            if input.peek(token::Bracket) {
                return Err(input.error("a list"));
            }
            self.pipeline.authority = Some(Entry::plain(key.clone(), input.parse()?));
        } else if key == "data" {
            self.pipeline.data = Some(input.parse()?);
        } else if key == "tags" {
            self.pipeline.tags = Some(input.parse()?);
        } else if key == "crate" {
            self.pipeline.krate = Some(input.call(Path::parse_mod_style)?);
        } else {
            let list = brackets(input).ok_or_else(|| input.error("no list"))?;
            let traits = Punctuated::<Path, Token![,]>::parse_terminated.parse2(list)?;
            let names = traits.iter().filter_map(|path| path.segments.last());
            self.pipeline.manual_impls = names.map(|last| last.ident.clone()).collect();
        }
        Ok(())
    }

    /// Reports a key and steps over its value.
    fn reject(&mut self, key: &Ident, message: &str, input: ParseStream) {
        self.errors.at(key.span(), message);
        let value = skip_to_comma(input).into_iter().last();
        if let Some(list @ TokenTree::Group(_)) = value
            && key != "manual_impls"
        {
            self.salvage(list.into());
        }
    }

    /// Keeps the entries of a value that has already been reported.
    fn salvage(&mut self, value: TokenStream) {
        let list = match value.clone().into_iter().next() {
            Some(TokenTree::Group(group)) => group.stream(),
            _ => value,
        };
        let strays = &mut self.pipeline.strays;
        let entries = entry::list(list, strays, &mut Errors::default());
        strays.extend(entries);
    }
}

fn unknown_key(name: &str) -> String {
    let keys = [&Role::ALL.map(Role::key)[..], &OTHER_KEYS].concat();
    match nearest(name, &keys) {
        Some(key) => format!("unknown key `{name}`: did you mean `{key}`?"),
        None if name.starts_with(char::is_uppercase) => {
            format!("`{name}` is not a key: list a part under one, as in `rules = [{name}]`")
        }
        None => format!("unknown key `{name}`: expected {}", one_of(&keys)),
    }
}

fn usage(key: &str) -> String {
    match key {
        "authority" | "data" => format!("{key} = Type"),
        "tags" => "tags = [CONSTANT, ..]".to_owned(),
        "crate" => "crate = path::to::health_pipeline".to_owned(),
        "manual_impls" => "manual_impls = [Trait, ..]".to_owned(),
        _ => format!("{key} = [Part, ..]"),
    }
}

/// Takes a `[..]` and gives what it holds.
fn brackets(input: ParseStream) -> Option<TokenStream> {
    let step = input.step(|cursor| match cursor.group(Delimiter::Bracket) {
        Some((inside, _, rest)) => Ok((inside.token_stream(), rest)),
        None => Err(cursor.error("no list")),
    });
    step.ok()
}

fn is_at_end(input: ParseStream) -> bool {
    input.is_empty() || input.peek(Token![,])
}

/// Takes the comma after an element. If it is missing, goes on as if it were there.
fn separator(input: ParseStream, elements: &str, errors: &mut Errors) {
    if input.is_empty() || input.parse::<Token![,]>().is_ok() {
        return;
    }
    errors.push(input.error(format!("expected `,` between {elements}")));
    if input.parse::<Token![;]>().is_err() && !input.peek(Ident::peek_any) && !input.peek(Token![#])
    {
        skip_element(input);
    }
}

/// Takes everything up to the next comma that is outside `<..>`.
fn skip_to_comma(input: ParseStream) -> TokenStream {
    let mut skipped = TokenStream::new();
    let mut depth = 0_usize;
    let mut in_arrow = false;
    while !(depth == 0 && input.peek(Token![,]))
        && let Ok(token) = input.parse::<TokenTree>()
    {
        if let TokenTree::Punct(punct) = &token {
            match punct.as_char() {
                '<' => depth += 1,
                '>' if !in_arrow => depth = depth.saturating_sub(1),
                _ => {}
            }
            in_arrow = punct.as_char() == '-' && punct.spacing() == Spacing::Joint;
        }
        skipped.extend([token]);
    }
    skipped
}

/// Takes an element and its comma, and gives the element.
fn skip_element(input: ParseStream) -> TokenStream {
    let skipped = skip_to_comma(input);
    let _comma = input.parse::<Token![,]>();
    skipped
}
