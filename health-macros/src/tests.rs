//! The macro never panics, and always leaves the struct behind.

use syn::Item;

const DECLARATION: &str = "rules = [ Armor , #[priority(1)] #[when(f)] plate : Option < a :: B > = C :: new() , ] , \
    handlers = [ Move , #[doc=\"x\"] r#type : T ] , authority = A , data = D , crate = :: a , manual_impls = [ Ord ]";

const NOISE: &str = "_ __ self super crate r#fn pub fn dyn impl 'a 5 \"s\" () [] {} < > -> # #[] \
    #[when] #[cfg_attr] ; ! & $ ? | İ ǅ _1 health data rules Option";

#[test]
fn any_arguments_give_valid_items_and_the_struct() {
    let mut rng = fastrand::Rng::with_seed(1);
    let valid: Vec<_> = DECLARATION.split_whitespace().collect();
    let words = valid.iter().copied().chain(NOISE.split_whitespace());
    let is_bracket = |word: &str| matches!(word, "[" | "]");
    let words: Vec<_> = words.filter(|word| !is_bracket(word)).collect();

    for _ in 0..500 {
        let mut args = valid.clone();
        for _ in 0..rng.usize(1..5) {
            let (at, word) = (rng.usize(..args.len()), words[rng.usize(..words.len())]);
            match rng.u8(..3) {
                0 if !is_bracket(args[at]) => args[at] = word,
                1 if !is_bracket(args[at]) => args[at] = "",
                _ => args.insert(at, word),
            }
        }
        let args = args.join(" ");
        let item = quote::quote! { struct Knight<T> { level: u8 } };
        let expansion = crate::declare(args.parse().expect("the brackets match"), item);
        let file: syn::File =
            syn::parse2(expansion).unwrap_or_else(|error| panic!("{args}: {error}"));
        let is_knight = |item: &Item| matches!(item, Item::Struct(it) if it.ident == "Knight");
        assert!(file.items.iter().any(is_knight), "{args}");
    }
}
