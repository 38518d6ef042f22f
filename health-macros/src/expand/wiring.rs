//! The impls that tell the pipeline where the parts are and in which order they run.
//!
//! A part's traits are only ever named as `<Self as ..Entry<Part, I>>`. A missing impl then gives
//! the same error at every use, and the compiler shows it once.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::{Unit, field, local};
use crate::model::{Part, Role, Setting};

/// A chain that runs by priority.
struct Chain {
    role: Role,
    visitor: &'static str,
    /// The public constant that names its rules.
    order: &'static str,
}

const CHAINS: [Chain; 3] = [
    Chain { role: Role::Rules, visitor: "RuleVisitor", order: "RULE_ORDER" },
    Chain { role: Role::Outgoing, visitor: "RuleVisitor", order: "OUTGOING_ORDER" },
    Chain { role: Role::HealRules, visitor: "HealRuleVisitor", order: "HEAL_RULE_ORDER" },
];

impl Unit {
    pub(super) fn wiring(&self) -> TokenStream {
        let bounds = self.part_bounds();
        let is_used = |role| role == Role::Rules || self.pipeline.roles.contains(&role);
        let chains = CHAINS.iter().filter(|chain| is_used(chain.role));
        let (chains, visits): (Vec<_>, Vec<_>) = chains.map(|chain| self.chain(chain)).unzip();
        let fields = self.indexed().map(|(index, part)| self.field_impl(&index, part, &bounds));

        let (unit, visitor) = (local("__unit"), local("__visitor"));
        let names = self.pipeline.parts.iter().map(|part| part.entry.name.unraw().to_string());
        let parts = self.indexed().map(|(index, part)| {
            let entry = as_entry(&index, part);
            quote!(#entry::visit_part(#visitor);)
        });
        let shields = self.listed(Role::Shields).map(|(index, part)| {
            let entry = as_entry(&index, part);
            quote!(#entry::visit(#visitor);)
        });
        let (data, authority, preview_copy) = (self.data(), self.authority(), self.preview_copy());
        let inherent = self.header(None, &bounds);
        let health_unit = self.header(Some(quote!(__hp::HealthUnit)), &bounds);
        quote! {
            #inherent { #(#chains)* }
            #health_unit {
                type Data = #data;
                const PART_NAMES: &'static [&'static ::core::primitive::str] = &[#(#names),*];
                const RULES: &'static [__hp::Link] = &Self::__RULE_ORDER;
                #[inline(always)]
                fn health_of(#unit: &Self) -> &__hp::Health { &#unit.health }
                #[inline(always)]
                fn health_of_mut(#unit: &mut Self) -> &mut __hp::Health { &mut #unit.health }
                #[inline(always)]
                fn visit_parts<__V: __hp::FieldVisitor<Self>>(#visitor: &mut __V) { #(#parts)* }
                #[inline(always)]
                fn visit_shields<__V: __hp::ShieldVisitor<Self>>(#visitor: &mut __V) { #(#shields)* }
                #(#visits)*
                #authority
                #preview_copy
            }
            #(#fields)*
        }
    }

    /// A chain's inherent items, and its method of `HealthUnit`.
    ///
    /// Step `K` matches on a constant, so it compiles to the one rule that runs `K`th, and the
    /// source stays linear in the number of rules.
    fn chain(&self, chain: &Chain) -> (TokenStream, TokenStream) {
        let key = chain.role.key();
        let (order, links) = (format_ident!("{}", chain.order), format_ident!("__{}", chain.order));
        let (visit, step) = (format_ident!("visit_{key}"), format_ident!("__step_{key}"));
        let visitor_trait = format_ident!("{}", chain.visitor);
        let (visitor, link) = (local("__visitor"), local("__link"));

        let (unsorted, arms): (Vec<_>, Vec<_>) = self
            .listed(chain.role)
            .map(|(index, part)| {
                let entry = as_entry(&index, part);
                let priority = match &part.entry.priority {
                    Some(Setting { value, .. }) => quote!(#value),
                    None => quote!(#entry::PRIORITY),
                };
                (
                    quote!(__hp::Link { part: #index, priority: #priority }),
                    quote!(#index => #entry::visit(#visitor, #link),),
                )
            })
            .unzip();
        let count = Literal::usize_unsuffixed(arms.len());
        let doc = format!("The fields listed under `{key}`, in the order they run.");
        let constants = quote! {
            #[doc = #doc]
            pub const #order: [&'static ::core::primitive::str; #count] =
                __hp::names(&Self::#links, <Self as __hp::HealthUnit>::PART_NAMES);
            const #links: [__hp::Link; #count] = __hp::sorted([#(#unsorted),*]);
        };
        if arms.is_empty() {
            return (constants, TokenStream::new());
        }
        let steps = (0..arms.len()).map(Literal::usize_unsuffixed);
        let inherent = quote! {
            #constants
            #[inline(always)]
            fn #step<const __K: ::core::primitive::usize, __V: __hp::#visitor_trait<Self>>(
                #visitor: &mut __V,
            ) {
                let #link = const { Self::#links[__K].priority };
                match const { Self::#links[__K].part } { #(#arms)* _ => {} }
            }
        };
        let method = quote! {
            #[inline(always)]
            fn #visit<__V: __hp::#visitor_trait<Self>>(#visitor: &mut __V) {
                #(Self::#step::<#steps, __V>(#visitor);)*
            }
        };
        (inherent, method)
    }

    fn field_impl(&self, index: &Literal, part: &Part, bounds: &[TokenStream]) -> TokenStream {
        let (name, ty) = (field(&part.entry), &part.entry.ty);
        let (unit, context) = (local("__unit"), local("__context"));
        let when = part.entry.when.as_ref().map(|Setting { span, value }| {
            let call = quote_spanned!(*span=> __hp::when(#unit, #context, #value));
            let (method, context_type) = match part.role {
                Role::HealRules => (quote!(when_healed), quote!(HealContext)),
                _ => (quote!(when), quote!(DamageContext)),
            };
            quote! {
                #[inline(always)]
                fn #method(#unit: &Self, #context: &__hp::#context_type) -> ::core::primitive::bool {
                    #call
                }
            }
        });
        // A condition may use the unit's traits, which need the bounds.
        let bounds = if when.is_some() { bounds } else { &[] };
        let header = self.header(Some(quote!(__hp::Field<#ty, #index>)), bounds);
        quote! {
            #header {
                #[inline(always)]
                fn get(#unit: &Self) -> &#ty { &#unit.#name }
                #[inline(always)]
                fn get_mut(#unit: &mut Self) -> &mut #ty { &mut #unit.#name }
                #when
            }
        }
    }

    fn authority(&self) -> Option<TokenStream> {
        let entry = self.pipeline.authority.as_ref()?;
        let (name, ty, unit) = (field(entry), &entry.ty, local("__unit"));
        Some(quote! {
            const NEEDS_AUTHORITY: ::core::primitive::bool = true;
            #[inline(always)]
            fn is_authorized(#unit: &Self) -> ::core::primitive::bool {
                <#ty as __hp::AuthorityEntry>::allows(&#unit.#name, &#unit.health)
            }
        })
    }

    fn preview_copy(&self) -> Option<TokenStream> {
        let when = self.pipeline.parts.iter().find_map(|part| part.entry.when.as_ref())?;
        let (unit, this) = (local("__unit"), quote_spanned!(when.span=> Self));
        Some(quote! {
            #[inline(always)]
            fn preview_copy(#unit: &Self) -> ::core::option::Option<Self> {
                <#this as __hp::CloneForWhen>::copy(#unit)
            }
        })
    }

    fn indexed(&self) -> impl Iterator<Item = (Literal, &Part)> {
        (0..).map(Literal::usize_unsuffixed).zip(&self.pipeline.parts)
    }

    fn listed(&self, role: Role) -> impl Iterator<Item = (Literal, &Part)> {
        self.indexed().filter(move |(_, part)| part.role == role)
    }
}

/// `<Self as RuleEntry<Part, I>>`, or the like for its key.
fn as_entry(index: &Literal, part: &Part) -> TokenStream {
    let ty = &part.entry.ty;
    let entry = match part.role {
        Role::Rules | Role::Outgoing => quote!(RuleEntry),
        Role::HealRules => quote!(HealRuleEntry),
        Role::Shields => quote!(ShieldEntry),
        Role::Effects | Role::Handlers => quote!(PartEntry),
    };
    let unit = quote_spanned!(part.entry.type_span()=> Self);
    quote!(<#unit as __hp::#entry<#ty, #index>>)
}
