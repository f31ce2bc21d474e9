//! The editor's screen and JSON. The board is drawn from the file, since it may not be playable.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    draft::Draft,
    floors,
    palette::{Paint, Palette},
    rater::Rater,
    rating::Rating,
    review::{Review, all_warnings},
};
use crate::{
    arcade::{
        grid::Cell,
        player::Storage,
        screen::{Json, Line, LineKind, Look, Medium, Meter, Role, Screen, Span, Tiles},
        text::{grouped, listed, printable, quoted, shortened},
    },
    games::candy::level::Catalogue,
};

/// How many warnings stand under the board. The `problems` command gives them all.
const SHOWN_WARNINGS: usize = 3;

/// Sets the editor's title, and shows the draft's rating as a meter with details below it. A
/// puzzle's meter is full if it has exactly one solution, and empty otherwise.
pub(super) fn draw_rating(
    draft: Res<Draft>,
    review: Res<Review>,
    rater: Res<Rater>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    let name = draft.file().get("name").map(|name| shortened(&printable(&name), 48));
    let unsaved = if draft.is_modified() { " (not saved)" } else { "" };
    screen.title = format!("Editor: {}{unsaved}", name.as_deref().unwrap_or("untitled"));
    screen.is_waiting = rater.is_working();

    let rating = rater.rating(&review);
    let [headline, details @ ..] = rating.lines(rater.aim);
    let (label, reading, percent) = match &rating {
        Rating::Games(estimate) => {
            let percent = (estimate.win_rate * 100.0).round() as u64;
            ("Win rate", format!("{percent}%"), percent)
        }
        Rating::Puzzle(solution, _) => {
            ("Solutions", solution.count_in_words(), if solution.count == 1 { 100 } else { 0 })
        }
        _ => ("Win rate", if rater.is_working() { "..." } else { "-" }.to_owned(), 0),
    };
    let meter =
        Meter { label: label.to_owned(), reading, left: 100 - percent, total: 100, ..default() };
    screen.status.push(Line::from(headline).with_kind(LineKind::Meter(meter.into())));
    // In the window, empty lines keep the fields from jumping.
    let details = details.into_iter().filter(|line| !line.is_empty() || *medium == Medium::Window);
    screen.status.extend(details.map(|line| Line::from(line).with_kind(LineKind::Aside)));
}

/// Lists the brushes in the screen's legend, each as a button.
pub(super) fn draw_palette(
    draft: Res<Draft>,
    palette: Res<Palette>,
    medium: Res<Medium>,
    mut screen: ResMut<Screen>,
) {
    for at in 0..palette.brushes.len() {
        let (token, name) = palette.paint(at).describe(draft.file().is_puzzle());
        // In the window, keys 1 to 9 and 0 choose the first ten brushes, and the rest show a dot.
        // Elsewhere each shows the number to type after `brush`.
        let key = match at + 1 {
            number if *medium != Medium::Window => number.to_string(),
            number @ ..=10 => (number % 10).to_string(),
            _ => ".".to_owned(),
        };
        let mut line =
            Line::legend(token, format!("{key} {name}")).as_button(format!("brush {}", at + 1));
        if at == palette.chosen {
            let marker = if *medium == Medium::Window { " ◄" } else { " (in hand)" };
            line = line.then(Span::new(marker, Role::Strong));
        }
        screen.legend.push(line);
    }
}

/// How a token of the board is shown, and its name. An unknown token shows its start in red.
fn describe_token(token: &str, catalogue: &Catalogue) -> (Span, String) {
    if let Some(piece) = catalogue.piece(token) {
        return (piece.span(), piece.name());
    }
    // `describe` takes `is_puzzle`, which matters only for a blank. The token tells which blank it
    // is: `_` is a puzzle's empty cell, and `?` is a random candy.
    match token {
        "." => Paint::Hole.describe(false),
        "?" | "_" => Paint::Blank.describe(token == "_"),
        _ => {
            let start: String = printable(token).chars().take(2).collect();
            (Span::new(start, Role::Red), printable(&quoted(token)))
        }
    }
}

/// Puts a mark first among a cell's floors, and adds `words` to the cell's description.
pub(super) fn mark_cell(tiles: &mut Tiles, cell: Cell, mark: Span, words: &str) {
    if let Some(tile) = tiles.get_mut(cell) {
        tile.floors.insert(0, mark);
        tile.name += &format!(", {words}");
        // A hole is drawn as a gap, which would not show the mark.
        if tile.token.look == Look::Gap {
            tile.token.look = Look::Plain;
        }
    }
}

/// Shows the draft's board, with a mark on each cell that has a floor, a track or a problem.
pub(super) fn draw_board(
    draft: Res<Draft>,
    review: Res<Review>,
    catalogue: Res<Catalogue>,
    palette: Res<Palette>,
    mut screen: ResMut<Screen>,
) {
    let file = draft.file();
    let mut tiles = Tiles::new(file.size());
    for (cell, token) in file.board().iter() {
        let (span, name) = describe_token(token, &catalogue);
        tiles.put(cell, span, name);
    }
    // The palette lists every sort of floor and of track. The file says where each sort lies.
    for floor in &palette.floors {
        for (cell, word) in
            floor.drawing_in(file).iter().filter(|(_, word)| !floors::is_blank(word))
        {
            let words = format!("on {} {}", floor.key, shortened(&printable(word), 9));
            mark_cell(&mut tiles, cell, floor.look_of(word), &words);
        }
    }
    for sort in &palette.tracks {
        for track in sort.all_in(file) {
            let words = format!("on a {} going {}", sort.noun, track.heading().name());
            for cell in track.cells().iter() {
                mark_cell(&mut tiles, cell, (sort.mark)(track.heading()), &words);
            }
        }
    }
    // Problems are marked last, so that their tint wins over any other. The 2 makes it a deep tint.
    let warning = Span::new("!", Role::Red).look(Look::Floor(2));
    for cell in review.problems.iter().flat_map(|problem| problem.cells.iter()) {
        mark_cell(&mut tiles, cell, warning.clone(), "with a problem");
    }
    screen.board = Some(tiles);
}

/// Adds a note with the draft's first problem, or with its goals if it has no problems.
pub(super) fn draw_note(review: Res<Review>, mut screen: ResMut<Screen>) {
    let goals =
        review.goals.iter().map(|goal| format!("{} {}", goal.name(), grouped(goal.total())));
    screen.notes.push(match &review.problems[..] {
        [] => format!("Goals: {}.", listed(goals)).into(),
        [only] => Span::new(only.cause(), Role::Red).into(),
        [first, more @ ..] => {
            Span::new(format!("{} {}", first.cause(), and_more(more.len())), Role::Red).into()
        }
    });
}

/// Marks the cells of every warning, and adds a note for each of the first few. A designer may leave
/// a warning as it is, so one must not hide the next.
pub(super) fn draw_warnings(review: Res<Review>, rater: Res<Rater>, mut screen: ResMut<Screen>) {
    let warnings = all_warnings(&review, &rater);
    let Some(tiles) = &mut screen.board else { return };
    for cell in warnings.iter().flat_map(|warning| warning.cells.iter()) {
        mark_cell(tiles, cell, Span::new("?", Role::Yellow).look(Look::Floor(1)), "with a warning");
    }
    for warning in warnings.iter().take(SHOWN_WARNINGS) {
        screen.notes.push(Span::new(warning.text.clone(), Role::Yellow).into());
    }
    if warnings.len() > SHOWN_WARNINGS {
        screen
            .notes
            .push(Span::new(and_more(warnings.len() - SHOWN_WARNINGS), Role::Yellow).into());
    }
}

fn and_more(count: usize) -> String {
    format!("(And {count} more: see Problems in the panel.)")
}

/// Fills in the editor's JSON: the draft, its problems and its rating.
pub(super) fn report(
    draft: Res<Draft>,
    review: Res<Review>,
    rater: Res<Rater>,
    storage: Res<Storage>,
    mut json: ResMut<Json>,
) {
    json.set("text", draft.text());
    json.set("problems", review.problems.iter().map(|problem| &problem.text).collect::<Vec<_>>());
    let warnings = all_warnings(&review, &rater);
    json.set("warnings", warnings.iter().map(|warning| &warning.text).collect::<Vec<_>>());
    json.set("file", draft.origin.file().map(|path| path.to_string_lossy()));
    // A draft with a file is modified if what `save` would write (`written`) is not what is on disk
    // now, or if the file is gone or unreadable. Any other is compared with its text when opened.
    let differs_from_file = |path| match storage.level_files().read_whole(path) {
        Ok(Some(file)) => file.text != draft.written(),
        _ => true,
    };
    json.set("modified", draft.origin.file().map_or(draft.is_modified(), differs_from_file));
    match rater.rating(&review) {
        Rating::Games(estimate) => {
            json.set("win_rate", estimate.win_rate);
            json.set("win_rate_95", estimate.interval);
            json.set("casual_win_rate", estimate.casual_rate);
            let shares =
                estimate.left_by_cell.iter().map(|(cell, share)| (cell.to_string(), *share));
            json.set("left_by_cell", shares.collect::<BTreeMap<_, _>>());
            json.set("games", estimate.games);
            json.set("suggested_moves", estimate.moves);
        }
        Rating::Puzzle(solution, _) => {
            json.set("solutions", solution.count);
            // Whether the search ended within its budget. If not, there may be more solutions.
            json.set("complete", solution.is_complete);
        }
        Rating::Unknown | Rating::Failed(_) => {}
    }
}
