//! What the commands that run someone else's engine share.

use super::variants::VariantPath;
use crate::chess::Variant;
use crate::tools::tournament::{EngineSettings, ProtocolName};

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The variant that the engine plays: a name from `pentachess variants`
    #[arg(long, value_name = "NAME", default_value = "hpmini")]
    variant: String,
    #[command(flatten)]
    variant_path: VariantPath,
    /// Set one of the engine's options, such as Hash=16; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
    /// The engine's program and its arguments, after --
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl EngineArgs {
    pub fn variant(&self) -> anyhow::Result<Variant> {
        self.variant_path.variant(&self.variant)
    }

    pub fn settings(self, protocol: ProtocolName) -> EngineSettings {
        let options = self.options.into_iter().map(|(name, value)| (name, Some(value))).collect();
        EngineSettings {
            options,
            protocol,
            variant_path: self.variant_path.absolute(),
            ..EngineSettings::of_command(&self.command)
        }
    }
}

pub fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|_| !text.contains('\n')).ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The command that runs this program. One that embeds it, as Python does, names that itself.
pub fn own_program() -> String {
    let path = std::env::var_os("PENTACHESS_PROGRAM").map(Into::into).or(std::env::current_exe().ok());
    path.map_or_else(|| "pentachess".into(), |path| path.to_string_lossy().into_owned())
}
