//! What a terminal gets that a pipe does not: line editing, history, and text a page at a time.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Write},
};

use rustyline::{Config, DefaultEditor, error::ReadlineError};

const MORE: &str = "-- Enter for more, q to stop -- ";

/// The size of a terminal, in characters.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub columns: usize,
    pub rows: usize,
}

impl Room {
    /// That of standard output, if it is a terminal. It is asked each time, since it may be resized.
    #[cfg(any(unix, windows))]
    pub(super) fn now() -> Option<Self> {
        use terminal_size::{Height, Width, terminal_size_of};

        let (Width(columns), Height(rows)) = terminal_size_of(io::stdout())?;
        Some(Self { columns: usize::from(columns).max(20), rows: usize::from(rows).max(5) })
    }

    #[cfg(not(any(unix, windows)))]
    pub(super) fn now() -> Option<Self> {
        None
    }
}

pub(super) struct Terminal {
    editor: DefaultEditor,
    /// Windows pastes all its lines into one. These are the ones that are still to be played.
    pasted: VecDeque<String>,
}

impl Terminal {
    /// There is one only if a person is at both ends.
    pub fn open() -> Option<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return None;
        }
        // So pasted lines come as if they were typed.
        let config = Config::builder().bracketed_paste(false).build();
        Some(Self { editor: DefaultEditor::with_config(config).ok()?, pasted: VecDeque::new() })
    }

    /// The next line, or `None` after Ctrl+C or Ctrl+D.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        if let Some(line) = self.pasted.pop_front() {
            return Ok(Some(line));
        }
        match self.editor.readline(prompt) {
            Ok(text) => {
                for line in text.lines() {
                    let _ = self.editor.add_history_entry(line);
                    self.pasted.push_back(line.to_owned());
                }
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // Bytes that are no text are a line that is not understood, as they are from a pipe.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(ReadlineError::Io(error)) => Err(error),
            Err(_) => Err(io::Error::other("the terminal does not answer")),
        }
    }

    /// Prints lines a screenful at a time. Returns a command, if one was typed in place of Enter.
    pub fn page(&mut self, lines: &[String], out: &mut impl Write) -> io::Result<Option<String>> {
        let height = Room::now().map_or(usize::MAX, |room| room.rows - 1);
        for (at, page) in lines.chunks(height).enumerate() {
            if at > 0 {
                out.flush()?;
                match self.read(MORE)? {
                    Some(line) if line.trim().is_empty() => {}
                    typed => return Ok(typed.filter(|line| !line.trim().eq_ignore_ascii_case("q"))),
                }
            }
            page.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(None)
    }
}
