//! All the tests in one binary, since each binary links Bevy again.

mod bots;
mod campaign;
mod candy_cases;
mod candy_rules;
mod command_line;
mod crashes;
mod damage;
mod doors;
mod examples;
mod floors;
mod font;
mod formats;
mod golden;
mod harmless;
mod keys;
mod levels;
mod lists;
mod look;
mod mechanics;
mod model;
mod open_rules;
mod outages;
mod own_app;
mod plugins;
mod prizes;
mod properties;
mod saves;
mod screens;
mod settings;
mod sim;
mod speech;
mod support;
mod themes;
mod undo;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
