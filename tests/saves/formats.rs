use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Json,
    Ron,
    Postcard,
}

impl Format {
    pub(crate) const ALL: [Self; 3] = [Self::Json, Self::Ron, Self::Postcard];

    pub(crate) fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::Ron => ron::to_string(value).unwrap().into_bytes(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    pub(crate) fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Ron => ron::de::from_bytes(bytes).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
        }
    }

    /// Saves and loads `value`, and checks that it comes back the same.
    #[track_caller]
    pub(crate) fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(
        self,
        value: &T,
    ) -> T {
        let bytes = self.save(value);
        let loaded = self.load(&bytes);
        assert_eq!(loaded.as_ref(), Ok(value), "{self:?}: {}", String::from_utf8_lossy(&bytes));
        loaded.unwrap()
    }
}

#[track_caller]
pub(crate) fn round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: &T,
) -> [T; 3] {
    [
        Format::Json.round_trip(value),
        Format::Ron.round_trip(value),
        Format::Postcard.round_trip(value),
    ]
}

#[track_caller]
pub(crate) fn from_ron<T: DeserializeOwned>(text: &str) -> T {
    ron::from_str(text).unwrap()
}

/// Checks that loading failed, with all of `words` in its message.
#[track_caller]
pub(crate) fn assert_says<T: Debug>(loaded: Result<T, impl ToString>, words: &[&str]) {
    let message = loaded.map_err(|error| error.to_string()).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not in: {message}");
}
