// This is tomo.com, which a terminal prefers to tomo.exe. A shell does not wait for a
// program with a window, so it waits for this one, which waits for tomo.exe.
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

// Ctrl+C reaches tomo.exe too, which decides what it means.
static BOOL WINAPI carry_on(DWORD event) { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }

int main(void) {
	static WCHAR program[32768];
	DWORD length = GetModuleFileNameW(NULL, program, ARRAYSIZE(program));
	wcscpy(program + length - wcslen(L"exe"), L"exe");

	STARTUPINFOW start = {
		.cb = sizeof start,
		.dwFlags = STARTF_USESTDHANDLES,
		.hStdInput = GetStdHandle(STD_INPUT_HANDLE),
		.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
		.hStdError = GetStdHandle(STD_ERROR_HANDLE),
	};
	PROCESS_INFORMATION child;
	SetConsoleCtrlHandler(carry_on, TRUE);
	if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start, &child)) {
		fprintf(stderr, "tomo: tomo.exe cannot be started (error %lu); keep it beside tomo.com\n", GetLastError());
		return 1;
	}

	// Ending this program ends tomo.exe, but not a browser that it has opened.
	HANDLE job = CreateJobObjectW(NULL, NULL);
	JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
		.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK,
	};
	SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
	AssignProcessToJobObject(job, child.hProcess);
	ResumeThread(child.hThread);

	DWORD code = 1;
	WaitForSingleObject(child.hProcess, INFINITE);
	GetExitCodeProcess(child.hProcess, &code);
	return code;
}
