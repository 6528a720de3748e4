//! What every front end holds: the game, the settings, and searches that report through a callback.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::classics::Style;
use super::eval::nnue::Weights;
use super::eval::{Network, Networks, Value, endgame, ply_limit};
use super::handle::{Running, Search};
use super::host::{Host, PoolError, SystemHost, memory};
use super::player::{Control, Limits, Report, SearchResult};
use super::search::NotEnoughMemory;
use super::selector::PlayerSelector;
use super::settings::{Setting, SettingError, Settings};
use super::strength::{Level, Skill};
use crate::chess::{AnyBoard, Game, Variant, Variants};
use crate::tablebase::Tablebases;

/// An engine with a game in progress. It runs one search at a time: another search, a new game or a
/// setting first stops the one in the background, and waits for it.
///
/// ```
/// # use pentachess::*;
/// let mut engine = Engine::for_variant(Variant::Gardner);
/// engine.set_game(Game::from_fen(Variant::Gardner, "k4/5/1K3/5/4R w")?);
/// let result = engine.search(&Limits::default().depth(5), |_| {}).expect("White has a move");
/// assert_eq!((result.best.to_string().as_str(), result.lines[0].score), ("e1e5", Score::Mate(1)));
/// # Ok::<(), Error>(())
/// ```
pub struct Engine {
    game: Game,
    settings: Settings,
    host: Arc<dyn Host>,
    /// Locked for the length of a search, which may run on another thread.
    players: Arc<Mutex<PlayerSelector>>,
    background: Option<Arc<Running>>,
}

impl Engine {
    /// An engine at the start of a game, with the built-in tables. It reads no file.
    pub fn for_variant(variant: Variant) -> Self {
        Self::with_host(variant, Arc::new(SystemHost))
    }

    /// The same, with a [`Host`] that gives another clock or another way to run searches.
    pub fn with_host(variant: Variant, host: Arc<dyn Host>) -> Self {
        let players = Arc::new(Mutex::new(PlayerSelector::new(variant.board())));
        Self { game: Game::new(variant), settings: Settings::default(), host, players, background: None }
    }

    /// The engine as the program starts it: with the tables in the user's data folder too.
    pub(crate) fn with_installed_tables(mut self) -> Self {
        self.set_tables(Tablebases::installed());
        self
    }

    /// The game whose last position is searched.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Replaces the game, with one of any variant. What earlier searches found is kept.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Forgets what earlier searches found, so that one thread repeats them exactly. The position stays.
    pub fn new_game(&mut self) {
        self.idle_players().new_game();
    }

    /// Changes a setting. If it is refused, the old value stays.
    pub fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        setting.check_range()?;
        self.end_background_search();
        match setting {
            Setting::Variant(variant) => {
                self.set_game(Game::new(variant));
                self.new_game();
            }
            Setting::Variants(variants) => {
                let playing = self.game.variant();
                let redefined = variants.get(playing.name()).ok().filter(|&variant| variant != playing);
                self.settings.variants = variants;
                return redefined.map_or(Ok(()), |variant| self.set(Setting::Variant(variant)));
            }
            Setting::Hash(megabytes) => self.set_hash(megabytes as usize)?,
            Setting::Threads(count) => {
                // The pool holds only the helpers.
                let refusal = |error: PoolError| SettingError::new(PoolError { threads: count as usize, ..error });
                self.idle_players().searcher.set_threads(count as usize).map_err(refusal)?;
            }
            Setting::MultiPv(count) => self.settings.multi_pv = count as usize,
            Setting::MoveOverhead(time) => self.settings.move_overhead = time,
            Setting::EvalFile(None) => self.set_networks(Networks::Embedded),
            Setting::EvalFile(Some(path)) => {
                let refusal = |error| SettingError::new(format_args!("{} {error}", path.display()));
                self.set_networks(Networks::With(Arc::new(Network::new(&Weights::load(&path).map_err(refusal)?))));
            }
            Setting::UseTables(on) => {
                if std::mem::replace(&mut self.settings.uses_tables, on) != on {
                    self.new_game();
                }
            }
            Setting::Tables(tables) => self.set_tables(tables),
            Setting::TableCache(megabytes) => {
                self.settings.table_cache_megabytes = Some(megabytes);
                self.set_tables(self.settings.tables.clone());
            }
            Setting::Style(style) => self.settings.style = style,
            Setting::Level(level) => self.settings.level = Level::new(level as u8),
            Setting::Skill(skill) => self.settings.skill = Skill::new(skill as u8).unwrap_or_default(),
            Setting::Elo(elo) => self.set_strength(Some(elo.is_some()), elo),
            Setting::Seed(seed) => self.settings.seed = seed,
        }
        Ok(())
    }

    /// Searches on this thread until a limit is reached, so give it one. There is no result if the side
    /// to move has no legal move. The deepest searches need 2 MiB of stack.
    pub fn search(&mut self, limits: &Limits, mut report: impl FnMut(Report)) -> Option<SearchResult> {
        self.end_background_search();
        let control = Control::new(Arc::clone(&self.host), false);
        lock(&self.players).search(&self.settings, &self.game, limits, &control, &mut report)
    }

    /// Starts a search in the background. `report` is called on its thread, last with [`Report::Finished`].
    /// It fails only if no thread can be started.
    ///
    /// ```
    /// # use pentachess::*;
    /// let (sender, reports) = std::sync::mpsc::channel();
    /// let search = Engine::for_variant(Variant::Gardner).go(Limits::default(), move |news| drop(sender.send(news)))?;
    /// reports.iter().find(|news| matches!(news, Report::Line(line) if line.depth == 8));
    /// search.stop();
    /// assert_eq!(reports.iter().last(), Some(Report::Finished(search.wait())));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn go(&mut self, limits: Limits, mut report: impl FnMut(Report) + Send + 'static) -> io::Result<Search> {
        let (settings, game, players) = (self.settings.clone(), self.game.clone(), Arc::clone(&self.players));
        self.spawn(limits.ponder, move |control| {
            let result = lock(&players).search(&settings, &game, &limits, control, &mut report);
            report(Report::Finished(result.clone()));
            result
        })
    }

    /// Runs any job that can be stopped, such as a perft count, as a search is run.
    pub(crate) fn spawn(
        &mut self,
        pondering: bool,
        job: impl FnOnce(&Control) -> Option<SearchResult> + Send + 'static,
    ) -> io::Result<Search> {
        self.end_background_search();
        Search::spawn(&self.host, pondering, job).inspect(|search| self.background = Some(search.running()))
    }

    /// Sets either half of [`Setting::Elo`], or both.
    pub(crate) fn set_strength(&mut self, is_limited: Option<bool>, elo: Option<u32>) {
        self.settings.limits_strength = is_limited.unwrap_or(self.settings.limits_strength);
        self.settings.elo = elo.unwrap_or(self.settings.elo);
    }

    /// The present position judged without a search.
    pub(crate) fn evaluate(&self) -> Value {
        let position = self.game.position();
        let value = self.settings.networks.evaluate(position);
        ply_limit::adjust(&position.on::<AnyBoard>(), endgame::adjust(position, value))
    }

    /// The variants that the option `UCI_Variant` can name.
    pub fn variants(&self) -> &Variants {
        &self.settings.variants
    }

    pub(crate) fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether a search with these limits ends without being told to.
    pub fn ends_by_itself(&self, limits: &Limits) -> bool {
        let Settings { level, style, skill, limits_strength, .. } = self.settings;
        let is_weakened = style == Style::Best && (limits_strength || skill != Skill::FULL);
        !limits.infinite && (limits.is_bounded() || level.is_some() || is_weakened)
    }

    fn set_hash(&mut self, megabytes: usize) -> Result<(), SettingError> {
        // The system grants more than it has, and would end the process once the table was filled.
        let room = memory::available_megabytes().map(|free| free + self.settings.hash_megabytes);
        if let Some(room) = room.filter(|&room| megabytes > room) {
            return Err(SettingError::new(format_args!("{}; {room} MiB are free", NotEnoughMemory(megabytes))));
        }
        self.idle_players().searcher.set_hash_size(megabytes).map_err(SettingError::new)?;
        self.settings.hash_megabytes = megabytes;
        Ok(())
    }

    pub(crate) fn set_networks(&mut self, networks: Networks) {
        self.idle_players().searcher.set_networks(networks.clone());
        self.settings.networks = networks;
    }

    fn set_tables(&mut self, tables: Tablebases) {
        let tables = self.settings.table_cache_megabytes.into_iter().fold(tables, Tablebases::with_cache_size);
        self.idle_players().set_tables(tables.clone());
        self.settings.tables = tables;
    }

    fn end_background_search(&mut self) {
        if let Some(search) = self.background.take() {
            search.stop_and_wait();
        }
    }

    fn idle_players(&mut self) -> MutexGuard<'_, PlayerSelector> {
        self.end_background_search();
        lock(&self.players)
    }
}

/// The players hold only what they have learnt, which a panic elsewhere cannot make unsafe to use.
fn lock(players: &Mutex<PlayerSelector>) -> MutexGuard<'_, PlayerSelector> {
    players.lock().unwrap_or_else(PoisonError::into_inner)
}
