//! The core's public API for JavaScript. Whatever has more than one part crosses as JSON, in the shapes of [`types`].

mod board;
mod engine;
mod host;
mod pgn;
mod reports;
mod types;
mod uci;
mod variants;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Every refusal reaches JavaScript as the text that names its cause.
struct Refusal(String);

impl<Cause: std::error::Error> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

type Answer<T> = Result<T, Refusal>;

/// What JavaScript is told. A task sends any number of items before its value or its error.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Item(T),
    Value(T),
    Error(String),
}

impl<T: Serialize> Reply<T> {
    fn to_json(answer: Answer<T>, wrap: fn(T) -> Self) -> String {
        let reply = answer.map_or_else(|Refusal(cause)| Self::Error(cause), wrap);
        serde_json::to_string(&reply).expect("every key is a string")
    }
}

fn reply<T: Serialize>(answer: impl FnOnce() -> Answer<T>) -> String {
    Reply::to_json(answer(), Reply::Value)
}

/// A refusal names the field, as the user has never seen the JSON.
fn from_json<T: DeserializeOwned>(json: &str) -> Answer<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    // Its usual limit would refuse variations that the core reads. `src/arguments.ts` sets a higher one.
    reader.disable_recursion_limit();
    serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let message = error.to_string();
        Refusal(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned())
    })
}
