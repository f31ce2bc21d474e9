//! The functions that `web/bridge.js` exports.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// Sets the JavaScript function that is called when a control of the page, such as the Back
    /// button, asks something of the game. It is called as `listener(kind, text)`, with two
    /// strings. `text` may be empty, and `web/requests.js` lists the kinds, such as `"back"`.
    pub fn listen(listener: &JsValue);

    /// The address that any link to this page starts with.
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    /// Removes the page's loading screen.
    #[wasm_bindgen(js_name = endLoading)]
    pub fn end_loading();
    #[wasm_bindgen(js_name = tellRenderError)]
    pub fn tell_render_error(description: &str);

    /// What `note_place` last recorded in this tab, or `None` if it has recorded nothing.
    #[wasm_bindgen(js_name = storedPlace)]
    pub fn stored_place() -> Option<String>;
    /// Records in the tab's history which screen is open, for `stored_place` to return after a
    /// reload. Unless `is_home`, the browser's Back goes back a screen instead of leaving the page.
    #[wasm_bindgen(js_name = notePlace)]
    pub fn note_place(place: &str, is_home: bool);
    /// Puts `link` after the page's address in the address bar. An empty one clears it.
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);

    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    /// Tells the page whether saving is failing. While it is, the browser asks before the player
    /// leaves, and the page does not reload itself to recover lost graphics.
    #[wasm_bindgen(js_name = noteUnsaved)]
    pub fn note_unsaved(is_unsaved: bool);
    /// Shows the prompt in a text field of the page, so that a phone brings up its keyboard. A
    /// `question` of `None` hides the field.
    #[wasm_bindgen(js_name = showPrompt)]
    pub fn show_prompt(question: Option<&str>, typed: &str);
    /// Has a screen reader say these words.
    pub fn announce(words: &str);

    /// Passes text on by a phone's share sheet, or else by the clipboard.
    pub fn share(text: &str);
    /// Offers the player a file with this name and text, to download or send.
    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer_file(name: &str, text: &str);
    /// Asks the player to choose a file. Its text comes back as a `"restore"` request.
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file(limit_in_mib: u32);
}
