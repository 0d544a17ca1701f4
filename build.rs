fn main() {
    // `include_dir!` embeds this folder, but cannot tell Cargo to watch it.
    println!("cargo::rerun-if-changed=assets");
}
