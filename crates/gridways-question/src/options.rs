//! Sets of options that are declared once, for the command line, for serde and for setting by name.

use gridways_core::wording::Setting;
use gridways_core::{Error, ErrorKind, Result, message};
use serde_json::Value;

/// Options that can be set by their names on the command line.
pub trait Options: Default {
    /// Takes a boolean for a flag, otherwise text or a number, or a list where the option repeats.
    fn set(&mut self, key: &str, value: Value) -> Result<()>;

    /// Every option's name.
    fn keys() -> Vec<String>;

    /// The options that are set, with the texts that gave them.
    fn given(&self) -> Vec<(String, Vec<&str>)>;
}

/// Declares a struct of [`Options`]. Each field's comment is its help, and its `arg` is clap's.
macro_rules! options {
    ($(#[doc = $about:literal])+ $(#[command($($command:tt)+)])? pub struct $name:ident {
        $($(#[doc = $help:literal])+ #[arg($($arg:tt)+)] pub $field:ident: $type:ty,)+
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "kebab-case", try_from = "serde_json::Map<String, serde_json::Value>")]
        #[cfg_attr(feature = "clap", derive(clap::Args) $(, command($($command)+))?)]
        pub struct $name {$(
            $(#[doc = $help])+
            #[cfg_attr(feature = "clap", arg($($arg)+))]
            #[serde(skip_serializing_if = "crate::options::Field::is_unset")]
            pub $field: $type,
        )+}

        impl $crate::Options for $name {
            fn set(&mut self, key: &str, value: serde_json::Value) -> gridways_core::Result<()> {
                $(if key == $crate::options::key(stringify!($field)) {
                    return $crate::options::Field::of(value).map(|field| self.$field = field);
                })+
                Err(gridways_core::Error::invalid("there is no such option"))
            }

            fn keys() -> Vec<String> {
                vec![$($crate::options::key(stringify!($field))),+]
            }

            fn given(&self) -> Vec<(String, Vec<&str>)> {
                use $crate::options::{Field, key};
                let mut given = Vec::new();
                $(if !Field::is_unset(&self.$field) {
                    given.push((key(stringify!($field)), Field::texts(&self.$field)));
                })+
                given
            }
        }

        impl TryFrom<serde_json::Map<String, serde_json::Value>> for $name {
            type Error = gridways_core::Error;

            fn try_from(all: serde_json::Map<String, serde_json::Value>) -> gridways_core::Result<Self> {
                let mut options = Self::default();
                for (key, value) in all {
                    $crate::Options::set(&mut options, &key, value).map_err(|error| error.within(key))?;
                }
                Ok(options)
            }
        }
    };
}
pub(crate) use options;

/// The option that a field of this name holds.
pub(crate) fn key(field: &str) -> String {
    field.trim_start_matches("r#").replace('_', "-")
}

/// What an option holds.
pub(crate) trait Field: Sized {
    fn of(value: Value) -> Result<Self>;

    fn is_unset(&self) -> bool {
        false
    }

    fn texts(&self) -> Vec<&str> {
        Vec::new()
    }
}

impl Field for bool {
    fn of(value: Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| Error::invalid(format!("{value} is neither true nor false")))
    }

    fn is_unset(&self) -> bool {
        !self
    }
}

impl<T: Field> Field for Option<T> {
    fn of(value: Value) -> Result<Self> {
        T::of(value).map(Some)
    }

    fn is_unset(&self) -> bool {
        self.is_none()
    }

    fn texts(&self) -> Vec<&str> {
        self.iter().flat_map(T::texts).collect()
    }
}

impl<T: Field> Field for Vec<T> {
    fn of(value: Value) -> Result<Self> {
        match value {
            Value::Array(items) => items.into_iter().map(T::of).collect(),
            lone => Ok(vec![T::of(lone)?]),
        }
    }

    fn is_unset(&self) -> bool {
        self.is_empty()
    }

    fn texts(&self) -> Vec<&str> {
        self.iter().flat_map(T::texts).collect()
    }
}

/// Refuses two of `settings` if both are given.
pub(crate) fn at_most_one(settings: &[(Setting, bool)]) -> Result<()> {
    let mut given = settings.iter().filter_map(|&(setting, given)| given.then_some(setting));
    let Some((first, second)) = given.next().zip(given.next()) else { return Ok(()) };
    let cause = message![first, " and ", second, " cannot be combined"];
    Err(Error::new(ErrorKind::Conflict, cause).remedy("choose one"))
}
