//! Puts the screen and the desk's own marks together, for the layout to place.

use bevy::prelude::*;

use super::{Desk, is_at_ending, legend};
use crate::{
    arcade::{
        player::Settings,
        registry::{Action, Controls},
        screen::{Line, Mark, Medium, Role, Span},
        session::{Menu, Mode},
    },
    frontend::layout::{Foot, Layout, Row, TextPage, Viewport},
};

impl Desk {
    /// Every row of text that the window shows now.
    pub fn rows(&mut self, world: &World, viewport: Viewport) -> Vec<Row> {
        let layout = Layout::new(viewport, world.resource::<Settings>().text_size);
        let mut foot = Foot { keys: self.main_keys(world), news: self.news(world) };
        let mode = world.resource::<Mode>();
        if let Some(page) = &mut self.page {
            foot.news.clear();
            return layout.page(
                &TextPage { title: page.title.clone(), lines: page.lines.clone(), ..default() },
                &foot,
                &mut page.scroll,
            );
        }
        match mode {
            Mode::Menu(menu) => layout.page(&self.menu_page(menu), &foot, &mut self.scroll),
            Mode::Asking(questions) => {
                let lines =
                    questions.answered.iter().cloned().chain(self.typed_line(world)).collect();
                let sheet = TextPage {
                    title: self.screen.title.clone(),
                    lines,
                    least_size: (56, 3),
                    ..default()
                };
                layout.page(&sheet, &foot, &mut self.scroll)
            }
            _ => self.game_rows(world, &layout, foot),
        }
    }

    fn typed_line(&self, world: &World) -> Option<Line> {
        let typed = self.typed.as_ref()?;
        let prompt =
            world.resource::<Mode>().question().map_or(":".to_owned(), |question| question + " ");
        let tail: String = typed.chars().skip(typed.chars().count().saturating_sub(40)).collect();
        Some(Line::from(prompt).then(Span::new(format!("{tail}_"), Role::Strong)))
    }

    /// What the last key said, or what is being typed.
    fn news(&self, world: &World) -> Vec<Line> {
        let message = self.message.lines().filter(|_| self.frames.is_empty());
        let typed =
            self.typed_line(world).filter(|_| !matches!(world.resource::<Mode>(), Mode::Asking(_)));
        message.map(|line| Span::new(line.to_owned(), Role::Strong).into()).chain(typed).collect()
    }

    fn menu_page(&self, menu: &Menu) -> TextPage {
        let line = |(at, (head, about))| {
            let (pointer, role) =
                if at == self.selected { ("► ", Role::Strong) } else { ("  ", Role::Text) };
            Line::from(Span::new(format!("{pointer}{head}"), role))
                .then(Span::new(about, Role::Dim))
        };
        let title = if menu.is_top { "G L Y P H C A D E".to_owned() } else { menu.title.clone() };
        let lines = menu.lines(Medium::Window).into_iter().enumerate().map(line).collect();
        TextPage { title, lines, focus: Some(self.selected), ..default() }
    }

    fn game_rows(&mut self, world: &World, layout: &Layout, mut foot: Foot) -> Vec<Row> {
        let is_still = self.frames.is_empty();
        let screen = self.frames.front_mut().map_or(&mut self.screen, |frame| &mut frame.screen);
        let game = world.resource::<Mode>().game();
        let steers = game.is_some_and(|game| matches!(game.controls, Some(Controls::Steer(_))));
        let is_playing = matches!(world.resource::<Mode>(), Mode::Playing(_));
        let shows_cursor = is_still && !steers && screen.banner.is_none() && is_playing;
        // The desk's marks are lent to the screen, which is far cheaper than copying a large one.
        let mut covered = Vec::new();
        if let Some(board) = screen.board.as_mut().filter(|_| shows_cursor) {
            let cursor = (self.cursor, if self.is_picked { Mark::Picked } else { Mark::Cursor });
            for (cell, mark) in
                self.pointed.iter().map(|cell| (*cell, Mark::Pointed)).chain([cursor])
            {
                covered.extend(board.get_mut(cell).map(|tile| (cell, tile.mark.replace(mark))));
            }
            if foot.news.is_empty() {
                foot.news.extend(
                    board.describe(self.cursor).map(|words| Span::new(words, Role::Dim).into()),
                );
            }
        }
        if let Some(question) = game
            .and_then(|game| game.closing_question)
            .filter(|_| is_playing && self.typed.is_none())
        {
            foot.news.push(Span::new(question, Role::Strong).into());
        }
        if world.resource::<Settings>().theme.is_none() && !self.has_moved && foot.news.len() < 2 {
            let offer =
                legend::key_for(world, Action::Theme).map(|key| format!("{key} changes the look."));
            foot.news.resize_with(1, Line::default);
            foot.news.extend(offer.map(|offer| Span::new(offer, Role::Dim).into()));
        }
        self.ending_seen |= is_still && is_at_ending(world);
        let own_cursor = screen.board.as_ref().and_then(|board| board.find(Mark::Cursor));
        let rows = layout.game(screen, own_cursor.unwrap_or(self.cursor), &foot, &mut self.scroll);
        for (cell, mark) in covered.into_iter().rev() {
            screen.tile(cell).into_iter().for_each(|tile| tile.mark = mark);
        }
        rows
    }
}
