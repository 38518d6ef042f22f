//! The field that an entry gets when it names none.

use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{GenericArgument, Ident, PathArguments, Type};

/// The last segment of a type's path, looking through `Option<..>`.
pub(crate) fn type_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Group(group) => type_name(&group.elem),
        Type::Paren(paren) => type_name(&paren.elem),
        Type::Path(ty) => {
            let last = ty.path.segments.last()?;
            if last.ident == "Option"
                && let PathArguments::AngleBracketed(generics) = &last.arguments
                && let Some(GenericArgument::Type(inner)) = generics.args.first()
            {
                return type_name(inner);
            }
            Some(&last.ident)
        }
        _ => None,
    }
}

/// A type's name in snake_case, made raw or given a trailing `_` where it is a keyword.
pub(crate) fn field_name(type_name: &Ident) -> Ident {
    let name = snake_case(&type_name.unraw().to_string());
    let span = type_name.span();
    if matches!(name.as_str(), "self" | "super" | "crate" | "_") {
        return Ident::new(&format!("{name}_"), span);
    }
    let plain = Ident::new(&name, span);
    if name == "gen" || syn::parse2::<Ident>(plain.to_token_stream()).is_err() {
        Ident::new_raw(&name, span)
    } else {
        plain
    }
}

fn snake_case(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    let mut word_start = 0;
    for (at, letter) in chars.iter().enumerate() {
        if letter.is_uppercase() && starts_word(&chars[word_start..at], &chars[at + 1..]) {
            word_start = at;
            if !snake.ends_with('_') {
                snake.push('_');
            }
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// Whether a capital between `word` and `rest` begins a new word.
fn starts_word(word: &[char], rest: &[char]) -> bool {
    // A lone `s` is an acronym's plural: `NPCs`, `DoTs`.
    let lowercase: String = rest.iter().take_while(|c| c.is_lowercase()).collect();
    let leads_lowercase = !matches!(lowercase.as_str(), "" | "s");
    let leads_acronym = matches!(rest, [next, after @ ..]
        if next.is_uppercase() && !after.first().is_some_and(|c| c.is_lowercase()));
    match word {
        [] => false,
        [.., last] if last.is_uppercase() => leads_lowercase,
        // `DoT`, `AoE` and `PvP` are one word each, but `MyHP` is two.
        [_, last] if last.is_lowercase() => leads_lowercase || leads_acronym,
        _ => true,
    }
}
