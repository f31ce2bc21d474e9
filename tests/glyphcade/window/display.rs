//! An X server of a test's own, and a window on it.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use bevy::math::Rect;
use serde_json::Value;

use crate::support::Home;

/// Software rendering takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

pub fn take_turn() -> MutexGuard<'static, ()> {
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// Kills its process when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Display {
    pub name: String,
    processes: Vec<Process>,
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    pub fn new() -> Self {
        Self::of_size("1920x1080x24")
    }

    pub fn of_size(screen: &str) -> Self {
        let turn = take_turn();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", screen, "-noreset", "-nolisten", "tcp"]);
        let mut server = Process(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut display = Self { name: format!(":{number}"), processes: vec![server], _turn: turn };
        let manager = Command::new("openbox")
            .env("DISPLAY", &display.name)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        display.processes.insert(0, Process(manager.expect("openbox is installed")));
        wait_until("the window manager runs", || {
            !display.run("xdotool", "get_num_desktops").is_empty()
        });
        display
    }

    /// Runs a tool on this display, and returns what it printed.
    pub fn run(&self, tool: &str, arguments: &str) -> String {
        self.run_with(tool, arguments.split(' '))
    }

    fn run_with<'a>(&self, tool: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
        let output = Command::new(tool)
            .args(arguments)
            .env("DISPLAY", &self.name)
            .env("LC_ALL", "C.UTF-8")
            .output();
        String::from_utf8_lossy(&output.unwrap_or_else(|error| panic!("{tool}: {error}")).stdout)
            .trim()
            .to_owned()
    }

    /// Starts the program on the folder `data`, and waits until it has drawn and has the keyboard.
    pub fn open(&self, home: &Home, arguments: &str) -> Window<'_> {
        let window = self.open_with(home, arguments, &[]);
        window.wait_for_text_to_fill(1180, 760);
        window
    }

    /// The same with these variables set, and at any size.
    pub fn open_with(
        &self,
        home: &Home,
        arguments: &str,
        variables: &[(&str, &str)],
    ) -> Window<'_> {
        let (mut command, log) = (
            home.command(&format!("{arguments} --data-dir data --stats")),
            home.path("window.log"),
        );
        command
            .env("DISPLAY", &self.name)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .envs(variables.iter().copied())
            .stdin(Stdio::null())
            .stderr(File::create(&log).unwrap());
        let process = Process(command.spawn().unwrap());
        let mut window = Window { display: self, id: String::new(), process, log };
        wait_until("the window has the keyboard", || {
            window.id = self.run("xdotool", "getactivewindow");
            let owner = self.run("xdotool", &format!("getwindowpid {}", window.id));
            owner == window.process.0.id().to_string()
                && window.title().starts_with("Glyphcade")
                && !window.frames().is_empty()
        });
        window
    }
}

pub struct Window<'a> {
    display: &'a Display,
    id: String,
    process: Process,
    log: PathBuf,
}

impl Window<'_> {
    /// Sends the keys with no pause between them.
    pub fn keys(&self, keys: &str) {
        self.display.run("xdotool", &format!("key --delay 0 {keys}"));
    }

    /// Presses the mouse in the middle of one place, and lets it go in the middle of another.
    pub fn drag(&self, from: Rect, to: Rect) {
        let go_to = |place: Rect| {
            let middle = place.center().as_ivec2();
            format!("mousemove --window {} {} {}", self.id, middle.x, middle.y)
        };
        self.display
            .run("xdotool", &format!("{} mousedown 1 {} mouseup 1", go_to(from), go_to(to)));
    }

    /// Clicks there, and waits until another screen has been laid out.
    #[track_caller]
    pub fn click_through(&self, place: Rect) {
        self.settled();
        let before = self.frames().len();
        self.drag(place, place);
        wait_until("another screen opens", || {
            self.frames()[before..].iter().any(|frame| frame["rows_laid_out"].as_u64() > Some(20))
        });
        self.settled();
    }

    pub fn type_line(&self, text: &str) {
        for line in text.split('\n') {
            self.display.run_with("xdotool", ["type", line]);
            self.keys("Return");
        }
    }

    /// Asks ImageMagick about a screenshot.
    pub fn picture(&self, format: &str) -> String {
        self.display.run("import", &format!("-silent -window {} -format {format} info:", self.id))
    }

    pub fn title(&self) -> String {
        self.display.run("xdotool", &format!("getwindowname {}", self.id))
    }

    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        wait_until(&format!("the title has {part:?}"), || self.title().contains(part));
    }

    /// An end screen ignores keys until it has been shown, so this presses until it has gone.
    pub fn leave_ending(&self, key: &str) {
        wait_until("the menu is back", || {
            self.keys(key);
            self.title() == "Glyphcade"
        });
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.display.run(
            "xdotool",
            &format!("windowmove {0} 0 0 windowsize {0} {width} {height}", self.id),
        );
        self.wait_for_text_to_fill(width, height);
    }

    /// Waits for a screenshot of this size whose text takes most of its height and touches no edge.
    #[track_caller]
    pub fn wait_for_text_to_fill(&self, width: u32, height: u32) {
        wait_until(&format!("text fills {width}x{height}"), || {
            let found = self.picture("%w,%h,%@");
            let numbers: Vec<u32> = found.split([',', 'x', '+']).flat_map(str::parse).collect();
            matches!(numbers[..], [w, h, ink_width, ink_height, x, y]
                if (w, h) == (width, height) && x > 0 && y > 0 && x + ink_width < w && y + ink_height < h
                    && ink_height > h * 2 / 3 && y + ink_height > h * 9 / 10)
        });
    }

    /// What `--stats` has printed.
    pub fn frames(&self) -> Vec<Value> {
        fs::read_to_string(&self.log).unwrap().lines().flat_map(serde_json::from_str).collect()
    }

    /// Waits for a frame that changed nothing, and returns it.
    pub fn settled(&self) -> Value {
        let mut last = Value::Null;
        wait_until("the window is at rest", || {
            last = self.frames().pop().unwrap();
            last["rows_laid_out"] == 0
        });
        last
    }

    pub fn wait_for_exit(mut self) -> Option<i32> {
        let mut status = None;
        wait_until("the program ends", || {
            status = self.process.0.try_wait().unwrap();
            status.is_some()
        });
        status?.code()
    }
}
