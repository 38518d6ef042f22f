//! A deserializer around the format's own, which knows the game's tags and where in the file it is.
//!
//! Everything below a unit is read through it, so a game's own parts get both with a plain derive.

use core::any::type_name;
use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::tags::{self, Spelt};
use super::text::Text;
use crate::DamageTag;

/// Deserializes any value as a unit does: with the game's own tags known by name, and with the path
/// of the field in each error. Use it for files that hold tags outside a unit, such as weapons.
///
/// ```
/// use health_pipeline::{DamageTag, deserialize_with_tags};
///
/// const HOLY: DamageTag = DamageTag::custom(0);
///
/// let mut file = serde_json::Deserializer::from_str(r#"["Holy|melee", "fire"]"#);
/// let weapons: Vec<DamageTag> = deserialize_with_tags(&mut file, &[("holy", HOLY)])?;
/// assert_eq!(weapons, [HOLY | DamageTag::MELEE, DamageTag::FIRE]);
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// # Errors
/// Those of `T` and of the format.
pub fn deserialize_with_tags<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    tags: &[(&str, DamageTag)],
) -> Result<T, D::Error> {
    if !deserializer.is_human_readable() {
        return T::deserialize(deserializer);
    }
    let file = File { tags, is_error_placed: Cell::new(false) };
    let root = Place { file: &file, parent: None, step: Cell::new(Step::Index(0)) };
    root.value(PhantomData).deserialize(deserializer)
}

struct File<'a> {
    tags: &'a [(&'a str, DamageTag)],
    /// Whether the error on its way out has its path already.
    is_error_placed: Cell<bool>,
}

/// A value's path, as a list that lives on the stack.
struct Place<'a> {
    file: &'a File<'a>,
    parent: Option<&'a Place<'a>>,
    step: Cell<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    Key(Text<48>),
    Index(usize),
}

impl<'a> Place<'a> {
    fn child(&'a self) -> Self {
        Self { file: self.file, parent: Some(self), step: Cell::new(Step::Index(0)) }
    }

    fn value<X>(&'a self, inner: X) -> Reader<'a, X> {
        Reader { inner, at: self, is_key: false }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.parent, self.step.get()) {
            (None, _) => Ok(()),
            (Some(parent), Step::Index(index)) => write!(f, "{parent}[{index}]"),
            (Some(Place { parent: None, .. }), Step::Key(key)) => f.write_str(key.as_str()),
            (Some(parent), Step::Key(key)) => write!(f, "{parent}.{}", key.as_str()),
        }
    }
}

/// Wraps a deserializer, a visitor, a seed or an enum, and all that it hands on.
struct Reader<'a, X> {
    inner: X,
    at: &'a Place<'a>,
    /// Whether this reads the key that names `at`, and not the value there.
    is_key: bool,
}

impl<'a, X> Reader<'a, X> {
    /// The wrapped value, and `other` wrapped in its place.
    fn pass<Y>(self, other: Y) -> (X, Reader<'a, Y>) {
        (self.inner, Reader { inner: other, at: self.at, is_key: self.is_key })
    }
}

impl<'de, X: DeserializeSeed<'de>> DeserializeSeed<'de> for Reader<'_, X> {
    type Value = X::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<X::Value, D::Error> {
        let place = if self.is_key { self.at.parent.unwrap_or(self.at) } else { self.at };
        let (seed, reader) = self.pass(deserializer);
        seed.deserialize(reader).map_err(|error| {
            if place.file.is_error_placed.replace(true) || place.parent.is_none() {
                error
            } else {
                Error::custom(format_args!("{place}: {error}"))
            }
        })
    }
}

/// Methods that wrap their last argument, and hand all of them to the same method of `inner`.
macro_rules! pass_on {
    ($($method:ident($($arg:ident: $Arg:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($arg: $Arg,)* visitor: V)
            -> Result<V::Value, X::Error>
        {
            let (inner, visitor) = self.pass(visitor);
            inner.$method($($arg,)* visitor)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, X: Deserializer<'de>> Deserializer<'de> for Reader<'_, X> {
    type Error = X::Error;

    pass_on! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_bool()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_f32() deserialize_f64() deserialize_char() deserialize_str()
        deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_option()
        deserialize_unit() deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }
}

macro_rules! visit_plain {
    ($($method:ident($($Value:ty)?))*) => {$(visit_plain!(@one $method $(value: $Value)?);)*};
    (@one $method:ident $($value:ident: $Value:ty)?) => {
        fn $method<E: Error>(self $(, $value: $Value)?) -> Result<X::Value, E> {
            self.inner.$method($($value)?)
        }
    };
}

impl<'de, X: Visitor<'de>> Reader<'_, X> {
    /// Notes a key, and respells the game's tags as the numbered ones that need no table.
    fn text<E: Error>(
        self,
        text: &str,
        visit: impl FnOnce(X) -> Result<X::Value, E>,
    ) -> Result<X::Value, E> {
        if self.is_key {
            self.at.step.set(Step::Key(Text::truncated(text)));
        }
        // `TypeId` would need `'static`.
        if self.at.file.tags.is_empty() || type_name::<X::Value>() != type_name::<DamageTag>() {
            return visit(self.inner);
        }
        let tags = tags::parse(text, self.at.file.tags)?;
        self.inner.visit_str(Text::<320>::truncated(Spelt(tags)).as_str())
    }
}

impl<'de, X: Visitor<'de>> Visitor<'de> for Reader<'_, X> {
    type Value = X::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    visit_plain! {
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128)
        visit_f32(f32) visit_f64(f64) visit_bool(bool) visit_char(char) visit_none() visit_unit()
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8])
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<X::Value, E> {
        self.text(text, |visitor| visitor.visit_str(text))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<X::Value, E> {
        self.text(text, |visitor| visitor.visit_borrowed_str(text))
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<X::Value, D::Error> {
        let (visitor, value) = self.pass(value);
        visitor.visit_some(value)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<X::Value, D::Error> {
        let (visitor, value) = self.pass(value);
        visitor.visit_newtype_struct(value)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<X::Value, A::Error> {
        let (visitor, data) = self.pass(data);
        visitor.visit_enum(data)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, inner: A) -> Result<X::Value, A::Error> {
        self.inner.visit_seq(Items { inner, at: self.at.child(), count: 0 })
    }

    fn visit_map<A: MapAccess<'de>>(self, inner: A) -> Result<X::Value, A::Error> {
        self.inner.visit_map(Items { inner, at: self.at.child(), count: 0 })
    }
}

impl<'a, 'de, X: EnumAccess<'de>> EnumAccess<'de> for Reader<'a, X> {
    type Error = X::Error;
    type Variant = Reader<'a, X::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), X::Error> {
        let (variant, content) = self.inner.variant_seed(seed)?;
        Ok((variant, self.at.value(content)))
    }
}

impl<'de, X: VariantAccess<'de>> VariantAccess<'de> for Reader<'_, X> {
    type Error = X::Error;

    pass_on!(tuple_variant(len: usize) struct_variant(fields: Names));

    fn unit_variant(self) -> Result<(), X::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, X::Error> {
        self.inner.newtype_variant_seed(self.at.value(seed))
    }
}

/// The elements of a list, or the entries of a map or struct.
struct Items<'a, X> {
    inner: X,
    at: Place<'a>,
    count: usize,
}

impl<X> Items<'_, X> {
    fn step(&mut self) {
        self.at.step.set(Step::Index(self.count));
        self.count += 1;
    }
}

impl<'de, X: SeqAccess<'de>> SeqAccess<'de> for Items<'_, X> {
    type Error = X::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, X::Error> {
        self.step();
        self.inner.next_element_seed(self.at.value(seed))
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'de, X: MapAccess<'de>> MapAccess<'de> for Items<'_, X> {
    type Error = X::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, X::Error> {
        self.step();
        self.inner.next_key_seed(Reader { is_key: true, ..self.at.value(seed) })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, X::Error> {
        self.inner.next_value_seed(self.at.value(seed))
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}
