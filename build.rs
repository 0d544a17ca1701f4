use std::{fs, io, path::Path};

use xxhash_rust::xxh3::Xxh3;

/// Two programs can share a table only if they agree on all of this.
const RULES: [&str; 3] = ["src/game", "src/rules", "src/campaign"];

fn main() -> io::Result<()> {
    // `include_dir!` embeds this folder, but cannot tell Cargo to watch it.
    println!("cargo::rerun-if-changed=assets");
    let is_browser = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    println!("cargo::rustc-check-cfg=cfg(browser, desktop)");
    println!("cargo::rustc-cfg={}", if is_browser { "browser" } else { "desktop" });
    let mut hash = Xxh3::new();
    for folder in RULES {
        println!("cargo::rerun-if-changed={folder}");
        add_code(Path::new(folder), &mut hash)?;
    }
    println!("cargo::rustc-env=STARBOARD_RULES={:016x}", hash.digest());
    Ok(())
}

/// Tests, comments and line endings are left out, since they change no rule.
fn add_code(path: &Path, hash: &mut Xxh3) -> io::Result<()> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return Ok(());
    }
    if path.is_dir() {
        let mut paths =
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_for_each(|path| add_code(path, hash));
    }
    if path.extension().is_some_and(|ending| ending == "rs") {
        let text = fs::read_to_string(path)?;
        let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        code.for_each(|line| hash.update(line.as_bytes()));
    }
    Ok(())
}
