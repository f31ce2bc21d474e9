//! An edit changes no more of a level than it was asked to.

use glyphcade::prelude::*;
use proptest::prelude::*;

use crate::support::*;

/// An editor that has this file open.
struct Editor {
    home: Home,
    game: Testbed,
}

impl Editor {
    fn new(text: &str) -> Self {
        let home = Home::new();
        home.write("data/levels/pack/1.toml", text);
        let mut game = testbed_in(&home);
        game.start("edit pack/1").unwrap();
        Self { home, game }
    }

    fn text(&mut self) -> String {
        self.game.json()["text"].as_str().unwrap().to_owned()
    }

    /// The text after these lines, which `;` separates.
    #[track_caller]
    fn after(&mut self, lines: &str) -> String {
        for line in lines.split(';') {
            self.game.send(line.trim()).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        }
        self.text()
    }

    #[track_caller]
    fn refuses(&mut self, line: &str, causes: &[&str]) {
        let before = self.text();
        assert_has(self.game.send(line).unwrap_err(), causes);
        assert_eq!(self.text(), before);
    }

    #[track_caller]
    fn assert_plays(&mut self) {
        assert_eq!(strings(&self.game.json()["problems"]), [""; 0]);
    }
}

/// A drawing with so many words in each row.
fn drawn(key: &str, word: &str, widths: &[usize]) -> String {
    let rows: Vec<String> = widths.iter().map(|width| vec![word; *width].join(" ")).collect();
    format!("{key} = \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
}

#[test]
fn a_put_changes_one_word_of_a_drawing_of_any_shape() {
    for widths in [&[9, 9, 8, 9, 11, 9, 9, 9, 9][..], &[27; 9], &[9; 27], &[4; 3]] {
        let before = drawn("board", "?", widths);
        assert_eq!(Editor::new(&before).after("put a1 R"), before.replacen('?', "R", 1));
    }
}

#[test]
fn a_cell_that_cannot_be_told_is_refused_until_the_size_is_given() {
    let mut editor = Editor::new(&drawn("board", "?", &[9, 9, 8, 9, 9, 9, 9, 9, 9]));
    editor.refuses("put i1 i3 @", &["i3", "row 3", "8 tokens", "size 9x9"]);
    editor.refuses("jelly a1 1", &["row 3 has 8", "size 9x9"]);
    assert_eq!(editor.after("size 9x9"), drawn("board", "?", &[9; 9]));

    let mut editor = Editor::new(&drawn("board", "?", &[27; 9]));
    editor.after("mirror across");
    editor.refuses("put a1 R", &["9x27", "size 9x26"]);
}

#[test]
fn what_is_drawn_past_the_edge_outlasts_other_edits() {
    let jelly = drawn("jelly", "0", &[10; 9]).replacen("0\n", "2\n", 1);
    assert_eq!(Editor::new(&jelly).after("jelly a1 1; erase a1"), jelly);
    let board = drawn("board", "?", &[27; 9]);
    assert_has(Editor::new(&board).after("puzzle"), &[&board.replace('?', "_")]);
}

#[test]
fn a_drawing_keeps_its_quotes_commas_and_columns() {
    let rows = |row: &str| row.repeat(9);
    for (before, old, new) in [
        (format!("board = '''\n\n{}'''", rows("  ?,?,?,?,?,?,?,?,?  \n")), "?,?", "R-,?"),
        (format!("board = [\n{}]", rows("  '?  ?  ?  ?  ?  ?  ?  ?  ?', # row\n")), "? ", "R-"),
        (format!("board = [\n{}]", rows("['?','?','?','?','?','?','?','?','?'],\n")), "?", "R-"),
    ] {
        let mut editor = Editor::new(&before);
        assert_eq!(editor.after("put a1 R-"), before.replacen(old, new, 1));
        editor.after("size 11x12; put l11 @; size 10x10");
        editor.assert_plays();
        assert_eq!(editor.after("size 9x9").matches("# row").count(), before.matches('#').count());
        editor.assert_plays();
    }
}

#[test]
fn a_belt_that_goes_leaves_every_comment() {
    let before = "belts = [\n  \"a1 i1\", # top\n  # Low.\n  \"a9 i9\", # bottom\n]\n";
    assert_eq!(Editor::new(before).after("erase a9"), before.replace("\"a9 i9\", ", ""));
    assert_eq!(Editor::new(before).after("erase a1"), before.replace("\"a1 i1\", ", ""));
    assert_eq!(Editor::new(before).after("belt a5 i5"), before.replace(']', "  \"a5 i5\",\n]"));
    assert_eq!(Editor::new(before).after("erase a1 a9"), "# top\n# Low.\n# bottom\n");
    let on_one_line = "belts = ['a1 i1', 'a9 i9'] # two\n";
    assert_eq!(Editor::new(on_one_line).after("erase a9"), "belts = ['a1 i1'] # two\n");
}

#[test]
fn orders_and_lists_are_edited_as_they_are_written() {
    for (before, after) in [
        ("orders = { red = 5, B = 6 } # c\n", "orders = { B = 7, G = 8 } # c\n"),
        (
            "orders.R = 5\nmoves = 9\norders.B = 6 # c\n",
            "moves = 9\norders.B = 7 # c\norders.G = 8\n",
        ),
        ("[orders] # a\nR = 5 # b\nB = 6 # c", "[orders] # a\n# b\nB = 7 # c\nG = 8"),
    ] {
        assert_eq!(Editor::new(before).after("order R 0; order B 7; order G 8"), after);
    }
    let stars = "stars = [\n  1, # two\n  4, # three\n]\n";
    assert_eq!(Editor::new(stars).after("set stars 1 5"), stars.replace('4', "5"));
    let supply = "[[supply]] # a\npiece = '@'\n# b\n[[supply]]\npiece = '#1' # c\n";
    assert_eq!(Editor::new(supply).after("unset supply"), "# a\n# b\n# c\n");
}

#[test]
fn a_smaller_board_cuts_its_belts() {
    let mut editor =
        Editor::new("size = '12x12'\nbelts = ['a11 l11', 'l1 a1', 'h3 l3', 'A5 C5']\n");
    assert_eq!(editor.after("size 9x9"), "size = \"9x9\"\nbelts = ['i1 a1', 'A5 C5']\n");
    editor.assert_plays();
}

#[test]
fn a_belt_off_the_board_can_be_erased() {
    let mut editor = Editor::new("moves = 5\nsize = '12x12'\nbelts = ['a11 l11']\n");
    assert_eq!(editor.after("unset size; erase c11"), "moves = 5\n");
    editor.refuses("erase c11", &["c11"]);
}

#[test]
fn a_level_with_a_large_seed_is_edited_and_keeps_it() {
    let before = "seed = 0xFFFFFFFFFFFFFFF0\ntip\u{a0}= 'Vite\u{a0}!'\nmoves = 5\n";
    let mut editor = Editor::new(before);
    editor.after("set moves 6; save");
    assert_eq!(editor.home.read("data/levels/pack/1.toml"), before.replace('5', "6"));
    let played = editor.home.run("candy --level data/levels/pack/1.toml --json", "").last();
    assert_eq!(played["seed"], 0xFFFF_FFFF_FFFF_FFF0_u64.to_string());
}

/// Levels in odd styles. Each `#` and a number is a comment.
const ODD: [&str; 3] = [
    "#0\nbelts = [ #1\n  'a1 i1' #2\n  , 'a3 i3', #3\n  'a5 i5' #4\n] #5\norders = { #6\n R = 5, #7\n B = 6 #8\n} #9",
    "orders.R = 5 #0\nstars = [ #1\n1, #2\n2] #3\n\"orders\".B = 6 #4\nboard = [ #5\n['?', #6\n'?'], '? ?' #7\n] #8\n#9",
    "#0\njelly = \"1 0\\n0 1\" #1\n  [ orders ] #2\n#3\nR = 5 #4\n[[supply]] #5\n#6\npiece = '@' #7\n[[supply]] #8\n#9\n",
];

fn any_edit() -> impl Strategy<Value = String> {
    prop_oneof![
        "(put [a-b][1-3] (R|G-|\\?)|jelly [a-b][1-3] [012])",
        "(erase|belt) a[135] i[135]",
        "set (moves|name|stars|orders|belts|board|supply) (3|1 2|1 2 3|\"')",
        "unset (stars|board|jelly|orders|belts|supply)",
        "order (R|B|G) [01]",
        "size (9|11)x(9|11)|puzzle",
    ]
}

proptest! {
    #![proptest_config(seeded(45))]

    #[test]
    fn no_edit_loses_a_comment_or_spoils_the_file(
        start in prop::sample::select(&ODD[..]),
        lines in prop::collection::vec(any_edit(), 8..20),
    ) {
        let mut editor = Editor::new(start);
        for line in &lines {
            if let Err(refusal) = editor.game.send(line) {
                prop_assert!(!refusal.to_string().contains("not TOML"), "{line}: {}", editor.text());
            }
            let text = editor.text();
            for comment in 0..10 {
                prop_assert_eq!(text.matches(&format!("#{comment}")).count(), 1, "{}: {}", line, text);
            }
        }
    }
}
