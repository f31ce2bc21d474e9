//! The lines that a menu takes.

use bevy::prelude::*;

use super::{
    Choice, Errand, Menu, OwnList,
    entries::{continue_game, start_entry},
};
use crate::arcade::{
    clock::Clock,
    player::{Records, Settings, Storage, score_lines},
    refusal::Refusal,
    registry::{Change, MenuEntry, Opens, Registry, Reply, ToEdit},
    screen::Medium,
    session::{Answer, Mode, Play, Replay, editing, link, split_first_word, tidy},
};

impl Menu {
    /// Carries out a line: the answer to an open question, an item's number or label, a command, or
    /// a link.
    pub(in crate::arcade::session) fn execute(
        &mut self,
        world: &mut World,
        as_typed: &str,
    ) -> Result<Answer, Refusal> {
        let line = &*tidy(as_typed);
        // Any line cancels a level that is still being made.
        self.making = None;
        if let Some(asked) = self.asked.take() {
            return self.answer_on_own(world, asked, as_typed);
        }
        if let Some(deletion) = self.deletion.take() {
            return self.answer_deletion(world, deletion, line);
        }
        if let Some(question) = self.asked_file.take() {
            return self.answer_with_file(world, &question, as_typed);
        }
        if line == "back" {
            return Ok(Mode::menu(world).into());
        }
        if let Some(calendar) = &self.calendar
            && let Some(answer) = calendar.execute(world, line)
        {
            return answer;
        }
        // Labels are tried before commands, so that a level may be called "New moon".
        let not_on_the_menu = match self.find(line) {
            Ok(item) => return self.choose(world, item),
            Err(refusal) => refusal,
        };
        // The name of a level or a file keeps its capitals.
        let (_, typed_rest) = as_typed.trim().split_once(char::is_whitespace).unwrap_or_default();
        let typed_rest = typed_rest.trim();
        match split_first_word(line) {
            // Unlike choosing the item, `new` never continues a game in progress.
            ("new", which) => self.open(world, self.find(which)?),
            ("edit", which) => editing::open(world, &self.level_to_edit(which)?).map(Answer::from),
            ("rates", "") if self.is_own_pack() => self.tell_win_rates(world).map(Answer::from),
            ("rename", _) => self.ask_to_rename(world, typed_rest),
            ("backup", _) => self.begin_errand(world, Errand::BackUp, typed_rest),
            ("restore", _) => self.begin_errand(world, Errand::Restore, typed_rest),
            ("send", _) => self.send_pack(world, typed_rest),
            ("move", rest) => self.move_own(world, rest),
            ("delete", which) if self.own_list.is_some() => self.ask_to_delete(world, which),
            ("delete", which) => self.delete_games(world, which),
            // A link keeps its capitals.
            _ if link::has_link(as_typed) => link::open_link_in(world, as_typed).map(Answer::from),
            _ => Err(not_on_the_menu),
        }
    }

    /// Does what the item at this index stands for. A setting takes its next value. In the window,
    /// a level with a game in progress is continued.
    fn choose(&mut self, world: &mut World, item: usize) -> Result<Answer, Refusal> {
        if let Some(setting) = self.setting(item) {
            setting.step(world, 1);
            self.show_settings(world.resource::<Settings>());
            return Ok(Reply::changed(Change::Requested).into());
        }
        if *world.resource::<Medium>() == Medium::Window
            && let Some(save) = &self.items[item].in_progress
        {
            return continue_game(world, &save.path);
        }
        self.open(world, item)
    }

    /// What `edit` opens for the item with the number or label `which`. Refuses an item that is
    /// neither a level nor a draft.
    fn level_to_edit(&self, which: &str) -> Result<ToEdit, Refusal> {
        let item = &self.items[self.find(which)?];
        if let Choice::Draft(name) = &item.choice {
            return Ok(ToEdit::Draft(name.clone()));
        }
        let Some(level) = item.level() else {
            let message = "Only a level can be edited. Choose one from a list of them.";
            return Err(Refusal::new("unknown_command", message));
        };
        Ok(ToEdit::Named(level.into()))
    }

    /// Opens what the item at this index leads to. A level is always started afresh.
    fn open(&mut self, world: &mut World, item: usize) -> Result<Answer, Refusal> {
        let today = world.resource::<Clock>().today();
        let mode = match &self.items[item].choice {
            Choice::Scores => {
                let lines = score_lines(&Storage::scores(world), world.resource::<Registry>());
                return Ok(Reply::page("Scores", lines).into());
            }
            Choice::Stats => {
                let lines = Records::read(world).lines(*world.resource::<Medium>());
                return Ok(Reply::page("Stats", lines).into());
            }
            Choice::Settings | Choice::Setting(_) => {
                Mode::Menu(Menu::of_settings(world.resource::<Settings>()))
            }
            Choice::Errand(errand) => return self.begin_errand(world, errand.clone(), ""),
            Choice::Shelf(shelf) => Mode::Menu(Menu::of_shelf(world, *shelf)?),
            Choice::Entry(game, entry) if entry.is_list() => {
                Mode::Menu(Menu::of_entry(world, game, entry))
            }
            Choice::Entry(game, entry) => match entry.opens {
                Opens::Game => start_entry(world, game.clone(), entry)?,
                Opens::Made(make) => {
                    match self.make(world, game.clone(), MenuEntry::clone(entry), make)? {
                        Some(mode) => mode,
                        // The level is being made in the background, so the menu stays open.
                        None => return Ok(Reply::default().into()),
                    }
                }
                Opens::Calendar => Mode::Menu(Menu::of_calendar(world, game, today)?),
                Opens::Editor => editing::open(world, &ToEdit::Latest)?,
                Opens::OwnLevels => Mode::Menu(OwnList::top(game).menu(world)?),
            },
            Choice::Own(list) => Mode::Menu(list.menu(world)?),
            Choice::Draft(name) => editing::open(world, &ToEdit::Draft(name.clone()))?,
            Choice::Restore(folder) => return self.bring_back(world, folder),
            Choice::Resume(path) => Play::resume_file(world, path)?,
            Choice::Watch(path) => {
                let storage = world.resource::<Storage>();
                let path = storage.written_to(path);
                let (save, _) = storage.read_save(&path)?;
                Replay::open(world, &save).map_err(|refusal| refusal.at(path.display()))?
            }
        };
        Ok(mode.into())
    }
}
