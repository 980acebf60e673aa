fn main() -> std::process::ExitCode {
    sharkfuzz::cli::main()
}
