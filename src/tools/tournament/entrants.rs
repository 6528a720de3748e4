//! Starting each engine once before a match, to learn its name and whether it can play.

use super::book::Book;
use super::engine::{Client, EngineContext, EngineError, edit_route};
use super::error::TournamentError;
use super::settings::MatchSettings;
use super::standings::plain;
use crate::engine::host::Pool;
use crate::tools::warn;

struct Entrant {
    own_name: Option<String>,
    warnings: Vec<String>,
    needs_edit: bool,
}

/// Names all that cannot play. They refuse the match, or with `-recover` forfeit their games.
pub fn check_engines(
    settings: &mut MatchSettings,
    book: &mut Book,
    context: EngineContext,
) -> Result<(), TournamentError> {
    let pool = Pool::start(settings.concurrency.min(settings.engines.len())).map_err(TournamentError::Threads)?;
    let entrants = pool.map(settings.engines.iter().enumerate(), |(index, engine)| {
        Client::start(engine, context, index).map(|client| Entrant {
            own_name: client.own_name().map(Into::into),
            warnings: client.option_warnings().collect(),
            needs_edit: client.needs_edit(),
        })
    });
    let mut failures = Vec::new();
    for (index, entrant) in entrants.into_iter().enumerate() {
        let engine = &settings.engines[index];
        let own_name = entrant.as_ref().ok().and_then(|entrant| entrant.own_name.as_deref());
        let wanted = plain(own_name.filter(|_| engine.name.is_empty()).unwrap_or(engine.label()));
        let is_free = |name: &String| settings.engines[..index].iter().all(|earlier| earlier.name != *name);
        let numbered = (2..).map(|copy| format!("{wanted} #{copy}"));
        let name = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        match entrant {
            Ok(Entrant { warnings, needs_edit, .. }) => {
                warnings.iter().for_each(|warning| warn(format!("engine '{name}' {warning}")));
                if needs_edit {
                    let why = format!(
                        "engine '{name}' has no setboard, and edit cannot give it their castling or en passant rights"
                    );
                    book.leave_out(&why, |opening| edit_route(opening).is_none())?;
                }
            }
            Err(cause @ EngineError::Stopped) => return Err(TournamentError::Engine { name, cause }),
            Err(cause) => {
                settings.absent.push(index);
                failures.push((name.clone(), cause));
            }
        }
        settings.engines[index].name = name;
    }
    // Forfeits would decide a sequential test, and mean nothing.
    let may_forfeit = settings.sprt.is_none() && failures.len() < settings.engines.len();
    let described = failures.iter().map(|(name, cause)| format!("engine '{name}' {}", cause.in_full()));
    if may_forfeit && settings.recovers {
        described.for_each(warn);
        let names = Vec::from_iter(failures.iter().map(|(name, _)| format!("'{name}'")));
        (!names.is_empty())
            .then(|| warn(format!("these did not start, and forfeit all their games: {}", names.join(", "))));
    } else if !failures.is_empty() {
        let advice = (may_forfeit && settings.engines.len() > 2)
            .then(|| "With -recover, an engine that does not start forfeits its games.".into());
        return Err(TournamentError::Entrants(Vec::from_iter(described.chain(advice)).join("\n")));
    }
    Ok(())
}
