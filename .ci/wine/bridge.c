/* Stands in for gcc.exe or g++.exe, which Debian does not have: it leaves wine for SCRIPT, and
 * passes on what that prints. */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

typedef LONG(WINAPI *Spawn)(char **arguments, int wait);

static char *utf8(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

static void pass_on(const wchar_t *path, FILE *stream) {
    FILE *file = _wfopen(path, L"rb");
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file)) {
        fputc(byte, stream);
    }
    fclose(file);
    DeleteFileW(path);
}

int wmain(int count, wchar_t **words) {
    wchar_t here[MAX_PATH], temporary[MAX_PATH], output[MAX_PATH], errors[MAX_PATH];
    GetCurrentDirectoryW(MAX_PATH, here);
    GetTempPathW(MAX_PATH, temporary);
    GetTempFileNameW(temporary, L"out", 0, output);
    GetTempFileNameW(temporary, L"err", 0, errors);
    char **arguments = calloc(count + 6, sizeof *arguments), **next = arguments;
    *next++ = "/bin/bash";
    *next++ = SCRIPT;
    *next++ = COMPILER;
    *next++ = utf8(here);
    *next++ = utf8(output);
    *next++ = utf8(errors);
    for (int word = 1; word < count; word++) {
        *next++ = utf8(words[word]);
    }
    const Spawn spawn = (Spawn)(void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    const int code = spawn(arguments, TRUE);
    pass_on(output, stdout);
    pass_on(errors, stderr);
    return code;
}
