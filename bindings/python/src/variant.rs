//! Variants, built in or from a user's definitions.

use std::path::PathBuf;

use pentachess::{Variant, Variants};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{piece_type, refusal};

/// The rules inside a `pentachess.Variant`.
#[pyclass(module = "pentachess._native", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct VariantCore(pub Variant);

/// A `pentachess.Variant`, or the name of a built-in one.
pub fn variant_of(name: &Bound<'_, PyString>) -> PyResult<Variant> {
    let core =
        if name.is_exact_instance_of::<PyString>() { None } else { name.getattr_opt(intern!(name.py(), "_core"))? };
    match core.as_ref().and_then(|core| core.cast::<VariantCore>().ok()) {
        Some(core) => Ok(core.get().0),
        None => name.to_str()?.parse().map_err(refusal),
    }
}

/// The built-in variants, with those of a file's bytes or path.
fn catalog(source: Option<&Bound<'_, PyAny>>) -> PyResult<Variants> {
    let Some(source) = source else { return Ok(Variants::default()) };
    if let Ok(bytes) = source.cast::<PyBytes>() {
        return Variants::from_bytes(bytes.as_bytes()).map_err(refusal);
    }
    let path: PathBuf = source.extract()?;
    Variants::load(&path).map_err(|error| refusal(format_args!("in {}, {error}", path.display())))
}

#[pymethods]
impl VariantCore {
    /// The variant with a name, and what a user should know about its definition.
    #[staticmethod]
    fn find(name: &Bound<'_, PyString>, source: Option<&Bound<'_, PyAny>>) -> PyResult<(Self, Vec<String>)> {
        let variants = catalog(source)?;
        let variant = if source.is_some() { variants.get(name.to_str()?).map_err(refusal)? } else { variant_of(name)? };
        Ok((Self(variant), variants.notes(variant).map(str::to_owned).collect()))
    }

    /// The names that can be played, and what is wrong in the file.
    #[staticmethod]
    fn names(source: Option<&Bound<'_, PyAny>>) -> PyResult<(Vec<&'static str>, Vec<String>)> {
        catalog(source).map(|variants| (variants.iter().map(Variant::name).collect(), variants.mistakes().collect()))
    }

    #[staticmethod]
    fn from_keys(name: &str, keys: &str) -> PyResult<Self> {
        Variant::from_keys(name, keys).map(Self).map_err(refusal)
    }

    fn keys(&self) -> String {
        self.0.keys_line()
    }

    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn is_built_in(&self) -> bool {
        self.0.is_built_in()
    }

    fn definition(&self) -> String {
        self.0.definition()
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    /// The piece type that a pawn becomes unless it is told otherwise.
    fn first_promotion(&self) -> Option<u8> {
        self.0.board().promotions().first().copied().map(piece_type)
    }
}
