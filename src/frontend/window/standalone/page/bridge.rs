//! The functions that `web/bridge.js` exports.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    /// Sets the JavaScript function that is called when a control of the page, such as the Back
    /// button, asks something of the game. It is called as `listener(kind, text)`, with two
    /// strings. `text` may be empty, and `web/requests.js` lists the kinds, such as `"back"`.
    pub fn listen(listener: &JsValue);

    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    #[wasm_bindgen(js_name = endLoading)]
    pub fn end_loading();
    #[wasm_bindgen(js_name = tellRenderError)]
    pub fn tell_render_error(description: &str);

    #[wasm_bindgen(js_name = storedPlace)]
    pub fn stored_place() -> Option<String>;
    /// Records in the tab's history which screen is open, for `stored_place` to return after a
    /// reload. Unless `is_home`, the browser's Back goes back a screen instead of leaving the page.
    #[wasm_bindgen(js_name = notePlace)]
    pub fn note_place(place: &str, is_home: bool);
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);

    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    /// Tells the page whether saving is failing. While it is, the browser asks before the player
    /// leaves, and the page does not reload itself to recover lost graphics.
    #[wasm_bindgen(js_name = noteUnsaved)]
    pub fn note_unsaved(is_unsaved: bool);
    #[wasm_bindgen(js_name = showPrompt)]
    pub fn show_prompt(question: Option<&str>, typed: &str);
    pub fn announce(words: &str);

    pub fn share(text: &str);
    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file(limit_in_mib: u32);
}
