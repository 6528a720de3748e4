//! Variants. JavaScript holds a built-in one as its name and a user's own as its definition, so nothing is registered.

use pentachess::{Board, Variant, Variants};
use wasm_bindgen::prelude::*;

use crate::types::{self, RefusedVariant, VariantInfo, VariantList};
use crate::{Answer, Refusal, reply};

/// The variant that a name or a definition stands for, and a list that has it.
fn look_up(text: &str) -> Answer<(Variant, Variants)> {
    let Some(header) = text.trim_start().strip_prefix('[') else { return Ok((text.parse()?, Variants::default())) };
    if header.lines().any(|line| line.trim_start().starts_with('[')) {
        return Err(Refusal("the text defines several variants; choose one of those that readVariants gives".into()));
    }
    let variants = Variants::parse(text)?;
    Ok((variants.get(header.split([':', ']']).next().unwrap_or_default())?, variants))
}

pub fn read_variant(text: &str) -> Answer<Variant> {
    Ok(look_up(text)?.0)
}

impl From<Variant> for types::Variant {
    fn from(variant: Variant) -> Self {
        Self(if variant.is_built_in() { variant.name().into() } else { variant.definition() })
    }
}

fn describe(variant: Variant, among: &Variants) -> VariantInfo {
    let board = variant.board();
    VariantInfo {
        name: variant.name().into(),
        variant: variant.into(),
        files: board.files(),
        ranks: board.ranks(),
        size: board.size(),
        rules: variant.summary(),
        start_fen: variant.start_position().fen(),
        suits_mchess: board == Board::Five,
        notes: among.notes(variant).map(Into::into).collect(),
    }
}

fn describe_all(variants: &Variants) -> Vec<VariantInfo> {
    variants.iter().map(|variant| describe(variant, variants)).collect()
}

#[wasm_bindgen]
pub fn variants() -> String {
    reply(|| Ok(describe_all(&Variants::default())))
}

#[wasm_bindgen(js_name = describeVariant)]
pub fn describe_variant(text: &str) -> String {
    reply(|| look_up(text).map(|(variant, among)| describe(variant, &among)))
}

#[wasm_bindgen(js_name = readVariants)]
pub fn read_variants(bytes: &[u8]) -> String {
    reply(|| {
        let variants = Variants::from_bytes(bytes)?;
        let refused =
            variants.refused().map(|(name, error)| RefusedVariant { name: name.into(), error: error.to_string() });
        Ok(VariantList { variants: describe_all(&variants), refused: refused.collect() })
    })
}
