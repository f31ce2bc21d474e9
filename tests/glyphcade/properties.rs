//! What holds for every board, with every mechanic, checked against a slow and plain reading of
//! the rules.

use bevy::prelude::*;
use glyphcade::prelude::*;
use proptest::prelude::*;
use serde_json::Value;

use crate::{examples, support::*};

type Tokens = Vec<Vec<String>>;

/// Levels of any size; most have holes, icing, specials, jelly and orders.
pub fn levels() -> impl Strategy<Value = String> {
    (9..=26usize, 9..=26usize, any::<u64>(), 0..4usize, any::<bool>()).prop_flat_map(
        |(rows, columns, seed, clutter, four)| {
            let unusual =
                prop::sample::select(&[".", ".", "#1", "#2", "#3", "@", "R-", "Y|", "G+"][..]);
            let token = prop_oneof![30 => Just("?"), [0, 2, 6, 20][clutter] + 1 => unusual];
            prop::collection::vec((token, 0..3u8), rows * columns).prop_map(move |cells| {
                let mut level = format!("seed = \"{seed}\"\nmoves = 12\ntarget = 1000000000\n");
                level += if four { "colours = \"R Y G B\"\n" } else { "" };
                if clutter == 0 {
                    return level + &format!("size = \"{rows}x{columns}\"");
                }
                let draw = |word: fn(&(&str, u8)) -> String| {
                    cells
                        .chunks(columns)
                        .map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                let jelly =
                    draw(|(token, layers)| if *token == "." { 0 } else { *layers }.to_string());
                level
                    + &format!(
                        "board = {:?}\njelly = {jelly:?}\n[orders]\nR = 90\nB = 70",
                        draw(|(token, _)| (*token).to_owned())
                    )
            })
        },
    )
}

/// Nine by nine levels with every mechanic at once, strewn at random around two belts.
fn levels_with_everything() -> impl Strategy<Value = String> {
    let unusual = [".", "#2", "@", "R-", "G&", "B&", "Y5", "O9", "R>", "C", "%"];
    let token = prop_oneof![4 => Just("?"), 1 => prop::sample::select(unusual.to_vec())];
    (any::<u64>(), prop::collection::vec((token, 0..3u8), 81)).prop_map(|(seed, mut cells)| {
        for (cell, (token, _)) in Size::new(9, 9).cells().zip(&mut cells) {
            // Belts cross no hole or fixed piece, and no cherry starts on its exit.
            if cell.row() == 4 || cell.row() == 8 || (cell.column() == 4 && cell.row() > 5) {
                *token = "?";
            }
        }
        let draw = |word: fn(&(&str, u8)) -> String| {
            let row = |row: &[_]| row.iter().map(word).collect::<Vec<_>>().join(" ");
            cells.chunks(9).map(row).collect::<Vec<_>>().join("\n")
        };
        let board = draw(|(token, _)| (*token).to_owned());
        let jelly = draw(|(token, layers)| if *token == "." { 0 } else { *layers }.to_string());
        format!(
            r#"seed = "{seed}"
            moves = 12
            fish = true
            cherries = 9
            belts = ["a5 i5", "e9 e7"]
            supply = [{{ piece = "%", every = 2, most = 3 }}, {{ piece = "?9", every = 3, most = 9 }}]
            orders = {{ R = 90, fish = 5 }}
            board = {board:?}
            jelly = {jelly:?}"#
        )
    })
}

fn any_level() -> impl Strategy<Value = String> {
    prop_oneof![levels(), levels_with_everything()]
}

pub fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..1000usize, 1..=12)
}

/// Starts the level, unless its specials happen to be drawn in a run.
pub fn start(game: &mut Testbed, level: &str) -> Result<(), TestCaseError> {
    game.start_level(level).map_err(|refusal| {
        assert_has(&refusal, &["starts with a run"]);
        TestCaseError::reject("drawn with a run")
    })
}

fn colour(board: &Tokens, row: isize, column: isize) -> Option<char> {
    let token = board.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?;
    token.chars().next().filter(|letter| "RYGBO".contains(*letter))
}

fn in_run(board: &Tokens, cell: Cell, squares: bool) -> bool {
    let lines: [&[(isize, isize)]; 2] = [&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]];
    let square: &[(isize, isize)] = &[(0, 0), (0, 1), (1, 0), (1, 1)];
    let at =
        |down, right| colour(board, cell.row() as isize + down, cell.column() as isize + right);
    let fits = |shape: &[(isize, isize)]| {
        shape
            .iter()
            .any(|own| shape.iter().all(|other| at(other.0 - own.0, other.1 - own.1) == at(0, 0)))
    };
    at(0, 0).is_some() && lines.into_iter().chain(squares.then_some(square)).any(fits)
}

fn legal_swaps(board: &mut Tokens, size: Size, squares: bool) -> Vec<String> {
    let mut legal = Vec::new();
    for (a, b) in
        size.cells().flat_map(|a| [Side::Right, Side::Down].map(|side| (a, a.beside(side))))
    {
        let Some(b) = b.filter(|b| size.contains(*b)) else { continue };
        let [x, y] = [a, b].map(|cell| board[cell.row()][cell.column()].clone());
        let is_fixed = |token: &String| token.starts_with(['.', '#', 'C']) || token.ends_with('&');
        if is_fixed(&x) || is_fixed(&y) || matches!((&*x, &*y), ("%", "@") | ("@", "%")) {
            continue;
        }
        let both_special =
            [&x, &y].iter().all(|token| token.len() == 2 && !token.ends_with(char::is_numeric));
        (board[a.row()][a.column()], board[b.row()][b.column()]) = (y.clone(), x.clone());
        if both_special
            || x == "@"
            || y == "@"
            || in_run(board, a, squares)
            || in_run(board, b, squares)
        {
            legal.push(format!("{a} {b}"));
            legal.extend(both_special.then(|| format!("{b} {a}")));
        }
        (board[a.row()][a.column()], board[b.row()][b.column()]) = (x, y);
    }
    legal
}

fn check_board(game: &mut Testbed, squares: bool) -> Value {
    let state = game.json();
    let mut board = tokens(&state);
    let size = Size::new(board.len(), board[0].len());

    let world = game.world();
    let mut entities: Vec<_> = world
        .query::<(&Cell, &Piece)>()
        .iter(world)
        .map(|(cell, piece)| (*cell, piece.to_string()))
        .collect();
    entities.sort();
    let drawn: Vec<_> =
        size.cells().zip(board.concat()).filter(|(_, token)| token != ".").collect();
    assert_eq!(entities, drawn, "each cell has exactly one entity");

    if state["status"] == "playing" {
        assert!(size.cells().all(|cell| !in_run(&board, cell, squares)), "{state}");
        assert_eq!(strings(&state["legal"]), legal_swaps(&mut board, size, squares));
        assert!(!strings(&state["legal"]).is_empty());
    } else {
        assert!(strings(&state["legal"]).is_empty());
    }
    state
}

fn check_every_move(game: &mut Testbed, picks: &[usize], squares: bool) {
    let mut state = check_board(game, squares);
    for &pick in picks {
        let Some(swap) = a_legal_swap(&state, pick) else { break };
        game.send(&swap).unwrap();
        let after = check_board(game, squares);
        assert_eq!(
            after["score"],
            state["score"].as_u64().unwrap() + after["gained"].as_u64().unwrap()
        );
        assert_eq!(after["moves_left"], state["moves_left"].as_u64().unwrap() - 1);
        state = after;
    }
}

fn stored_state(game: &mut Testbed) -> Value {
    serde_json::from_str::<Value>(&game.save()).unwrap()["state"].take()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_board_is_full_and_ready_or_the_game_is_over(level in levels(), picks in picks()) {
        let mut game = testbed();
        start(&mut game, &level)?;
        check_every_move(&mut game, &picks, false);
    }

    #[test]
    fn so_it_is_with_every_mechanic_at_once(level in levels_with_everything(), picks in picks()) {
        let mut game = testbed();
        start(&mut game, &level)?;
        check_every_move(&mut game, &picks, true);
    }

    #[test]
    fn so_it_is_with_the_example_plugins(level in levels(), picks in picks()) {
        let mut game = examples::with_all_mechanics();
        start(&mut game, &format!("chocolate = 9\n{}", level.replace("#3", "C")))?;
        check_every_move(&mut game, &picks, true);
    }

    #[test]
    fn a_refused_swap_changes_nothing(level in any_level(), picks in picks()) {
        let mut game = testbed();
        start(&mut game, &level)?;
        for pick in picks {
            let (legal, before) = (strings(&game.json()["legal"]), stored_state(&mut game));
            let (a, b) = (Cell::new(pick % 25, pick / 40), Cell::new(pick % 25 + pick % 2, pick / 40 + 1 - pick % 2));
            let accepted = game.send(&format!("{a} {b}")).is_ok();
            prop_assert_eq!(accepted, legal.contains(&format!("{a} {b}")));
            prop_assert_eq!(accepted, stored_state(&mut game) != before);
        }
    }

    #[test]
    fn the_same_seed_and_commands_give_the_same_game(level in any_level(), moves in 1..12usize) {
        let (mut fresh, mut used) = (testbed(), started(ENDLESS));
        // Another game first leaves its entities in another order.
        play(&mut used, 9);
        start(&mut fresh, &level)?;
        start(&mut used, &level)?;
        for swap in play(&mut fresh, moves) {
            used.send(&swap).unwrap();
        }
        prop_assert_eq!(stored_state(&mut fresh), stored_state(&mut used));
    }

    #[test]
    fn saving_undoing_and_redoing_end_as_playing_straight_through(level in any_level(), detours in picks()) {
        let (mut straight, mut game) = (testbed(), testbed());
        start(&mut straight, &level)?;
        start(&mut game, &level)?;
        for (made, (swap, detour)) in play(&mut straight, detours.len()).iter().zip(detours).enumerate() {
            game.send(swap).unwrap();
            let depth = detour % (made + 2);
            (0..depth).for_each(|_| drop(game.send("undo").unwrap()));
            if detour % 3 == 0 {
                let save = game.save();
                game = testbed();
                game.load(&save).unwrap();
            }
            (0..depth).for_each(|_| drop(game.send("redo").unwrap()));
        }
        prop_assert_eq!(game.json(), straight.json());
        prop_assert_eq!(stored_state(&mut game), stored_state(&mut straight));
        let mut replay = testbed();
        replay.replay(&game.save()).unwrap();
        replay.send("last").unwrap();
        prop_assert_eq!(replay.json(), straight.json());
    }
}

#[test]
fn entities_stay_flat_over_a_thousand_games() {
    let mut game = started("candy --seed 0 --target 1000 --moves 2");
    let mut play_games = |games| {
        for _ in 0..games {
            play(&mut game, 2);
            game.send("new").unwrap();
        }
        (game.world().entity_count(), game.world().entities().len())
    };
    let (early, late) = (play_games(100), play_games(900));
    assert_eq!(early.0, late.0);
    assert!(late.1 < 2 * early.1, "entity slots are reused: {early:?}, {late:?}");
}
