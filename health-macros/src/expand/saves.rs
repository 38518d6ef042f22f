//! `Serialize` and `Deserialize` for a unit.
//!
//! Serde's own derives do the work, on hidden structs that have the saved form's shape. So every
//! attribute that serde knows works on a field, and means what it means elsewhere.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Ident, Path, parse_quote};

use super::{Unit, local};
use crate::saves::{Field, Saves, tag_table};

impl Unit {
    pub(crate) fn saves(&self, saves: &Saves) -> TokenStream {
        let (names, aliases): (Vec<_>, Vec<_>) = optional(saves)
            .map(|Field { name, options, .. }| {
                let name = options.strings("rename").next().unwrap_or(name.unraw().to_string());
                let aliases = options.strings("alias");
                (name, quote!(&[#(#aliases),*]))
            })
            .unzip();
        let count = Literal::usize_unsuffixed(names.len());
        let shared = quote! {
            use __hp::saves::{self as __saves, serde as __serde};
            struct __Optional;
            impl __saves::Optional<#count> for __Optional {
                const NAMES: [&'static ::core::primitive::str; #count] = [#(#names),*];
                const ALIASES: [&'static [&'static ::core::primitive::str]; #count] =
                    [#(#aliases),*];
            }
            type __Without = __saves::Without<__Optional, #count>;
        };
        let serialize = saves.serialize.as_ref().map(|derive| self.serialize(saves, derive));
        let deserialize = saves.deserialize.as_ref().map(|derive| self.deserialize(saves, derive));
        self.in_scope([shared, quote!(#serialize #deserialize)])
    }

    fn serialize(&self, saves: &Saves, derive: &Path) -> TokenStream {
        let bounds = self.serde_bounds(saves, "serialize", &quote!(__serde::Serialize));
        let (unit, out) = (&self.item.ident, local("serializer"));
        let remote = unit.to_string();
        let getter = |name: &str| format!("{unit}::__saved_{name}");
        let [format, max, health, locks, without] =
            ["format", "max", "health", "locks", "without"].map(getter);
        let form = |name: Ident, is_text: bool| {
            let head = self.form_head(saves, derive, &name, &quote!(remote = #remote), &bounds);
            let unless = |test: &str| is_text.then(|| quote!(skip_serializing_if = #test));
            let (has_none, is_none) =
                (unless("__Without::is_empty"), unless("::core::option::Option::is_none"));
            let fields = saves.fields.iter().map(|Field { name, ty, options, is_optional }| {
                let options = options.except(&["bound"]);
                let bare = is_optional.then(|| quote!(serialize_with = "__saves::bare", #is_none));
                quote!(#[serde(#(#options,)* #bare)] #name: #ty)
            });
            quote! {
                #head {
                    #[serde(rename = "format", getter = #format)] __format: __saves::Format,
                    #[serde(rename = "max", getter = #max)] __max: ::core::primitive::i32,
                    #[serde(rename = "health", getter = #health)] __health: ::core::primitive::i32,
                    #[serde(rename = "locks", getter = #locks)] __locks: ::core::primitive::u32,
                    #[serde(rename = "without", getter = #without, #has_none)] __without: __Without,
                    #(#fields,)*
                }
            }
        };
        let forms = [form(format_ident!("__Text"), true), form(format_ident!("__Compact"), false)];
        let optional = optional(saves).map(|field| &field.name);
        let inherent = self.header(None, &[]);
        let header = self.header(Some(quote!(__serde::Serialize)), &bounds);
        quote! {
            #(#forms)*
            #inherent {
                fn __saved_format(&self) -> __saves::Format { __saves::Format }
                fn __saved_max(&self) -> ::core::primitive::i32 { self.health.max() }
                fn __saved_health(&self) -> ::core::primitive::i32 { self.health.current() }
                fn __saved_locks(&self) -> ::core::primitive::u32 { self.health.damage_locks() }
                fn __saved_without(&self) -> __Without {
                    __Without::new([#(self.#optional.is_none()),*])
                }
            }
            #header {
                fn serialize<__S: __serde::Serializer>(&self, #out: __S)
                    -> ::core::result::Result<__S::Ok, __S::Error>
                {
                    if __serde::Serializer::is_human_readable(&#out) {
                        __Text::serialize(self, #out)
                    } else {
                        __Compact::serialize(self, #out)
                    }
                }
            }
        }
    }

    fn deserialize(&self, saves: &Saves, derive: &Path) -> TokenStream {
        let defaults = self.default_bounds();
        let mut bounds =
            self.serde_bounds(saves, "deserialize", &quote!(__serde::Deserialize<'de>));
        bounds.extend(defaults.iter().cloned());
        let head = self.form_head(
            saves,
            derive,
            &format_ident!("__Loaded"),
            &quote!(deny_unknown_fields),
            &bounds,
        );
        let (unit, (_, args, _)) = (&self.item.ident, self.item.generics.split_for_impl());
        let (turbofish, input, form) = (args.as_turbofish(), local("deserializer"), local("form"));

        let initials = saves.fields.iter().map(|field| {
            let (initial, ty, name) = (initial_name(field), &field.ty, &field.name);
            let is_used = field.is_optional || !field.options.has_any(&["default", "flatten"]);
            let value = self.initial_value(name, ty);
            is_used.then(|| quote!(fn #initial() -> #ty { #value }))
        });
        let fields = saves.fields.iter().map(|field| {
            let (name, ty, options) = (&field.name, &field.ty, field.options.except(&["bound"]));
            let initial = initial_name(field);
            let initial = quote!(#unit #turbofish::#initial).to_string();
            if field.is_optional {
                let ty = quote!(__saves::Given<#ty>);
                quote!(#[serde(#(#options,)* default = "__saves::Given::not")] #name: #ty)
            } else if field.options.has_any(&["default", "flatten"]) {
                quote!(#[serde(#(#options),*)] #name: #ty)
            } else {
                quote!(#[serde(#(#options,)* default = #initial)] #name: #ty)
            }
        });
        let mut places = (0..).map(Literal::usize_unsuffixed);
        let values = saves.fields.iter().map(|field| {
            let (name, initial) = (&field.name, initial_name(field));
            if field.is_optional {
                let at = places.next();
                quote!(#name: #form.__without.part(#at, #form.#name, Self::#initial)?)
            } else {
                quote!(#name: #form.#name)
            }
        });
        let tags = self.pipeline.tags.as_ref().map_or_else(|| parse_quote!(&[]), tag_table);

        let mut generics = self.item.generics.clone();
        generics.params.insert(0, parse_quote!('de));
        let (params, _, clause) = generics.split_for_impl();
        let written = clause.iter().flat_map(|clause| &clause.predicates);
        let (inherent, parts) = (self.header(None, &defaults), self.part_bounds());
        quote! {
            #head {
                #[serde(rename = "format", default)] __format: __saves::Format,
                #[serde(rename = "max")] __max: __saves::Points,
                #[serde(rename = "health", default = "__saves::Given::not")]
                __health: __saves::Given<__saves::Points>,
                #[serde(rename = "locks", default)] __locks: ::core::primitive::u32,
                #[serde(rename = "without", default)] __without: __Without,
                #(#fields,)*
            }
            #inherent { #(#initials)* }
            impl #params __serde::Deserialize<'de> for #unit #args
            where
                #(#written,)* #(#defaults,)* #(#parts,)* __Loaded #args: __serde::Deserialize<'de>,
            {
                fn deserialize<__D: __serde::Deserializer<'de>>(#input: __D)
                    -> ::core::result::Result<Self, __D::Error>
                {
                    let #form: __Loaded #args = __saves::deserialize_with_tags(#input, #tags)?;
                    let __saves::Format = #form.__format;
                    __saves::check(Self {
                        health: __saves::health(#form.__max, #form.__health, #form.__locks)?,
                        #(#values,)*
                    })
                }
            }
        }
    }

    /// What `new` gives a field.
    fn initial_value(&self, name: &Ident, ty: &syn::Type) -> TokenStream {
        let entry = self.entries().find(|entry| entry.name == *name);
        match entry.and_then(|entry| entry.initial.as_ref()) {
            Some(initial) => initial.to_token_stream(),
            None => quote!(<#ty as ::core::default::Default>::default()),
        }
    }

    /// A hidden struct up to its fields.
    fn form_head(
        &self,
        saves: &Saves,
        derive: &Path,
        name: &Ident,
        option: &TokenStream,
        bounds: &[TokenStream],
    ) -> TokenStream {
        let (generics, unit) = (&self.item.generics, self.item.ident.unraw().to_string());
        let clause = &generics.where_clause;
        let options = saves.options.except(&["bound", "deny_unknown_fields"]);
        let rename = (!saves.options.has_any(&["rename"])).then(|| quote!(rename = #unit,));
        let expecting = format!("the fields of `{unit}`");
        let expecting =
            (!saves.options.has_any(&["expecting"])).then(|| quote!(expecting = #expecting,));
        let bounds = quote!(#(#bounds),*).to_string();
        quote! {
            #[derive(#derive)]
            #[serde(#(#options,)* #rename #expecting #option, bound = #bounds)]
            struct #name #generics #clause
        }
    }

    /// The user's `bound`s, and `bound` for each generic field that serde itself reads or writes.
    fn serde_bounds(
        &self,
        saves: &Saves,
        direction: &str,
        bound: &TokenStream,
    ) -> Vec<TokenStream> {
        let stated = saves.options.bounds(direction);
        let infers = stated.is_none();
        let mut bounds: Vec<_> = stated.iter().flatten().map(ToTokens::to_token_stream).collect();
        let skip = format!("skip_{}ing", direction.trim_end_matches('e'));
        let with = format!("{direction}_with");
        for Field { ty, options, is_optional, .. } in &saves.fields {
            if let Some(stated) = options.bounds(direction) {
                bounds.extend(stated.iter().map(ToTokens::to_token_stream));
            } else if infers
                && self.is_generic(ty)
                && !options.has_any(&["skip", "with", &skip, &with])
            {
                let ty = if *is_optional { inside(ty) } else { ty.to_token_stream() };
                bounds.push(quote!(#ty: #bound));
            }
        }
        bounds
    }
}

fn optional(saves: &Saves) -> impl Iterator<Item = &Field> {
    saves.fields.iter().filter(|field| field.is_optional)
}

fn initial_name(field: &Field) -> Ident {
    format_ident!("__initial_{}", field.name, span = proc_macro2::Span::call_site())
}

/// The `P` of `Option<P>`.
fn inside(option: &syn::Type) -> TokenStream {
    quote!(<#option as ::core::iter::IntoIterator>::Item)
}
