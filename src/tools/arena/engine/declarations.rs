//! What an engine says about itself in answer to `uci`.

use std::ops::RangeInclusive;

use super::excerpt;
use crate::chess::Variant;

pub const VARIANT_OPTION: &str = "UCI_Variant";

#[derive(Debug, Default)]
pub struct Declarations {
    pub name: Option<String>,
    options: Vec<DeclaredOption>,
}

#[derive(Debug)]
struct DeclaredOption {
    name: String,
    range: Option<RangeInclusive<i64>>,
    choices: Vec<String>,
}

impl Declarations {
    /// Takes note of a line. Anything but `id name` and `option` is passed over.
    pub fn read(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["id", "name", ref name @ ..] if !name.is_empty() => self.name = Some(excerpt(&name.join(" "))),
            ["option", "name", ref words @ ..] => {
                let (name, rest) = words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
                let after = |key| rest.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1]);
                let number = |key| after(key).next()?.parse().ok();
                let range = number("min").zip(number("max")).map(|(min, max)| min..=max);
                let choices = after("var").map(str::to_owned).collect();
                self.options.push(DeclaredOption { name: name.join(" "), range, choices });
            }
            _ => {}
        }
    }

    fn option(&self, name: &str) -> Option<&DeclaredOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The option's name in the engine's own letter case.
    pub fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        self.option(name).map_or(name, |option| &option.name)
    }

    /// Why the engine is likely to ignore this setting. The words read on from the engine's name.
    pub fn objection(&self, name: &str, value: Option<&str>) -> Option<String> {
        let Some(option) = self.option(name) else { return Some(format!("has no option '{name}'")) };
        let range = option.range.as_ref()?;
        let fits = value.and_then(|value| value.parse().ok()).is_some_and(|value| range.contains(&value));
        (!fits).then(|| format!("takes {} to {} for option '{name}'", range.start(), range.end()))
    }

    /// The value of `UCI_Variant` that selects `variant`, if it needs one; or why the engine cannot play it.
    pub fn value_for(&self, variant: Variant) -> Result<Option<&str>, &'static str> {
        let Some(option) = self.option(VARIANT_OPTION) else {
            return if variant == Variant::Chess { Ok(None) } else { Err("it has no UCI_Variant option") };
        };
        let listed = |name: &&str| option.choices.iter().find(|choice| choice.eq_ignore_ascii_case(name));
        let value = variant.names().iter().find_map(listed).ok_or("its UCI_Variant option does not list it")?;
        Ok(Some(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(lines: &str) -> Declarations {
        let mut declarations = Declarations::default();
        lines.lines().for_each(|line| declarations.read(line));
        declarations
    }

    #[test]
    fn a_variant_is_found_under_any_of_its_names() {
        let engine = declared("option name UCI_Variant type combo default x var Standard var 5x5+0_fairy");
        assert_eq!(engine.value_for(Variant::Chess), Ok(Some("Standard")));
        assert_eq!(engine.value_for(Variant::Gardner), Ok(Some("5x5+0_fairy")));
        assert!(engine.value_for(Variant::HpMini).is_err());
        assert_eq!(declared("").value_for(Variant::Chess), Ok(None));
        assert!(declared("").value_for(Variant::LosAlamos).is_err());
    }

    #[test]
    fn settings_are_checked_against_the_declarations() {
        let engine =
            declared("id name A  B\u{1b}\noption name Move Overhead type spin default 9 min 0 max 50\noption name");
        assert_eq!(engine.name.as_deref(), Some("A B?"));
        assert_eq!(engine.spelling("move overhead"), "Move Overhead");
        assert_eq!(engine.objection("move overhead", Some("50")), None);
        assert_eq!(engine.objection("Move Overhead", Some("51")).unwrap(), "takes 0 to 50 for option 'Move Overhead'");
        assert_eq!(engine.objection("Hash", Some("1")).unwrap(), "has no option 'Hash'");
    }
}
