//! What a browser is given.

use std::{
    env,
    path::{Path, PathBuf},
};

use axum::{
    Router,
    http::header::CACHE_CONTROL,
    middleware::map_response,
    response::{IntoResponse, Response},
};
use tower_http::services::{ServeDir, ServeFile};

use crate::Error;

const PAGE: &str = "index.html";
const WITH_NO_WEB_BUILD: &str = "This is a Starboard server.\n\nTo take your place, open Starboard, \
    choose Play online, and paste the whole link.\nFrom a terminal: starboard join LINK\n";

/// The one that `STARBOARD_WEB` names, or else the one that came with the program.
pub fn own_web_build() -> Option<PathBuf> {
    let beside = || Some(env::current_exe().ok()?.with_file_name("web"));
    let folder = env::var_os("STARBOARD_WEB").map(PathBuf::from).or_else(beside);
    folder.filter(|folder| folder.join(PAGE).is_file())
}

/// A table's path is no file, and is given the game's page.
pub fn routes(web: Option<&Path>) -> Result<Router, Error> {
    let Some(web) = web else { return Ok(Router::new().fallback(async || WITH_NO_WEB_BUILD)) };
    if !web.join(PAGE).is_file() {
        return Err(Error::new(web.display(), format!("it has no {PAGE}, so it is no web build")));
    }
    let files = ServeDir::new(web).precompressed_gzip().fallback(ServeFile::new(web.join(PAGE)));
    // A page that was kept from before an upgrade would have other rules than its server.
    let ask_again = async |page: Response| ([(CACHE_CONTROL, "no-cache")], page).into_response();
    Ok(Router::new().fallback_service(files).layer(map_response(ask_again)))
}
