//! Declares a saved form apart from the type's layout, and checks it on loading.

use core::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, Unexpected, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::same_name;

/// Implements `Serialize` and `Deserialize` from a list of saved fields.
///
/// Each field is `name: Type [presence] = how to get it`. The closing block sees the fields as
/// variables, and gives the value or an [`Invalid`]. The presence is one of:
/// - `[required]`;
/// - `[or default]`, which a file may leave out. If the type has no size, text does leave it out;
/// - `[optional]`, an `Option<Type>` that text writes as the bare value or not at all.
///
/// Brackets before the name hold `saved types; sizes; a marker type`, and brackets after `where`
/// what else loading needs of them. The second form is for a struct that is saved field by field,
/// with those left out taken from its `Default`.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_form {
    (
        $([$($T:ident),* $(; $($N:ident),* $(; $M:ident)?)?])? $Name:ident $(<$($Arg:ty),*>)?
        $(where [$($bound:tt)*])?,
        |$this:ident| { $($field:ident: $Type:ty [$($presence:tt)*] = $get:expr,)* } => $load:block
    ) => {
        $crate::__saved_form! {
            @impl [$($($T)*)?] [$($($($N)*)?)?] [$($($($M)?)?)?] [$($($bound)*)?]
            $Name, $Name $(<$($Arg),*>)?,
            |$this| { $($field: $Type [$($presence)*] = $get,)* } => $load
        }
    };
    ($Name:ident { $($field:ident: $Type:ty $(as $Wrapper:ident)?),* }) => {
        $crate::__saved_form! {
            $Name, |this| {
                $($field: $crate::__saved_form!(@first $($Wrapper,)? $Type,)
                    [or $($Wrapper)?(<$Name>::default().$field)] = $($Wrapper)?(this.$field),)*
            } => { Ok($Name { $($field: { $(let $Wrapper($field) = $field;)? $field }),* }) }
        }
    };
    (
        @impl [$($T:ident)*] [$($N:ident)*] [$($M:ident)?] [$($bound:tt)*] $Name:ident, $Self:ty,
        |$this:ident| { $($field:ident: $Type:ty [$($presence:tt)*] = $get:expr,)* } => $load:block
    ) => { const _: () = {
        use ::core::fmt;
        use $crate::__private::saves::{Key, serde::{self, de, ser::SerializeStruct}};

        const FIELDS: &[&str] = &[$(stringify!($field)),*];

        impl<$($T: serde::Serialize + Clone,)* $(const $N: usize,)* $($M)?> serde::Serialize
            for $Self
        {
            fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
                let ($this, is_text) = (self, out.is_human_readable());
                $(let $field: &$crate::__saved_form!(@type $Type, $($presence)*) =
                    &$crate::__saved_form!(@wrap $get, $($presence)*);)*
                let written =
                    [$(!is_text || $crate::__saved_form!(@shows $field, $($presence)*)),*];
                let count = written.iter().filter(|&&written| written).count();
                let mut form = out.serialize_struct(stringify!($Name), count)?;
                let mut written = written.into_iter();
                $(match written.next() {
                    Some(true) => form.serialize_field(stringify!($field), $field)?,
                    _ => form.skip_field(stringify!($field))?,
                })*
                form.end()
            }
        }

        struct Form<Value>(::core::marker::PhantomData<Value>);

        impl<'de, $($T: serde::Deserialize<'de>,)* $(const $N: usize,)* $($M)?> de::Visitor<'de>
            for Form<$Self> where $($bound)*
        {
            type Value = $Self;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "the fields of `{}` ({})", stringify!($Name), stringify!($($field),*))
            }

            fn visit_map<In: de::MapAccess<'de>>(self, mut map: In) -> Result<$Self, In::Error> {
                $(let mut $field: Option<$crate::__saved_form!(@type $Type, $($presence)*)> =
                    None;)*
                while let Some(key) = map.next_key_seed(Key(FIELDS))? {
                    $(if key == stringify!($field) && $field.replace(map.next_value()?).is_some() {
                        return Err(de::Error::duplicate_field(key));
                    })*
                }
                $(let $field = $crate::__saved_form!(@or $field, $($presence)*);)*
                $crate::__private::saves::Invalid::check(|| $load)
            }

            fn visit_seq<In: de::SeqAccess<'de>>(self, mut seq: In) -> Result<$Self, In::Error> {
                $(let $field: Option<$crate::__saved_form!(@type $Type, $($presence)*)> =
                    Some($crate::__saved_form!(@needed seq.next_element()?, $field));)*
                $(let $field = $crate::__saved_form!(@or $field, $($presence)*);)*
                $crate::__private::saves::Invalid::check(|| $load)
            }
        }

        impl<'de, $($T: serde::Deserialize<'de>,)* $(const $N: usize,)* $($M)?>
            serde::Deserialize<'de> for $Self where $($bound)*
        {
            fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
                let form = Form::<Self>(::core::marker::PhantomData);
                input.deserialize_struct(stringify!($Name), FIELDS, form)
            }
        }
    }; };

    (@first $First:ty, $($Rest:ty,)?) => { $First };
    (@type $Type:ty, optional) => { $crate::__private::saves::Present<$Type> };
    (@type $Type:ty, $($presence:tt)*) => { $Type };
    (@wrap $value:expr, optional) => { $crate::__private::saves::Present($value) };
    (@wrap $value:expr, $($presence:tt)*) => { $value };
    (@shows $field:ident, optional) => { $field.0.is_some() };
    (@shows $field:ident, required) => { true };
    (@shows $field:ident, or $default:expr) => { size_of_val($field) > 0 };
    (@or $field:ident, optional) => { $field.and_then(|present| present.0) };
    (@or $field:ident, required) => { $crate::__saved_form!(@needed $field, $field) };
    (@or $field:ident, or $default:expr) => {
        match $field { Some(given) => given, None => $default }
    };
    (@needed $value:expr, $field:ident) => {
        $value.ok_or_else(|| de::Error::missing_field(stringify!($field)))?
    };
}

/// Implements `Serialize` and `Deserialize` for enums without data. A compact save holds a
/// variant's position in this list, so a new one goes last.
#[doc(hidden)]
#[macro_export]
macro_rules! __saved_enum {
    ($($Name:ident { $($Variant:ident),* $(,)? })*) => {$(const _: () = {
        use $crate::__private::saves::{serde, variant};

        const NAMES: &[&str] = &[$(stringify!($Variant)),*];
        enum Position { $($Variant),* }

        impl serde::Serialize for $Name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let at = match self { $(Self::$Variant => Position::$Variant as u32),* };
                serializer.serialize_unit_variant(stringify!($Name), at, NAMES[at as usize])
            }
        }

        impl<'de> serde::Deserialize<'de> for $Name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                variant(input, stringify!($Name), NAMES).map(|at| [$(Self::$Variant),*][at])
            }
        }
    };)*};
}

/// A broken invariant, in words that name the field.
pub struct Invalid(pub &'static str);

impl Invalid {
    /// Fails with `problem` unless the invariant `holds`.
    pub fn unless(holds: bool, problem: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(problem)) }
    }

    /// Runs a form's checks.
    pub fn check<T, E: Error>(load: impl FnOnce() -> Result<T, Self>) -> Result<T, E> {
        load().map_err(|invalid| E::custom(invalid.0))
    }
}

/// An `Option` that text writes without `Some(..)`. Its owner leaves `None` out.
pub struct Present<T>(pub Option<T>);

impl<T: Serialize> Serialize for Present<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) if serializer.is_human_readable() => value.serialize(serializer),
            option => option.serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Present<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            T::deserialize(deserializer).map(Some).map(Self)
        } else {
            Option::deserialize(deserializer).map(Self)
        }
    }
}

/// Reads the name of one of these fields.
pub struct Key(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        deserializer
            .deserialize_identifier(Name { names: self.0, is_variant: false })
            .map(|at| self.0[at])
    }
}

/// Reads the position of a variant among `names`, whatever its letter case.
pub fn variant<'de, D: Deserializer<'de>>(
    deserializer: D,
    of: &'static str,
    names: &'static [&'static str],
) -> Result<usize, D::Error> {
    deserializer.deserialize_enum(of, names, Name { names, is_variant: true })
}

struct Name {
    names: &'static [&'static str],
    is_variant: bool,
}

impl<'de> DeserializeSeed<'de> for Name {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Name {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {:?}", self.names)
    }

    fn visit_u64<E: Error>(self, position: u64) -> Result<usize, E> {
        let at = usize::try_from(position).ok().filter(|&at| at < self.names.len());
        at.ok_or_else(|| E::invalid_value(Unexpected::Unsigned(position), &self))
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<usize, E> {
        let Self { names, is_variant } = self;
        let at = names.iter().position(|&name| name == word || is_variant && same_name(name, word));
        let unknown = if is_variant { E::unknown_variant } else { E::unknown_field };
        at.ok_or_else(|| unknown(word, names))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<usize, A::Error> {
        let (at, content) = data.variant_seed(self)?;
        content.unit_variant().map(|()| at)
    }
}
