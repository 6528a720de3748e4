//! What an engine says about itself when it starts.

use std::ops::RangeInclusive;

use super::excerpt;
use crate::chess::Variant;

pub const VARIANT_OPTION: &str = "UCI_Variant";
const UCI_KINDS: [&str; 5] = ["check", "spin", "combo", "button", "string"];
const LONGEST_NAME: usize = 80;

#[derive(Debug, Default)]
pub struct Declarations {
    pub name: Option<String>,
    pub options: Vec<DeclaredOption>,
    pub variants: Vec<String>,
    /// An engine that does not is taken to play whatever is asked for.
    pub lists_variants: bool,
    pub malformed_option: Option<String>,
    pub can_ponder: bool,
    pub plays_one_game: bool,
}

#[derive(Debug, Default)]
pub struct DeclaredOption {
    pub name: String,
    pub kind: DeclaredKind,
    pub range: Option<RangeInclusive<i64>>,
    /// The XBoard command that sets it, if it has one of its own.
    pub command: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeclaredKind {
    Button,
    Check,
    #[default]
    Other,
}

impl DeclaredKind {
    pub fn named(name: &str) -> Self {
        match name {
            "button" => Self::Button,
            "check" => Self::Check,
            _ => Self::Other,
        }
    }
}

impl DeclaredOption {
    pub fn command(name: &str, command: &str) -> Self {
        Self { name: name.into(), command: Some(command.into()), ..Self::default() }
    }
}

impl Declarations {
    /// Takes note of a line. Anything but `id name` and `option` is passed over.
    pub fn read_uci(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["id", "name", ref name @ ..] => self.set_name(&name.join(" ")),
            ["option", "name", ref words @ ..] => {
                let (name, rest) = words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
                let after = |key| rest.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1]);
                let number = |key| after(key).next()?.parse().ok();
                let range = number("min").zip(number("max")).map(|(min, max)| min..=max);
                let (name, kind) = (name.join(" "), DeclaredKind::named(after("type").next().unwrap_or_default()));
                if name.eq_ignore_ascii_case(VARIANT_OPTION) {
                    (self.variants, self.lists_variants) = (after("var").map(Into::into).collect(), true);
                }
                if name.is_empty() || !after("type").next().is_some_and(|kind| UCI_KINDS.contains(&kind)) {
                    self.malformed_option = Some(excerpt(line));
                }
                self.options.push(DeclaredOption { name, kind, range, command: None });
            }
            ["option", ..] => self.malformed_option = Some(excerpt(line)),
            _ => {}
        }
    }

    pub fn set_name(&mut self, name: &str) {
        self.name = Some(name.trim().chars().take(LONGEST_NAME).collect()).filter(|name: &String| !name.is_empty());
    }

    pub fn option(&self, name: &str) -> Option<&DeclaredOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Why the engine is likely to ignore this setting. The words read on from the engine's name.
    pub fn option_warning(&self, name: &str, value: Option<&str>) -> Option<String> {
        let Some(option) = self.option(name) else { return Some(format!("has no option '{name}'")) };
        let range = option.range.as_ref()?;
        let fits = value.and_then(|value| value.parse().ok()).is_some_and(|value| range.contains(&value));
        (!fits).then(|| format!("takes {} to {} for option '{name}'", range.start(), range.end()))
    }

    /// The engine's own name for a variant that it lists.
    pub fn name_for(&self, variant: Variant) -> Option<&str> {
        let listed = |name: &str| self.variants.iter().find(|own| own.replace('-', "").eq_ignore_ascii_case(name));
        let xboards = (variant == Variant::Chess).then_some("normal");
        variant.names().chain(xboards).find_map(listed).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(lines: &str) -> Declarations {
        let mut declarations = Declarations::default();
        lines.lines().for_each(|line| declarations.read_uci(line));
        declarations
    }

    #[test]
    fn a_variant_is_found_under_any_of_its_names() {
        let engine =
            declared("option name UCI_Variant type combo default x var Standard var 5x5+0_fairy var los-alamos");
        let names = Variant::ALL.map(|variant| engine.name_for(variant));
        assert_eq!(names, [None, Some("5x5+0_fairy"), Some("los-alamos"), Some("Standard")]);
    }

    #[test]
    fn settings_are_checked_against_the_declarations() {
        let engine = declared("id name A  B\noption name Move Overhead type spin default 9 min 0 max 50\noption name");
        assert_eq!(engine.name.as_deref(), Some("A B"));
        assert_eq!(engine.option_warning("move overhead", Some("50")), None);
        assert_eq!(
            engine.option_warning("Move Overhead", Some("51")).unwrap(),
            "takes 0 to 50 for option 'Move Overhead'"
        );
        assert_eq!(engine.option_warning("Hash", Some("1")).unwrap(), "has no option 'Hash'");
    }
}
