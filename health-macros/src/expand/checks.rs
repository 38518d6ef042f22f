//! The mistakes that only the type checker can see: an impl that should not be there.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Ident, Path, Token};

use super::Unit;
use crate::model::PROBED_TRAITS;
use crate::names::type_name;

impl Unit {
    /// A function that is never called, and fails to compile on a rule or shield that would never
    /// run, or on a derive that saw none of the parts.
    pub(super) fn checks(&self) -> TokenStream {
        let outside_chains = self.pipeline.parts.iter().filter(|part| !part.role.is_chain());
        let roles = outside_chains.map(|part| {
            let ty = &part.entry.ty;
            let span = type_name(ty).unwrap_or(&part.entry.name).span();
            let probes = ["is_shield", "is_damage_rule", "is_heal_rule"];
            let probes = probes.map(|probe| Ident::new(probe, span));
            quote!(__hp::RoleProbe::<#ty, _, _, _>::NEW #(.#probes())* .end_of_roles();)
        });

        let seen = self.derives();
        let is_seen =
            |name| seen.iter().chain(&self.pipeline.manual_impls).any(|seen| seen == name);
        let unseen = PROBED_TRAITS.iter().filter(|(name, _)| !is_seen(name));
        let probes = unseen.map(|(_, probe)| Ident::new(probe, self.item.ident.span()));

        let header = self.header(None, &self.probe_bounds());
        quote! {
            #header {
                fn __check_declaration() {
                    use __hp::NotFound as _;
                    #(#roles)*
                    __hp::DeriveProbe::<Self>::NEW #(.#probes())*;
                }
            }
        }
    }

    /// The traits derived below the attribute. The compiler has already settled any `cfg_attr`.
    fn derives(&self) -> Vec<Ident> {
        let last = |path: &Path| path.segments.last().map(|last| last.ident.clone());
        let attrs = self.item.attrs.iter();
        attrs
            .filter(|attr| last(attr.path()).is_some_and(|name| name == "derive"))
            .flat_map(|attr| attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated))
            .flatten()
            .filter_map(|path| last(&path))
            .collect()
    }
}
