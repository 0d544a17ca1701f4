fn main() -> std::process::ExitCode {
    starboard::main()
}
