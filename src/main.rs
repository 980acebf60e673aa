fn main() -> std::process::ExitCode {
    sharkfuzz::__main()
}
