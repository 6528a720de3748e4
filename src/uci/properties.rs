//! Properties of the parsers.
