/* interrupt.exe FILE COMMAND: runs the command in a console of its own, and presses Ctrl-C there
 * once the file exists. */

#include <windows.h>

int wmain(int count, wchar_t **words) {
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION child;
    FreeConsole();
    if (count != 3 ||
        !CreateProcessW(NULL, words[2], NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &child)) {
        return 99;
    }
    while (GetFileAttributesW(words[1]) == INVALID_FILE_ATTRIBUTES &&
           WaitForSingleObject(child.hProcess, 100) == WAIT_TIMEOUT) {
    }
    AttachConsole(child.dwProcessId);
    SetConsoleCtrlHandler(NULL, TRUE);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD code;
    GetExitCodeProcess(child.hProcess, &code);
    return (int)code;
}
