//! The core's public API for JavaScript. Whatever has more than one part crosses as JSON, in the shapes of
//! `src/types.ts`.

mod board;
mod engine;
mod host;
mod pgn;
mod review;
mod uci;

/// Every refusal reaches JavaScript as the text that names its cause.
struct Refusal(String);

impl<Cause: std::error::Error> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

type Answer = Result<serde_json::Value, Refusal>;

/// An answer as `{"value": ...}` or `{"error": "..."}`.
fn reply(answer: impl FnOnce() -> Answer) -> String {
    let (key, value) = answer().map_or_else(|Refusal(cause)| ("error", cause.into()), |value| ("value", value));
    serde_json::Value::from_iter([(key, value)]).to_string()
}
