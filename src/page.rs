//! What the game asks of the web page that it runs in. The scripts in `web` provide it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["starboard", "files"], js_name = read)]
    pub fn read_file(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_namespace = ["starboard", "files"], js_name = write)]
    pub fn write_file(path: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_namespace = ["starboard", "files"], js_name = remove)]
    pub fn remove_file(path: &str);
    /// In milliseconds since 1970.
    #[wasm_bindgen(js_namespace = ["starboard", "files"], js_name = written)]
    pub fn time_written(path: &str) -> Option<f64>;
    #[wasm_bindgen(js_namespace = ["starboard", "files"], js_name = paths)]
    pub fn all_paths() -> Vec<String>;
    /// Unless this tab or another has it.
    #[wasm_bindgen(js_namespace = ["starboard", "files"])]
    pub fn lock(path: &str) -> bool;
    #[wasm_bindgen(js_namespace = ["starboard", "files"])]
    pub fn unlock(path: &str);

    #[wasm_bindgen(js_namespace = ["starboard", "transfer"])]
    pub fn download(name: &str, bytes: Vec<u8>);
    /// Takes endings, as in ".ron,.csv".
    #[wasm_bindgen(js_namespace = ["starboard", "transfer"], js_name = pick)]
    pub fn pick_file(endings: &str);
    /// The path at which a file that was picked or dropped can be read.
    #[wasm_bindgen(js_namespace = ["starboard", "transfer"], js_name = takeOpened)]
    pub fn take_opened_file() -> Option<String>;

    /// Returns its number.
    #[wasm_bindgen(js_namespace = ["starboard", "lines"], js_name = open)]
    pub fn open_line(address: &str, protocol: Option<String>, first: &str, is_kept: bool) -> u32;
    #[wasm_bindgen(js_namespace = ["starboard", "lines"], js_name = send)]
    pub fn send_on_line(line: u32, text: &str);
    /// Its kind, "message" or "lost", and its text. Empty if there is none.
    #[wasm_bindgen(js_namespace = ["starboard", "lines"], js_name = takeNews)]
    pub fn take_news(line: u32) -> Vec<String>;
    #[wasm_bindgen(js_namespace = ["starboard", "lines"], js_name = close)]
    pub fn close_line(line: u32);

    #[wasm_bindgen(js_namespace = ["starboard", "sound"], js_name = play)]
    pub fn play_sound(name: &str, wav: &[u8], volume: f32, speed: f32, delay: f32);

    /// Whether work in the background has had its share of the page's one thread.
    #[wasm_bindgen(js_namespace = ["starboard", "thread"], js_name = isWanted)]
    pub fn is_thread_wanted() -> bool;
    /// Calls back once the page has had its turn.
    #[wasm_bindgen(js_namespace = ["starboard", "thread"], js_name = giveWay)]
    pub fn give_way(then: JsValue);

    #[wasm_bindgen(js_namespace = ["starboard", "game"])]
    pub fn address() -> String;
    /// The value of that parameter of the address.
    #[wasm_bindgen(js_namespace = ["starboard", "game"])]
    pub fn parameter(name: &str) -> Option<String>;
    /// Gives the page the way to make a window at rest draw again.
    #[wasm_bindgen(js_namespace = ["starboard", "game"], js_name = setWaker)]
    pub fn set_waker(wake: JsValue);
    #[wasm_bindgen(js_namespace = ["starboard", "game"], js_name = started)]
    pub fn note_started();
    #[wasm_bindgen(js_namespace = ["starboard", "game"], js_name = failed)]
    pub fn note_failure(cause: &str);
    #[wasm_bindgen(js_namespace = ["starboard", "game"], js_name = listText)]
    pub fn list_text(json: &str);

    /// The browser's own dialog, which brings up a tablet's keyboard.
    pub fn prompt(question: &str, text: &str) -> Option<String>;
}
