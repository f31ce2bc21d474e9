//! What a terminal gets that a pipe does not: line editing, history, and text a page at a time.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Write},
};

use rustyline::{Config, DefaultEditor, error::ReadlineError};

const MORE: &str = "-- Enter for more, q to stop -- ";

/// The size of a terminal, in characters.
#[derive(Clone, Copy)]
pub(crate) struct TerminalSize {
    pub columns: usize,
    pub rows: usize,
}

impl TerminalSize {
    /// The present size of standard output, if it is a terminal. A tiny one is taken to be 20 by 5.
    #[cfg(any(unix, windows))]
    pub(super) fn now() -> Option<Self> {
        use terminal_size::{Height, Width, terminal_size_of};

        let (Width(columns), Height(rows)) = terminal_size_of(io::stdout())?;
        Some(Self { columns: usize::from(columns).max(20), rows: usize::from(rows).max(5) })
    }

    /// Other platforms, such as a web page, have no terminal to measure.
    #[cfg(not(any(unix, windows)))]
    pub(super) fn now() -> Option<Self> {
        None
    }
}

/// Reads the player's lines, with line editing and history.
pub(super) struct Terminal {
    editor: DefaultEditor,
    /// On Windows, several pasted lines arrive as one text. These are the lines not yet returned.
    pasted: VecDeque<String>,
}

impl Terminal {
    /// Returns `None` unless standard input and standard output are both terminals.
    pub fn open() -> Option<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return None;
        }
        // Without bracketed paste, pasted lines arrive as if they were typed.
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
                // Pasted text may hold several lines. The first is returned, and the others wait
                // for later calls. An empty text has no lines, and gives an empty one.
                for line in text.lines() {
                    let _ = self.editor.add_history_entry(line);
                    self.pasted.push_back(line.to_owned());
                }
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // Invalid UTF-8 becomes a line that no command matches, as it does from a pipe.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(ReadlineError::Io(error)) => Err(error),
            Err(_) => Err(io::Error::other("the terminal does not answer")),
        }
    }

    /// Prints lines a screenful at a time. Returns a command, if one was typed in place of Enter.
    pub fn page(&mut self, lines: &[String], out: &mut impl Write) -> io::Result<Option<String>> {
        // One row is kept free for the `MORE` prompt.
        let height = TerminalSize::now().map_or(usize::MAX, |size| size.rows - 1);
        for (at, page) in lines.chunks(height).enumerate() {
            if at > 0 {
                out.flush()?;
                let Some(typed) = self.read(MORE)? else { return Ok(None) };
                if typed.trim().eq_ignore_ascii_case("q") {
                    return Ok(None);
                }
                if !typed.trim().is_empty() {
                    return Ok(Some(typed));
                }
            }
            page.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(None)
    }
}
